"""The ranger's features."""

from tischrunde.core.text import Text
from tischrunde.fifth.effect import Effect


class FavoredEnemy(Effect, kind="favored-enemy"):
    label = Text("Favoured Enemy")
    idle = Text("Has no bearing on a match: it helps with tracking and lore.")


class NaturalExplorer(Effect, kind="natural-explorer"):
    label = Text("Natural Explorer")
    idle = Text("Has no bearing on a match: it helps on journeys of an hour or more.")
