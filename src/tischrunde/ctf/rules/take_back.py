"""Taking back a move from which the mover's team has learnt nothing.

Whether that is offered depends only on what the team knows. So it is withheld when a known enemy could have reacted,
whether or not it was asked, and it is not withheld for anything that went on unseen. What others did or saw stands.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.core.decision import Flow, answer
from tischrunde.core.event import Event
from tischrunde.core.text import Text
from tischrunde.ctf.contest import Contest, contest_of
from tischrunde.ctf.rules.flags import flags_of
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.bestiary.summoning import nearest_free
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.footing import believed_footing
from tischrunde.fifth.surroundings.movement import relocate
from tischrunde.fifth.surroundings.senses import known_zones
from tischrunde.fifth.terms import Cost
from tischrunde.fifth.turn import turn_actions
from tischrunde.grid.squares import Square


@dataclass(slots=True)
class Footprint:
    """How things stood before a move."""

    square: Square
    altitude: int
    clinging: int
    moved: int
    run: int
    witnesses: tuple[str, ...] = ()


class Trail:
    """Follows one turn of a creature that people play."""

    def __init__(self, contest: Contest, side: str) -> None:
        self._contest, self.side = contest, side
        self.seen = contest.sight[side]
        """All that has been in the team's sight during this turn. `Contest.look` adds to it."""
        self.footprints: list[Footprint] = []

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield from turn_actions(fight, me)
        if self.footprints:
            yield TakeBack()

    def perform(self, action: Action, me: Creature) -> Flow[None]:
        if isinstance(action, Move):
            return self._move(action, me)
        if not isinstance(action, TakeBack):
            self.footprints.clear()
        return action.perform(self._contest, me)

    def _move(self, move: Move, me: Creature) -> Flow[None]:
        contest = self._contest
        footprint = Footprint(me.square, me.altitude, me.clinging, me.budget.moved, me.budget.run)
        path = move.preview(contest, me).path
        safe, before, first = not self._risky(me, path), self._all_else(me), len(contest.events)
        yield from move.perform(contest, me)
        events = contest.events[first:]
        uneventful = all(self._routine(event, me) for event in events if self.side in event.shown)
        if safe and uneventful and me.square == path[-1] and self._all_else(me) == before:
            own_steps = (event for event in events if event.kind == "step" and event.facts["actor"] == me.id)
            footprint.witnesses = tuple({team for event in own_steps for team in event.shown})
            self.footprints.append(footprint)
        else:
            self.footprints.clear()

    def _risky(self, me: Creature, path: list[Square]) -> bool:
        """Getting away with such a move is news in itself."""
        contest, footing = self._contest, believed_footing(self._contest, me)
        steps = zip((me.square, *path), path, strict=False)
        return (
            any(footing.left_behind(start, end, me.altitude, me.altitude) for start, end in steps)
            or not footing.hazards.isdisjoint((me.square, *path))
            or any(other.side != me.side and "readied" in other.conditions for other in contest.known_to(me))
        )

    def _all_else(self, me: Creature) -> object:
        """What a move can change or reveal without an event saying so."""
        state = self._contest.state
        holds = [(state.flags[flag].held_since, state.flags[flag].turns_held) for flag in flags_of(me)]
        found = len(state.intel[self.side].emptied), [(z, z.area) for z in known_zones(self._contest, self.side)]
        return self.seen, found, holds, me.scorched, state.asked.get(self.side)

    def _routine(self, event: Event, me: Creature) -> bool:
        facts = event.shown[self.side]
        if event.kind == "flag-seen":
            return facts["flag"] in flags_of(me)
        return event.kind == "vanish" or (event.kind in ("step", "moved") and facts["actor"] == me.id)


@answer("take-back")
class TakeBack(Action):
    label = Text("Take the move back")
    hint = Text("Possible as long as the move has risked and revealed nothing.")
    group = "move"
    price = Cost.FREE
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        trail = contest_of(fight).trail
        return None if trail and trail.footprints else Text("There is no move that can be taken back.")

    def apply(self, fight: Fight, me: Creature) -> None:
        trail = contest_of(fight).trail
        assert trail is not None
        footprint = trail.footprints.pop()
        me.budget.moved, me.budget.run, me.clinging = footprint.moved, footprint.run, footprint.clinging
        # Someone may have got there unseen in the meantime.
        square = footprint.square if footprint.square == me.square else nearest_free(fight, footprint.square, me)
        altitude = footprint.altitude if square == footprint.square else 0
        relocate(fight, me, square, altitude, "taken-back", footprint.witnesses)
