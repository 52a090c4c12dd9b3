"""The events of a fight, and who learns what of each."""

from collections.abc import Container

from tischrunde.core.event import Event, Facts
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.state import FightState
from tischrunde.fifth.terms import PUBLIC


class Teller:
    """The part of `Fight` that keeps its events."""

    __slots__ = ("events", "in_the_open", "members", "state")

    members: dict[str, list[Creature]]
    """Of each team. A possessed creature stays aware, so it is a member of two."""

    def __init__(self, state: FightState) -> None:
        self.state = state
        self.events: list[Event] = []
        self.in_the_open: Container[str] = ()
        """The creatures that spectators are told about. A game that has spectators keeps this up to date."""

    def tell(
        self,
        kind: str,
        actor: Creature | None = None,
        target: Creature | None = None,
        *,
        secret: Facts | None = None,
        **facts: object,
    ) -> None:
        """Tell the teams that perceive the actor or the target; one that they do not perceive stays nameless.

        `secret` goes only to the team of the target or, without one, of the actor.
        """
        actor_id, target_id = actor and actor.id, target and target.id
        # Facts are never changed once told, so all who learn the same share one dict.
        plain = {"actor": actor_id, "target": target_id, **facts}
        whole = plain | secret if secret else plain
        confidant = secret and (owner := target or actor) and owner.team
        shown: dict[str, Facts] = {}
        minds = self.state.minds
        for team in self.members:
            perceived, told = minds[team].perceived, whole if team == confidant else plain
            if actor_id in perceived:
                shown[team] = told if target is None or target_id in perceived else {**told, "target": None}
            elif target_id in perceived:
                shown[team] = told if actor is None else {**told, "actor": None}
        if self.in_the_open:
            if actor_id in self.in_the_open:
                shown[PUBLIC] = plain if target_id in self.in_the_open else {**plain, "target": None}
            elif target_id in self.in_the_open:
                shown[PUBLIC] = {**plain, "actor": None}
        self.events.append(Event(kind, whole, shown))

    def tell_step(self, mover: Creature) -> None:
        """As `tell` would, for the most frequent event."""
        facts: Facts = {"actor": mover.id, "target": None, "square": mover.square}
        shown = {}
        for team in self.members:
            if mover.id in self.state.minds[team].perceived:
                shown[team] = facts
        if mover.id in self.in_the_open:
            shown[PUBLIC] = facts
        self.events.append(Event("step", facts, shown))

    def tell_only(self, teams: list[str], kind: str, **facts: object) -> None:
        shown = {}
        for team in teams:
            if team in self.members:
                shown[team] = facts
        self.events.append(Event(kind, facts, shown))

    def tell_all(self, kind: str, **facts: object) -> None:
        self.events.append(Event(kind, facts, dict.fromkeys(self.members, facts)))
