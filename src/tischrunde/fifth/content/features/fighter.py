"""The features of the fighter and the Champion."""

from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import save_again
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, OVERRULES, Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost


class SecondWind(Feature, kind="second-wind"):
    label = Text("Second Wind")
    text = Text("Once between rests, regain 1d10 hit points plus your fighter level as a bonus action.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return 1


@answer("second-wind")
class CatchBreath(FeatureUse, of="second-wind"):
    price = Cost.BONUS
    needs_body = False

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        heal(fight, me, Amount().roll(fight, me, self.feature, Formula(1, 10, me.sheet.level_in("fighter"))))


class ActionSurge(Feature, kind="action-surge"):
    label = Text("Action Surge")
    text = Text("After your action, take another one. It comes back with any rest.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return 1 + (me.sheet.level_in("fighter") >= 17)


@answer("action-surge")
class Surge(FeatureUse, of="action-surge"):
    price = Cost.FREE
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if refusal := super().unavailable(fight, me):
            return refusal
        if not me.able:
            return Text("{name} is incapacitated.", name=me.label)
        if self.feature in me.budget.marks:
            return Text("That works only once a turn.")
        return Text("First use your action.") if me.budget.action else None

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        me.budget.action = True
        me.budget.marks += (self.feature,)


class Indomitable(Feature, kind="indomitable"):
    label = Text("Indomitable")
    text = Text("Roll a failed save again. Its uses come back with a long rest.")
    policy = Text("Use Indomitable")
    order = OVERRULES

    def uses(self, me: Creature) -> int:
        return 1 + sum(me.sheet.level_in("fighter") >= level for level in (13, 17))

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        return save_again(fight, me, roll, self, self.kind)


class ImprovedCritical(Effect, kind="improved-critical"):
    label = Text("Improved Critical")
    text = Text("Your weapon attacks are critical hits on a 19 too.")
    least: ClassVar[int] = 19

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.weapon:
            strike.critical_from = min(strike.critical_from, self.least)


class SuperiorCritical(ImprovedCritical, kind="superior-critical"):
    label = Text("Superior Critical")
    text = Text("Your weapon attacks are critical hits from 18 up.")
    least = 18


class RemarkableAthlete(Effect, kind="remarkable-athlete"):
    label = Text("Remarkable Athlete")
    text = Text("Half your proficiency bonus on bodily checks that lack it, and longer running jumps.")
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        me.leap += max(me.modifier("str"), 0)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "check" and roll.ability in ("str", "dex", "con") and not roll.proficient:
            # The proficiency bonus counts only once, and this half of it is rounded up.
            roll.parts = [part for part in roll.parts if part[0] != "jack-of-all-trades"]
            roll.add(self.kind, (me.sheet.proficiency + 1) // 2)


class Survivor(Effect, kind="survivor"):
    label = Text("Survivor")
    text = Text("Starting a turn with half your hit points or fewer, but not 0, heals 5 plus your Constitution.")

    def turn_started(self, fight: Fight, me: Creature) -> None:
        if 0 < me.hp * 2 <= me.max_hp:
            heal(fight, me, Amount([(self.kind, 5 + me.modifier("con"), 0, ())]))
