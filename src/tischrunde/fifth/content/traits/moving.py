"""The ways in which monsters get about."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.content.traits.powers import Power, Trait, toggle
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import SETS, Effect, Switch
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell_aim import standing_room
from tischrunde.fifth.surroundings.footing import Footing
from tischrunde.fifth.surroundings.movement import teleport, walk
from tischrunde.fifth.surroundings.senses import look_alone
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between_blocks

_STRIDE_FEET = 10


def approach(fight: Fight, me: Creature, goal: Creature, feet: int) -> Flow[None]:
    """Walk as near as so many feet allow, though not through lava."""
    if me.clinging:
        return
    look_alone(fight, me)
    footing = Footing(fight, me, believed=True)
    reach = footing.reach(feet)

    def nearness(square: Square) -> tuple[int, int]:
        return max(feet_between_blocks(square, me.span, goal.square, goal.span), SQUARE_FEET), reach.costs[square]

    free = (square for square in reach.costs if square == me.square or square not in footing.occupants)
    yield from walk(fight, me, reach.path_to(min(free, key=nearness)), wary=False)


class Winged(Switch, kind="winged"):
    label = Text("Wings")
    text = Text("Cannot hover: falls when knocked prone or held fast.")


class Flyby(Switch, kind="flyby"):
    label = Text("Flyby")
    text = Text("Provokes no opportunity attacks in flight.")


class ClimbSpeed(Effect, kind="climb-speed"):
    label = Text("Climbing speed")
    text = Text("Climbs at full speed.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("climber")


class SwimSpeed(Effect, kind="swim-speed"):
    label = Text("Swimming speed")
    text = Text("Water does not slow it.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("water-runner")


class Waterbound(SwimSpeed, kind="waterbound"):
    text = Text("Moves only in water.")

    def shape(self, me: Creature) -> None:
        me.abilities.update((self.kind, "water-runner"))


class Amorphous(Switch, kind="amorphous"):
    label = Text("Amorphous")
    text = Text("Oozes through closed doors and narrow gaps, but not with a flag.")


class FluidForm(Effect, kind="fluid-form"):
    label = Text("Fluid form")
    text = Text("Flows through closed doors, narrow gaps and other creatures’ squares.")

    def shape(self, me: Creature) -> None:
        me.abilities.update(("amorphous", "permeable"))


class WebWalker(Effect, kind="web-walker"):
    label = Text("Web Walker")
    text = Text("No web holds it.")

    def shape(self, me: Creature) -> None:
        me.immunities.update(("webbed", "web"))


class FreeMoving(Effect, kind="free-moving"):
    label = Text("Freedom of Movement")
    text = Text("No terrain slows it.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("free-movement")


class StandingLeap(Trait, kind="standing-leap"):
    label = Text("Standing Leap")
    text = Text("Jumps far without a run-up.")

    def shape(self, me: Creature) -> None:
        me.least_leap = self.figures(me).feet


class RunningLeap(Trait, kind="running-leap"):
    label = Text("Running Leap")
    text = Text("Jumps further than its Strength would allow.")

    def shape(self, me: Creature) -> None:
        me.leap += max(self.figures(me).feet - me.scores["str"], 0)


class Teleport(Power, kind="blink-away"):
    label = Text("Teleport")
    text = Text("Appears on a free square that it sees. A flag stays behind.")
    aim = "square"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        return teleport(fight, me, square)


class TreeStride(Teleport, kind="tree-stride"):
    label = Text("Tree Stride")
    text = Text("Once a turn, for {feet} of movement, steps into a tree and out of another.", feet=Feet(_STRIDE_FEET))
    price = Cost.MOVEMENT

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        ready = self.kind not in me.budget.marks and me.movement_left >= _STRIDE_FEET
        return (
            None if ready and _trees(fight, me, SQUARE_FEET) else Text("That takes a tree and movement, once a turn.")
        )

    def aim_mask(self, fight: Fight, me: Creature) -> int:
        mask = 0
        for tree in _trees(fight, me, self.figures(me).feet + SQUARE_FEET):
            mask |= fight.board.around(tree, 1)
        return mask & standing_room(fight, me)

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        me.budget.moved += _STRIDE_FEET
        me.budget.marks += (self.kind,)
        return teleport(fight, me, square)


def _trees(fight: Fight, me: Creature, feet: int) -> list[Square]:
    board = fight.board
    return [s for s in board.unmask(board.around(me.square, feet // SQUARE_FEET)) if board.terrain[s].name == "tree"]


class OnTheWing(Effect, kind="on-the-wing"):
    """`value` is the speed."""

    label = Text("Winged shape")
    text = Text("Flies in the shape of a small animal. Its other figures stay.")
    conditions = ("flying", "winged")
    visible = True
    order = SETS

    def shape(self, me: Creature) -> None:
        me.speed = self.value


class TakeWing(Power, kind="take-wing"):
    label = Text("Shapechanger")
    text = Text("Takes the shape of a small flying animal, or its own again.")
    aim = "self"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        toggle(fight, me, "on-the-wing", self.figures(me).amount)
        yield from ()
