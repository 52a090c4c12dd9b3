"""Opening, closing, picking, forcing and smashing doors and shutters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, Group, Preview, no_free_hand
from tischrunde.fifth.combat.means import CantripMeans, Means, means_named, means_of
from tischrunde.fifth.combat.rolls import Amount, check, throw
from tischrunde.fifth.combat.strikes import Strike, aim, did
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import countered
from tischrunde.fifth.names import LINES
from tischrunde.fifth.portal_spells import end_spells_on, onlookers, reveal, spells_on
from tischrunde.fifth.state import PortalState
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET, Square, feet_between

_HARMLESS_TO_OBJECTS = ("poison", "psychic")


@dataclass(frozen=True)
class _AtPortal(Action):
    """Done from a square right in front of a door or window."""

    target: str = ""

    group: ClassVar[Group] = "door"

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("target", [fight.board.portals[index].id for index in _portals_at(fight, me.square)])

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        index = fight.board.portal_index.get(self.target)
        if index is None or me.square not in fight.board.beside[index] or me.altitude:
            return Text("Stand right in front of the door or window.")
        portal = fight.state.portals[index]
        if portal.position == "broken":
            return Text("It is broken and stays open.")
        return self.unfit(me, portal, fight.board.portals[index].is_window, fight.board.terrain[me.square].indoors)

    def unfit(self, me: Creature, portal: PortalState, is_window: bool, indoors: bool) -> Text | None:
        return None

    def _portal(self, fight: Fight) -> PortalState:
        return fight.state.portals[fight.board.portal_index[self.target]]

    def _preview_check(self, fight: Fight, me: Creature, bonus: int, dc: int) -> Preview:
        if any(me.mind in spell.notes for spell in spells_on(fight, self.target)):
            dc = self._portal(fight).harder(dc)
        return Preview([Text("{bonus} against DC {dc}.", bonus=format(bonus, "+"), dc=dc)])

    def _overcomes(self, fight: Fight, me: Creature, skill: str, dc: int) -> Flow[bool]:
        """The check shows its DC, and so the magic that adds to it."""
        portal = self._portal(fight)
        dc = portal.harder(dc)
        total = yield from check(fight, me, skill, dc)
        for spell in spells_on(fight, self.target) if portal.wardens else ():
            reveal(spell, onlookers(fight, me))
        return total >= dc

    def _changed(self, fight: Fight, me: Creature, deed: str) -> Flow[None]:
        was_closed = fight.closed
        if deed == "close":  # Whoever watches it close has seen who did it.
            fight.tell("portal", me, portal=self.target, deed=deed)
        fight.changed()
        if deed != "close":
            fight.tell("portal", me, portal=self.target, deed=deed)
        if deed in ("pick", "break"):
            end_spells_on(fight, self.target)
        if was_closed & ~fight.closed:
            yield from announce(fight, "open", me)


@answer("open")
class Open(_AtPortal):
    label = Text("Open")
    price = Cost.OBJECT

    def unfit(self, me: Creature, portal: PortalState, is_window: bool, indoors: bool) -> Text | None:
        if portal.position == "open":
            return Text("It is already open.")
        if is_window and not indoors:
            return Text("Shutters open and close from inside only.")
        if portal.locked_for(me.side):
            return Text("The shutters will not open.") if is_window else Text("The door is locked.")
        return None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        self._portal(fight).position = "open"
        yield from self._changed(fight, me, "open")


@answer("close")
class Close(_AtPortal):
    label = Text("Close")
    price = Cost.OBJECT

    def unfit(self, me: Creature, portal: PortalState, is_window: bool, indoors: bool) -> Text | None:
        if portal.position == "closed":
            return Text("It is already closed.")
        return Text("Shutters open and close from inside only.") if is_window and not indoors else None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        self._portal(fight).position = "closed"
        yield from self._changed(fight, me, "close")


@answer("pick-lock")
class PickLock(_AtPortal):
    label = Text("Pick the lock")
    hint = Text("A check with thieves’ tools. A picked lock stays unlocked.")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return no_free_hand(me) if "thieves-tools" in me.pack else Text("That needs thieves’ tools.")

    def unfit(self, me: Creature, portal: PortalState, is_window: bool, indoors: bool) -> Text | None:
        if portal.look != "locked" or not portal.locked_for(me.side):
            return Text("It is not locked.")
        return None if portal.pick_dc else Text("It has no lock to pick.")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return self._preview_check(fight, me, me.skill_bonus("thieves-tools"), self._portal(fight).pick_dc)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        portal = self._portal(fight)
        if (yield from self._overcomes(fight, me, "thieves-tools", portal.pick_dc)):
            portal.locked = False
            yield from self._changed(fight, me, "pick")


@answer("force")
class Force(_AtPortal):
    label = Text("Break in")
    hint = Text("A Strength check. What is broken never closes again.")

    def unfit(self, me: Creature, portal: PortalState, is_window: bool, indoors: bool) -> Text | None:
        return Text("It is already open.") if portal.position == "open" else None

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return self._preview_check(fight, me, me.modifier("str"), self._portal(fight).force_dc)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        portal = self._portal(fight)
        fight.tell("portal", me, portal=self.target, deed="charge")
        if (yield from self._overcomes(fight, me, "str", portal.force_dc)):
            portal.position = "broken"
            yield from self._changed(fight, me, "break")


@answer("smash")
class Smash(_AtPortal):
    using: str = UNARMED.id

    label = Text("Attack a door or window")
    group = "other"

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return self._means(me).cost

    def variant(self, fight: Fight, me: Creature) -> Text:
        return self._means(me).label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not _harms_objects(me, self.using):
            return Text("That cannot be aimed at objects.")
        return self._means(me).unavailable(fight, me)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        board, sight = fight.board, fight.sight[me.mind]
        seen = [portal.id for portal, beside in zip(board.portals, board.beside_mask, strict=True) if sight & beside]
        return Aim("target", seen or [portal.id for portal in board.portals[:1]])

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[str]:
        board, feet = fight.board, self._means(me).range
        near = board.around(me.square, feet // SQUARE_FEET + me.span) & fight.lines_from(me)
        portals = (portal for portal in aim.choices if board.beside_mask[board.portal_index[portal]] & near)
        return [portal for portal in portals if _can_strike(fight, me, portal, feet)]

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        in_range = _can_strike(fight, me, self.target, self._means(me).range)
        return None if in_range else Text("No closed door or window is in range.")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return Preview([Text("It has AC {ac}.", ac=self._portal(fight).ac)])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        means = self._means(me)
        front = min(
            _fronts(fight, me, self.target, means.range), key=partial(feet_between, me.square), default=me.square
        )
        feet = feet_between(me.square, front) + SQUARE_FEET
        strike = aim(fight, means.strike(fight, me, feet), None)
        means.use(fight, me, feet, front)
        if not (isinstance(means, CantripMeans) and (yield from countered(fight, me, means.spell, 0))):
            yield from self._strike(fight, me, means, strike)
        yield from announce(fight, "attack", me)

    def _strike(self, fight: Fight, me: Creature, means: Means, strike: Strike) -> Flow[None]:
        portal = self._portal(fight)
        yield from throw(fight, me, strike.roll)
        did(fight, me, "attack")
        strike.hit = strike.beats(portal.ac)
        fight.tell(
            "smash", me, portal=self.target, means=self.using, roll=strike.roll.facts(), ac=portal.ac, hit=strike.hit
        )
        if strike.hit:
            damage = means.damage(fight, strike)
            for damage_type, part in ((means.damage_type, damage), *damage.others.items()):
                portal.hp = max(portal.hp - (0 if damage_type in _HARMLESS_TO_OBJECTS else part.total), 0)
                fight.tell("portal-damage", me, parts=part.parts, type=damage_type, amount=part.total)
            if not portal.hp:
                portal.position = "broken"
                yield from self._changed(fight, me, "break")

    def _means(self, me: Creature) -> Means:
        means = means_named(me, self.using)
        assert means is not None
        return means


def _fronts(fight: Fight, me: Creature, portal: str, feet: int) -> Iterator[Square]:
    """The squares in front of a closed portal that the attacker's side sees, and that the attacker has a line to."""
    index = fight.board.portal_index.get(portal)
    if index is not None and fight.closed >> index & 1 and fight.sight[me.mind] & fight.board.beside_mask[index]:
        yield from (square for square in fight.board.beside[index] if fight.reaches(me, square, 0, feet))


