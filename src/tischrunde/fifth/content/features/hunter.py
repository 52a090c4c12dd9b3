"""The Hunter's options, but for the two that the rogue has too."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview, out_of_range
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.combat.means import weapons_of
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import FeatureAttack, melee_weapons, strike_back, weapons_at_hand
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse, once_a_turn
from tischrunde.fifth.effects.patterns import Resolute
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import sees, sight_of
from tischrunde.fifth.terms import Cost, Life, Size
from tischrunde.grid.squares import SQUARE_FEET, Square

_HORDE_BREAKER = "horde-breaker"
_VOLLEY_FEET = 10


class ColossusSlayer(Effect, kind="colossus-slayer"):
    label = Text("Colossus Slayer")
    text = Text("Once a turn, a weapon hit deals 1d8 more to a creature that is already hurt.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target and strike.target.hp < strike.target.max_hp and once_a_turn(fight, me, self):
            damage.roll(fight, me, self.kind, Formula(1, 8), 1 + strike.critical)


class GiantKiller(Effect, kind="giant-killer"):
    label = Text("Giant Killer")
    text = Text("As a reaction, attack a Large or larger creature next to you that has just attacked you.")
    policy = Text("Use Giant Killer")

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        giant = strike.attacker
        if giant.size >= Size.LARGE and me.feet_to(giant) <= SQUARE_FEET and sees(fight, me, giant):
            yield from strike_back(fight, me, giant, self, weapons_at_hand(me))


class HordeBreaker(Feature, kind=_HORDE_BREAKER):
    """A mark notes the target and the weapon of each attack of the turn."""

    label = Text("Horde Breaker")
    text = Text("Once on your turn, attack a second creature next to your target with the same weapon, for free.")

    def watching_strike(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        own = strike.attacker is me and fight.state.active == me.id and strike.occasion != "knock-flag"
        if own and strike.weapon and strike.target and fight.find(me, strike.target.id):
            me.budget.marks += (f"{self.kind}/{strike.target.id}/{strike.weapon.id}",)
        yield from ()


def _openings(fight: Fight, me: Creature) -> list[list[str]]:
    """The targets and weapons that Horde Breaker can still follow up."""
    if me.last_used.get(_HORDE_BREAKER) == fight.state.turn:
        return []
    return [mark.split("/", 2)[1:] for mark in me.budget.marks if mark.startswith(f"{_HORDE_BREAKER}/")]


@answer("horde-breaker")
class BreakHorde(FeatureAttack, of=_HORDE_BREAKER):
    price = Cost.FREE

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(weapon=weapon) for weapon in dict.fromkeys(weapon for _, weapon in _openings(fight, me))]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return me.weapon(self.weapon).label

    def untimely(self, fight: Fight, me: Creature) -> Text | None:
        if not me.able:
            return Text("{name} is incapacitated.", name=me.label)
        opened = any(weapon == self.weapon for _, weapon in _openings(fight, me))
        return None if opened else Text("First attack with that weapon. It works once a turn.")

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        firsts = (fight.find(me, first) for first, weapon in _openings(fight, me) if weapon == self.weapon)
        if any(first and first is not target and first.feet_to(target) <= SQUARE_FEET for first in firsts):
            return None
        return Text("Pick another creature next to your first target.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        me.last_used[self.feature] = fight.state.turn
        self.use(fight, me)
        return super().perform(fight, me)


class EscapeTheHorde(Effect, kind="escape-the-horde"):
    label = Text("Escape the Horde")
    text = Text("Opportunity attacks against you have disadvantage.")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.occasion == "opportunity":
            strike.roll.disadvantage.append(self.kind)


class MultiattackDefense(Effect, kind="multiattack-defense"):
    label = Text("Multiattack Defence")
    text = Text("Once a creature has hit you, you have +4 AC against it for the rest of the turn.")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if me.last_used.get(f"{self.kind}/{strike.attacker.id}") == fight.state.turn:
            strike.guard += 4

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if strike.hit:
            me.last_used[f"{self.kind}/{strike.attacker.id}"] = fight.state.turn
        yield from ()


class SteelWill(Resolute, kind="steel-will"):
    label = Text("Steel Will")
    text = Text("Advantage on saves against being frightened.")
    saves_against = ("frightened",)


@dataclass(frozen=True)
class _Sweep(FeatureUse):
    """One attack on each enemy in an area that is known and up."""

    weapon: str = ""

    group = "attack"

    def variant(self, fight: Fight, me: Creature) -> Text:
        return me.weapon(self.weapon).label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or Attack(weapon=self.weapon).unavailable(fight, me)

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        return None if self._victims(fight, me) else Text("There is no target for this.")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        victims = self._victims(fight, me)
        note = Text("In the area: {names}.", names=[victim.label for victim in victims])
        return Preview([note], affected=[victim.id for victim in victims])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        self.use(fight, me)
        for victim in self._victims(fight, me):
            attack = Attack(victim.id, self.weapon)
            if me.able and not fight.over and not (attack.unavailable(fight, me) or attack.barred(fight, me)):
                yield from attack.make(fight, me, self.feature)
            if "loading" in me.weapon(self.weapon).properties:
                break

    def _victims(self, fight: Fight, me: Creature) -> list[Creature]:
        return [enemy for enemy in self._enemies_in_range(fight, me) if self._covers(fight, me, enemy)]

    def _enemies_in_range(self, fight: Fight, me: Creature) -> list[Creature]:
        enemies = (other for other in fight.known_to(me) if other.side != me.side and other.life is Life.UP)
        return [enemy for enemy in enemies if Attack(enemy.id, self.weapon).barred(fight, me) is None]

    def _covers(self, fight: Fight, me: Creature, enemy: Creature) -> bool:
        return me.feet_to(enemy) <= SQUARE_FEET


class WhirlwindAttack(Feature, kind="whirlwind-attack"):
    label = Text("Whirlwind Attack")
    text = Text("As an action, make one melee attack on each enemy next to you.")


@answer("whirlwind-attack")
class Whirl(_Sweep, of="whirlwind-attack"):
    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return map(cls, melee_weapons(me))

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        refusal = super().unavailable(fight, me)
        return refusal or (None if me.weapon(self.weapon).reach else Text("That needs a melee weapon."))


class Volley(Feature, kind="volley"):
    label = Text("Volley")
    text = Text("As an action, shoot once at each enemy within {feet} of a square.", feet=Feet(_VOLLEY_FEET))


@answer("volley")
class Loose(_Sweep, of="volley"):
    square: Square = (-1, -1)

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(weapon) for weapon in weapons_of(me) if not me.weapon(weapon).reach]

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        refusal = super().unavailable(fight, me)
        return refusal or (Text("That needs a ranged weapon.") if me.weapon(self.weapon).reach else None)

    def candidates(self, fight: Fight, me: Creature) -> Aim:
        return Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        near = 0
        for enemy in self._enemies_in_range(fight, me):
            near |= _around(fight, enemy)
        return fight.board.unmask(near & self._aim_mask(fight, me))

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        if not fight.board.bit.get(self.square, 0) & self._aim_mask(fight, me):
            return Text("Pick a square within range that you have a clear line to.")
        return super().misaimed(fight, me)

    def _aim_mask(self, fight: Fight, me: Creature) -> int:
        return fight.in_range(me, Attack(weapon=self.weapon).reach(fight, me)) & sight_of(fight, me)

    def _covers(self, fight: Fight, me: Creature, enemy: Creature) -> bool:
        return bool(_around(fight, enemy) & fight.board.bit[self.square])


def _around(fight: Fight, enemy: Creature) -> int:
    """The mask of squares at which a volley catches a creature."""
    near = 0
    for square in enemy.squares:
        near |= fight.board.around(square, _VOLLEY_FEET // SQUARE_FEET)
    return near & fight.board.level_with(enemy.height, _VOLLEY_FEET)


class StandAgainstTheTide(Effect, kind="stand-against-the-tide"):
    label = Text("Stand Against the Tide")
    text = Text("As a reaction, make an enemy who misses you in melee repeat the attack on another creature.")
    missing = Text("It does not turn spell attacks.")
    policy = Text("Use Stand Against the Tide")

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        enemy, weapon = strike.attacker, strike.weapon
        if strike.hit or not strike.melee or not weapon or enemy.side == me.side or not me.can_react:
            return
        if not fight.find(me, enemy.id) or not enemy.able:
            return
        others = (c for c in fight.known_to(me) if c.side != me.side and c is not enemy and c.life is Life.UP)
        options = {other.id: other.label for other in others if not out_of_range(fight, enemy, other, weapon.reach)}
        if not options:
            return
        question = Text("{enemy} has missed {name}. Turn the attack on someone else?", enemy=enemy.label, name=me.label)
        if picked := (yield from choose(fight, me, self.kind, question, {**options, "": Text("No")}, policy=self.kind)):
            me.reaction = False
            fight.tell("feature", me, enemy, feature=self.kind)
            yield from Attack(picked, weapon.id).make(fight, enemy, self.kind)
