"""Seeded matches of bots, checked at every decision."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from tischrunde.bots import play_out, seat_bots
from tischrunde.bots.random_bot import RandomBot
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.event import digest
from tischrunde.ctf.draft import Options
from tischrunde.ctf.flags import flags_of
from tischrunde.ctf.library import shipped
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenario import load_scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.health import fall
from tischrunde.fifth.items import POTIONS
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.terms import Life
from tischrunde.words.language import language
from tischrunde.words.transcript import transcript

RUSHERS = {"red": "rusher", "black": "rusher"}


def brawl(scenario, seed):
    """Random bots seldom find each other, so these start together, with every spell and potion among them."""
    options = scenario.options.model_copy(
        update={"round_limit": 16 // len(scenario.teams), "flags_visible": seed % 2 == 0}
    )
    match = Match.new(scenario.model_copy(update={"options": options}), seed)
    contest, board = match._contest, match._contest.board
    middle = (board.width // 2 - 3, board.height // 2)
    free = (s for s in board.squares if board.steps[s] and s not in board.lava and not contest.occupant(s))
    squares = sorted(free, key=lambda square: board.feet(square, middle))
    for index, pc in enumerate(contest.pcs):
        pc.pack.update(dict.fromkeys(list(POTIONS)[(seed + index) % 4 :: 4], 1))
        if pc.sheet.slots:
            pc.sheet = replace(pc.sheet, spells=tuple(SPELLS)[(seed + index) % 3 :: 3], slots=(6, 2))
        if scenario.variant == "ghost":  # Its player soon concedes, so that all five undead take part.
            pc.sheet = replace(pc.sheet, level=(1, 3, 5, 11, 17)[(seed + index) % 5])
            if index % 3:
                fall(contest, pc)
        pc.refresh()
        contest.place(pc, squares[index])
    for flag, square in zip(contest.state.flags.values(), squares[::2], strict=False):
        flag.square = square
    contest.look()
    return match


def plain(scenario, seed):
    return Match.new(scenario.model_copy(update={"options": Options(round_limit=12)}), seed)


RANDOM_MATCHES = [
    *((brawl, "example", None, None, seed) for seed in range(6)),
    *((plain, "example", None, None, seed) for seed in range(2)),
    *((brawl, "example", variant, teams, teams) for variant in variants() for teams in (2, 3, 4)),
    *((brawl, name, "ghost", None, 1) for name in shipped("scenarios")),
]


def check_state(contest, decision):
    creatures = contest.creatures.values()
    for flag in contest.state.flags.values():
        holders = [creature for creature in creatures if flag.id in flags_of(creature)]
        assert [holder.id for holder in holders] == ([flag.carrier] if flag.carrier else [])
        assert all(holder.square == flag.square and holder.able for holder in holders)
        assert contest.board.terrain[flag.square].walkable
        assert flag.carrier or flag.square not in contest.board.lava
    for creature in creatures:
        assert 0 <= creature.hp <= creature.max_hp
        assert (creature.hp > 0) == (creature.life is Life.UP or creature.host is not None)
        assert creature.height == contest.board.floor[creature.square] + creature.altitude
        assert creature.height < contest.board.ceiling(creature.square)
        assert min(creature.temp_hp, creature.free_hands, creature.budget.attacks, creature.budget.moved) >= 0
        assert all(0 <= creature.left(resource) <= most for resource, most in creature.resources.items())
        assert set(creature.spent) <= set(creature.resources) or creature.own_sheet
        assert all(count > 0 for count in creature.pack.values())
        assert creature.able or creature.concentration is None
    if decision.topic == "turn":
        squares = [creature.square for creature in creatures if creature.life is not Life.OUT]
        assert len(squares) == len(set(squares))
        assert all(c.flies or c.clinging or c.host or not c.altitude for c in creatures)


def check_illegal_answers(match, past_answers):
    decision, before, events = match.decision, match.snapshot(), len(match.events)
    refused = [offer.answer for offer in decision.offers() if offer.refusal]
    for answer in (Choose("nonsense"), *refused[:2], *filter(decision.refusal, past_answers[-4:])):
        with pytest.raises(RefusedError):
            match.answer(answer)
    assert (match.snapshot(), len(match.events), match.decision) == (before, events, decision)


@pytest.mark.parametrize(("start", "name", "variant", "teams", "seed"), RANDOM_MATCHES)
def test_random_matches_hold_the_invariants_at_every_decision(start, name, variant, teams, seed):
    match = start(load_scenario(name, variant=variant, teams=teams), seed)
    bot, answers, saves = RandomBot(seed), [], []
    match.start(lambda: saves.append((match.snapshot(), len(match.events), len(answers))))
    while decision := match.decision:
        check_state(match._contest, decision)
        check_illegal_answers(match, answers)
        answers.append(Answer.from_data(bot.answer(match.deciders_view(), decision).to_data()))
        match.answer(answers[-1])

    # Each save, loaded and given that turn's answers, must lead to the same events and to the next save.
    for (snapshot, events, given), (following, next_events, next_given) in pairwise(saves):
        loaded, reached = Match.restore(match.scenario, seed, snapshot), []
        loaded.start(lambda loaded=loaded, reached=reached: reached.append((loaded.snapshot(), len(loaded.events))))
        for answer in answers[given:next_given]:
            loaded.answer(answer)
        assert reached[1][0] == following
        assert digest(loaded.events[: reached[1][1]]) == digest(match.events[events:next_events])
    assert all(list(transcript(match, language(code))) for code in ("de", "en"))


def test_bots_carry_on_the_same_way_from_a_save(example):
    match, saves = Match.new(example, 3), []
    match.start(lambda: saves.append((match.snapshot(), len(match.events))))
    play_out(match, seat_bots(RUSHERS, 3))
    snapshot, events = saves[len(saves) // 2]
    loaded = Match.restore(example, 3, snapshot).start()
    play_out(loaded, seat_bots(RUSHERS, 3))
    assert digest(loaded.events) == digest(match.events[events:])


def test_200_rusher_matches_all_end_with_few_draws_and_both_kinds_of_win(example):
    reasons = Counter()
    for seed in range(200):
        match = Match.new(example, seed).start()
        play_out(match, seat_bots(RUSHERS, seed))
        reasons[match.result.reason] += 1
    assert reasons["draw"] < 20
    assert reasons["objective"] > 0
    assert reasons["last_standing"] > 0
