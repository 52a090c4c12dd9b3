"""Being held fast, webbed and swallowed."""

from collections.abc import Iterator
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.actions.attack import AttackSquare
from tischrunde.fifth.actions.grapple import holds_on
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.bestiary.summoning import nearest_free
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.means import is_weapon, weapon_means, weapons_of
from tischrunde.fifth.combat.rolls import Amount, throw
from tischrunde.fifth.combat.strikes import Strike, aim, did
from tischrunde.fifth.content.traits.afflicting import Ailment, grip, leave
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import announce, end_effect, knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import SQUARE_FEET

LINES["cut-web"] = Text("{actor} hacks at the web around {target} ({means}).")
_WEB_AC, _WEB_HP = 10, 5


class HeldFast(Ailment, kind="held-fast"):
    label = Text("Held fast")
    text = Text("Grappled, and restrained until the grapple ends.")
    conditions: ClassVar[tuple[str, ...]] = ("restrained",)
    repelled_by = ("grappled",)

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        if grip(fight, me, victim, rider, cause):
            leave(fight, me, victim, rider)
        yield from ()

    def lapsed(self, me: Creature) -> bool:
        return not any(effect.kind == "grappled" and effect.source == self.source for effect in me.effects)


class Smothered(HeldFast, kind="smothered"):
    label = Text("Smothered")
    text = Text("Grappled, restrained and blinded, and crushed at the start of each turn.")
    conditions = ("restrained", "blinded")


class Adhering(Ailment, kind="adhering"):
    label = Text("Stuck")
    text = Text("Grappled, with disadvantage on the check to escape.")
    repelled_by = ("grappled",)

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        grip(fight, me, victim, rider, cause, hampered=rider.effect)
        yield from ()


class Webbed(Plight, kind="webbed"):
    """`slot` is the damage that the web has taken."""

    label = Text("Webbed")
    text = Text("Restrained until a Strength check bursts the web, or it is cut (AC 10, 5 hit points) or burnt.")
    remedy = Text("Burst the web")
    skill = "str"
    conditions = ("restrained",)

    def other_remedies(self, fight: Fight, rescuer: Creature) -> Iterator[Action]:
        blades = (weapon for weapon in weapons_of(rescuer) if _cuts(rescuer, weapon))
        return (CutWeb(weapon=weapon) for weapon in blades)

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if fire := blow.rolled_of("fire"):
            self.tear(fight, me, 2 * fire)
        yield from ()

    def tear(self, fight: Fight, me: Creature, damage: int) -> None:
        self.slot += damage
        if self.slot >= _WEB_HP:
            end_effect(fight, me, self)


def _cuts(me: Creature, weapon: str) -> bool:
    return is_weapon(me, weapon) and me.weapon(weapon).reach > 0 and me.weapon(weapon).damage_type != "bludgeoning"


@answer("cut-web")
class CutWeb(AtCreature):
    weapon: str = ""

    label = Text("Cut the web")
    hint = Webbed.text
    group = "move"
    price = Cost.ATTACK
    on_self = True

    def variant(self, fight: Fight, me: Creature) -> Text:
        return me.weapon(self.weapon).label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not _cuts(me, self.weapon):
            return Text("That is not one of the choices.")
        return weapon_means(me, self.weapon).unavailable(fight, me)

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if target.effect("webbed") else Text("{name} does not have that.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        means, target = weapon_means(me, self.weapon), fight.creatures[self.target]
        strike = aim(fight, means.strike(fight, me, SQUARE_FEET), None)
        means.use(fight, me, SQUARE_FEET, target.square)
        yield from throw(fight, me, strike.roll)
        did(fight, me, "attack")
        strike.hit = strike.beats(_WEB_AC)
        fight.tell("cut-web", me, target, means=self.weapon, roll=strike.roll.facts(), ac=_WEB_AC)
        if strike.hit and isinstance(web := target.effect("webbed"), Webbed):
            web.tear(fight, target, means.damage(fight, strike).total)
        yield from announce(fight, "attack", me)


def keep_beside(fight: Fight, follower: Creature, leader: Creature) -> None:
    """No two creatures share a square, so one that is on or in another stays next to it."""
    if not fight.within(follower, leader, SQUARE_FEET):
        beside = fight.board.unmask(fight.in_range(leader, SQUARE_FEET) & fight.board.walkable)
        free = [square for square in beside if fight.occupant(square) is None and square not in fight.board.lava]
        square = min(free, key=lambda s: fight.board.feet(s, follower.square), default=None)
        fight.revision += 1
        fight.place(follower, square or nearest_free(fight, leader.square, follower), 0)
        fight.tell("step", follower, square=follower.square)


class Swallowed(Ailment, kind="swallowed"):
    label = Text("Swallowed")
    text = Text("Blinded, restrained and digested until the monster dies. Nothing outside reaches it, nor it anything.")
    conditions: ClassVar[tuple[str, ...]] = ("restrained", "blinded")

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        if len(swallowed_by(fight, me)) < rider.holds and leave(fight, me, victim, rider):
            for hold in holds_on(victim, me):
                end_effect(fight, victim, hold)
            keep_beside(fight, victim, me)
        yield from ()

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        yield from ()

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        host = fight.creatures[self.source or ""]
        changed_shape = host.conditions.isdisjoint(("swallow", "engulf", "riders"))
        left_by_magic = actor is me and not fight.within(me, host, SQUARE_FEET)
        if host.life is not Life.UP or changed_shape or left_by_magic or not (host.takes_room and me.takes_room):
            end_effect(fight, me, self)
            knock_prone(fight, me)
        elif actor is host:
            keep_beside(fight, me, host)
            if happening == "turn-start":
                yield from self.torment(fight, me)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        reached = (action.target,) if isinstance(action, AtCreature) else action.harms()
        outside = isinstance(action, AttackSquare) or any(other not in (self.source, me.id) for other in reached)
        return Text("{name} cannot reach out.", name=me.label) if outside else None

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        yield from ()
        return attacker.id == self.source

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.source and blow.source.id not in (self.source, me.id):
            blow.reductions.append((self.kind, blow.rolled))
        yield from ()


class Engulfed(Swallowed, Plight, kind="engulfed"):
    label = Text("Engulfed")
    text = Text("Restrained and digested until a Strength check gets it out. A helper is burnt for trying.")
    remedy = Text("Pull free")
    skill = "str"
    conditions = ("restrained",)

    def rescuing(self, fight: Fight, me: Creature, rescuer: Creature) -> Flow[None]:
        host = fight.creatures[self.source or ""]
        if rescuer is not me and (figures := host.sheet.figures.get("engulf")) and figures.dice:
            acid = Amount().roll(fight, host, self.kind, figures.dice)
            yield from take_damage(fight, rescuer, acid, figures.damage_type, source=host, cause=self.kind)


def swallowed_by(fight: Fight, me: Creature) -> list[Creature]:
    everyone = fight.creatures.values()
    return [c for c in everyone if any(isinstance(e, Swallowed) and e.source == me.id for e in c.effects)]


class FirmHold(Effect, kind="firm-hold"):
    label = Text("Firm hold")
    text = Text("Advantage on attacks against whom it has grappled.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.target and strike.target.id in me.burdens:
            strike.roll.advantage.append(self.kind)
