"""Weapons with rules of their own, magic or not."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.health import grant_temp_hp
from tischrunde.fifth.combat.rolls import Amount, Roll, check, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.treasures.base import Enchanted, Usable
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import add_effect, end_all, knock_prone
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.state import Dropped
from tischrunde.fifth.terms import Cost, Size

_NET_DC = 10


def _with(strike: Strike, weapon: str) -> bool:
    return strike.weapon is not None and strike.weapon.id == weapon


class Lance(Effect, kind="lance"):
    label = Text("Lance")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if _with(strike, self.subject) and strike.feet <= 5:
            strike.roll.disadvantage.append(self.kind)


class Net(Effect, kind="net"):
    label = Text("Net")

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if isinstance(action, Attack) and action.weapon == self.subject and me.budget.attacks:
            return Text("A net must be the only attack of its action.")
        return None

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.weapon and roll.weapon.id == self.subject:
            me.budget.attacks = 0
        yield from ()

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if target and _with(strike, self.subject) and target.size <= Size.LARGE and "bodiless" not in target.abilities:
            add_effect(fight, target, Effect.of("netted", source=me.id))
        yield from ()


class Netted(Effect, kind="netted"):
    label = Text("Caught in a net")
    text = Text("Restrained until an action and a Strength check (DC 10) get it off.")
    conditions = ("restrained",)
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        """Nobody can pick the net up while it holds someone."""
        thrown = (d for d in reversed(fight.state.dropped) if d.item == "net" and d.square in me.squares)
        if net := next(thrown, None):
            fight.state.dropped.remove(net)

    def ended(self, fight: Fight, me: Creature) -> None:
        fight.state.dropped.append(Dropped("net", me.square))

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (SlipNet(),)


@answer("slip-net")
class SlipNet(Action):
    label = Text("Get out of the net")
    hint = Netted.text
    group = "move"
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("netted") else Text("{name} does not have that.", name=me.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        if (yield from check(fight, me, "str", _NET_DC)) >= _NET_DC:
            end_all(fight, me, "netted")


class EnchantedWeapon(Enchanted, kind="enchanted-weapon"):
    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if weapon.id != self.subject:
            return weapon
        item = self.item
        return replace(
            weapon, bonus=max(weapon.bonus, item.bonus), extra_damage=weapon.extra_damage + item.extra_damage
        )

    def hits_foe(self, strike: Strike) -> bool:
        target = strike.target
        return _with(strike, self.subject) and target is not None and target.sheet.creature_type == self.item.foe

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if self.item.foe_damage and self.hits_foe(strike):
            damage.roll(fight, me, self.subject, self.item.foe_damage, 1 + strike.critical)


class GiantSlayer(EnchantedWeapon, kind="giant-slayer"):
    label = Text("Giant Slayer")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        giant, dc = strike.target, self.item.dc or 0
        if not (giant and giant.conscious and self.hits_foe(strike)):
            return
        if not (yield from save(fight, giant, "str", dc, self.kind, against=("prone",), source=me, magical=True)):
            knock_prone(fight, giant)


class SunBlade(EnchantedWeapon, kind="sun-blade"):
    label = Text("Sun Blade")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        weapon = super().wielding(me, weapon)
        if weapon.id != self.subject:
            return weapon
        return replace(weapon, damage_type="radiant", properties=(*weapon.properties, "finesse"))


class ViciousWeapon(EnchantedWeapon, kind="vicious-weapon"):
    label = Text("Vicious Weapon")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if _with(strike, self.subject) and strike.roll.natural == 20 and strike.critical:
            damage.roll(fight, me, self.kind, Formula(2, 6))


class SwordOfLifeStealing(EnchantedWeapon, kind="sword-of-life-stealing"):
    label = Text("Sword of Life Stealing")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if not (target and _with(strike, self.subject) and strike.roll.natural == 20):
            return
        if target.takes_room and target.sheet.creature_type not in ("construct", "undead"):
            damage = Amount().roll(fight, me, self.kind, Formula(3, 6))
            stolen = yield from take_damage(fight, target, damage, "necrotic", magical=True, source=me, cause=self.kind)
            grant_temp_hp(fight, me, Amount([(self.kind, stolen, 0, ())]))


class ScimitarOfSpeed(EnchantedWeapon, kind="scimitar-of-speed"):
    label = Text("Scimitar of Speed")

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (SwiftCut(weapon=self.subject),)


@answer("swift-cut")
class SwiftCut(Attack):
    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.BONUS

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("{weapon} (bonus action)", weapon=me.weapon(self.weapon).label)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        swift = any(isinstance(e, ScimitarOfSpeed) and e.subject == self.weapon for e in me.hooks["actions"])
        if self.off_hand or not swift:
            return Text("{name} does not have that.", name=me.label)
        return super().unavailable(fight, me)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.make(fight, me, self.weapon)


class FlameTongue(Usable, kind="flame-tongue"):
    label = Text("Flame Tongue")
    price = Cost.BONUS

    def hindrance(self, me: Creature) -> Text | None:
        return None if self.in_use(me) else Text("Draw it first.")

    def use(self, fight: Fight, me: Creature) -> None:
        if me.effect("blade-ablaze"):
            end_all(fight, me, "blade-ablaze")
        else:
            add_effect(fight, me, Effect.of("blade-ablaze", subject=self.subject))


class Ablaze(Effect, kind="blade-ablaze"):
    label = Text("Blazing blade")
    text = Text("The sword deals +2d6 fire damage, and sheds bright light.")
    visible = True
    glow = (40, 40)

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        flames = (*weapon.extra_damage, (Formula(2, 6), "fire"))
        return replace(weapon, extra_damage=flames) if weapon.id == self.subject else weapon

    def lapsed(self, me: Creature) -> bool:
        return self.subject not in me.weapons or self.subject not in me.attuned
