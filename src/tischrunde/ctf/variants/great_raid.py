"""The Great Raid: like the small one, for three of five neutral flags."""

from tischrunde.core.text import Text
from tischrunde.ctf.variants.small_raid import SmallRaid


class GreatRaid(SmallRaid):
    label = Text("Great Raid")
    goal = Text("Bring three neutral flags into your HQ.")
    rule = Text("Have three of the five neutral flags and your own in your HQ. They can be stolen back out.")
    neutral_flags = 5
    neutral_flags_to_win = 3
