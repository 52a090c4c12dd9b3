"""The features of the rogue and the Thief."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.doors import PickLock
from tischrunde.fifth.actions.doors import templates as door_templates
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import QuickDeeds, react, tell_of_use
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, SETS, Effect, Onward, Switch
from tischrunde.fifth.effects.features import NO_BEARING, Feature, FeatureUse, once_a_turn
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.surroundings.senses import BLINDSENSE_FEET, sees
from tischrunde.fifth.terms import Cost


class Expertise(Effect, kind="expertise"):
    label = Text("Expertise")
    text = Text("Twice the proficiency bonus on some skills or tools.")


class ThievesCant(Effect, kind="thieves-cant"):
    label = Text("Thieves’ Cant")
    idle = NO_BEARING


class SneakAttack(Effect, kind="sneak-attack"):
    label = Text("Sneak Attack")
    text = Text(
        "Once a turn, extra damage with a finesse or ranged weapon, given advantage or another foe by the target."
    )

    def dice(self, me: Creature) -> int:
        """How many d6."""
        return (me.sheet.level_in("rogue") + 1) // 2

    def suits(self, weapon: Weapon) -> bool:
        return not weapon.reach or "finesse" in weapon.properties

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        weapon, target, roll = strike.weapon, strike.target, strike.roll
        if not weapon or not target or not self.suits(weapon):
            return
        beset = any(
            other is not me and other.side != target.side and other.able and fight.within(other, target, 5)
            for other in fight.creatures.values()
        )
        # Advantage and disadvantage cancel, and then count as neither.
        edge = bool(roll.advantage) - bool(roll.disadvantage)
        if (edge > 0 or (beset and edge == 0)) and once_a_turn(fight, me, self):
            damage.roll(fight, me, self.kind, Formula(self.dice(me), 6), 1 + strike.critical)

    def ratings(self, me: Creature) -> list[object]:
        return [Formula(self.dice(me), 6)]


class CunningAction(QuickDeeds, kind="cunning-action"):
    label = Text("Cunning Action")
    text = Text("Dash, disengage or hide as a bonus action.")
    deeds = ("dash", "disengage", "hide")


class FastHands(Effect, kind="fast-hands"):
    label = Text("Fast Hands")
    text = Text("Your bonus action can pick a lock, or buy a further object interaction.")

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if not me.budget.interaction:
            yield HandleQuickly()
        if PickLock() in door_templates(fight, me):
            yield PickQuickly()


@answer("handle-quickly")
class HandleQuickly(FeatureUse, of="fast-hands"):
    price = Cost.BONUS

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Object interaction")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        unspent = Text("First use your object interaction.") if me.budget.interaction else None
        return super().unavailable(fight, me) or unspent

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        me.budget.interaction = True


@answer("pick-quickly")
class PickQuickly(PickLock):
    price = Cost.BONUS

    def variant(self, fight: Fight, me: Creature) -> Text:
        return FastHands.label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if "fast-hands" not in me.conditions:
            return Text("{name} does not have that.", name=me.label)
        return super().unavailable(fight, me)


class SecondStoryWork(Effect, kind="second-story-work"):
    label = Text("Second-Storey Work")
    text = Text("Climbs at full speed. Dexterity lengthens a running jump.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("climber")
        me.leap += max(me.modifier("dex"), 0)


class UncannyDodge(Effect, kind="uncanny-dodge"):
    label = Text("Uncanny Dodge")
    text = Text("As a reaction, halve the damage of a hit by an attacker whom you see.")
    policy = Text("Use Uncanny Dodge")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.strike and blow.strike.seen and sees(fight, me, blow.strike.attacker):
            question = Text("{name} is hit. Halve the damage with Uncanny Dodge?", name=me.label)
            if (yield from react(fight, me, self, question)):
                blow.halved_by.append(self.kind)


class Evasion(Switch, kind="evasion"):
    label = Text("Evasion")
    text = Text("Where a Dexterity save halves damage, you take none if you pass, and half if you fail.")


class SupremeSneak(Effect, kind="supreme-sneak"):
    """A mark keeps what the second die gained, which is lost again by moving further."""

    label = Text("Supreme Sneak")
    text = Text("Advantage on Stealth on a turn in which you move half your speed at most.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.purpose == "stealth" and me.budget.moved <= me.speed // 2:
            roll.advantage.append(self.kind)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.purpose == "stealth":
            self._take_gain(me)
        if roll.advantage == [self.kind] and not roll.disadvantage:
            least = ReliableTalent.LEAST if roll.proficient and "reliable-talent" in me.conditions else 1
            gain = max(roll.natural, least) - max(roll.dice[0], least)
            me.budget.marks += (f"{self.kind}/{gain}",)
        yield from ()

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        if me.hiding and me.budget.moved > me.speed // 2 and (gain := self._take_gain(me)):
            me.hiding.value -= gain
            fight.look()
        yield from ()

    def _take_gain(self, me: Creature) -> int:
        own = [mark for mark in me.budget.marks if mark.startswith(f"{self.kind}/")]
        me.budget.marks = tuple(mark for mark in me.budget.marks if mark not in own)
        return sum(int(mark.partition("/")[2]) for mark in own)


class ReliableTalent(Effect, kind="reliable-talent"):
    label = Text("Reliable Talent")
    text = Text("On a check that you are proficient in, the d20 counts as at least 10.")
    order = SETS
    LEAST = 10

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "check" and roll.proficient:
            roll.add(self.kind, max(self.LEAST - roll.natural, 0))
        yield from ()


class UseMagicDevice(Effect, kind="use-magic-device"):
    """Attunement and scrolls ask for it."""

    label = Text("Use Magic Device")
    text = Text("You can use magic items that are meant for other classes.")


class Blindsense(Switch, kind="blindsense"):
    label = Text("Blindsense")
    text = Text("While you can hear, nobody stays hidden from you within {feet}.", feet=Feet(BLINDSENSE_FEET))


class ThiefsReflexes(Effect, kind="thiefs-reflexes"):
    label = Text("Thief’s Reflexes")
    text = Text("You take a second turn at the end of the first round.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("second-turn")


class Elusive(Effect, kind="elusive"):
    label = Text("Elusive")
    text = Text("No attack has advantage against you unless you are incapacitated.")
    order = OVERRULES

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.no_advantage = me.able


class StrokeOfLuck(Feature, kind="stroke-of-luck"):
    label = Text("Stroke of Luck")
    text = Text("Once between rests, turn a miss into a hit, or the d20 of a failed check into a 20.")
    missing = Text("It is not offered for contests, for hiding or for searching.")
    policy = Text("Use Stroke of Luck")
    recovers = "short"
    order = OVERRULES

    def uses(self, me: Creature) -> int:
        return 1

    def falling_short(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if strike.target and fight.find(me, strike.target.id):
            question = Text("{name} misses. Hit by a Stroke of Luck?", name=me.label)
            strike.sure = yield from self._spend(fight, me, strike.roll, question)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind != "check" or roll.dc is None or roll.meets(roll.dc):
            return
        gain = 20 - roll.natural - sum(value for label, value, _, _ in roll.parts if label == "reliable-talent")
        question = Text("{name} fails a check. Count the d20 as a 20 by a Stroke of Luck?", name=me.label)
        if roll.total + gain >= roll.dc and (yield from self._spend(fight, me, roll, question)):
            roll.add(self.kind, gain)

    def _spend(self, fight: Fight, me: Creature, roll: Roll, question: Text) -> Flow[bool]:
        if not me.left(self.kind) or not (yield from confirm(fight, me, self.kind, question)):
            return False
        me.spend(self.kind)
        tell_of_use(fight, me, self, roll)
        return True
