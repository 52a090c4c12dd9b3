"""The features that classes have at level 1. Their figures grow with the level."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.content.race_traits import NO_BEARING
from tischrunde.fifth.content.spell_effects import SpareDie
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import KINDS, Effect, Switch
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import heal
from tischrunde.fifth.lasting import add_effect, end_effect
from tischrunde.fifth.rolls import Amount
from tischrunde.fifth.senses import senses_unholy
from tischrunde.fifth.spell_behaviours import react_with_spell
from tischrunde.fifth.strikes import Strike
from tischrunde.fifth.terms import Cost, Life


class HigherLevels(Effect, kind="higher-levels"):
    label = Text("Features above level 1")
    idle = Text("Not enforced. Hit points, proficiency, spell slots and the level-1 features do grow with the level.")


class Expertise(Effect, kind="expertise"):
    label = Text("Expertise")
    text = Text("Twice the proficiency bonus on two skills or tools.")


class ThievesCant(Effect, kind="thieves-cant"):
    label = Text("Thieves’ Cant")
    idle = NO_BEARING


class FavoredEnemy(Effect, kind="favored-enemy"):
    label = Text("Favoured Enemy")
    idle = Text("Has no bearing on a match: it helps with tracking and lore.")


class NaturalExplorer(Effect, kind="natural-explorer"):
    label = Text("Natural Explorer")
    idle = Text("Has no bearing on a match: it helps on journeys of an hour or more.")


class RitualCasting(Effect, kind="ritual-casting"):
    label = Text("Ritual Casting")
    idle = Text("Has no bearing on a match: a ritual takes a hundred rounds.")


class Spellcasting(Effect, kind="spellcasting"):
    label = Text("Spellcasting")
    text = Text("Spell slots come back with a long rest.")

    def struck(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        question = Text(
            "An attack with a total of {total} hits {name} (AC {ac}).",
            total=strike.roll.total,
            name=me.label,
            ac=me.ac + strike.cover,
        )
        return react_with_spell(fight, me, "hit", question)


class SneakAttack(Effect, kind="sneak-attack"):
    label = Text("Sneak Attack")
    text = Text(
        "Once a turn, extra damage with a finesse or ranged weapon, given advantage or another foe by the target."
    )

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        weapon, target, roll = strike.weapon, strike.target, strike.roll
        if not weapon or not target or me.last_used.get(self.kind) == fight.state.turn:
            return
        if weapon.reach and "finesse" not in weapon.properties:
            return
        beset = any(
            other is not me and other.side != target.side and other.able and fight.within(other, target, 5)
            for other in fight.creatures.values()
        )
        # Advantage and disadvantage cancel, and then count as neither.
        edge = bool(roll.advantage) - bool(roll.disadvantage)
        if edge > 0 or (beset and edge == 0):
            me.last_used[self.kind] = fight.state.turn
            damage.roll(fight, me, self.kind, Formula((me.sheet.level + 1) // 2, 6), 1 + strike.critical)


class DiscipleOfLife(Effect, kind="disciple-of-life"):
    label = Text("Disciple of Life")
    text = Text("Your healing spells restore 2 more hit points, plus their level.")

    def healing(self, me: Creature, slot: int, amount: Amount) -> None:
        amount.add(self.kind, 2 + slot)


class ArcaneRecovery(Effect, kind="arcane-recovery"):
    label = Text("Arcane Recovery")
    text = Text("Once between long rests, a short rest gives back slots worth half your level, the highest first.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 1

    def rested(self, fight: Fight, me: Creature) -> None:
        allowance = worth = (me.sheet.level + 1) // 2 * me.left(self.kind)
        for level in range(5, 0, -1):
            while level <= worth and me.spent.get(f"slot-{level}"):
                me.spend(f"slot-{level}", -1)
                worth -= level
        if worth < allowance:
            me.spend(self.kind)
            fight.tell_only([me.side], "feature", actor=me.id, feature=self.kind)


class FeatureUse(Action):
    """Draws on the resource that has the same name as the action and its feature."""

    group = "feature"

    def title(self, fight: Fight, me: Creature) -> Text:
        return KINDS[self.do].label

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return KINDS[self.do].text

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.left(self.do) else Text("Used up until the next long rest.")


class BardicInspiration(Effect, kind="bardic-inspiration"):
    label = Text("Bardic Inspiration")
    text = Text("Give another creature that hears you a die to add to one attack, check or save.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = max(me.modifier("cha"), 1)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Inspire()


class BardicDie(SpareDie, kind="bardic-die"):
    label = Text("Bardic Inspiration die")
    text = Text("You are asked whether to add it after each attack, check or save.")
    rolls = ("attack", "check", "save")

    @property
    def sides(self) -> int:
        return self.value


@answer("bardic-inspiration")
class Inspire(FeatureUse, AtCreature):
    price = Cost.BONUS
    feet = 60

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if not target.conscious or (target.side == me.side and "deafened" in target.conditions):
            return Text("{name} cannot hear you.", name=target.label)
        if target.side != me.side:
            return Text("{name} is not willing.", name=target.label)
        return Text("{name} already has such a die.", name=target.label) if target.effect("bardic-die") else None

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        target, sides = fight.creatures[self.target], 6 + 2 * min(me.sheet.level // 5, 3)
        fight.tell("feature", me, target, feature=self.do)
        add_effect(fight, target, Effect.of("bardic-die", source=me.id, value=sides, turns=100, clock=me.id))


class LayOnHands(Effect, kind="lay-on-hands"):
    label = Text("Lay on Hands")
    text = Text("Heal by touch from a pool of 5 hit points a level, or spend 5 of them to end a poison.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = 5 * me.sheet.level

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        pool = me.left(self.kind)
        amounts = {max(pool, 1), *range(1, min(pool, 5)), *range(5, pool, 5)}
        yield from (LayHands(amount=amount) for amount in sorted(amounts, reverse=True))
        if any("poisoned" in other.conditions for other in fight.known_to(me)):
            yield LayHands(amount=5, cure=True)


@answer("lay-on-hands")
class LayHands(FeatureUse, AtCreature):
    amount: int = 1
    cure: bool = False

    on_self = True

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("End a poison") if self.cure else Text("{amount} HP", amount=self.amount)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if 0 < self._points <= me.left(self.do):
            return None
        return super().unavailable(fight, me) or Text("The pool holds only {left}.", left=me.left(self.do))

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do, self._points)
        target = fight.creatures[self.target]
        fight.tell("feature", me, target, feature=self.do)
        poison = next((e for e in target.effects if "poisoned" in (e.kind, *e.conditions)), None)
        if target.sheet.creature_type in ("undead", "construct") or (self.cure and poison is None):
            fight.tell("unaffected", target=target)
        elif self.cure and poison:
            end_effect(fight, target, poison)
        else:
            heal(fight, target, Amount([(self.do, self.amount, 0, ())]))

    @property
    def _points(self) -> int:
        return 5 if self.cure else self.amount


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
class Sense(FeatureUse):
    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        fight.tell("feature", me, feature=self.do)
        add_effect(fight, me, Effect.of("sensing", turns=1, clock=me.id, edge="end"))
        found = [c.id for c in fight.creatures.values() if c.life is Life.UP and senses_unholy(fight, me, c)]
        fight.tell_only([me.side], "sensed", actor=me.id, found=found)
