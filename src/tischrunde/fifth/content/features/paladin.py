"""The paladin's features. Its auras are in `auras`, and its oath in `devotion`."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import seems_up
from tischrunde.fifth.content.spells.countermagic import is_spell
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Switch
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import HIGHEST_SLOT, slots_left, spend_slot
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import senses_unholy
from tischrunde.fifth.terms import Life

UNHOLY = ("fiend", "undead")
_STRONGEST_SMITE = 4
"""A slot of a higher level does no more."""


class LayOnHands(Effect, kind="lay-on-hands"):
    label = Text("Lay on Hands")
    text = Text("Heal by touch from a pool of 5 hit points a level, or spend 5 to end a poison or disease.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 5 * me.sheet.level_in("paladin")

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        pool = me.left(self.kind)
        amounts = {max(pool, 1), *range(1, min(pool, 5)), *range(5, min(pool, 20), 5), *range(20, pool, 10)}
        yield from (LayHands(amount=amount) for amount in sorted(amounts, reverse=True))
        if any(_ailment(other, other.side == me.side) for other in fight.known_to(me)):
            yield LayHands(amount=5, cure=True)


@answer("lay-on-hands")
class LayHands(FeatureUse, AtCreature, of="lay-on-hands"):
    amount: int = 1
    cure: bool = False

    on_self = True

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("End a poison or disease") if self.cure else Text("{amount} HP", amount=self.amount)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if 0 < self._points <= me.left(self.do):
            return None
        return super().unavailable(fight, me) or Text("The pool holds only {left}.", left=me.left(self.do))

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do, self._points)
        target = fight.creatures[self.target]
        fight.tell("feature", me, target, feature=self.do)
        ailment = _ailment(target)
        if target.sheet.creature_type in ("undead", "construct") or (self.cure and ailment is None):
            fight.tell("unaffected", target=target)
        elif self.cure and ailment:
            end_effect(fight, target, ailment)
        else:
            heal(fight, target, Amount([(self.do, self.amount, 0, ())]))

    @property
    def _points(self) -> int:
        return 5 if self.cure else self.amount


def _ailment(creature: Creature, unseen_too: bool = True) -> Effect | None:
    for effect in creature.effects:
        diseased = "disease" in effect.repelled_by and (unseen_too or effect.visible)
        if diseased or "poisoned" in (effect.kind, *effect.conditions):
            return effect
    return None


class DivineSense(Effect, kind="divine-sense"):
    label = Text("Divine Sense")
    text = Text("Locate celestials, fiends and undead within {feet} that no wall shields.", feet=Feet(60))

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = max(1 + me.modifier("cha"), 0)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Sense()


class Sensing(Switch, kind="sensing"):
    label = DivineSense.label
    text = DivineSense.text


@answer("divine-sense")
class Sense(FeatureUse, of="divine-sense"):
    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        fight.tell("feature", me, feature=self.do)
        add_effect(fight, me, Effect.of("sensing", turns=1, clock=me.id, edge="end"))
        found = [c.id for c in fight.creatures.values() if c.life is Life.UP and senses_unholy(fight, me, c)]
        fight.tell_only([me.side], "sensed", actor=me.id, found=found)


class DivineSmite(Effect, kind="divine-smite"):
    label = Text("Divine Smite")
    text = Text(
        "Spend a spell slot on a melee hit for 2d8 radiant damage, and 1d8 more for each higher level, up to 5d8. "
        "Fiends and undead take a further 1d8."
    )
    policy = Text("Smite with the lowest slot")

    def hitting(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> Flow[None]:
        target = strike.target
        if not (target and strike.weapon and strike.melee and seems_up(fight, me, target)):
            return
        options, times = {}, 1 + strike.critical
        for level in (level for level in range(1, HIGHEST_SLOT + 1) if slots_left(me, level)):
            dice = Formula(_smite_dice(level) * times, 8)
            options[str(level)] = Text("Level {level}: {dice}", level=level, dice=dice)
            if level >= _STRONGEST_SMITE:
                break
        if not options:
            return
        question = Text("{name} has hit. Spend a spell slot on Divine Smite?", name=me.label)
        if picked := (yield from choose(fight, me, self.kind, question, {**options, "": Text("No")}, policy=self.kind)):
            spend_slot(me, int(picked))
            count = _smite_dice(int(picked)) + (target.sheet.creature_type in UNHOLY)
            damage.of("radiant").roll(fight, me, self.kind, Formula(count, 8), times)


def _smite_dice(slot: int) -> int:
    return 1 + min(slot, _STRONGEST_SMITE)


class ImprovedDivineSmite(Effect, kind="improved-divine-smite"):
    label = Text("Improved Divine Smite")
    text = Text("Every hit with a melee weapon deals 1d8 radiant damage more.")

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.target and strike.weapon and strike.weapon.reach and strike.weapon.id != UNARMED.id:
            damage.of("radiant").roll(fight, me, self.kind, Formula(1, 8), 1 + strike.critical)


class DivineHealth(Effect, kind="divine-health"):
    label = Text("Divine Health")
    text = Text("Immune to disease.")

    def shape(self, me: Creature) -> None:
        me.immunities.add("disease")


class CleansingTouch(Feature, kind="cleansing-touch"):
    label = Text("Cleansing Touch")
    text = Text("As an action, end one spell on yourself or on an ally whom you touch.")

    def uses(self, me: Creature) -> int:
        return max(me.modifier("cha"), 1)


@answer("cleansing-touch")
class Cleanse(FeatureUse, AtCreature, of="cleansing-touch"):
    on_self = True

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if target.side != me.side:
            return Text("{name} is not willing.", name=target.label)
        return None if _spells_on(fight, target) else Text("No spell is on {name}.", name=target.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        target = fight.creatures[self.target]
        spells = _spells_on(fight, target)
        spell = spells[0].spell
        if len(names := {effect.spell: name_of(effect.spell) for effect in spells}) > 1:
            spell = yield from choose(fight, me, self.feature, Text("Which spell do you end?"), names)
        self.use(fight, me, target)
        for effect in spells:
            if effect.spell == spell:
                end_effect(fight, target, effect)


def _spells_on(fight: Fight, creature: Creature) -> list[Effect]:
    """Those of enemies first."""
    spells = [effect for effect in creature.effects if is_spell(effect) and not effect.area and not effect.quiet]
    return sorted(spells, key=lambda effect: fight.creatures.get(effect.source or "", creature).side == creature.side)
