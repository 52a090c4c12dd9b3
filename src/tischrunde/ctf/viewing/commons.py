"""What spectators may know: only what every team knows, and knows that the others know.

A spectator may sit beside any player. What all teams merely happen to perceive would tell each of them that the others
perceive it too: that its hider has been found, or that someone watches it from the dark. So all that is shown here
follows from things which each team has before its own eyes, and each team could work it out for itself.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tischrunde.core.event import Event, Facts
from tischrunde.ctf.state import Commons, FlagNews
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.surroundings.senses import appearance, sees_plainly, sight_of
from tischrunde.fifth.terms import PUBLIC
from tischrunde.grid.cover import Cover, cover_between

if TYPE_CHECKING:
    from tischrunde.ctf.contest import Contest

_ANNOUNCEMENTS = frozenset({"begin", "initiative", "roll-off", "round", "eliminated", "end", "turn-restarted"})
"""Told to all teams by rule."""


@dataclass(frozen=True, slots=True)
class Scene:
    """What is in the open now."""

    creatures: list[Creature]
    sight: int
    lines: int
    """As `sight`, if fog and darkness did not count."""


def public_facts(event: Event, teams: Iterable[str]) -> Facts | None:
    """What spectators learn of an event. Of a match that kept no `Commons`, they learn the announcements only."""
    if event.kind in _ANNOUNCEMENTS and all(team in event.shown for team in teams):
        return event.facts
    return event.shown.get(PUBLIC)


def scene_of(contest: Contest) -> Scene:
    return scene_with(contest, _in_the_open(contest))


def scene_with(contest: Contest, creatures: list[Creature]) -> Scene:
    """Lit squares are in the open if every team sees them through eyes that are in the open, with all doors shut."""
    board = contest.board
    sight = lines = board.everywhere
    for members in contest.members.values() if contest.state.fog else ():
        seen = clear = 0
        for creature in creatures:
            if creature not in members:
                seen |= 0 if creature.altitude or creature.span > 1 else creature.mask  # It may be seen in part.
            elif _has_eyes(creature):
                line = board.sight.clear_from(creature.square, _all_shut(contest), creature.altitude, 0)
                seen, clear = seen | sight_of(contest, creature) & line & ~_murk(contest, creature), clear | line
        sight, lines = sight & seen, lines & clear
    return Scene(creatures, sight, lines)


def observe(contest: Contest, commons: Commons, scene: Scene) -> Iterator[tuple[str, Facts]]:
    """Bring the commons up to date. Gives the kinds and facts of the events that a team would get for the same news."""
    knowledge, board = commons.knowledge, contest.board
    before, knowledge.perceived = knowledge.perceived, {creature.id: creature.square for creature in scene.creatures}
    for index, look in enumerate(contest.portal_looks):
        if knowledge.portals[index] != look and scene.sight & board.beside_mask[index]:
            knowledge.portals[index] = look
            yield "portal-seen", {"portal": board.portals[index].id, "look": look}
    for creature, square in before.items():
        if creature not in knowledge.perceived:
            knowledge.last_seen[creature] = (square, contest.creatures[creature].health)
            yield "vanish", {"actor": creature}
    for creature, square in knowledge.perceived.items():
        if creature not in before:
            first = knowledge.last_seen.pop(creature, None) is None
            yield "appear", appearance(contest, creature, square, first)
    yield from _observe_flags(contest, commons, scene.sight)
    for index, treasure in enumerate(contest.state.treasures):
        if treasure.taken and index not in commons.intel.emptied and scene.sight & board.bit[treasure.square]:
            commons.intel.emptied.append(index)


def _observe_flags(contest: Contest, commons: Commons, sight: int) -> Iterator[tuple[str, Facts]]:
    bit = contest.board.bit
    for flag in contest.state.flags.values():
        known = commons.intel.flags[flag.id]
        holder = flag.carrier and contest.creatures[flag.carrier].side
        now: FlagNews = (flag.square, holder, None if flag.held_since is None else flag.turns_held)
        if not (contest.scenario.options.flags_visible or sight & bit[flag.square]):
            now = (None, None, None) if known[0] and sight & bit[known[0]] else known
        if now != known:
            commons.intel.flags[flag.id] = now
            witnessed = flag.carrier in commons.knowledge.perceived if flag.carrier else sight & bit[flag.square]
            news = now[1] != known[1] and not witnessed
            yield "flag-seen", {"flag": flag.id, "square": now[0], "holder": now[1], "news": news}


def _in_the_open(contest: Contest) -> list[Creature]:
    """The largest group in which each creature is, for every team, its own or plainly seen by one of its own in it.

    Without fog of war, whoever is neither hiding nor invisible belongs to it in any case.
    """
    state = contest.state
    minds = [state.minds[team].perceived for team in state.teams]
    known = set(minds[0]).intersection(*minds[1:])
    group = [contest.creatures[creature] for creature in minds[0] if creature in known]
    witnesses: dict[tuple[str, str], str] = {}

    def witnessed(creature: Creature, team: str, watchers: list[Creature]) -> bool:
        if witnesses.get((creature.id, team)) in known:
            return True
        for eyes in watchers:
            if _evident(contest, eyes, creature):
                witnesses[creature.id, team] = eyes.id
                return True
        return False

    while group:
        kept = group
        for team, members in contest.members.items():
            own = {member.id for member in members}
            # Whoever has its turn goes last, as the cover from its square is the least likely to be worked out yet.
            watchers = sorted((eyes for eyes in group if eyes.id in own), key=lambda eyes: eyes.id == state.active)
            kept = [c for c in kept if c.id in own or _exposed(state.fog, c) or witnessed(c, team, watchers)]
        if len(kept) == len(group):
            break
        group, known = kept, {creature.id for creature in kept}
    return group


def _exposed(fog: bool, creature: Creature) -> bool:
    return not fog and creature.hiding is None and "invisible" not in creature.conditions


def _evident(contest: Contest, eyes: Creature, seen: Creature) -> bool:
    """Whether anyone who sees both can tell that one sees the other.

    Nobody stays hidden without cover, and light needs no darkvision. Whether a door between them is open is known to
    all only if the two look at each other and there is no third team.
    """
    board = contest.board
    if not _has_eyes(eyes) or _murk(contest, eyes) & seen.mask or "invisible" in seen.conditions:
        return False
    if not sees_plainly(contest, eyes, seen, Cover.NONE, contest.creatures.values()):
        return False
    if len(contest.members) == 2 and seen.side in contest.members and _has_eyes(seen):
        return True
    shut, altitudes = _all_shut(contest), (eyes.altitude, seen.altitude)
    clear = board.sight.clear_from(eyes.square, shut, *altitudes) & board.bit[seen.square]
    return bool(clear) and cover_between(board, eyes.square, seen.square, shut, *altitudes) is Cover.NONE


def _murk(contest: Contest, eyes: Creature) -> int:
    """What takes a light or a special sense to see. Others cannot tell whether these eyes have that."""
    board = contest.board
    murk = board.dark
    for cloud in (*contest.clouds, *contest.glooms):
        murk |= board.everywhere if eyes.square in cloud else board.mask(cloud) | board.sight.behind(eyes.square, cloud)
    return murk & ~eyes.mask | board.dark


def _has_eyes(creature: Creature) -> bool:
    return "unaware" not in creature.abilities and "blinded" not in creature.conditions


def _all_shut(contest: Contest) -> int:
    return (1 << len(contest.board.portals)) - 1
