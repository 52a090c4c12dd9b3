"""The barbarian's features."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Amount, Roll, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import first_unarmored_defense, in_heavy_armor
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, SETS, Deed, Effect, Switch
from tischrunde.fifth.effects.features import Feature, FeatureUse, once_a_turn
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_concentration, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import Cost

FRENZY = "frenzy"


def _steps_reached(me: Creature, *levels: int) -> int:
    return sum(me.sheet.level_in("barbarian") >= level for level in levels)


def _rage_damage(me: Creature) -> int:
    return 2 + _steps_reached(me, 9, 16)


class Rage(Feature, kind="rage"):
    """Its key is in `last_used` if the barbarian has attacked or taken damage since the end of its last turn."""

    label = Text("Rage")
    text = Text(
        "For a minute: more melee damage, half damage from weapons, and advantage on Strength. "
        "It ends after a round in which you neither attack nor take damage."
    )

    def uses(self, me: Creature) -> int | None:
        return None if _steps_reached(me, 20) else 2 + _steps_reached(me, 3, 6, 12, 17)

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed == "attack":
            me.last_used[self.kind] = fight.state.turn

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        me.last_used[self.kind] = fight.state.turn
        yield from ()

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if me.last_used.pop(self.kind, None) is None and "persistent-rage" not in me.abilities:
            end_all(fight, me, "raging")
        yield from ()

    def ratings(self, me: Creature) -> list[object]:
        return [f"{_rage_damage(me):+}"]


@answer("rage")
class EnterRage(FeatureUse, of="rage"):
    frenzy: bool = False

    price = Cost.BONUS
    needs_body = False

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterator[Action]:
        if "raging" not in me.conditions:
            yield cls()
            if FRENZY in me.conditions:
                yield cls(frenzy=True)

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        if FRENZY not in me.conditions:
            return None
        return Text("With Frenzy") if self.frenzy else Text("Without Frenzy")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.frenzy and FRENZY not in me.conditions:
            return Text("{name} does not have that.", name=me.label)
        if "raging" in me.conditions:
            return Text("{name} is already raging.", name=me.label)
        return super().unavailable(fight, me)

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        add_effect(fight, me, Effect.of("raging", subject=FRENZY * self.frenzy, turns=10, clock=me.id))


class Raging(Effect, kind="raging"):
    """`subject` says whether it is a frenzy."""

    label = Text("Raging")
    text = Text("More melee damage, half damage from weapons, advantage on Strength, and no spells.")
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        end_concentration(fight, me)

    def ended(self, fight: Fight, me: Creature) -> None:
        if self.subject == FRENZY and me.takes_room:
            add_effect(fight, me, Effect.of("exhaustion", value=1))

    def lapsed(self, me: Creature) -> bool:
        return not me.conscious

    def suspends(self, me: Creature) -> tuple[str, ...]:
        return ("charmed", "frightened") if "mindless-rage" in me.sheet.features else ()

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-casting")
        me.immunities.update(self.suspends(me))
        if not in_heavy_armor(me):
            me.resistances.update(("bludgeoning", "piercing", "slashing"))

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind != "attack" and roll.ability == "str" and not in_heavy_armor(me):
            roll.advantage.append("rage")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.melee and strike.roll.ability == "str" and not in_heavy_armor(me):
            damage.add("rage", _rage_damage(me))

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield EndRage()


@answer("end-rage")
class EndRage(Action):
    label = Text("End the rage")
    price = Cost.BONUS
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if "raging" in me.conditions else Text("{name} is not raging.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "raging")


class UnarmoredDefense(Effect, kind="barbarian-unarmored-defense"):
    label = Text("Unarmoured Defence")
    text = Text("Without armour your AC is 10 plus Dexterity and Constitution. A shield still counts.")

    def shape(self, me: Creature) -> None:
        if me.armor is None and first_unarmored_defense(me) == self.kind:
            me.offer_ac(10 + me.modifier("dex") + me.modifier("con"))


class RecklessAttack(Effect, kind="reckless-attack"):
    label = Text("Reckless Attack")
    text = Text("Take advantage on this turn’s melee attacks with Strength, and be attacked with it until your next.")
    policy = Text("Attack recklessly")

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if fight.state.active != me.id or not _forceful(roll) or not once_a_turn(fight, me, self):
            return
        question = Text("Does {name} attack recklessly? Both sides then have advantage.", name=me.label)
        if (yield from confirm(fight, me, self.kind, question)):
            add_effect(fight, me, Effect.of("attacking-recklessly", turns=1, clock=me.id))
            roll.advantage.append("attacking-recklessly")


class AttackingRecklessly(Effect, kind="attacking-recklessly"):
    label = RecklessAttack.label
    text = Text("Has advantage on this turn’s melee attacks, and is attacked with advantage.")
    visible = True

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if fight.state.active == me.id and _forceful(roll):
            roll.advantage.append(self.kind)

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        strike.roll.advantage.append(self.kind)


def _forceful(roll: Roll) -> bool:
    return roll.melee and roll.ability == "str"


class DangerSense(Effect, kind="danger-sense"):
    label = Text("Danger Sense")
    text = Text("Advantage on Dexterity saves, unless you are blinded, deafened or incapacitated.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        alert = me.able and me.conditions.isdisjoint(("blinded", "deafened"))
        if roll.kind == "save" and roll.ability == "dex" and alert:
            roll.advantage.append(self.kind)


class FastMovement(Effect, kind="fast-movement"):
    label = Text("Fast Movement")
    text = Text("{feet} more speed without heavy armour.", feet=Feet(10))

    def shape(self, me: Creature) -> None:
        if not in_heavy_armor(me) and "bodiless" not in me.abilities:
            me.speed += 10


class FeralInstinct(Effect, kind="feral-instinct"):
    label = Text("Feral Instinct")
    text = Text("Advantage on initiative.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.purpose == "initiative":
            roll.advantage.append(self.kind)


class BrutalCritical(Effect, kind="brutal-critical"):
    label = Text("Brutal Critical")
    text = Text("A critical hit in melee rolls one more of the weapon’s dice: two from level 13, three from 17.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        sides = damage.parts[0][2] if damage.parts else 0
        if strike.critical and strike.melee and sides:
            damage.roll(fight, me, self.kind, Formula(1 + _steps_reached(me, 13, 17), sides))


class RelentlessRage(Effect, kind="relentless-rage"):
    label = Text("Relentless Rage")
    text = Text("While you rage, a Constitution save leaves you at 1 hit point instead of 0. It gets harder each time.")
    order = SETS  # Before what can be used only once.

    def survives(self, fight: Fight, me: Creature, blow: Blow) -> Flow[bool]:
        if "raging" not in me.conditions:
            return False
        dc = 10 + 5 * sum(effect.kind == "strained" for effect in me.effects)
        add_effect(fight, me, Effect.of("strained"))
        me.hp = 1  # Nobody is down while a question about the save is open.
        saved = yield from save(fight, me, "con", dc, self.kind)
        me.hp = 0
        return saved


class Strained(Effect, kind="strained"):
    """One for each use of Relentless Rage since the last rest."""

    label = RelentlessRage.label
    quiet = stacks = ends_with_long_rest = True

    def rested(self, fight: Fight, me: Creature) -> None:
        end_effect(fight, me, self)


class PersistentRage(Switch, kind="persistent-rage"):
    label = Text("Persistent Rage")
    text = Text("Your rage lasts its minute even if you neither attack nor take damage.")


class IndomitableMight(Effect, kind="indomitable-might"):
    label = Text("Indomitable Might")
    text = Text("A Strength check totals at least your Strength score.")
    order = MULTIPLIES

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "check" and roll.ability == "str":
            roll.add(self.kind, max(me.scores["str"] - roll.total, 0))
        yield from ()
