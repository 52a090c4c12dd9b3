"""The figures that follow from a creature's sheet, gear and effects."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from tischrunde.core.text import Text
from tischrunde.fifth.effects.active_effects import Hooks, active_effects, arranged
from tischrunde.fifth.effects.effect import SETS, Effect
from tischrunde.fifth.equipment.items import ARMORS
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.terms import NPCS, Size

if TYPE_CHECKING:
    from tischrunde.fifth.creature import Creature

_LONGEST_WEAPON_FEET = 10
"""Only natural weapons reach further."""
_POOR_SIGHT = ("absent", "short-sighted", "unaware")
_MEDIUM = Size.MEDIUM
"""Looking a member of an enum up is slow."""
_kind = attrgetter("kind")


class Derived:
    """Never stored: `Creature.refresh` works these out again."""

    version: int
    """Counts the refreshes."""
    looks: int
    """Counts those, and the changes of its place."""
    hooks: Hooks
    conditions: set[str]
    conscious: bool
    able: bool
    """Not incapacitated."""
    flies: bool
    ethereal: bool
    scores: dict[str, int]
    max_hp: int
    ac: int
    base_ac: int
    """The best way to work out AC, before shield and bonuses."""
    speed: int
    least_leap: int
    """Feet that it clears even from a stand."""
    leap: int
    """Feet added to a running jump."""
    size: Size
    attacks: int
    resistances: set[str]
    """Damage types, "nonmagical" for all damage without magic, or one of `damage.WEAPON_DAMAGE`."""
    vulnerabilities: set[str]
    immunities: set[str]
    """As `resistances`, and conditions."""
    senses: dict[str, int]
    natural_weapons: tuple[str, ...]
    grants: list[Grant]
    glow: tuple[int, int]
    watches: bool
    absent: bool
    """On another plane, for now. It keeps its square in mind, but takes no room."""
    resources: dict[str, int]
    """The maximum of everything that is counted in `spent`."""
    abilities: set[str]
    """Switches that effects set and the rules ask for, such as "lucky" or "no-reactions"."""
    fears: set[str]
    hiding: Effect | None
    elusive: bool
    """A clear line to it and light may not be enough to perceive it."""
    plain_eyed: bool
    """It takes one square, and sees all that it has a clear line to, as far as the light goes."""
    longest_reach: int
    """No weapon that it could use reaches further."""
    is_pc: bool
    label: Text
    mask: int
    """Its squares on the board. `Fight.place` keeps it up to date."""
    side: str
    """Whom it fights for now: its team, unless it is possessed."""
    mind: str
    """Whose knowledge it acts on: its team's, or its own if it is an NPC."""

    # With this many attributes, slots make the whole engine noticeably faster.
    __slots__ = tuple(__annotations__)

    def offer_ac(self, base: int) -> None:
        """For `shape`: another way to work out AC, of which only the best counts."""
        if base > self.base_ac:
            self.ac, self.base_ac = self.ac + base - self.base_ac, base

    def extend_sense(self, sense: str, feet: int) -> None:
        self.senses[sense] = max(self.senses.get(sense, 0), feet)


def derive(me: Creature) -> None:
    sheet = me.sheet
    me.side, me.mind = me.team, me.id if me.team == NPCS else me.team
    active = active_effects(me)
    conditions = me.conditions = set(map(_kind, active))
    me.conscious, me.able = "unconscious" not in conditions, "incapacitated" not in conditions
    me.hooks, me.watches, me.glow = arranged(active)
    me.version += 1
    me.looks += 1
    me.scores, me.max_hp, me.speed, me.size = dict(sheet.scores), sheet.max_hp, sheet.speed, sheet.size
    me.resistances, me.immunities = set(sheet.resistances), set(sheet.immunities)
    me.vulnerabilities, me.senses = set(sheet.vulnerabilities), dict(sheet.senses)
    me.attacks, me.natural_weapons, me.grants = sheet.attacks, sheet.natural_weapons, []
    me.resources = _slots(sheet.slots).copy()
    if sheet.pact_slots[0]:
        me.resources["pact-slot"] = sheet.pact_slots[0]
    me.abilities, me.fears, me.hiding = set(), set(), None
    me.leap = me.least_leap = 0
    # Armour counts once the scores are settled, and before anything doubles or halves the speed.
    for effect in me.hooks["shape"]:
        if effect.order == SETS:
            effect.shape(me)
    _wear_armor(me)
    for effect in me.hooks["shape"]:
        if effect.order != SETS:
            effect.shape(me)
    _sum_up(me)


def _sum_up(me: Creature) -> None:
    """What the rules ask at nearly every step."""
    abilities, conditions = me.abilities, me.conditions
    me.absent, me.ethereal = "absent" in abilities, "ethereal" in abilities
    me.flies = "flying" in abilities and me.conscious
    if me.flies and "winged" in abilities and (not me.speed or "prone" in conditions):
        me.flies = False
    me.elusive = me.absent or me.hiding is not None or me.host is not None or "invisible" in conditions
    me.plain_eyed = me.size <= _MEDIUM and "blinded" not in conditions and abilities.isdisjoint(_POOR_SIGHT)
    me.longest_reach = _LONGEST_WEAPON_FEET
    for weapon in me.natural_weapons:
        me.longest_reach = max(me.longest_reach, me.weapon(weapon).reach)


def _wear_armor(me: Creature) -> None:
    dexterity = me.modifier("dex")
    me.base_ac = me.sheet.natural_ac or 10 + dexterity
    if me.armor:
        armor = ARMORS[me.armor]
        me.base_ac = armor.ac + armor.bonus + {"light": dexterity, "medium": min(dexterity, 2)}.get(armor.category, 0)
        if me.scores["str"] < armor.strength:  # Spares most creatures the call.
            me.speed = max(me.speed - armor_toll(me), 0)
    me.ac = me.base_ac + me.sheet.ac_correction
    if me.shield:
        me.ac += ARMORS[me.shield].ac + ARMORS[me.shield].bonus
    for worn in (me.armor, me.shield):
        if worn and ARMORS[worn].category not in me.sheet.training:
            me.abilities.add("untrained-armor")


def armor_toll(me: Creature) -> int:
    """The feet of speed that it loses to armour too heavy for it."""
    too_heavy = me.armor and me.scores["str"] < ARMORS[me.armor].strength
    return 10 if too_heavy and me.abilities.isdisjoint(("stout", "bodiless")) else 0


@lru_cache(maxsize=256)
def _slots(counts: tuple[int, ...]) -> dict[str, int]:
    return {f"slot-{level}": count for level, count in enumerate(counts, 1) if count}
