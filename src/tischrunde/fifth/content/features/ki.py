"""Ki, and the features of the monk that spend it."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, out_of_range
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.means import WeaponMeans
from tischrunde.fifth.combat.rolls import Amount, Roll, save
from tischrunde.fifth.combat.strikes import Strike, aim, conclude, land, roll_strike, settle_target
from tischrunde.fifth.content.features.manoeuvres import FeatureAttack, QuickDeeds, react, save_again, seems_up
from tischrunde.fifth.content.features.monk import martial_die
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, announce
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose, confirm
from tischrunde.fifth.terms import DAMAGE_TYPES, Cost, Life, Size

KI, FLURRY = "ki", "flurry-of-blows"
_RETURN_RANGE = (20, 60)


class Ki(Feature, kind=KI):
    label = Text("Ki")
    text = Text("One point for each monk level. Any rest brings them back.")
    recovers = "short"

    def uses(self, me: Creature) -> int:
        return me.sheet.level_in("monk")

    def ratings(self, me: Creature) -> list[object]:
        return [Text("DC {dc}", dc=me.dc_by("wis"))]


class FlurryOfBlows(Feature, kind=FLURRY):
    label = Text("Flurry of Blows")
    text = Text("After the Attack action, 1 ki buys two unarmed strikes as a bonus action.")


@answer("flurry")
class Flurry(FeatureAttack, of=FLURRY):
    """One of its two strikes. The first pays for both, and leaves a mark."""

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls()] if me.budget.attacked else ()

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.FREE if FLURRY in me.budget.marks else Cost.BONUS

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        return Text("Second strike") if FLURRY in me.budget.marks else None

    def untimely(self, fight: Fight, me: Creature) -> Text | None:
        if self.weapon != UNARMED.id:
            return Text("That is an unarmed strike.")
        if FLURRY in me.budget.marks:
            return None if me.able else Text("{name} is incapacitated.", name=me.label)
        if not me.left(KI):
            return Text("Not enough uses are left.")
        return None if me.budget.attacked and not me.budget.attacks else Text("First make all your attacks.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        if FLURRY in me.budget.marks:
            me.budget.marks = tuple(mark for mark in me.budget.marks if mark != FLURRY)
        else:
            me.spend(KI)
            me.budget.marks += (FLURRY,)
            self.use(fight, me)
        return super().perform(fight, me)


class PatientDefense(QuickDeeds, kind="patient-defense"):
    label = Text("Patient Defence")
    text = Text("For 1 ki, dodge as a bonus action.")
    deeds = ("dodge",)
    resource = KI


class StepOfTheWind(QuickDeeds, kind="step-of-the-wind"):
    label = Text("Step of the Wind")
    text = Text("For 1 ki, dash or disengage as a bonus action, and jump twice as far this turn.")
    deeds = ("dash", "disengage")
    resource = KI
    marks = ("long-leap",)


class DeflectMissiles(Effect, kind="deflect-missiles"):
    """Its key is in `last_used` from the catch until the end of that attack."""

    label = Text("Deflect Missiles")
    text = Text("As a reaction, lessen a ranged weapon’s damage. If none is left, a free hand and 1 ki throw it back.")
    policy = Text("Use Deflect Missiles")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        strike = blow.strike
        if not strike or not strike.weapon or strike.melee or "bodiless" in me.abilities:
            return
        if (yield from react(fight, me, self, Text("A missile hits {name}. Deflect it?", name=me.label))):
            dice = Formula(1, 10, me.modifier("dex") + me.sheet.level_in("monk"))
            reduction = Amount().roll(fight, me, self.kind, dice).total
            blow.reductions.append((self.kind, reduction))
            if reduction >= blow.rolled and me.free_hands and strike.attacker.size <= Size.LARGE:
                me.last_used[self.kind] = fight.state.turn

    def attack_ended(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if me.last_used.pop(self.kind, None) is None or not strike.weapon or not me.left(KI) or not me.able:
            return

        def allowed(other: Creature) -> bool:
            refusals = (effect.forbids(fight, me, Attack(other.id)) for effect in me.hooks["forbids"])
            in_range = out_of_range(fight, me, other, _RETURN_RANGE[1]) is None
            return other.side != me.side and other.life is Life.UP and in_range and not any(refusals)

        enemies = sorted(filter(allowed, fight.known_to(me)), key=lambda other: other is not strike.attacker)
        if not enemies:
            return
        question = Text("{name} has caught the missile. Throw it at someone for 1 ki?", name=me.label)
        options = {**{enemy.id: enemy.label for enemy in enemies}, "": Text("No")}
        if picked := (yield from choose(fight, me, "return-missile", question, options)):
            me.spend(KI)
            if target := (yield from settle_target(fight, me, fight.creatures[picked], allowed)):
                yield from self._throw(fight, me, strike.weapon, target)

    def _throw(self, fight: Fight, me: Creature, caught: Weapon, target: Creature) -> Flow[None]:
        die = martial_die(me)
        # As a natural weapon it is used with proficiency. A stat block's dice are its owner's doing.
        missile = replace(
            UNARMED,
            id=caught.id,
            name=caught.name,
            damage=caught.damage if caught.to_hit is None and caught.damage.mean > die.mean else die,
            damage_type=caught.damage_type,
            reach=0,
            range=_RETURN_RANGE,
        )
        dropped = fight.state.dropped
        if not caught.ammunition and dropped and (dropped[-1].item, dropped[-1].square) == (caught.id, me.square):
            dropped[-1].square = target.square
        means = WeaponMeans(missile)
        strike = means.strike(fight, me, me.feet_to(target))
        strike.occasion = self.kind
        if (yield from roll_strike(fight, aim(fight, strike, target))):
            yield from land(fight, strike, means.damage(fight, strike), means.damage_type)
        yield from conclude(fight, strike)
        yield from announce(fight, "attack", me)


class StunningStrike(Effect, kind="stunning-strike"):
    label = Text("Stunning Strike")
    text = Text("For 1 ki, a melee hit stuns until the end of your next turn, unless a Constitution save succeeds.")
    policy = Text("Use Stunning Strike")

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if not (target and strike.weapon and strike.melee and me.able and me.left(KI) and seems_up(fight, me, target)):
            return
        lasts = 1 + (fight.state.active == me.id)
        stuns = (effect for effect in target.effects if effect.kind == "stunned" and effect.source == me.id)
        if fight.find(me, target.id) and any(stun.turns == lasts for stun in stuns):
            return
        if not (yield from confirm(fight, me, self.kind, Text("{name} has hit. Stun for 1 ki?", name=me.label))):
            return
        me.spend(KI)
        fight.tell("feature", me, target, feature=self.kind)
        if target.life is not Life.UP:
            return
        if not (yield from save(fight, target, "con", me.dc_by("wis"), self.kind, against=("stunned",), source=me)):
            add_effect(fight, target, Effect.of("stunned", source=me.id, turns=1, clock=me.id, edge="end"))


class DiamondSoul(Effect, kind="diamond-soul"):
    label = Text("Diamond Soul")
    text = Text("You are proficient in all saves, and 1 ki rolls a failed one again.")
    policy = Text("Use Diamond Soul")
    order = OVERRULES

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and not roll.proficient:  # No sheet lists the death save.
            roll.add("proficiency", me.sheet.proficiency)

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        return save_again(fight, me, roll, self, KI)


class EmptyBody(Feature, kind="empty-body"):
    label = Text("Empty Body")
    text = Text("For 4 ki and an action, be invisible for a minute, and resist all damage but force.")


@answer("empty-body")
class Fade(FeatureUse, of="empty-body"):
    resource = KI
    points = 4

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        add_effect(fight, me, Effect.of("emptied", turns=10, clock=me.id))


class Emptied(Effect, kind="emptied"):
    label = EmptyBody.label
    text = Text("Invisible, and resistant to all damage but force.")
    conditions = ("invisible",)
    visible = True

    def shape(self, me: Creature) -> None:
        me.resistances.update(DAMAGE_TYPES.keys() - {"force"})


class PerfectSelf(Effect, kind="perfect-self"):
    label = Text("Perfect Self")
    idle = Text("Has no bearing on a match: initiative is rolled only once, when your ki is full.")
