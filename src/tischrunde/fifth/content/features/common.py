"""Features that several classes have."""

from tischrunde.core.text import Text
from tischrunde.fifth.effect import Effect


class HigherLevels(Effect, kind="higher-levels"):
    label = Text("Features above level 1")
    idle = Text("Not enforced. Hit points, proficiency, spell slots and the level-1 features do grow with the level.")


class RitualCasting(Effect, kind="ritual-casting"):
    label = Text("Ritual Casting")
    idle = Text("Has no bearing on a match: a ritual takes a hundred rounds.")


class Spellcasting(Effect, kind="spellcasting"):
    label = Text("Spellcasting")
    text = Text("Spell slots come back with a long rest.")
