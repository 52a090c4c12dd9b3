"""The figures of what a monster does beyond the damage of its attacks. content/traits has the behaviour."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict

from tischrunde.core.text import Text
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.tables import DiceField
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, Size
from tischrunde.grid.areas import Area

SizeField = Annotated[Size, BeforeValidator(lambda size: Size[size.upper()] if isinstance(size, str) else size)]


@dataclass(frozen=True)
class Rider:
    """What befalls a victim that fails the `save`, or any victim if there is none."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    effect: str = ""
    save: str | None = None
    dc: int = 0
    """Of the save, and of getting free."""
    dice: DiceField | None = None
    damage_type: str = ""
    half: bool = False
    """A successful save halves the damage."""
    ongoing: DiceField | None = None
    """Damage on each turn for as long as the effect lasts."""
    turns: int | None = None
    """How long the effect lasts: 0 until the victim's next turn, 1 through the monster's, or else so many rounds."""
    worse: str = ""
    """A further effect of a save that fails by 5 or more."""
    push: int = 0
    """Feet, which are negative for a pull."""
    holds: int = 1
    """How many it can hold in this way at a time."""
    largest: SizeField = Size.GARGANTUAN
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    """Creature types, or "elf"."""
    needs: Literal["prone", "held", "helpless", "frightened", "charmed", "down"] | None = None
    """What a creature must be to be made the target at all."""

    @property
    def summary(self) -> Text | None:
        outcomes = [KINDS[self.effect].label] if self.effect else []
        if self.dice:
            outcomes.insert(0, Text("{dice} {type}", dice=self.dice, type=DAMAGE_TYPES[self.damage_type]))
        if not outcomes:
            return None
        if self.save is None:
            return Text("On a hit: {outcomes}", outcomes=outcomes)
        return Text(
            "{ability} save against DC {dc}: {outcomes}", ability=ABILITIES[self.save], dc=self.dc, outcomes=outcomes
        )


@dataclass(frozen=True)
class Figures(Rider):
    """Those of one trait or power of one monster. Each kind reads the fields that it needs."""

    feet: int = 0
    area: Area | None = None
    uses: int | None = None
    recharge: int = 0
    """The least that a d6 must show."""
    shares: str = ""
    """The power whose uses it draws on."""
    amount: int = 0
    bonus: DiceField | None = None
    """Extra damage, or healing."""
    weapon: str = ""
    follow_up: str = ""
    """The weapon of a bonus attack."""
    names: tuple[str, ...] = ()
    """Damage types or monsters."""
    spells: dict[str, int] = field(default_factory=dict)
    """How often each can be cast between long rests, or 0 for at will."""
