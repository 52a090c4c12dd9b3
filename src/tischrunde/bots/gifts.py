"""What a bot makes of a monster's powers and of higher spells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tischrunde.ctf.viewing.views import Figure
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.bestiary.rider import Figures
from tischrunde.fifth.content.traits.charging import FOLLOW_UP, FollowUp
from tischrunde.fifth.content.traits.magic import UseEminence
from tischrunde.fifth.content.traits.powers import Power, UsePower, aimed_at
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.state import closed_mask
from tischrunde.grid.areas import Area
from tischrunde.grid.squares import SQUARE_FEET

if TYPE_CHECKING:
    from tischrunde.bots.situation import Situation

_FIRST = 1000
"""The worth of a power that costs only one attack of a Multiattack."""
_NEAR_FEET = 30
_SPENT_ON = frozenset(("inured", "incapacitated", "asleep"))


def against(situation: Situation, enemy: Figure, blow: float, crowded: float) -> Iterator[tuple[float, Action]]:
    """Each with its worth in damage. `blow` is that of the best weapon in reach."""
    for kind, figures in situation.own.sheet.figures.items():
        power = KINDS[kind]
        if issubclass(power, Power) and power.aim == "victims" and _left(situation, figures.shares or kind):
            aimed = aimed_at(power, figures)
            action = UsePower(kind, enemy.id if aimed == "target" else "", enemy.square if aimed == "square" else None)
            victims = _victims(situation, enemy, figures.area, figures.feet, power.spares_allies)
            if worth := _worth_of(figures, victims, blow):
                yield worth + _FIRST * any(kind in routine for routine in situation.own.sheet.routines), action
    for spell in map(SPELLS.__getitem__, situation.own.spells):
        aimable = spell.aim in ("creature", "area") and not spell.triggers and not spell.ruled
        if spell.harmful and aimable and (enemy.is_pc or not spell.level) and (cast := _cast(situation, spell, enemy)):
            victims = _victims(situation, enemy, spell.area, spell.range, spell.chooses_in_area)
            if worth := _worth_of_spell(situation, spell, cast, victims):
                yield worth * (crowded if spell.attack == "ranged" else 1), cast


def preparations(situation: Situation) -> Iterator[Action]:
    """What comes before attacking: a bonus attack that is due, healing, and powers on itself."""
    own, enemies = situation.own, situation.enemies
    for mark in own.budget.marks:
        if mark.startswith(FOLLOW_UP):
            yield from (FollowUp(enemy.id, mark.split("/")[1]) for enemy in enemies)
    friends = [other for other in situation.others if other.side == situation.me.side]
    for patient in (other for other in (situation.me, *friends) if other.health == "bloodied"):
        yield UsePower("healing-touch", patient.id)
        cures = (spell for spell in map(SPELLS.__getitem__, own.spells) if spell.does == "heal")
        yield from filter(None, (_cast(situation, spell, patient) for spell in cures if spell.aim == "creature"))
    if not enemies:
        return
    feet = situation.feet_to(enemies[0])
    if feet > _NEAR_FEET:
        yield from [UsePower("swell")] * ("swollen" not in situation.me.conditions)
        yield from [UsePower("leadership")] * bool(friends)
    elif feet <= SQUARE_FEET:
        if all(situation.feet_to(friend) > _NEAR_FEET or friend.kind == situation.me.kind for friend in friends):
            yield from (UsePower("fetid-cloud"), UsePower("darkness-aura"))
        yield from [UseEminence()] * (situation.can_act and not own.budget.acted and not _has_great_slots(situation))


def _has_great_slots(situation: Situation) -> bool:
    return any(situation.own.resources.get(f"slot-{level}", (0, 0))[0] for level in (2, 3))


def _left(situation: Situation, resource: str) -> int:
    return situation.own.resources.get(resource, (1, 1))[0]


def _victims(situation: Situation, enemy: Figure, area: Area | None, feet: int, spares_allies: bool) -> list[Figure]:
    """The enemies that are caught, or none if its own side would be."""
    if situation.feet_to(enemy) > (area.feet if area and area.from_self else feet or _NEAR_FEET):
        return []
    if area is None:
        return [enemy]
    me, view = situation.me, situation.view
    if area.shape == "burst":
        inside = [other for other in situation.others if situation.feet_to(other) <= area.feet]
    else:
        x, y, *roof = me.square
        maker = (min(max(enemy.square[0], x), x + me.span - 1), min(max(enemy.square[1], y), y + me.span - 1), *roof)
        closed = closed_mask(view.portals)
        squares = set(area.squares(view.board, maker, enemy.square, closed, me.altitude))
        around = situation.others if area.from_self else (me, *situation.others)
        inside = [other for other in around if not squares.isdisjoint(other.squares)]
    if not spares_allies and any(other.side == me.side for other in inside):
        return []
    return [other for other in inside if other in situation.enemies]


def _worth_of(figures: Figures, victims: list[Figure], blow: float) -> float:
    """What hinders counts for a little more than a blow, against those whom it has not been tried on."""
    if figures.dice:
        return figures.dice.mean * len(victims) + (blow if figures.ongoing and victims else 0)
    spent = _SPENT_ON.union((figures.effect, "restrained") if figures.weapon and not figures.needs else ())
    spent |= {figures.effect, "corroded", *(KINDS[figures.effect].conditions if figures.effect else ())}
    fresh = [victim for victim in victims if figures.needs or spent.isdisjoint(victim.conditions)]
    return (blow + 1) * len(fresh) if not figures.push else (blow + 1) * len(fresh[1:])


def _worth_of_spell(situation: Situation, spell: Spell, cast: Cast, victims: list[Figure]) -> float:
    sheet = situation.own.sheet
    if spell.concentration and situation.own.concentration:
        return 0
    if spell.dice and spell.damage_type:
        dice = spell.formula(cast.slot or spell.level, sheet.caster_level or sheet.level)
        return dice.mean * len(victims) * max(len(cast.targets), 1)
    hinders = spell.save and spell.lasting and spell.concentration and not situation.me.is_pc
    return 5 * spell.level * sum(_SPENT_ON.isdisjoint(victim.conditions) for victim in victims) if hinders else 0


def _cast(situation: Situation, spell: Spell, target: Figure) -> Cast | None:
    """In the cheapest way, if there is one."""
    own, slot, via = situation.own, spell.level, ""
    if spell.id not in own.sheet.spells:
        via = "innate-spellcasting"
        if via not in own.sheet.figures or not _left(situation, spell.id):
            return None
    elif spell.level:
        slots = {level: own.resources.get(f"slot-{level}", (0, 0))[0] for level in range(spell.level, 10)}
        if own.sheet.pact_slots[1] >= spell.level:
            slots[own.sheet.pact_slots[1]] += _left(situation, "pact-slot")
        if not (slot := next((level for level, left in slots.items() if left), 0)):
            return None
    option = spell.options[0][0] if spell.options else ""
    if spell.aim == "area":
        return Cast(spell.id, square=target.square, slot=slot, option=option, via=via)
    count = spell.most_targets(slot, own.sheet.caster_level or own.sheet.level) if spell.repeats else 1
    return Cast(spell.id, (target.id,) * count, slot=slot, option=option, via=via)
