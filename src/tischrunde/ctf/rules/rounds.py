"""Whose turn comes next, what a down PC's turn is, and when the match is over."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest
from tischrunde.ctf.rules import inspiration
from tischrunde.ctf.rules.order import roll_order
from tischrunde.ctf.rules.take_back import Trail
from tischrunde.ctf.state import Result
from tischrunde.fifth.combat.health import death_save, remove_from_play
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import run_clocks
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Life
from tischrunde.fifth.turn import act, close_turn, end_turn, open_turn, start_turn

BOTS_ROUND_LIMIT = 100

_WHEN_DOWN = {"roll": Text("Roll a death save"), "concede": Text("Take out of the game")}


def play_turn(contest: Contest) -> Flow[None]:
    state = contest.state
    if not state.order:
        contest.tell_all("begin", hqs={team: contest.scenario.map.hqs[hq].flag for team, hq in state.hqs.items()})
        yield from roll_order(contest, state)
        contest.look()
    if state.round != 1 or (me := _owed_second_turn(contest)) is None:
        state.position = (state.position + 1) % len(state.order)
        if state.position == 0:
            if state.round == _round_limit(contest):
                _finish(contest, Result(None, "draw"))
                return
            state.round += 1
            for known in map(state.minds.__getitem__, state.teams):
                known.unseen_for = {lost: known.unseen_for.get(lost, 0) + 1 for lost in known.last_seen}
            contest.tell_all("round", number=state.round)
        me = contest.creatures[state.order[state.position]]
    if me.life is Life.OUT and me.host is None:
        _let_time_pass(contest, me)
        return
    _announce_turn(contest, me)
    if "possessed" not in me.conditions:  # A possessed body acts on its possessor's turn.
        yield from _play(contest, contest.creatures[me.host] if me.host else me, me)
    if result := state.result or _result(contest, me):
        _finish(contest, result)


def _owed_second_turn(contest: Contest) -> Creature | None:
    """Those who act twice in the first round do so at its end."""
    state = contest.state
    if state.position == len(state.order) - 1:
        for creature in map(contest.creatures.__getitem__, state.order):
            if "second-turn" in creature.abilities and "second-turn" not in creature.last_used:
                creature.last_used["second-turn"] = state.turn
                return creature
    return None


def _announce_turn(contest: Contest, me: Creature) -> None:
    state = contest.state
    audience = state.teams if me.is_pc else [t for t in state.teams if (me.host or me.id) in state.minds[t].perceived]
    for team in audience:
        state.intel[team].turn = me.id
    contest.tell_only(audience, "turn", actor=me.id)
    if state.commons and (me.is_pc or (me.host or me.id) in contest.in_the_open):
        state.commons.intel.turn = me.id
        contest.make_public()


def _play(contest: Contest, body: Creature, mind: Creature) -> Flow[None]:
    start_turn(contest, body, mind)
    if body.hooks["turn_opens"] or contest.witnesses:
        yield from open_turn(contest, body)
    if body.life is Life.OUT or contest.over:
        close_turn(contest, body, mind)
        return
    if body is mind:
        if contest.state.duels:
            inspiration.award(contest, contest.state, body)
        if body.life is not Life.UP:
            yield from _roll_or_concede(contest, body)
    if body.conscious:
        contest.state.turns_played += 1
        contest.trail = Trail(contest, body.side) if body.side in contest.state.people else None
        yield from act(contest, body, contest.trail)
        contest.trail = None
    if not contest.over:
        yield from end_turn(contest, body, mind)


def _let_time_pass(contest: Contest, absent: Creature) -> None:
    """What is timed by a creature's turns runs out even if it takes none."""
    run_clocks(contest, absent, "start")
    run_clocks(contest, absent, "end")


def _roll_or_concede(contest: Contest, pc: Creature) -> Flow[None]:
    question = Text(
        "{name} is down. Opponents cannot tell dying from stable or dead while you keep rolling.", name=pc.label
    )
    if (yield from choose(contest, pc, "down", question, _WHEN_DOWN, discreet=False)) == "roll":
        yield from death_save(contest, pc)
    else:
        contest.tell_all("eliminated", actor=pc.id)
        remove_from_play(contest, pc)
        contest.eliminated(pc)


def _result(contest: Contest, active: Creature) -> Result | None:
    if active.is_pc and active.burdens and _has_held_out(contest, active):
        return Result(active.team, "objective")
    standing = set()
    for pc in contest.pcs:
        if pc.conscious:
            standing.add(pc.team)
    if active.is_pc and standing == {active.team}:
        return Result(active.team, "last_standing")
    if not standing and not any(pc.life in (Life.UP, Life.DYING) for pc in contest.pcs):
        return Result(None, "draw")
    return None


def _has_held_out(contest: Contest, pc: Creature) -> bool:
    """Counts the turn that has just ended for each flag that the PC has held since before it."""
    state, variant = contest.state, contest.variant
    held = [f for f in state.flags.values() if f.carrier == pc.id and f.held_since not in (None, state.turn)]
    for flag in held:
        flag.turns_held += 1
        contest.look()
    return any(flag.turns_held >= variant.turns_to_hold and variant.wins(contest, pc, flag) for flag in held)


def _round_limit(contest: Contest) -> int | None:
    state, limit = contest.state, contest.scenario.options.round_limit
    if limit is None and not any(c.life is not Life.OUT for team in state.people for c in contest.members[team]):
        return max(BOTS_ROUND_LIMIT, state.round)
    return limit


def _finish(contest: Contest, result: Result) -> None:
    contest.decide(result)
    contest.tell_all("end", winner=result.winner, reason=result.reason)
