"""Who sees, hears and finds whom."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import compress, count, filterfalse
from operator import ne, or_
from typing import TYPE_CHECKING

from tischrunde.core.event import Facts
from tischrunde.fifth.combat.rolls import prepare_check
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.terms import NPCS, Life
from tischrunde.grid.cover import Cover, cover_between, squares_between
from tischrunde.grid.squares import SQUARE_FEET, Square

if TYPE_CHECKING:
    from tischrunde.fifth.fight import Fight

HEARING_FEET = 30
DARKVISION_FEET = 60
ETHEREAL_SIGHT_FEET = 60
BLINDSENSE_FEET = 10


def sight_of(fight: Fight, observer: Creature, their_altitude: int = 0) -> int:
    """The mask of squares that one creature sees, with its eyes or without."""
    board, own, senses = fight.board, observer.mask, observer.senses
    if observer.plain_eyed and not (fight.dark or fight.zones):
        return board.sight.clear_from(observer.square, fight.closed, observer.altitude, their_altitude)
    if "unaware" in observer.abilities:
        return own
    mask = lines = fight.lines_from(observer, their_altitude)
    if "blinded" in observer.conditions:
        mask = own
    if fight.dark:
        mask &= ~fight.dark | _sensed(fight, observer, "darkvision", "devils-sight", "truesight") | own
    for cloud in fight.clouds:
        mask &= _despite(fight, observer, cloud)
    for gloom in fight.glooms:
        mask &= _despite(fight, observer, gloom) | _sensed(fight, observer, "devils-sight", "truesight")
    if "blindsight" in senses:
        mask |= lines & _sensed(fight, observer, "blindsight")
    if "short-sighted" in observer.abilities:  # Blind beyond its blindsight.
        mask &= _sensed(fight, observer, "blindsight") | own
    if observer.absent:
        mask &= board.around(observer.square, ETHEREAL_SIGHT_FEET // SQUARE_FEET)
    return mask & board.everywhere


def dimly_lit(fight: Fight, observer: Creature, square: Square) -> bool:
    """Whether the light on a square is poor enough to hamper this observer's Perception."""
    if any(zone.veils and square in zone.area for zone in fight.zones):
        return not fight.board.bit[square] & _sensed(fight, observer, "blindsight")
    poor = fight.dark | fight.dim & ~_sensed(fight, observer, "darkvision")
    return bool(fight.board.bit[square] & poor & ~_sensed(fight, observer, "blindsight", "devils-sight", "truesight"))


def _despite(fight: Fight, observer: Creature, cloud: tuple[Square, ...]) -> int:
    if observer.square in cloud:
        return observer.mask
    return ~(fight.board.mask(cloud) | fight.board.sight.behind(observer.square, cloud))


