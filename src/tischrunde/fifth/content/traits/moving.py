"""The ways in which monsters get about."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect, Switch


class Winged(Switch, kind="winged"):
    label = Text("Wings")
    text = Text("Cannot hover: falls when knocked prone or held fast.")


class ClimbSpeed(Effect, kind="climb-speed"):
    label = Text("Climbing speed")
    text = Text("Climbs at full speed.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("climber")
