"""A spell's figures. What it `does` names one of the shared behaviours in `spell_behaviours`."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.core.dice import Formula
from tischrunde.fifth.effect import Edge
from tischrunde.fifth.tables import DiceField, Named, load_table
from tischrunde.fifth.terms import Cost
from tischrunde.grid.areas import Area


@dataclass(frozen=True)
class Lasting:
    """The effect that a spell leaves, until so many turns of the caster (or target) have started or ended."""

    effect: str
    turns: int
    edge: Edge = "start"
    clock: Literal["caster", "target"] = "caster"
    concentration: bool = False


@dataclass(frozen=True)
class Spell(Named):
    id: str
    name: str
    text: str
    level: int
    classes: tuple[str, ...]
    components: str
    does: str
    aim: Literal["self", "creature", "area"] = "creature"
    time: Cost = Cost.ACTION
    triggers: tuple[str, ...] = ()
    range: int = 5
    area: Area | None = None
    feet_per_slot: int = 0
    harmful: bool = False
    needs_sight: bool = False
    needs_hearing: bool = False
    targets: int = 1
    targets_per_slot: int = 0
    repeats: bool = False
    """The same creature can be picked more than once."""
    targets_within: int | None = None
    """How far apart the targets may be."""
    target_rule: Literal["humanoid", "unarmored", "down"] | None = None
    spares_types: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    """What the caster picks from: an id and an English name each."""
    attack: Literal["melee", "ranged"] | None = None
    hits_objects: bool = False
    advantage_against_metal: bool = False
    save: str | None = None
    half_on_save: bool = False
    ignores_cover: bool = False
    resists_when_fought: bool = False
    least_intelligence: int = 0
    dice: DiceField | None = None
    dice_per_slot: int = 0
    bonus_per_slot: int = 0
    damage_type: str | None = None
    push: int = 0
    lasting: Lasting | None = None

    def formula(self, slot: int, caster_level: int) -> Formula:
        assert self.dice is not None
        if self.level == 0:
            tier = 1 + sum(caster_level >= step for step in (5, 11, 17))
            return Formula(self.dice.count * tier, self.dice.sides)
        above = slot - self.level
        count, bonus = self.dice.count + above * self.dice_per_slot, self.dice.bonus + above * self.bonus_per_slot
        return Formula(count, self.dice.sides, bonus)

    def area_at(self, slot: int) -> Area | None:
        return self.area and Area(self.area.shape, self.area.feet + (slot - self.level) * self.feet_per_slot)

    def most_targets(self, slot: int) -> int:
        return self.targets + (slot - self.level) * self.targets_per_slot


SPELLS = load_table("spells", Spell)
