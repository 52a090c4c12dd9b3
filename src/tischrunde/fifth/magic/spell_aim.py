"""Where and at whom a spell can be aimed, by what the caster's side knows, and whom its area catches."""

from collections.abc import Iterable

from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import out_of_range
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import BEHAVIOURS, Casting
from tischrunde.fifth.surroundings.senses import sees, sight_of
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET


def aim_mask(fight: Fight, me: Creature, spell: Spell) -> int:
    board = fight.board
    if spell.area and spell.area.from_self:
        mask = board.around(me.square, spell.area.feet // SQUARE_FEET + me.span - 1) & ~me.mask
    else:
        mask = fight.in_range(me, spell.range) & (sight_of(fight, me) if spell.needs_sight else -1)
    if spell.aim == "square":
        mask &= standing_room(fight, me)
    return BEHAVIOURS[spell.does].aim_mask(fight, me, spell, mask)


def standing_room(fight: Fight, me: Creature) -> int:
    """The mask of squares that can be stood on and seem free."""
    mask = fight.board.walkable
    for other in fight.known_to(me):
        mask &= ~other.mask if other.takes_room else -1
    return mask


def wrong_targets(fight: Fight, me: Creature, spell: Spell, ids: tuple[str, ...], most: int) -> Text | None:
    if not 0 < len(ids) <= most or (not spell.repeats and len(set(ids)) < len(ids)):
        return Text("Pick different targets, at least one and at most {most}.", most=most)
    targets = []
    for target_id in ids:
        target = fight.find(me, target_id)
        if target is None or target.life is Life.OUT:
            return Text("There is no such target.")
        if refusal := _unfit(fight, me, spell, target):
            return refusal
        targets.append(target)
    if spell.targets_within and any(a.feet_to(b) > spell.targets_within for a in targets for b in targets):
        return Text("The targets must be within {feet} of each other.", feet=Feet(spell.targets_within))
    return BEHAVIOURS[spell.does].ill_matched(spell, targets)


def caught(fight: Fight, casting: Casting, around: Iterable[Creature]) -> list[Creature]:
    """Those among `around` who are in the casting's area."""
    me, spell, area = casting.caster, casting.spell, casting.spell.area_at(casting.slot)
    if area is None or casting.square is None:
        return []
    level, mask = me.height if area.from_self else fight.board.floor[casting.square], fight.board.mask(casting.area)
    inside = (c for c in around if c.mask & mask and (abs(c.height - level) <= area.feet or area.shape == "cylinder"))
    present = [c for c in inside if c.takes_room and c.ethereal == me.ethereal and not (c is me and area.from_self)]
    return [c for c in present if (c.side == me.side) != spell.harmful] if spell.chooses_in_area else present


def _unfit(fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
    if refusal := out_of_range(fight, me, target, spell.range):
        return refusal
    if spell.needs_sight and not sees(fight, me, target):
        return Text("You must be able to see {name}.", name=target.label)
    if spell.target_rule == "willing" and target.side != me.side:
        return Text("{name} is not willing.", name=target.label)
    fits = {
        None: not (spell.harmful and target is me),
        "humanoid": target.sheet.creature_type == "humanoid" and target is not me,
        "unarmored": target.armor is None,
        "down": target.life is not Life.UP,
        "willing": True,
        "other": target is not me,
    }[spell.target_rule]
    if not fits:
        return Text("This spell cannot be cast on {name}.", name=target.label)
    return BEHAVIOURS[spell.does].unfit(fight, me, spell, target)
