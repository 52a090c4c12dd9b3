"""What a condition that shows on a creature means for a fight with it."""

from dataclasses import dataclass
from functools import cache

from tischrunde.ctf.rehearsal.kit import FOE, Kit, role_of
from tischrunde.ctf.rehearsal.reading import edge_in
from tischrunde.ctf.rehearsal.stage import BLADE, FAR_FEET, Stage, stand_in
from tischrunde.fifth.combat.means import WeaponMeans
from tischrunde.fifth.combat.strikes import aim
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.grid.squares import SQUARE_FEET


@dataclass(frozen=True, slots=True)
class Bearing:
    able: bool = True
    moves: bool = True
    ac: int = 0
    edge: int = 0
    """On its own attacks."""
    struck: int = 0
    """The edge of a melee attack on it."""
    shot: int = 0
    resistances: frozenset[str] = frozenset()


@cache
def bearing(kind: str) -> Bearing:
    stage = Stage(Kit(role_of(stand_in(FOE, False, (0, 0)).sheet)))
    bearer, other = stage.me, stage.foe
    ac = bearer.ac
    bearer.effects.append(Effect.of(kind, source=FOE, value=1))

    def edge(attacker: Creature, target: Creature, feet: int) -> int:
        return edge_in(aim(stage.fight, WeaponMeans(BLADE).strike(stage.fight, attacker, feet), target).roll.facts())

    try:
        stage.fight.changed(bearer)
        edges = edge(bearer, other, SQUARE_FEET), edge(other, bearer, SQUARE_FEET), edge(other, bearer, FAR_FEET)
    except (LookupError, ValueError):  # It makes no sense without details that onlookers lack.
        return Bearing()
    return Bearing(bearer.able, bearer.speed > 0, bearer.ac - ac, *edges, frozenset(bearer.resistances))
