"""A creature's state, and what the rules ask of it."""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from tischrunde.core.text import Text
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.derived import Derived, derive
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.equipment.items import ITEMS, POWERS, WEAPONS
from tischrunde.fifth.equipment.weapon import OWN, Weapon
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import Life, Size, modifier
from tischrunde.grid.squares import SQUARE_FEET, Square, block, feet_between, feet_between_blocks

# Looking a member of an enum up is slow.
_MEDIUM, _UP, _OUT = Size.MEDIUM, Life.UP, Life.OUT
_weapon = cache(WEAPONS.__getitem__)


@dataclass(eq=False, slots=True)
class Creature(Derived):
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

    refresh = derive
    """Call after any change to effects, life or worn gear."""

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

    def dc_by(self, ability: str) -> int:
        return 8 + self.sheet.proficiency + self.modifier(ability)

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def spell_attack_by(self, ability: str) -> int:
        return self.sheet.proficiency + self.modifier(ability)

    def save_bonus(self, ability: str) -> int:
        return self.sheet.save_bonus(ability, self.scores)

    def skill_bonus(self, skill: str) -> int:
        return self.sheet.skill_bonus(skill, self.scores)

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
