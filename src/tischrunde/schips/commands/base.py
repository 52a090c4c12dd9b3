"""People at a real table act whenever they like, so this game takes commands and waits for no one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from tischrunde.core.decision import Answer
from tischrunde.core.text import Text
from tischrunde.schips.hero import Hero
from tischrunde.schips.rolls import NightRoll
from tischrunde.schips.scene import Scene
from tischrunde.schips.state import State
from tischrunde.schips.terms import GAME_MASTER

NO_SUCH_HERO = Text("There is no such hero at the table.")
NOT_OPEN = Text("That question is no longer open.")


class Instruction(Answer):
    """A `Command`, or the `Undo` of one."""

    def permits(self, state: State, seat: str) -> bool:
        return seat == GAME_MASTER


class Command(Instruction, ABC):
    def refusal(self, state: State) -> Text | None:
        return None

    def warning(self, state: State) -> Text | None:
        """What the person must confirm first."""
        return None

    @abstractmethod
    def perform(self, state: State, scene: Scene) -> None: ...


@dataclass(frozen=True)
class HeroCommand(Command):
    """For the hero's player, and for the game master in their place."""

    hero: str

    master_only: ClassVar[bool] = False
    bookkeeping: ClassVar[bool] = False
    """Possible at any time, even for the dead."""

    def permits(self, state: State, seat: str) -> bool:
        return seat == GAME_MASTER or (seat == self.hero and not self.master_only)

    def refusal(self, state: State) -> Text | None:
        hero = state.heroes.get(self.hero)
        if hero is None:
            return NO_SUCH_HERO
        return (None if self.bookkeeping else self.busy(hero)) or self.objection(state, hero)

    def busy(self, hero: Hero) -> Text | None:
        if isinstance(hero.roll, NightRoll) and not hero.substitution:
            return Text("First finish the regeneration of {name}.", name=hero.name)
        return unable(hero)

    def objection(self, state: State, hero: Hero) -> Text | None:
        return None

    def perform(self, state: State, scene: Scene) -> None:
        self.carry_out(state, scene, state.heroes[self.hero])

    @abstractmethod
    def carry_out(self, state: State, scene: Scene, hero: Hero) -> None: ...


def unable(hero: Hero) -> Text | None:
    if hero.dead:
        return Text("{name} is dead.", name=hero.name)
    return Text("First decide which Schip is spent.") if hero.substitution else None


def chosen(state: State, heroes: Iterable[str] | None) -> list[Hero]:
    """The living among these heroes; None stands for all."""
    return [hero for hero in state.living() if heroes is None or hero.id in heroes]


def nobody(state: State, heroes: Iterable[str] | None) -> Text | None:
    return None if chosen(state, heroes) else Text("Choose at least one living hero.")
