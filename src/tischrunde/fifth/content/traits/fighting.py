"""Traits that make a monster's attacks surer or harder."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import QuickDeeds
from tischrunde.fifth.content.features.rogue import SneakAttack
from tischrunde.fifth.content.traits.powers import Power, Trait
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect, Happening
from tischrunde.fifth.effects.features import once_a_turn
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import hears
from tischrunde.fifth.terms import Size
from tischrunde.grid.squares import SQUARE_FEET, Square

_LEADERSHIP_FEET = 30


def _ally_beside(fight: Fight, me: Creature, target: Creature | None) -> bool:
    allies = (other for other in fight.creatures.values() if other.side == me.side and other is not me)
    return target is not None and any(
        ally is not target and ally.able and ally.takes_room and fight.within(ally, target, SQUARE_FEET)
        for ally in allies
    )


class PackTactics(Effect, kind="pack-tactics"):
    label = Text("Pack Tactics")
    text = Text("Advantage on attacks against a creature that an ally stands next to.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if _ally_beside(fight, me, strike.target):
            strike.roll.advantage.append(self.kind)


class MartialAdvantage(Trait, kind="martial-advantage"):
    label = Text("Martial Advantage")
    text = Text("Once a turn, extra damage against a creature that an ally stands next to.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        bonus = self.figures(me).bonus
        if bonus and _ally_beside(fight, me, strike.target) and once_a_turn(fight, me, self):
            damage.roll(fight, me, self.kind, bonus, 1 + strike.critical)


class Backstab(SneakAttack, kind="backstab"):
    def dice(self, me: Creature) -> int:
        return me.sheet.figures[self.kind].amount

    def suits(self, weapon: Weapon) -> bool:
        return True


class BloodFrenzy(Effect, kind="blood-frenzy"):
    label = Text("Blood Frenzy")
    text = Text("Advantage on melee attacks against a creature that is hurt.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.melee and strike.target and strike.target.health != "unhurt":
            strike.roll.advantage.append(self.kind)


class Brute(Effect, kind="brute"):
    label = Text("Brute")
    text = Text("A weapon that it holds deals one more die in melee.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.melee and strike.weapon and strike.weapon.category != "natural":
            damage.roll(fight, me, self.kind, Formula(1, strike.weapon.damage.sides), 1 + strike.critical)


class SurpriseAttack(Trait, kind="surprise-attack"):
    label = Text("Surprise Attack")
    text = Text("Until its first turn is over, extra damage against a creature that does not see it.")

    def surprises(self, me: Creature, strike: Strike) -> bool:
        return self.kind not in me.last_used and not strike.seen

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if (bonus := self.figures(me).bonus) and strike.target and self.surprises(me, strike):
            damage.roll(fight, me, self.kind, bonus, 1 + strike.critical)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        me.last_used[self.kind] = fight.state.turn
        yield from ()


class Assassinate(SurpriseAttack, kind="assassinate"):
    label = Text("Assassinate")
    text = Text("Until its first turn is over, a hit on a creature that does not see it is critical.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.hits_are_critical |= self.surprises(me, strike)


class NimbleEscape(QuickDeeds, kind="nimble-escape"):
    label = Text("Nimble Escape")
    text = Text("Disengage or hide as a bonus action.")
    deeds = ("disengage", "hide")


class Reactive(Effect, kind="reactive"):
    label = Text("Reactive")
    text = Text("Has a reaction on every turn.")

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        me.reaction |= happening == "turn-start"
        yield from ()


class Swarm(Effect, kind="swarm"):
    label = Text("Swarm")
    text = Text(
        "Passes through creatures and is passed. Attacks those next to it. Never heals. Half the dice when bloodied."
    )

    def shape(self, me: Creature) -> None:
        me.abilities.update(("permeable", "no-healing"))

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        thinned = me.hp * 2 <= me.max_hp
        return replace(weapon, damage=replace(weapon.damage, count=weapon.damage.count // 2)) if thinned else weapon

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        me.temp_hp = 0
        yield from ()


class Swollen(Effect, kind="swollen"):
    label = Text("Enlarged")
    text = Text("Large, with double dice for Strength weapons and advantage on Strength checks and saves.")
    visible = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        me.size = max(me.size, Size.LARGE)

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        return replace(weapon, damage=replace(weapon.damage, count=2 * weapon.damage.count)) if weapon.reach else weapon

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "attack" and roll.ability == "str":
            roll.advantage.append(self.kind)


class Swell(Power, kind="swell"):
    label, text = Text("power::Enlarge"), Swollen.text
    aim = "self"
    recovers = "short"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        end_all(fight, me, "invisibility")
        add_effect(fight, me, Effect.of("swollen", turns=10, clock=me.id))
        yield from ()


class Leading(Effect, kind="leading"):
    label = Text("Leadership")
    text = Text("For a minute, allies within {feet} who hear it add a d4 to attacks and saves.", feet=Feet(30))
    visible = True

    def lapsed(self, me: Creature) -> bool:
        return not me.able

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        helped = roller is not me and roller.side == me.side and roll.kind != "check"
        if helped and (self.kind, 4) not in roll.extra_dice and hears(fight, roller, me, _LEADERSHIP_FEET):
            roll.extra_dice.append((self.kind, 4))


class Leadership(Power, kind="leadership"):
    label, text = Leading.label, Leading.text
    aim = "self"
    recovers = "short"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        add_effect(fight, me, Effect.of("leading", turns=10, clock=me.id))
        yield from ()