def _can_strike(fight: Fight, me: Creature, portal: str, feet: int) -> bool:
    return any(feet_between(me.square, front) + SQUARE_FEET <= feet for front in _fronts(fight, me, portal, feet))


def batter(fight: Fight, source: Creature, index: int, damage: Amount, damage_type: str) -> Flow[None]:
    """Damage a closed door or shutters without an attack. Only those who see them are told."""
    portal, place = fight.state.portals[index], fight.board.portals[index]
    viewers = [team for team in fight.members if fight.sight[team] & fight.board.beside_mask[index]]
    portal.hp = max(portal.hp - (0 if damage_type in _HARMLESS_TO_OBJECTS else damage.total), 0)
    kind = "shutters-battered" if place.is_window else "door-battered"
    fight.tell_only(viewers, kind, parts=damage.parts, type=damage_type, amount=damage.total)
    if not portal.hp:
        portal.position = "broken"
        fight.tell_only(viewers, "portal", actor=None, target=None, portal=place.id, deed="break")
        fight.changed()
        end_spells_on(fight, place.id)
        yield from announce(fight, "open", source)


LINES["door-battered"] = Text("A door takes {amount} {type}.")
LINES["shutters-battered"] = Text("The shutters take {amount} {type}.")


def _harms_objects(me: Creature, name: str) -> bool:
    means = means_named(me, name)
    return means.spell.hits_objects if isinstance(means, CantripMeans) else means is not None


def _portals_at(fight: Fight, square: Square) -> list[int]:
    return list(dict.fromkeys(portal for portal in fight.board.steps[square].values() if portal is not None))


def templates(fight: Fight, me: Creature) -> Iterator[Action]:
    looks = {fight.portal_looks[index] for index in _portals_at(fight, me.square)}
    if "open" in looks:
        yield Close()
    if "closed" in looks or "locked" in looks:
        yield from (Open(), Force())
    if "locked" in looks:
        yield PickLock()
    if fight.board.portals:
        yield from (Smash(using=name) for name in means_of(me) if _harms_objects(me, name))
