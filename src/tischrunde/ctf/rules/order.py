"""The turn order: teams take turns in rotation, and NPCs slot in when they are discovered."""

from itertools import groupby, zip_longest

from tischrunde.core.decision import Flow
from tischrunde.ctf.state import MatchState
from tischrunde.fifth.combat.rolls import roll_check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight


def roll_order(fight: Fight, state: MatchState) -> Flow[None]:
    pcs = [creature for creature in fight.creatures.values() if creature.is_pc]
    for pc in pcs:
        roll = yield from roll_check(fight, pc, "initiative")
        state.initiative[pc.id] = roll.total
        fight.tell_all("initiative", actor=pc.id, roll=roll.facts())

    def standing(pc: Creature) -> tuple[int, int]:
        return state.initiative[pc.id], pc.scores["dex"]

    by_team: dict[str, list[str]] = {}
    for _, tied in groupby(sorted(pcs, key=standing, reverse=True), standing):
        for pc in _roll_off(fight, list(tied)):
            by_team.setdefault(pc.side, []).append(pc.id)
    state.order = [pc for rank in zip_longest(*by_team.values()) for pc in rank if pc]


def join(fight: Fight, state: MatchState, npc: Creature) -> None:
    """It acts after as many PC turns as there are PCs who rolled at least as high."""
    try:
        next(roll_check(fight, npc, "initiative"))
    except StopIteration as finished:
        roll = finished.value
    else:
        raise AssertionError("an undiscovered NPC has nothing to decide about its roll")
    state.initiative[npc.id] = roll.total
    fight.tell("discovered", npc, roll=roll.facts())
    pcs_before = sum(state.initiative[other] >= roll.total for other in state.order if fight.creatures[other].is_pc)
    index = 0
    for other in map(fight.creatures.__getitem__, state.order):
        if not pcs_before and (other.is_pc or state.initiative[other.id] < roll.total):
            break
        pcs_before -= other.is_pc
        index += 1
    state.order.insert(index, npc.id)
    if index <= state.position:
        state.position += 1


def _roll_off(fight: Fight, tied: list[Creature]) -> list[Creature]:
    if len(tied) == 1:
        return tied
    rolls = {pc.id: fight.roll(pc, 20, "roll-off") for pc in tied}
    for pc in tied:
        fight.tell_all("roll-off", actor=pc.id, result=rolls[pc.id])
    ranked = sorted(tied, key=lambda pc: -rolls[pc.id])
    return [pc for _, again in groupby(ranked, lambda pc: rolls[pc.id]) for pc in _roll_off(fight, list(again))]
