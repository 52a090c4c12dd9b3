"""A creature's state, and the figures that follow from its sheet, gear and effects."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from operator import attrgetter

from tischrunde.core.text import Text
from tischrunde.fifth.budget import Budget
from tischrunde.fifth.effect import KINDS, SETS, Effect, Hook
from tischrunde.fifth.items import ARMORS
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import NPCS, SKILLS, Life, Size, modifier
from tischrunde.fifth.weapon import Weapon
from tischrunde.grid.squares import Square, feet_between

_lasting_trait = cache(Effect.of)
"""Features keep no state of their own, so all creatures share one object for each."""


class _Hooks(dict[Hook, tuple[Effect, ...]]):
    def __missing__(self, hook: Hook) -> tuple[Effect, ...]:
        return ()


class _Derived:
    """Never stored: `Creature.refresh` works these out again."""

    hooks: _Hooks
    conditions: set[str]
    scores: dict[str, int]
    max_hp: int
    ac: int
    speed: int
    size: Size
    resistances: set[str]
    """Damage types, "nonmagical" for all damage without magic, or "nonmagical-weapons" for that of such weapons."""
    immunities: set[str]
    resources: dict[str, int]
    """The maximum of everything that is counted in `spent`."""
    abilities: set[str]
    """Switches that effects set and the rules ask for, such as "lucky" or "no-reactions"."""
    fears: set[str]
    hiding: Effect | None
    is_pc: bool
    side: str
    """Whom it fights for now: its team, unless it is possessed."""
    mind: str
    """Whose knowledge it acts on: its team's, or its own if it is an NPC."""


@dataclass(eq=False)
class Creature(_Derived):
    id: str
    name: str
    """English for an NPC, so that it can be translated."""
    team: str
    sheet: Sheet
    square: Square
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

    def __post_init__(self) -> None:
        self.effects = [effect.revived() for effect in self.effects]
        self.is_pc = self.sheet.level > 0
        self.refresh()

    def refresh(self) -> None:
        """Call after any change to effects, life or worn gear."""
        sheet = self.sheet
        self.side, self.mind = self.team, self.id if self.team == NPCS else self.team
        active = self._active_effects()
        self.hooks = _Hooks()
        for effect in sorted(active, key=attrgetter("order")):
            for hook in effect.hooks:
                self.hooks[hook] += (effect,)
        self.scores, self.max_hp, self.speed, self.size = dict(sheet.scores), sheet.max_hp, sheet.speed, sheet.size
        self.resistances, self.immunities = set(sheet.resistances), set(sheet.immunities)
        self.resources = {f"slot-{level}": count for level, count in enumerate(sheet.slots, 1)}
        self.abilities, self.fears, self.hiding = set(), set(), None
        self._wear_armor()
        # The armour's weight counts once Strength is settled, and before anything doubles or halves the speed.
        for effect in self.hooks["shape"]:
            if effect.order == SETS:
                effect.shape(self)
        too_heavy = self.armor and self.scores["str"] < ARMORS[self.armor].strength
        if too_heavy and self.abilities.isdisjoint(("stout", "bodiless")):
            self.speed = max(self.speed - 10, 0)
        for effect in self.hooks["shape"]:
            if effect.order != SETS:
                effect.shape(self)

    def _active_effects(self) -> list[Effect]:
        newest = {(effect.kind, id(effect) if effect.stacks else effect.subject): effect for effect in self.effects}
        active = [*map(_lasting_trait, (*self.sheet.features, *self.attuned)), *newest.values()]
        if self.life is not Life.UP:
            active.append(_lasting_trait("unconscious"))
        kinds = {effect.kind for effect in active}
        # The list grows while it is read, since a condition can bring others with it.
        for effect in active:
            for condition in effect.conditions:
                if condition not in kinds or condition in ("charmed", "frightened"):
                    kinds.add(condition)
                    active.append(Effect.of(condition, source=effect.source))
        self.conditions = kinds
        return active

    def _wear_armor(self) -> None:
        dexterity = self.modifier("dex")
        self.ac = 10 + dexterity
        if self.armor:
            armor = ARMORS[self.armor]
            self.ac = armor.ac + {"light": dexterity, "medium": min(dexterity, 2)}.get(armor.category, 0)
        if self.shield:
            self.ac += ARMORS[self.shield].ac
        if any(worn and ARMORS[worn].category not in self.sheet.training for worn in (self.armor, self.shield)):
            self.abilities.add("untrained-armor")

    @property
    def label(self) -> Text:
        return _label(self.name, self.number)

    @property
    def conscious(self) -> bool:
        return "unconscious" not in self.conditions

    @property
    def able(self) -> bool:
        return "incapacitated" not in self.conditions

    @property
    def flies(self) -> bool:
        return "flying" in self.abilities and self.conscious

    @property
    def ethereal(self) -> bool:
        return "ethereal" in self.abilities

    @property
    def can_react(self) -> bool:
        return self.reaction and self.alert and self.able and "no-reactions" not in self.abilities

    @property
    def free_hands(self) -> int:
        return 2 - len(self.weapons) - len(self.burdens) - (self.shield is not None)

    @property
    def movement_left(self) -> int:
        return max(self.speed * (1 + self.budget.dashes) - self.budget.moved, 0)

    @property
    def health(self) -> str:
        """All that opponents can tell of hit points."""
        if self.life is not Life.UP and self.host is None:
            return "out" if self.life is Life.OUT else "down"
        return "unhurt" if self.hp >= self.max_hp else "hurt" if self.hp * 2 > self.max_hp else "bloodied"

    def ability_for(self, spell: str) -> str:
        return self.sheet.spell_abilities.get(spell, self.sheet.spell_ability)

    def dc_for(self, spell: str) -> int:
        return 8 + self.sheet.proficiency + self.modifier(self.ability_for(spell))

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def skill_bonus(self, skill: str) -> int:
        return self.modifier(SKILLS[skill][0]) + self.sheet.skills.get(skill, 0) * self.sheet.proficiency

    def trained_with(self, weapon: Weapon) -> bool:
        return (
            weapon.category == "natural" or weapon.category in self.sheet.training or weapon.id in self.sheet.training
        )

    def feet_to(self, other: "Creature") -> int:
        return max(feet_between(self.square, other.square), abs(self.height - other.height))

    def immune_to(self, kind: str) -> bool:
        return not self.immunities.isdisjoint((kind, *KINDS[kind].conditions, *KINDS[kind].repelled_by))

    def left(self, resource: str) -> int:
        return self.resources.get(resource, 0) - self.spent.get(resource, 0)

    def spend(self, resource: str, amount: int = 1) -> None:
        self.spent[resource] = self.spent.get(resource, 0) + amount

    def effect(self, kind: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind == kind), None)

    def gain(self, item: str, count: int = 1) -> None:
        self.pack[item] = self.pack.get(item, 0) + count

    def lose(self, item: str, count: int = 1) -> None:
        self.pack[item] -= count
        if not self.pack[item]:
            del self.pack[item]
            if item in self.attuned:
                self.attuned.remove(item)
                self.refresh()


@lru_cache(maxsize=1024)
def _label(name: str, number: int) -> Text:
    return Text("{kind} {number}", kind=Text(name), number=number) if number else Text("{name}", name=name)
