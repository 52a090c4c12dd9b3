"""What a player would guess of a creature from its kind, its gear and how it looks."""

from dataclasses import dataclass
from functools import lru_cache

from tischrunde.bots.situation import Situation
from tischrunde.ctf.rehearsal.bearing import bearing
from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.characters.classes import CLASSES
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.equipment.items import ARMORS, WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.terms import ABILITIES, modifier
from tischrunde.grid.squares import SQUARE_FEET

USUAL_HIT = 0.6
_LEFT = {"unhurt": 1, "hurt": 0.75, "bloodied": 0.3}
_DOUBT = 0.2
_SPELL_FEET, _SPEED = 60, 30


@dataclass(frozen=True, slots=True, eq=False)
class Threat:
    damage: float
    """Expected in a round, and 0 while it is incapacitated."""
    reach: int
    feet: int
    """Of its furthest attack."""
    speed: int
    hp: float
    doubt: float
    """By how much its hit points may well differ from that guess."""
    ac: int
    might: float
    """Its damage whenever it can act."""
    saves: dict[str, int]
    creature_type: str
    conditions: frozenset[str]
    resistances: frozenset[str]
    immunities: frozenset[str]
    edge: int
    """On its own attacks: 1 for advantage and -1 for disadvantage."""
    struck: int
    """On a melee attack against it."""
    shot: int


def usual_damage(level: int) -> float:
    """What a character deals in a round."""
    return 3 + 1.2 * level


def threat(situation: Situation, figure: Figure) -> Threat:
    """Characters are taken to be of the level of the one who looks."""
    level = situation.own.sheet.level or 1
    return _guess(figure.kind, figure.is_pc, figure.health, (*figure.gear,), (*figure.conditions,), level)


@lru_cache(4096)
def _guess(kind: str, is_pc: bool, health: str, gear: tuple[str, ...], shown: tuple[str, ...], level: int) -> Threat:
    weapons = [WEAPONS[item] for item in gear if item in WEAPONS]
    job, monster = CLASSES.get(kind), MONSTERS.get(kind)
    worn = [ARMORS[item] for item in gear if item in ARMORS]
    dexterity = modifier(monster.scores[1]) if monster else 2
    armors = (
        a.ac + min(dexterity, {"light": 5, "medium": 2}.get(a.category, 0)) for a in worn if a.category != "shield"
    )
    ac = max(armors, default=(monster and monster.natural_ac) or 10 + dexterity)
    ac += sum(armor.bonus + armor.ac * (armor.category == "shield") for armor in worn)
    if monster:
        weapons += (monster.own_weapons.get(key) or WEAPONS[key] for key in monster.natural_weapons)
        hp, speed, casts = float(monster.hp), monster.speed, bool(monster.spells)
        saves = {
            ability: modifier(score) + monster.proficiency * (ability in monster.saves)
            for ability, score in zip(ABILITIES, monster.scores, strict=True)
        }
        blow = max((_blow(weapon, max(modifier(monster.scores[0]), dexterity)) for weapon in weapons), default=1)
        might = (USUAL_HIT - 0.1) * blow * max(map(len, monster.multiattack), default=1)
    else:
        die, speed, casts = job.hit_die if job else 8, _SPEED, bool(job and job.cantrips)
        hp = die + 2 + (level - 1) * (die / 2 + 3)
        saves = {ability: 1 + (3 + level // 4) * bool(job and ability in job.saves) for ability in ABILITIES}
        might = usual_damage(level)
    bearings = [bearing(condition) for condition in shown if condition in KINDS]
    reach = max((weapon.reach for weapon in weapons), default=0) or SQUARE_FEET
    edge = _net([one.edge for one in bearings])
    return Threat(
        might * (1 + 0.35 * edge) * all(one.able for one in bearings) * (health in _LEFT),
        reach,
        max(reach, _SPELL_FEET * casts, *(weapon.range[0] for weapon in weapons if weapon.range)),
        speed * all(one.moves for one in bearings),
        hp * _LEFT.get(health, 0),
        hp * _DOUBT * (health in _LEFT),
        ac + sum(one.ac for one in bearings),
        might,
        saves,
        monster.creature_type if monster else "humanoid",
        frozenset(shown),
        frozenset(monster.resistances if monster else ()).union(*(one.resistances for one in bearings)),
        frozenset(monster.immunities if monster else ()),
        edge,
        _net([one.struck for one in bearings]),
        _net([one.shot for one in bearings]),
    )


def _blow(weapon: Weapon, bonus: int) -> float:
    return weapon.damage.mean + bonus * weapon.adds_ability + sum(dice.mean for dice, _ in weapon.extra_damage)


def _net(edges: list[int]) -> int:
    return (1 in edges) - (-1 in edges)
