"""What a creature is, as opposed to what has happened to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AliasChoices, Field

from tischrunde.fifth.bestiary.rider import Figures
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.terms import SKILLS, Size, modifier


@dataclass(frozen=True, slots=True)
class Sheet:
    kind: str
    """A monster, or the class with the most levels."""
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
    spell_abilities: Annotated[
        dict[str, str], Field(validation_alias=AliasChoices("spell_abilities", "racial_spells"))
    ] = field(default_factory=dict)
    """For the spells that are not cast with `spell_ability`. Early snapshots know it by its second name."""
    slots: tuple[int, ...] = ()
    pact_slots: tuple[int, int] = (0, 0)
    """How many, and their level."""
    caster_level: int = 0
    """A monster's, for its cantrips."""
    focuses: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    """Damage types and conditions."""
    classes: dict[str, int] = field(default_factory=dict)
    """The levels in each, the first class first."""
    hit_dice: tuple[int, ...] = ()
    """The sides of each, largest first, if they are not all `hit_die`."""
    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What was picked for a feature, such as a dragon's colour or the spell of an arcanum."""
    natural_ac: int | None = None
    """A stat block's AC without armour and shield, Dexterity included."""
    ac_correction: int = 0
    """Makes up the difference to a figure that a player has set."""
    own_weapons: dict[str, Weapon] = field(default_factory=dict)
    """Attacks that no table has. Those of them that can be used are among the `natural_weapons`."""
    senses: dict[str, int] = field(default_factory=dict)
    """Feet of darkvision, blindsight, tremorsense and truesight."""
    title: str = ""
    """A user's own words for race and class, or for a stat block, where the tables have none."""
    unenforced: tuple[str, ...] = ()
    """The names of what a user's character or stat block has that the referee does not know."""
    figures: dict[str, Figures] = field(default_factory=dict)
    """Those of a stat block's traits and powers, by their kinds."""
    routines: tuple[tuple[str, ...], ...] = ()
    """The weapons and powers that a stat block's Multiattack can be made of."""
    challenge: float | None = None
    """A stat block's."""

    def level_in(self, job: str) -> int:
        """A sheet that lists no classes has all its levels in whichever is asked for."""
        return self.classes.get(job, 0) if self.classes else self.level

    def save_bonus(self, ability: str, scores: Mapping[str, int]) -> int:
        """With the scores of the moment, but without what effects add to a roll."""
        return modifier(scores[ability]) + self.proficiency * (ability in self.saves)

    def skill_bonus(self, skill: str, scores: Mapping[str, int]) -> int:
        return modifier(scores[SKILLS[skill][0]]) + self.proficiency * self.skills.get(skill, 0)
