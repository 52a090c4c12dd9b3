"""A spell's figures. What it `does` names a `Behaviour`."""

from dataclasses import dataclass
from typing import Literal

from tischrunde.core.dice import Formula
from tischrunde.core.plugins import Registry
from tischrunde.fifth.effects.effect import Edge
from tischrunde.fifth.tables import DiceField, Named, load_table
from tischrunde.fifth.terms import Cost
from tischrunde.grid.areas import Area

School = Literal[
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"
]  # fmt: skip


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
    level: int
    school: School
    classes: tuple[str, ...]
    components: str
    does: str
    text: str = ""
    missing: str = ""
    """What the referee does not enforce of it."""
    aim: Literal["self", "creature", "area", "square", "portal"] = "creature"
    """A "square" is one that a creature could stand on and that seems free."""
    time: Cost = Cost.ACTION
    minutes: int = 0
    """The casting time, if it is that long."""
    triggers: tuple[str, ...] = ()
    range: int = 5
    area: Area | None = None
    feet_per_slot: int = 0
    harmful: bool = False
    chooses_in_area: bool = False
    """A harmful spell leaves out the caster's side, and any other spell all but that side."""
    needs_sight: bool = False
    needs_hearing: bool = False
    targets: int = 1
    targets_per_slot: int = 0
    repeats: bool = False
    """The same creature can be picked more than once. Such a cantrip gains targets with the level, not dice."""
    targets_within: int | None = None
    """How far apart the targets may be."""
    target_rule: Literal["humanoid", "unarmored", "down", "willing", "other"] | None = None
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
    slots_per_step: int = 1
    """How many slot levels it takes to add the dice once."""
    scales: bool = False
    """A higher slot does more in some way that no other field tells."""
    damage_type: str | None = None
    extra_damage: tuple[tuple[DiceField, str], ...] = ()
    push: int = 0
    lasting: Lasting | None = None

    @property
    def ruled(self) -> bool:
        return self.does == "ruling"

    @property
    def concentration(self) -> bool:
        return self.lasting is not None and self.lasting.concentration

    @property
    def upcasts(self) -> bool:
        return any((self.scales, self.dice_per_slot, self.bonus_per_slot, self.targets_per_slot, self.feet_per_slot))

    def formula(self, slot: int, caster_level: int) -> Formula:
        assert self.dice is not None
        if self.level == 0:
            return Formula(self.dice.count * (1 if self.repeats else _tier(caster_level)), self.dice.sides)
        above = (slot - self.level) // self.slots_per_step
        count, bonus = self.dice.count + above * self.dice_per_slot, self.dice.bonus + above * self.bonus_per_slot
        return Formula(count, self.dice.sides, bonus)

    def area_at(self, slot: int) -> Area | None:
        area = self.area
        return area and Area(area.shape, area.feet + (slot - self.level) * self.feet_per_slot, area.width)

    def most_targets(self, slot: int, caster_level: int = 1) -> int:
        if self.level == 0 and self.repeats:
            return self.targets * _tier(caster_level)
        return self.targets + (slot - self.level) * self.targets_per_slot


def _tier(caster_level: int) -> int:
    return 1 + sum(caster_level >= step for step in (5, 11, 17))


def _installed(name: str, found: object) -> Spell:
    from tischrunde.fifth.magic.installed_spells import installed_spell  # It builds on `Spell`.

    return installed_spell(name, found)


SPELLS = Registry("tischrunde.spells", load_table("spells", Spell), _installed)
