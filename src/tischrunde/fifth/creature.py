"""A creature's state, and the figures that follow from its sheet, gear and effects."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import attrgetter

from tischrunde.core.text import Text
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.effects.active_effects import Hooks, active_effects, arranged
from tischrunde.fifth.effects.effect import KINDS, SETS, Effect
from tischrunde.fifth.equipment.items import ARMORS, ITEMS, POWERS, WEAPONS
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import NPCS, SKILLS, Life, Size, modifier
from tischrunde.grid.squares import SQUARE_FEET, Square, block, feet_between, feet_between_blocks

_LONGEST_WEAPON_FEET = 10
"""Only natural weapons reach further."""
_POOR_SIGHT = ("absent", "short-sighted", "unaware")
# Looking a member of an enum up is slow.
_MEDIUM, _UP, _OUT = Size.MEDIUM, Life.UP, Life.OUT
_kind = attrgetter("kind")
_weapon = cache(WEAPONS.__getitem__)


class _Derived:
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


@dataclass(eq=False, slots=True)
class Creature(_Derived):
    id: str
    name: str
    """English for an NPC, so that it can be translated."""
    team: str
    sheet: Sheet
    square: Square
    """The top left one, if it takes several."""
    hp: int
    number: int = 0
    """Tells NPCs of one kind apart."""
    altitude: int = 0
    """Feet above its square, in flight or on a wall."""
    height: int = 0
    """Feet above the map's lowest level. `Fight.place` keeps it up to date."""
    clinging: int = 0
    """While it is on a wall, the height of the top."""
    scorched: int = 0
    """The deepest lava that it has touched since the end of its last turn."""
    temp_hp: int = 0
    life: Life = Life.UP
    death_successes: int = 0
    death_failures: int = 0
    alert: bool = True
    """An NPC does nothing until it is discovered."""
    reaction: bool = True
    budget: Budget = field(default_factory=Budget)
    weapons: list[str] = field(default_factory=list)
    """In hand. A two-handed weapon takes its second hand only to attack."""
    burdens: list[str] = field(default_factory=list)
    """Whatever else takes up a hand each, such as the id of a grappled creature."""
    shield: str | None = None
    armor: str | None = None
    armor_progress: dict[str, int] = field(default_factory=dict)
    """Actions spent so far on putting on or taking off."""
    pack: dict[str, int] = field(default_factory=dict)
    attuned: list[str] = field(default_factory=list)
    """Items of the pack."""
    spent: dict[str, int] = field(default_factory=dict)
    last_used: dict[str, int] = field(default_factory=dict)
    """The turn on which each once-a-turn feature was used."""
    effects: list[Effect] = field(default_factory=list)
    concentration: str | None = None
    """The spell."""
    host: str | None = None
    """The body that it possesses. It is off the board meanwhile, and its `life` is OUT."""
    own_sheet: Sheet | None = None
    """Kept while `sheet` is another."""
    span: int = 1
    """The side of its space in squares: less than its size needs while it squeezes."""

    def __post_init__(self) -> None:
        self.effects = [effect.revived() for effect in self.effects]
        self.is_pc, self.mask, self.absent, self.version, self.looks = self.sheet.level > 0, 0, False, 0, 0
        self.label = _label(self.name, self.number)
        self.refresh()

    def refresh(self) -> None:
        """Call after any change to effects, life or worn gear."""
        sheet = self.sheet
        self.side, self.mind = self.team, self.id if self.team == NPCS else self.team
        active = active_effects(self)
        conditions = self.conditions = set(map(_kind, active))
        self.conscious, self.able = "unconscious" not in conditions, "incapacitated" not in conditions
        self.hooks, self.watches, self.glow = arranged(active)
        self.version += 1
        self.looks += 1
        self.scores, self.max_hp, self.speed, self.size = dict(sheet.scores), sheet.max_hp, sheet.speed, sheet.size
        self.resistances, self.immunities = set(sheet.resistances), set(sheet.immunities)
        self.vulnerabilities, self.senses = set(sheet.vulnerabilities), dict(sheet.senses)
        self.attacks, self.natural_weapons, self.grants = sheet.attacks, sheet.natural_weapons, []
        self.resources = _slots(sheet.slots).copy()
        if sheet.pact_slots[0]:
            self.resources["pact-slot"] = sheet.pact_slots[0]
        self.abilities, self.fears, self.hiding = set(), set(), None
        self.leap = self.least_leap = 0
        # Armour counts once the scores are settled, and before anything doubles or halves the speed.
        for effect in self.hooks["shape"]:
            if effect.order == SETS:
                effect.shape(self)
        self._wear_armor()
        for effect in self.hooks["shape"]:
            if effect.order != SETS:
                effect.shape(self)
        self._sum_up()

    def _sum_up(self) -> None:
        """What the rules ask at nearly every step."""
        abilities, conditions = self.abilities, self.conditions
        self.absent, self.ethereal = "absent" in abilities, "ethereal" in abilities
        self.flies = "flying" in abilities and self.conscious
        if self.flies and "winged" in abilities and (not self.speed or "prone" in conditions):
            self.flies = False
        self.elusive = self.absent or self.hiding is not None or self.host is not None or "invisible" in conditions
        self.plain_eyed = self.size <= _MEDIUM and "blinded" not in conditions and abilities.isdisjoint(_POOR_SIGHT)
        self.longest_reach = _LONGEST_WEAPON_FEET
        for weapon in self.natural_weapons:
            self.longest_reach = max(self.longest_reach, self.weapon(weapon).reach)

    def _wear_armor(self) -> None:
        dexterity = self.modifier("dex")
        self.base_ac = self.sheet.natural_ac or 10 + dexterity
        if self.armor:
            armor = ARMORS[self.armor]
            self.base_ac = (
                armor.ac + armor.bonus + {"light": dexterity, "medium": min(dexterity, 2)}.get(armor.category, 0)
            )
            if self.scores["str"] < armor.strength and self.abilities.isdisjoint(("stout", "bodiless")):
                self.speed = max(self.speed - 10, 0)
        self.ac = self.base_ac + self.sheet.ac_correction
        if self.shield:
            self.ac += ARMORS[self.shield].ac + ARMORS[self.shield].bonus
        for worn in (self.armor, self.shield):
            if worn and ARMORS[worn].category not in self.sheet.training:
                self.abilities.add("untrained-armor")

    def offer_ac(self, base: int) -> None:
        """For `shape`: another way to work out AC, of which only the best counts."""
        if base > self.base_ac:
            self.ac, self.base_ac = self.ac + base - self.base_ac, base

    def extend_sense(self, sense: str, feet: int) -> None:
        self.senses[sense] = max(self.senses.get(sense, 0), feet)

    @property
    def belongings(self) -> list[str]:
        """Each kind of item that it holds, wears or has in its pack."""
        return list(dict.fromkeys(filter(None, (*self.weapons, self.shield, self.armor, *self.pack))))

    @property
    def squares(self) -> list[Square]:
        return [self.square] if self.span == 1 else block(self.square, self.span)

    def square_towards(self, square: Square) -> Square:
        """The nearest of its own."""
        if self.span == 1:
            return self.square
        x, y, *roof = self.square
        return (min(max(square[0], x), x + self.span - 1), min(max(square[1], y), y + self.span - 1), *roof)

    @property
    def squeezing(self) -> bool:
        return self.size > _MEDIUM and self.span < self.size.span

    @property
    def takes_room(self) -> bool:
        return self.life is not _OUT and not self.absent

    @property
    def can_react(self) -> bool:
        return self.reaction and self.alert and self.able and "no-reactions" not in self.abilities

    @property
    def free_hands(self) -> int:
        if "no-hands" in self.abilities:
            return 0
        free = 2 - len(self.weapons) - len(self.burdens) - (self.shield is not None)
        return max(free, 0) if self.natural_weapons else free  # Jaws and tentacles can hold more than two.

    @property
    def movement_left(self) -> int:
        left = self.speed * (1 + self.budget.dashes) - self.budget.moved
        return left if left > 0 else 0

    @property
    def health(self) -> str:
        """All that opponents can tell of hit points."""
        if self.life is not _UP and self.host is None:
            return "out" if self.life is _OUT else "down"
        return "unhurt" if self.hp >= self.max_hp else "hurt" if self.hp * 2 > self.max_hp else "bloodied"

    def ability_for(self, spell: str) -> str:
        return self.sheet.spell_abilities.get(spell, self.sheet.spell_ability)

    def dc_for(self, spell: str) -> int:
        return self.dc_by(self.ability_for(spell))

    def dc_by(self, ability: str) -> int:
        return 8 + self.sheet.proficiency + self.modifier(ability)

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def skill_bonus(self, skill: str) -> int:
        return self.modifier(SKILLS[skill][0]) + self.sheet.skills.get(skill, 0) * self.sheet.proficiency

    def trained_with(self, weapon: Weapon) -> bool:
        training = self.sheet.training
        return weapon.category == "natural" or weapon.category in training or weapon.model in training

    def weapon(self, key: str) -> Weapon:
        """With what my features and effects make of it."""
        weapon = self.sheet.own_weapons.get(key) or _weapon(key)
        for effect in self.hooks["wielding"]:
            weapon = effect.wielding(self, weapon)
        return weapon

    def spell(self, key: str) -> Spell:
        """With what my features and effects make of it."""
        spell = SPELLS[key]
        for effect in self.hooks["altering"]:
            spell = effect.altering(self, spell)
        return spell

    def feet_to(self, other: "Creature") -> int:
        if self.span == 1 == other.span:
            feet = feet_between(self.square, other.square)
            return feet if self.height == other.height else max(feet, abs(self.height - other.height))
        lower = self if self.height < other.height else other
        rise = abs(self.height - other.height) - (lower.span - 1) * SQUARE_FEET
        return max(feet_between_blocks(self.square, self.span, other.square, other.span), rise)

    def immune_to(self, kind: str) -> bool:
        return not self.immunities.isdisjoint((kind, *KINDS[kind].conditions, *KINDS[kind].repelled_by))

    def left(self, resource: str) -> int:
        return self.resources.get(resource, 0) - self.spent.get(resource, 0)

    def spend(self, resource: str, amount: int = 1) -> None:
        self.spent[resource] = self.spent.get(resource, 0) + amount

    def effect(self, kind: str) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind:
                return effect
        return None

    def gain(self, item: str, count: int = 1) -> None:
        self.pack[item] = self.pack.get(item, 0) + count
        if ITEMS[item].kind:
            self.refresh()

    def count(self, item: str) -> int:
        return self.pack.get(item, 0) + [*self.weapons, self.shield, self.armor].count(item)

    def pass_on_charges(self, item: str) -> int:
        """Call before parting with an item: how many of its charges are spent. Of several, the fullest goes."""
        if item not in POWERS:
            return 0
        spent = self.spent.pop(item, 0)
        if kept := min(spent, POWERS[item].charges * (self.count(item) - 1)):
            self.spent[item] = kept
        return spent - kept

    def unpack(self, item: str, count: int = 1) -> None:
        """To hold or wear it."""
        self.pack[item] -= count
        if not self.pack[item]:
            del self.pack[item]

    def lose(self, item: str, count: int = 1) -> None:
        self.unpack(item, count)
        if ITEMS[item].kind:
            if item in self.attuned and item not in self.belongings:
                self.attuned.remove(item)
            self.refresh()


@lru_cache(maxsize=1024)
def _label(name: str, number: int) -> Text:
    kind = name.removeprefix(OWN) if name.startswith(OWN) else Text(name)
    return Text("{kind} {number}", kind=kind, number=number) if number else Text("{name}", name=name)


@lru_cache(maxsize=256)
def _slots(counts: tuple[int, ...]) -> dict[str, int]:
    return {f"slot-{level}": count for level, count in enumerate(counts, 1) if count}
