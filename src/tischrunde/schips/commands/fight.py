"""The round and initiative tracker."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tischrunde.core.decision import answer
from tischrunde.core.files import Name
from tischrunde.core.text import Text
from tischrunde.schips.commands.base import NOT_OPEN, Command, chosen
from tischrunde.schips.party import MAX_FIGHTERS, Fight, Fighter
from tischrunde.schips.scene import Scene
from tischrunde.schips.sheet import Rating
from tischrunde.schips.state import State


@dataclass(frozen=True)
class Npc:
    name: Name
    initiative: Rating
    """The base value, to which a W6 is added."""


@answer("join-fight")
class JoinFight(Command):
    """Starts a fight if none is running."""

    heroes: tuple[str, ...] | None = None
    npcs: Annotated[tuple[Npc, ...], Field(max_length=MAX_FIGHTERS)] = ()

    def _newcomers(self, state: State) -> list[tuple[str, str, int]]:
        fight = state.fight or Fight()
        heroes = [hero for hero in chosen(state, self.heroes) if not fight.fighter(hero.id)]
        npcs = [(f"npc-{number}", npc.name, npc.initiative) for number, npc in enumerate(self.npcs, fight.joined + 1)]
        return [*((hero.id, hero.name, hero.sheet.initiative) for hero in heroes), *npcs]

    def refusal(self, state: State) -> Text | None:
        newcomers = len(self._newcomers(state))
        if not newcomers or newcomers + len(state.order()) > MAX_FIGHTERS:
            return Text("Add at least one fighter; a fight holds at most {most}.", most=MAX_FIGHTERS)
        return None

    def perform(self, state: State, scene: Scene) -> None:
        fighters = []
        for key, name, base in self._newcomers(state):
            [die] = scene.roll(1, 6, Text("{name}: {value}", name=name, value=Text("Initiative")))
            fighters.append(Fighter(id=key, name=name, base=base, initiative=base + die))
        scene.tell("initiative", begins=state.fight is None, rolls=[[each.name, each.initiative] for each in fighters])
        if state.fight is None:
            state.fight = Fight()
            for hero in chosen(state, self.heroes):
                hero.end_situation()
        state.fight.fighters += fighters
        state.fight.joined += len(self.npcs)


class _InFight(Command):
    def refusal(self, state: State) -> Text | None:
        return None if state.fight else Text("No fight is running.")


@answer("leave-fight")
class LeaveFight(_InFight):
    fighter: str

    def refusal(self, state: State) -> Text | None:
        return None if state.fight and state.fight.fighter(self.fighter) else NOT_OPEN

    def perform(self, state: State, scene: Scene) -> None:
        leave(state, scene, self.fighter)


@answer("next-turn")
class NextTurn(_InFight):
    def perform(self, state: State, scene: Scene) -> None:
        _next_turn(state, scene)


@answer("next-round")
class NextRound(_InFight):
    def perform(self, state: State, scene: Scene) -> None:
        _next_round(state, scene)


@answer("end-fight")
class EndFight(_InFight):
    def perform(self, state: State, scene: Scene) -> None:
        _end_round(state, last=True)
        state.fight = None
        scene.tell("fight-ended")


def leave(state: State, scene: Scene, key: str) -> None:
    if state.fight and (fighter := state.fight.fighter(key)):
        scene.tell("left-fight", name=fighter.name)
        if state.fight.turn == key:
            _next_turn(state, scene)
        state.fight.fighters.remove(fighter)


def _next_turn(state: State, scene: Scene) -> None:
    fight = state.fight
    assert fight is not None
    order = [fighter.id for fighter in state.order()]
    later = order[order.index(fight.turn) + 1 :] if fight.turn in order else order
    if later:
        fight.turn = later[0]
    else:
        _next_round(state, scene)


def _next_round(state: State, scene: Scene) -> None:
    fight = state.fight
    assert fight is not None
    _end_round(state, last=False)
    fight.round, fight.turn = fight.round + 1, None
    for fighter in fight.fighters:
        fighter.place = None
    scene.tell("round", number=fight.round)


def _end_round(state: State, last: bool) -> None:
    for hero in state.heroes.values():
        hero.end_situation()
        hero.defences = 0
        hero.boons = [boon for boon in hero.boons if not boon.rounds or (boon.rounds > 1 and not last)]
        for boon in hero.boons:
            boon.rounds = max(boon.rounds - 1, 0)
