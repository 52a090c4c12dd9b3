"""What a creature is, as opposed to what has happened to it."""

from dataclasses import dataclass, field

from tischrunde.fifth.terms import Size


@dataclass(frozen=True, slots=True)
class Sheet:
    kind: str
    """A class or a monster."""
    max_hp: int
    scores: dict[str, int]
    level: int = 0
    """0 for a monster."""
    race: str | None = None
    creature_type: str = "humanoid"
    size: Size = Size.MEDIUM
    speed: int = 30
    hit_die: int = 8
    proficiency: int = 2
    attacks: int = 1
    saves: tuple[str, ...] = ()
    skills: dict[str, int] = field(default_factory=dict)
    """How many times the proficiency bonus counts: 2 with expertise."""
    training: tuple[str, ...] = ()
    """Weapons and armour, by name or category."""
    features: tuple[str, ...] = ()
    class_features: tuple[str, ...] = ()
    """Those among the features that come from a class."""
    natural_weapons: tuple[str, ...] = ()
    spell_ability: str = "int"
    spells: tuple[str, ...] = ()
    """Those that can be cast: cantrips, and known or prepared spells."""
    racial_spells: dict[str, str] = field(default_factory=dict)
    """Those among them that the race gives, each with the ability that it is cast with."""
    slots: tuple[int, ...] = ()
    focuses: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    """Damage types and conditions."""
