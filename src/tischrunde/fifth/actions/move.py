"""Moving, dropping prone and standing up."""

from collections.abc import Iterable, Iterator
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_effect, knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.surroundings.footing import Footing, believed_footing
from tischrunde.fifth.surroundings.heights import FALL_FEET, fall_damage, level_with
from tischrunde.fifth.surroundings.movement import walk
from tischrunde.fifth.terms import Cost
from tischrunde.grid.paths import Reach
from tischrunde.grid.squares import Square, heading


@answer("move")
class Move(Action):
    """To a square by the best way, or along a `path` of neighbouring squares that leaves out the start."""

    square: Square | None = None
    path: tuple[Square, ...] = ()

    label = Text("Move")
    group = "move"
    price = Cost.MOVEMENT
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.clinging and not me.flies:
            return Text("You are on a wall. Climb on, or jump off.")
        return None if me.movement_left >= 5 else Text("No movement is left.")

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        footing = believed_footing(fight, me)
        squares = _reach(fight, me, footing, through_lava=True).costs
        return [square for square in squares if square != me.square and square not in footing.occupants]

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        footing = believed_footing(fight, me)
        path = self._path(fight, me, footing)
        cost = _cost_of(me, footing, path) if path else None
        if cost is None or cost > me.movement_left:
            return Text("There is no way there with the {feet} of movement left.", feet=Feet(me.movement_left))
        return Text("A move cannot end in another creature’s square.") if path[-1] in footing.occupants else None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        footing = believed_footing(fight, me)
        path = self._path(fight, me, footing)
        return preview_move(fight, me, path, _cost_of(me, footing, path) or 0)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        me.clinging = 0
        yield from walk(fight, me, list(self.path) or self._path(fight, me, believed_footing(fight, me)))

    def _path(self, fight: Fight, me: Creature, footing: Footing) -> list[Square]:
        """Through lava only if there is no other way."""
        if self.path or self.square is None:
            return list(self.path)
        reaches = (_reach(fight, me, footing, through_lava) for through_lava in (False, True))
        return next((reach.path_to(self.square) for reach in reaches if self.square in reach.costs), [])


def _reach(fight: Fight, me: Creature, footing: Footing, through_lava: bool) -> Reach:
    key = (me.id, me.square, me.movement_left, fight.revision, through_lava and bool(footing.lava))
    if key not in fight.reaches_asked:
        fight.reaches_asked[key] = footing.reach(me.movement_left, through_lava)
    return fight.reaches_asked[key]


def preview_move(
    fight: Fight, me: Creature, path: list[Square], cost: int, altitudes: list[int] | None = None
) -> Preview:
    """`altitudes` are those along the path, if the mover does not keep its own."""
    footing = believed_footing(fight, me)
    threats = footing.threats(path, altitudes or [me.altitude] * len(path))
    touched = path[-1:] if altitudes else path  # A jump touches the ground only where it lands.
    note = Text("Costs {cost}, leaves {left}.", cost=Feet(cost), left=Feet(me.movement_left - cost))
    preview = Preview(
        [note], lava_warning(fight, footing.lava.intersection(touched)), path, threats=[e.id for e in threats]
    )
    if threats:
        preview.warnings.append(Text("Provokes an opportunity attack: {names}.", names=[e.label for e in threats]))
    if footing.hazards.intersection(touched):
        preview.warnings.append(Text("The way leads over dangerous ground."))
    return preview


def lava_warning(fight: Fight, squares: Iterable[Square]) -> list[Text]:
    depth = max((fight.board.terrain[square].lava for square in squares), default=0)
    dice = fight.state.hazards.lava_damage[depth - 1]
    return [Text("Lava! {dice} fire damage at the end of the turn.", dice=dice)] if depth else []


def fall_warning(fight: Fight, feet: int) -> Text:
    return Text("A fall of {feet}: {dice} damage, and prone.", feet=Feet(feet), dice=fall_damage(fight, feet))


def warn_of_push(fight: Fight, me: Creature, target: Creature) -> list[Text]:
    """What lies one square behind a target."""
    closed = closed_mask(fight.knowledge(me).portals)
    behind = level_with(fight.board, target.square, heading(me.square, target.square), target.height, closed)
    if behind is None or target.flies:
        return []
    drop = target.height - fight.board.floor[behind]
    return [*([fall_warning(fight, drop)] if drop >= FALL_FEET else []), *lava_warning(fight, [behind])]


def _cost_of(me: Creature, footing: Footing, path: list[Square]) -> int | None:
    total, start = 0, me.square
    for square in path:
        cost = footing.cost(start, square)
        if cost is None:
            return None
        total, start = total + cost, square
    return total


@answer("stand-up")
class StandUp(Action):
    label = Text("Stand up")
    hint = Text("Costs half your speed.")
    group = "move"
    price = Cost.MOVEMENT
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.effect("prone") is None or "cannot-stand" in me.abilities:
            return Text("{name} cannot stand up now.", name=me.label)
        return lacks_half_speed(me)

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.moved += me.speed // 2
        if prone := me.effect("prone"):
            end_effect(fight, me, prone)


@answer("drop-prone")
class DropProne(Action):
    label = Text("Drop prone")
    hint = Text("Harder to hit from afar, easier from close by.")
    price = Cost.FREE

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if me.altitude or me.immune_to("prone"):
            return Text("There is no ground to lie on.")
        return Text("{name} is already prone.", name=me.label) if "prone" in me.conditions else None

    def apply(self, fight: Fight, me: Creature) -> None:
        knock_prone(fight, me)


def lacks_half_speed(me: Creature) -> Text | None:
    if me.speed and me.movement_left >= me.speed // 2:
        return None
    return Text("That costs half your speed, and only {left} of movement is left.", left=Feet(me.movement_left))


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    yield Move()
    yield StandUp() if "prone" in me.conditions else DropProne()
