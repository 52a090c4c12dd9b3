"""The monk's body and mind. What it does with ki is in `ki`, and its tradition in `open_hand`."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.content.features.manoeuvres import FeatureAttack, first_unarmored_defense, react
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.features import NO_BEARING, Feature, FeatureUse
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.equipment.items import UNARMED, WEAPONS
from tischrunde.fifth.equipment.weapon import Weapon
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost


def martial_die(me: Creature) -> Formula:
    return Formula(1, 4 + 2 * sum(me.sheet.level_in("monk") >= level for level in (5, 11, 17)))


def is_monk_weapon(key: str) -> bool:
    """An unarmed strike counts as one here."""
    if key == UNARMED.id or key not in WEAPONS:
        return key == UNARMED.id
    weapon = WEAPONS[key]
    handy = weapon.category == "simple" and weapon.reach > 0 and not {"two-handed", "heavy"} & set(weapon.properties)
    return handy or weapon.model == "shortsword"


def _unarmored(me: Creature) -> bool:
    return me.armor is None and me.shield is None


def _unhampered(me: Creature) -> bool:
    return _unarmored(me) and all(map(is_monk_weapon, me.weapons))


class UnarmoredDefense(Effect, kind="monk-unarmored-defense"):
    label = Text("Unarmoured Defence")
    text = Text("Without armour and shield your AC is 10 plus Dexterity and Wisdom.")

    def shape(self, me: Creature) -> None:
        if _unarmored(me) and first_unarmored_defense(me) == self.kind:
            me.offer_ac(10 + me.modifier("dex") + me.modifier("wis"))


class MartialArts(Feature, kind="martial-arts"):
    label = Text("Martial Arts")
    text = Text(
        "Without armour and shield, fists and monk weapons can use Dexterity and a growing die. "
        "After attacking with them, strike unarmed as a bonus action."
    )

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        if not is_monk_weapon(weapon.id) or not _unhampered(me):
            return weapon
        die = martial_die(me)
        return replace(
            weapon,
            ability="dex" if me.scores["dex"] > me.scores["str"] else weapon.ability,
            damage=die if die.mean > weapon.damage.mean else weapon.damage,
            versatile=weapon.versatile if weapon.versatile and weapon.versatile.mean > die.mean else None,
        )


@answer("martial-strike")
class MartialStrike(FeatureAttack, of="martial-arts"):
    price = Cost.BONUS

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls()] if me.budget.attacked else ()

    def untimely(self, fight: Fight, me: Creature) -> Text | None:
        if self.weapon != UNARMED.id:
            return Text("That is an unarmed strike.")
        if not _unhampered(me):
            return Text("That needs you without armour, shield or any but monk weapons.")
        earned = me.budget.attacked and any(map(is_monk_weapon, me.budget.swings))
        return None if earned else Text("First attack unarmed or with a monk weapon.")


class UnarmoredMovement(Effect, kind="unarmored-movement"):
    label = Text("Unarmoured Movement")
    text = Text("More speed without armour and shield. From level 9 you run up walls and over water.")

    def shape(self, me: Creature) -> None:
        level = me.sheet.level_in("monk")
        if _unarmored(me) and "bodiless" not in me.abilities:
            me.speed += 10 + 5 * max((level - 2) // 4, 0)
            if level >= 9:
                me.abilities.update(("climber", "spider-climb", "water-runner"))


class SlowFall(Effect, kind="slow-fall"):
    label = Text("Slow Fall")
    text = Text("As a reaction, lessen the damage of a fall by five times your monk level.")
    policy = Text("Use Slow Fall")

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if blow.cause == "fall" and (yield from react(fight, me, self, Text("{name} falls. Slow it?", name=me.label))):
            blow.reductions.append((self.kind, 5 * me.sheet.level_in("monk")))


class KiEmpoweredStrikes(Effect, kind="ki-empowered-strikes"):
    label = Text("Ki-Empowered Strikes")
    text = Text("Your unarmed strikes count as magical.")

    def wielding(self, me: Creature, weapon: Weapon) -> Weapon:
        return replace(weapon, magical=True) if weapon.id == UNARMED.id else weapon


class StillnessOfMind(Feature, kind="stillness-of-mind"):
    label = Text("Stillness of Mind")
    text = Text("As an action, end one effect that charms or frightens you.")


@answer("still-mind")
class StillMind(FeatureUse, of="stillness-of-mind"):
    effect: str = ""

    needs_body = False

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return map(cls, _troubles(me))

    def variant(self, fight: Fight, me: Creature) -> Text:
        return KINDS[self.effect].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        untroubled = None if self.effect in _troubles(me) else Text("{name} does not have that.", name=me.label)
        return super().unavailable(fight, me) or untroubled

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        end_effect(fight, me, _troubles(me)[self.effect])


def _troubles(me: Creature) -> dict[str, Effect]:
    return {
        effect.kind: effect for effect in me.effects if {"charmed", "frightened"} & {effect.kind, *effect.conditions}
    }


class PurityOfBody(Effect, kind="purity-of-body"):
    label = Text("Purity of Body")
    text = Text("Immune to poison and disease.")

    def shape(self, me: Creature) -> None:
        me.immunities.update(("poison", "poisoned", "disease"))


class TongueOfTheSunAndMoon(Effect, kind="tongue-of-the-sun-and-moon"):
    label = Text("Tongue of the Sun and Moon")
    idle = NO_BEARING


class TimelessBody(Effect, kind="timeless-body"):
    label = Text("Timeless Body")
    idle = NO_BEARING
