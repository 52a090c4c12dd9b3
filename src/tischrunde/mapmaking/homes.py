"""Where the HQs go: on a ring round the middle, equally far from their neighbours."""

from dataclasses import dataclass

from tischrunde.grid.squares import Square
from tischrunde.mapmaking.luck import Luck
from tischrunde.mapmaking.shapes import Box
from tischrunde.mapmaking.sketch import Sketch

_MARGIN = 4
_RADIUS = 2


@dataclass(frozen=True, slots=True)
class Home:
    area: Box
    degrees: int
    """As seen from the middle of the map."""
    span: int
    """The degrees to the next HQ, clockwise."""
    neighbour: Square
    """The middle of that one."""

    def onward(self, percent: int) -> int:
        """The direction that lies so far on the way to the next HQ."""
        return self.degrees + self.span * percent // 100


def plan_homes(sketch: Sketch, luck: Luck, teams: int) -> list[Home]:
    """Without their twins."""
    first = 180 + luck.between(-40, 40) if teams == 2 else luck.between(0, 359)
    angles = [first + 360 * number // teams for number in range(teams)]

    def site(number: int) -> Square:
        return sketch.towards(angles[number % teams], 100, _MARGIN)

    def walk(number: int) -> int:
        short, long = sorted(abs(a - b) for a, b in zip(site(number), site(number + 1), strict=True))
        return 6 * long + short

    if sketch.turns == 1:
        for number in list(range(teams)) * 12:
            angles[number] += (walk(number) > walk(number - 1)) - (walk(number) < walk(number - 1))
    return [
        Home(
            Box.round(site(number), _RADIUS),
            angles[number],
            (angles[(number + 1) % teams] - angles[number]) % 360,
            site(number + 1) if sketch.turns == 1 else sketch.twins(site(number))[1],
        )
        for number in range(teams // sketch.turns)
    ]
