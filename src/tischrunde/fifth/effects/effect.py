"""Features, conditions, spell effects and zones are all effects: plain data, with behaviour on ordered hooks.

A kind of effect is a subclass that overrides the hooks it needs. Subclasses add no fields, so that every effect is
stored in the same shape.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.grid.squares import Square

if TYPE_CHECKING:
    from tischrunde.fifth.action import Action
    from tischrunde.fifth.combat.damage import Blow
    from tischrunde.fifth.combat.rolls import Amount, Roll
    from tischrunde.fifth.combat.strikes import Strike
    from tischrunde.fifth.creature import Creature
    from tischrunde.fifth.equipment.weapon import Weapon
    from tischrunde.fifth.fight import Fight
    from tischrunde.fifth.magic.spell import Spell
    from tischrunde.fifth.magic.spellwork import Casting

Edge = Literal["start", "end"]
Deed = Literal["attack", "spell", "spoken-spell", "hostile-spell"]
Happening = Literal["step", "turn-start", "turn-end", "attack", "open"]
Onward = Callable[[], int | None] | None
"""For a creature that is passing over a square: works out the movement to get off it, or None if it cannot."""
Hook = Literal[
    "shape", "lapsed", "actions", "forbids", "wielding", "altering", "rolling", "before_roll", "after_roll",
    "attacking", "attacked", "was_attacked", "targeted", "facing", "struck", "falling_short", "adding_damage",
    "hitting", "landed", "attack_ended", "incoming", "form_fails", "damaged", "felled", "survives", "sparing", "paying",
    "casting", "spell_damage", "spell_ended", "healed", "healing", "did", "provoked", "let_go", "stepped",
    "turn_started", "turn_opens", "takes_turn", "turn_ended", "rested", "witness", "aura", "shielding", "watching_roll",
    "watching_strike", "watching_hit", "watching_blow", "watching_cast", "watching_spell", "watching_fall",
    "watching_rest",
]  # fmt: skip
_HOOKS = frozenset(get_args(Hook))
WATCHING = frozenset(get_args(Hook)[get_args(Hook).index("witness") :])
"""The hooks that are called for what any creature does, anywhere. Each must check range and sight for itself."""

KINDS: dict[str, type[Effect]] = {}

SETS, ADDS, MULTIPLIES, OVERRULES = range(4)
"""Values of `Effect.order`, for the ways in which `shape` changes a figure."""


@dataclass(eq=False)
class Effect:
    kind: str
    source: str | None = None
    """The creature that caused it."""
    value: int = 0
    """A DC, a die, a level or a total, as its kind needs."""
    subject: str = ""
    """A creature, damage type or choice, as its kind needs."""
    notes: tuple[str, ...] = ()
    area: tuple[Square, ...] = ()
    """Makes it a zone on the board. A zone is kept with its maker."""
    turns: int | None = None
    """It ends when this many turns of the creature `clock` have reached their `edge`."""
    clock: str | None = None
    edge: Edge = "start"
    concentration: bool = False
    spell: str = ""
    """The spell that left it, cast at the level `slot`."""
    slot: int = 0

    label: ClassVar[Text]
    text: ClassVar[Text | None] = None
    visible: ClassVar[bool] = False
    """Whether opponents can see it on a creature."""
    quiet: ClassVar[bool] = False
    """Mere bookkeeping, of which nobody is told."""
    idle: ClassVar[Text | None] = None
    """Why the referee does nothing about it. The sheet says so."""
    missing: ClassVar[Text | None] = None
    """What the referee does not enforce of it, if it enforces the rest."""
    policy: ClassVar[Text | None] = None
    """Names the standing answer to the question that it asks under its own kind as the policy."""
    conditions: ClassVar[tuple[str, ...]] = ()
    repelled_by: ClassVar[tuple[str, ...]] = ()
    """Immunities that keep it off, beside those to itself and its conditions."""
    stacks: ClassVar[bool] = False
    """Otherwise only the newest of its kind on a creature counts."""
    order: ClassVar[int] = ADDS
    ends_with_long_rest: ClassVar[bool] = False
    shakeable: ClassVar[bool] = False
    """Shaking its bearer ends it, as it ends sleep."""
    obscures: ClassVar[bool] = False
    veils: ClassVar[bool] = False
    """Hampers Perception as dim light does."""
    disguised: ClassVar[bool] = False
    """A zone that only the minds in its `notes` know of."""
    darkens: ClassVar[bool] = False
    """Magical darkness."""
    silences: ClassVar[bool] = False
    slows: ClassVar[bool] = False
    """Difficult terrain on the ground."""
    hazardous: ClassVar[bool] = False
    """A path goes round it if it can, and a preview warns of it."""
    glow: ClassVar[tuple[int, int]] = (0, 0)
    """Feet of bright light and of dim light beyond, around its bearer or the middle of its zone."""
    lends_sight: ClassVar[bool] = False
    hooks: ClassVar[tuple[Hook, ...]] = ()

    def __init_subclass__(cls, kind: str | None = None) -> None:
        parents = (base for base in cls.__mro__[:-1] if base is not Effect)
        cls.hooks = tuple(sorted({hook for base in parents for hook in _HOOKS.intersection(vars(base))}))
        if kind is not None:
            assert kind not in KINDS, f"two effects are called {kind}"
            KINDS[kind] = cls

    @staticmethod
    def of(kind: str, **values: Any) -> Effect:
        return KINDS[kind](kind, **values)

    def revived(self) -> Effect:
        """A loaded effect as an instance of its kind again."""
        return KINDS[self.kind](*(getattr(self, field.name) for field in fields(self)))

    def shape(self, me: Creature) -> None:
        """Change the figures that `Creature.refresh` derives."""

    def ratings(self, me: Creature) -> list[object]:
        """Dice, bonuses and DCs that its text leaves open, for those who play without the referee."""
        return []

    def began(self, fight: Fight, me: Creature) -> None: ...

    def ended(self, fight: Fight, me: Creature) -> None: ...

    def lapsed(self, me: Creature) -> bool:
        """Whether a new condition or new armour has put an end to it for good."""
        return False

    def suspends(self, me: Creature) -> tuple[str, ...]:
        """Conditions whose causes do not count while this lasts. Features are not asked."""
        return ()

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        """What this adds to the offers of a turn."""
        return ()

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        return None

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        """A weapon as it is in my hands."""
        return weapon

    def altering(self, me: Creature, spell: Spell) -> Spell:
        """A spell as I would cast it now."""
        return spell

    def endangers(self, fight: Fight, mover: Creature) -> bool:
        """For a zone, whether it is `hazardous` to this creature."""
        return self.hazardous

    def toll(self, fight: Fight, mover: Creature, start: Square, end: Square) -> int:
        """For a zone, the extra feet of a step that ends in it."""
        return 0

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        """Change any of my d20 rolls. Previews call this too, so it must change nothing else."""

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        yield from ()

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        """The dice lie, but the outcome has not been told."""
        yield from ()

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        """Like `rolling`, for my attack on a creature."""

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        """Like `rolling`, for an attack on me."""

    def was_attacked(self, fight: Fight, me: Creature, attacker: Creature) -> None:
        """An attack roll was made against me."""

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        """Whether an attack or harmful spell may be aimed at me."""
        yield from ()
        return True

    def facing(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """An attack on me has been rolled, however well."""
        yield from ()

    def struck(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """An attack is about to hit me."""
        yield from ()

    def falling_short(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """My attack on a creature is about to miss."""
        yield from ()

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        """My weapon has hit a creature or a thing."""

    def hitting(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> Flow[None]:
        """My weapon or spell has hit a creature, and I may be asked about adding to the damage."""
        yield from ()

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        """My weapon or spell has hit, and its target has taken that much damage."""
        yield from ()

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """An attack on me is over, hit or miss."""
        yield from ()

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        """Damage is about to reach me. Resistance comes after this."""
        yield from ()

    def form_fails(self, fight: Fight, me: Creature) -> None:
        """Damage has taken my last hit point. If this gives me others, the rest of the damage goes to them."""

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        """Also called if the blow has brought me down or killed me."""
        yield from ()

    def felled(self, fight: Fight, me: Creature, victim: Creature, blow: Blow) -> Flow[None]:
        """My damage has brought a creature to 0 hit points."""
        yield from ()

    def survives(self, fight: Fight, me: Creature, blow: Blow) -> Flow[bool]:
        """Whether I stay at 1 hit point instead of dropping to 0."""
        yield from ()
        return False

    def sparing(self, fight: Fight, me: Creature, casting: Casting, inside: list[Creature]) -> list[Creature]:
        """Those in the area of my spell whom it will leave alone, for its preview."""
        return []

    def paying(self, fight: Fight, me: Creature, spell: Spell, slot: int) -> None:
        """I have begun a spell, which may still be countered."""

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        """My spell has its targets, and is about to take effect."""
        yield from ()

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        """A damage roll of my spell."""
        yield from ()

    def spell_ended(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        """My spell has taken effect."""
        yield from ()

    def healed(self, me: Creature, amount: Amount) -> None:
        """Change healing that I am about to get."""

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        """Change what a spell of mine heals."""

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None: ...

    def provoked(self, fight: Fight, me: Creature, enemy: Creature) -> None:
        """Someone attacked me, or used a harmful spell on me."""

    def let_go(self, fight: Fight, me: Creature, forced: bool) -> None:
        """I lose hold of my burdens: `forced` by being incapacitated or made to drop them, else by having no body."""

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        """I entered a square."""
        yield from ()

    def turn_started(self, fight: Fight, me: Creature) -> None: ...

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        """Like `turn_started`, for what rolls or asks."""
        yield from ()

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        """Play my turn for me. True if that ends it."""
        yield from ()
        return False

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from ()

    def rested(self, fight: Fight, me: Creature) -> None:
        """I finished a short rest."""

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        yield from ()

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        """Like `rolling`, for anyone's roll."""

    def shielding(self, fight: Fight, me: Creature, other: Creature, effect: Effect) -> bool:
        """Whether I keep an effect off a creature, which may be myself."""
        return False

    def watching_roll(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> Flow[None]:
        """Like `after_roll`."""
        yield from ()

    def watching_strike(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """An attack on a creature is about to be rolled."""
        yield from ()

    def watching_hit(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        """An attack on a creature has been rolled and would hit. The target's own answers come after this."""
        yield from ()

    def watching_blow(self, fight: Fight, me: Creature, target: Creature, blow: Blow) -> Flow[None]:
        """Like `incoming`."""
        yield from ()

    def watching_cast(self, fight: Fight, me: Creature, caster: Creature, spell: Spell, slot: int) -> Flow[bool]:
        """Whether I make a spell fail."""
        yield from ()
        return False

    def watching_spell(self, fight: Fight, me: Creature, casting: Casting) -> None:
        """Anyone's spell has taken effect."""

    def watching_fall(self, fight: Fight, me: Creature, faller: Creature, feet: int) -> Flow[None]:
        """Someone is about to land from a height that hurts."""
        yield from ()

    def watching_rest(self, fight: Fight, me: Creature, rester: Creature) -> None:
        """Like `rested`."""


class Switch(Effect):
    """Sets the switch of its own name in `Creature.abilities`, which the rule concerned asks for."""

    def shape(self, me: Creature) -> None:
        me.abilities.add(self.kind)