def _sensed(fight: Fight, observer: Creature, *senses: str) -> int:
    """The mask of squares within the longest range of these senses."""
    feet, mask = max(observer.senses.get(sense, 0) for sense in senses), 0
    for square in observer.squares if feet else ():
        mask |= fight.board.around(square, feet // SQUARE_FEET)
    return mask


def hears(fight: Fight, listener: Creature, speaker: Creature, feet: int) -> bool:
    """Whether words or noise reach a creature from at most so many feet."""
    if "deafened" in listener.conditions or "unaware" in listener.abilities or speaker.absent:
        return False
    return not (fight.silenced(listener) or fight.silenced(speaker)) and fight.within(listener, speaker, feet)


def sees(fight: Fight, observer: Creature, other: Creature) -> bool:
    if observer is other:
        return True
    if not other.elusive:
        return bool(sight_of(fight, observer, other.altitude) & other.mask)
    return _in_view(fight, observer, other) and not hidden_from(observer, other)


def hidden_from(observer: Creature, other: Creature) -> bool:
    return other.hiding is not None and observer.side != other.side and observer.mind not in other.hiding.notes


def sees_plainly(fight: Fight, observer: Creature, other: Creature, despite: Cover, around: Iterable[Creature]) -> bool:
    """Whether a creature is in view with no more cover than `despite`, hidden or not."""
    if not _in_view(fight, observer, other):
        return False
    if "camouflaged" in other.abilities:
        return False
    if "naturally-stealthy" in other.abilities:
        between = squares_between(observer.square, other.square)
        if any(c.square in between and c.size > other.size and c.life is Life.UP for c in around):
            return False
    return cover_by_walls(fight, observer.square_towards(other.square), observer.altitude, other) <= despite


def cover_by_walls(fight: Fight, origin: Square, altitude: int, target: Creature) -> Cover:
    """Of a large target, the square that has the least counts."""
    board = fight.board
    if target.span == 1:
        return cover_between(board, origin, target.square, fight.closed, altitude, target.altitude)
    return min(cover_between(board, origin, s, fight.closed, altitude, target.altitude) for s in target.squares)


def uncover_hiders(fight: Fight) -> None:
    """A hidden creature is found in the open, or by a passive Perception that reaches its Stealth."""
    everyone = fight.creatures.values()
    for hider in fight.hiders:
        assert hider.hiding is not None
        for enemy in everyone:
            if not hidden_from(enemy, hider) or not _within_senses(fight, enemy, hider):
                continue
            roll = prepare_check(fight, enemy, "perception")
            hampered = bool(roll.disadvantage) or dimly_lit(fight, enemy, hider.square)
            passive = 10 + roll.total + 5 * (bool(roll.advantage) - hampered)
            sensed = "blindsense" in enemy.abilities and hears(fight, enemy, hider, BLINDSENSE_FEET)
            if sensed or passive >= hider.hiding.value or sees_plainly(fight, enemy, hider, Cover.NONE, everyone):
                find(enemy, hider)


def find(finder: Creature, hider: Creature) -> None:
    if hider.hiding is not None:
        hider.hiding.notes += (finder.mind,)


def look(fight: Fight, mind: str, members: list[Creature], mover: Creature | None = None) -> None:
    """Update what one mind perceives. A team is told what came into view and what left it.

    Naming a member as the `mover`, if nothing else has changed, saves time.
    """
    lines, sight = _survey(fight, mind, members)
    knowledge = fight.state.minds[mind]
    before = now = knowledge.perceived
    if sight != lines or fight.elusive or fight.aloft:
        fight.sight[mind], fight.lines[mind] = sight, lines
        now = _perceived(fight, mind, members)
    else:
        if mover and not (sight ^ fight.sight[mind] | sight ^ fight.lines[mind]) & fight.bystanders:
            now[mover.id] = mover.square
        else:
            now = {other.id: other.square for other in fight.everyone if sight & other.mask or other in members}
        fight.sight[mind] = fight.lines[mind] = sight
    knowledge.perceived = now
    if knowledge.portals != fight.portal_looks:
        _notice_portals(fight, mind)
    if now is not before and now.keys() != before.keys():
        for other_id in filterfalse(now.__contains__, before):
            knowledge.last_seen[other_id] = (before[other_id], fight.creatures[other_id].health)
            fight.tell_only([mind], "vanish", actor=other_id)
        for other_id in filterfalse(before.__contains__, now):
            if fight.creatures[other_id].mind != mind:
                first = knowledge.last_seen.pop(other_id, None) is None
                knowledge.unseen_for.pop(other_id, None)
                fight.tell_only([mind], "appear", **appearance(fight, other_id, now[other_id], first))


def _survey(fight: Fight, mind: str, members: list[Creature]) -> tuple[int, int]:
    """The masks of the squares that a mind has a clear line to, and of those that it sees."""
    board, closed = fight.board, fight.closed
    if not fight.state.fog and mind in fight.members:
        return board.everywhere, board.everywhere
    murky, clear_from = fight.clouds or fight.glooms or fight.dark, board.sight.clear_from
    lines = sight = 0
    for observer in members:
        if observer.plain_eyed and not murky:
            sight |= clear_from(observer.square, closed, observer.altitude, 0)
        elif "unaware" not in observer.abilities:
            lines |= fight.lines_from(observer)
            sight |= sight_of(fight, observer)
    for zone in fight.zones:
        if zone.lends_sight and (maker := fight.creatures[zone.source or ""]) in members:
            sight |= 0 if "unaware" in maker.abilities else clear_from(zone.area[0], closed, 0, 0) & ~fight.dark
    return lines | sight if lines else sight, sight


def _perceived(fight: Fight, mind: str, members: list[Creature]) -> dict[str, Square]:
    lines, sight = fight.lines[mind], fight.sight[mind]
    eyes = [member for member in members if "unaware" not in member.abilities]
    return {
        other.id: other.square
        for other in fight.everyone
        if lines & other.mask or other.altitude or other in members
        if other.host is None
        if (sight & other.mask and not (other.elusive or other.altitude))
        or other in members
        or _noticed(fight, mind, eyes, other)
    }


def _notice_portals(fight: Fight, mind: str) -> None:
    board, known, sight = fight.board, fight.state.minds[mind].portals, fight.sight[mind]
    for index in compress(count(), map(ne, known, fight.portal_looks)):
        if sight & board.beside_mask[index]:
            known[index] = fight.portal_looks[index]
            fight.tell_only([mind], "portal-seen", portal=board.portals[index].id, look=known[index])


def keep_track(fight: Fight, mind: str, mover: Creature) -> bool:
    """Settle the two common cases: a mover stays in plain view, or stays out of it. False if it takes a full look."""
    perceived, bit = fight.state.minds[mind].perceived, mover.mask
    if mover.altitude or mover.absent:
        return False
    if mover.id not in perceived:
        return not fight.lines[mind] & bit
    if fight.sight[mind] & bit and "invisible" not in mover.conditions:
        perceived[mover.id] = mover.square
        return True
    return False


def look_alone(fight: Fight, creature: Creature) -> None:
    """Teams look all the time; an NPC only when it is about to decide."""
    if creature.side == NPCS:
        look(fight, creature.mind, [creature])


def known_zones(fight: Fight, mind: str) -> list[Effect]:
    return [
        zone
        for zone in fight.zones
        if fight.creatures[zone.source or ""].mind == mind
        or (not zone.lends_sight and fight.lines[mind] & fight.board.mask(zone.area))
        if not zone.disguised or mind in zone.notes
    ]


def searchable(fight: Fight, seeker: Creature) -> list[Creature]:
    return [hider for hider in fight.hiders if hidden_from(seeker, hider) and _within_senses(fight, seeker, hider)]


def senses_unholy(fight: Fight, observer: Creature, other: Creature) -> bool:
    if "sensing" not in observer.abilities or other.sheet.creature_type not in ("celestial", "fiend", "undead"):
        return False
    return fight.within(observer, other, 60)


def _in_view(fight: Fight, observer: Creature, other: Creature) -> bool:
    if other.absent or not sight_of(fight, observer, other.altitude) & other.mask:
        return False
    return not _invisible(other) or _sees_invisible(fight, observer, other)


def _invisible(creature: Creature) -> bool:
    return "invisible" in creature.conditions and "outlined" not in creature.abilities


def _sees_invisible(fight: Fight, observer: Creature, other: Creature) -> bool:
    return bool(observer.senses and _sensed(fight, observer, "blindsight", "truesight", "see-invisible") & other.mask)


def _hears(fight: Fight, observer: Creature, other: Creature) -> bool:
    if "tremorsense" in observer.senses and not (other.altitude or other.flies or "unaware" in observer.abilities):
        return not other.absent and fight.within(observer, other, max(observer.senses["tremorsense"], HEARING_FEET))
    return hears(fight, observer, other, HEARING_FEET)


def _within_senses(fight: Fight, observer: Creature, other: Creature) -> bool:
    return _in_view(fight, observer, other) or _hears(fight, observer, other)


def _noticed(fight: Fight, mind: str, eyes: list[Creature], other: Creature) -> bool:
    if other.absent:
        return False
    sight = fight.sight[mind]
    if other.altitude and fight.state.fog:
        sight = reduce(or_, (sight_of(fight, observer, other.altitude) for observer in eyes), 0)
    in_sight = sight & other.mask
    if in_sight and (
        "conspicuous" in other.abilities or (other.hiding is None and "invisible" not in other.conditions)
    ):
        return True
    if any(senses_unholy(fight, observer, other) for observer in eyes):
        return True
    if other.hiding is not None and mind not in other.hiding.notes and all(e.side != other.side for e in eyes):
        return False
    return bool(in_sight and not _invisible(other)) or any(_within_senses(fight, eye, other) for eye in eyes)


def appearance(fight: Fight, creature: str, square: Square, first: bool) -> Facts:
    """The event's facts. They mark an NPC's own turn, whose start was not told to those who did not see it."""
    facts: Facts = {"actor": creature, "square": square, "first": first}
    if creature == fight.state.active and not fight.creatures[creature].is_pc:
        facts["acting"] = True
    return facts
