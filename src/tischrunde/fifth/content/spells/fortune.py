"""Spells that help or hinder d20 rolls."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.health import grant_temp_hp
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Onward
from tischrunde.fifth.effects.lasting import end_all, end_effect
from tischrunde.fifth.effects.patterns import SpareDie
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.surroundings.senses import sees


class Guidance(SpareDie, kind="guidance"):
    label = Text("Guidance")
    text = Text("May add 1d4 to one ability check.")
    rolls = ("check",)


class Resistance(SpareDie, kind="resistance"):
    label = Text("Resistance")
    text = Text("May add 1d4 to one save.")
    rolls = ("save",)


class Bless(Effect, kind="bless"):
    label = Text("Bless")
    text = Text("+1d4 on attacks and saves.")
    die = 4

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "check":
            roll.extra_dice.append((self.kind, self.die))


class Bane(Bless, kind="bane"):
    label = Text("Bane")
    text = Text("−1d4 on attacks and saves.")
    die = -4


class TrueStrike(Effect, kind="true-strike"):
    label = Text("True Strike")
    text = Text("Advantage on the first attack against the target on your next turn.")

    def turn_started(self, fight: Fight, me: Creature) -> None:
        self.notes = ("due",)

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if self.notes and strike.target and strike.target.id == self.subject:
            strike.roll.advantage.append(self.kind)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if self.kind in roll.advantage:
            end_effect(fight, me, self)
        yield from ()


class Mocked(Aftermath, kind="vicious-mockery"):
    label = Text("Vicious Mockery")
    text = Text("Disadvantage on the next attack.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "attack":
            roll.disadvantage.append(self.kind)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "attack":
            end_all(fight, me, self.kind)
        yield from ()


class Outlined(Effect, kind="faerie-fire"):
    label = Text("Faerie Fire")
    text = Text("Is attacked with advantage and gains nothing from being invisible.")
    visible = True
    glow = (0, 10)

    def shape(self, me: Creature) -> None:
        me.abilities.add("outlined")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if sees(fight, strike.attacker, me):
            strike.roll.advantage.append(self.kind)


class Glowing(Effect, kind="guiding-bolt"):
    label = Text("Guiding Bolt")
    text = Text("The next attack against it has advantage.")
    visible = True

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.advantage.append(self.kind)

    def was_attacked(self, fight: Fight, me: Creature, attacker: Creature) -> None:
        end_effect(fight, me, self)


class Untraceable(Effect, kind="pass-without-trace"):
    label = Text("Pass without Trace")
    text = Text("You and your allies within {feet} get +10 on Stealth checks.", feet=Feet(30))

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        covered = roll.purpose == "stealth" and roller.side == me.side and me.feet_to(roller) <= 30
        if covered and all(part[0] != self.kind for part in roll.parts):
            roll.add(self.kind, 10)


class EnhanceAbility(Behaviour, name="enhance-ability"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        effect = casting.leave_effect(fight, target)
        if effect and casting.option == "con":
            amount = casting.roll(fight)
            effect.value = amount.total * (amount.total > target.temp_hp)
            grant_temp_hp(fight, target, amount)


class Enhanced(Effect, kind="enhance-ability"):
    """`subject` is the ability. For Constitution, `value` is the temporary hit points that it gave."""

    label = Text("Enhance Ability")
    text = Text("Advantage on checks with one ability.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "check" and roll.ability == self.subject:
            roll.advantage.append(self.kind)

    def shape(self, me: Creature) -> None:
        if self.notes:
            me.abilities.add("soft-landing")

    def watching_fall(self, fight: Fight, me: Creature, faller: Creature, feet: int) -> Flow[None]:
        if faller is me and self.subject == "dex":
            self.notes = ("cushioned",) if feet <= 20 and me.able else ()
            fight.changed(me)
        yield from ()

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        if self.notes:  # The next fall may be a longer one.
            self.notes = ()
            fight.changed(me)
        yield from ()

    def ended(self, fight: Fight, me: Creature) -> None:
        if self.subject == "con" and me.temp_hp <= self.value:
            me.temp_hp = 0
