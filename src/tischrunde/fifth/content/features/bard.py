"""The bard's features."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, AtCreature
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.spellcraft import offer_die
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all
from tischrunde.fifth.effects.patterns import SpareDie
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.surroundings.senses import hears, sees
from tischrunde.fifth.terms import Cost, Life

INSPIRATION = "bardic-inspiration"
VOICE_FEET = 60
COUNTERCHARM_FEET = 30


def _song_die(bard: Creature) -> Formula:
    return Formula(1, 6 + 2 * sum(bard.sheet.level_in("bard") >= level for level in (9, 13, 17)))


def _die_of(bard: Creature) -> int:
    return 6 + 2 * min(bard.sheet.level_in("bard") // 5, 3)


class BardicInspiration(Effect, kind="bardic-inspiration"):
    label = Text("Bardic Inspiration")
    text = Text("Give another creature that hears you a die to add to one attack, check or save.")

    def shape(self, me: Creature) -> None:
        me.resources[self.kind] = max(me.modifier("cha"), 1)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Inspire()

    def ratings(self, me: Creature) -> list[object]:
        return [Formula(1, _die_of(me))]


class BardicDie(SpareDie, kind="bardic-die"):
    label = Text("Bardic Inspiration die")
    text = Text("You are asked whether to add it after each attack, check or save.")
    rolls = ("attack", "check", "save")

    @property
    def sides(self) -> int:
        return self.value


@answer("bardic-inspiration")
class Inspire(FeatureUse, AtCreature, of="bardic-inspiration"):
    price = Cost.BONUS
    feet = VOICE_FEET

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        if not target.conscious or (target.side == me.side and not _could_hear(fight, me, target)):
            return Text("{name} cannot hear you.", name=target.label)
        if target.side != me.side:
            return Text("{name} is not willing.", name=target.label)
        return Text("{name} already has such a die.", name=target.label) if target.effect("bardic-die") else None

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(self.do)
        target, sides = fight.creatures[self.target], _die_of(me)
        fight.tell("feature", me, target, feature=self.do)
        add_effect(fight, target, Effect.of("bardic-die", source=me.id, value=sides, turns=100, clock=me.id))


def _could_hear(fight: Fight, bard: Creature, friend: Creature) -> bool:
    return not ("deafened" in friend.conditions or fight.silenced(friend) or fight.silenced(bard))


class JackOfAllTrades(Effect, kind="jack-of-all-trades"):
    label = Text("Jack of All Trades")
    text = Text("Half your proficiency bonus on checks that lack it, initiative included.")
    order = MULTIPLIES  # Late, so that it gives way to a champion's half, which is rounded up.

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "check" and not roll.proficient and all(p[0] != "remarkable-athlete" for p in roll.parts):
            roll.add(self.kind, me.sheet.proficiency // 2)


class SongOfRest(Effect, kind="song-of-rest"):
    label = Text("Song of Rest")
    text = Text(
        "You, and allies within {feet} who hear you, heal an extra die on completing a short rest.",
        feet=Feet(VOICE_FEET),
    )

    def watching_rest(self, fight: Fight, me: Creature, rester: Creature) -> None:
        if rester.side != me.side or not me.able or not hears(fight, rester, me, VOICE_FEET):
            return
        if rester.last_used.get(self.kind) != fight.state.turn:  # Two bards are no better than one.
            rester.last_used[self.kind] = fight.state.turn
            heal(fight, rester, Amount().roll(fight, me, self.kind, _song_die(me)))

    def ratings(self, me: Creature) -> list[object]:
        return [_song_die(me)]


class CuttingWords(Effect, kind="cutting-words"):
    label = Text("Cutting Words")
    text = Text(
        "As a reaction, take a Bardic Inspiration die off the attack, check or damage of an enemy within {feet}.",
        feet=Feet(VOICE_FEET),
    )
    policy = Text("Cutting Words against attacks and checks")
    conditions = ("cutting-words-damage",)

    def watching_hit(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        attacker, target, roll = strike.attacker, strike.target, strike.roll
        if target is None or target.side != me.side or not _can_mock(fight, me, attacker):
            return
        if roll.natural == 20 or roll.total - _die_of(me) >= target.ac + strike.cover + strike.guard:
            return
        occasion = Text(
            "An attack with a total of {total} hits {name} (AC {ac}).",
            total=roll.total,
            name=target.label,
            ac=target.ac + strike.cover + strike.guard,
        )
        if (yield from _mock(fight, me, attacker, occasion, self.kind)):
            roll.add_die(fight, me, self.kind, -_die_of(me))

    def watching_roll(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> Flow[None]:
        if roll.kind != "check" or roll.secret or roll.purpose == "initiative" or not _can_mock(fight, me, roller):
            return
        if roll.dc is not None and not roll.total - _die_of(me) < roll.dc <= roll.total:
            return
        occasion = Text(
            "{actor} rolls {total} ({skill}).", actor=roller.label, total=roll.total, skill=name_of(roll.purpose)
        )
        if (yield from _mock(fight, me, roller, occasion, self.kind)):
            roll.add_die(fight, me, self.kind, -_die_of(me))


class CuttingWordsOnDamage(Effect, kind="cutting-words-damage"):
    """A kind of its own, so that it has a standing answer of its own."""

    label = CuttingWords.label
    policy = Text("Cutting Words against damage")
    quiet = True

    def watching_blow(self, fight: Fight, me: Creature, target: Creature, blow: Blow) -> Flow[None]:
        dealer, rolled = blow.source, any(sides for _, _, sides, _ in blow.damage.parts)
        if not rolled or target.side != me.side or target.life is not Life.UP:
            return
        if dealer is None or not _can_mock(fight, me, dealer):
            return
        if blow.strike is None:  # All targets share the roll, so there is one question, and the die helps them all.
            mark = f"{self.kind}/{blow.cause}"
            if me.last_used.get(mark) == fight.state.turn:
                return
            me.last_used[mark] = fight.state.turn
        occasion = Text(
            "{actor} rolls {total} damage against {name}.", actor=dealer.label, total=blow.rolled, name=target.label
        )
        if (yield from _mock(fight, me, dealer, occasion, self.kind)):
            result = fight.roll(me, _die_of(me), "cutting-words")
            blow.damage.parts.append(("cutting-words", -result, _die_of(me), (result,)))


def _can_mock(fight: Fight, bard: Creature, enemy: Creature) -> bool:
    """By what the bard knows: whether the enemy hears and heeds it shows only afterwards."""
    if enemy.side == bard.side or not bard.can_react or bard.left(INSPIRATION) < 1 or fight.silenced(bard):
        return False
    return "bodiless" not in bard.abilities and fight.within(bard, enemy, VOICE_FEET) and sees(fight, bard, enemy)


def _mock(fight: Fight, bard: Creature, enemy: Creature, occasion: Text, policy: str) -> Flow[bool]:
    """Whether the die is to be subtracted."""
    question = Text(
        "{occasion} Subtract {die} with the Cutting Words of {name}?",
        occasion=occasion,
        die=Formula(1, _die_of(bard)),
        name=bard.label,
    )
    if not (yield from confirm(fight, bard, "cutting-words", question, policy)):
        return False
    bard.reaction = False
    bard.spend(INSPIRATION)
    fight.tell("feature", bard, enemy, feature="cutting-words")
    heeded = hears(fight, enemy, bard, VOICE_FEET) and not enemy.immune_to("charmed")
    if not heeded:
        fight.tell("unaffected", target=enemy)
    return heeded


class FontOfInspiration(Effect, kind="font-of-inspiration"):
    label = Text("Font of Inspiration")
    text = Text("Bardic Inspiration comes back with a short rest.")

    def rested(self, fight: Fight, me: Creature) -> None:
        me.spent.pop(INSPIRATION, None)


class Countercharm(Feature, kind="countercharm"):
    label = Text("Countercharm")
    text = Text(
        "Until your next turn ends, you and allies within {feet} who hear you have advantage against fear and charms.",
        feet=Feet(COUNTERCHARM_FEET),
    )


class Performing(Effect, kind="countercharm-performance"):
    label = Countercharm.label
    text = Countercharm.text
    visible = True

    def lapsed(self, me: Creature) -> bool:
        return not me.able

    def aura(self, fight: Fight, me: Creature, roller: Creature, roll: Roll) -> None:
        threatened = "charmed" in roll.against or "frightened" in roll.against
        if threatened and roller.side == me.side and hears(fight, roller, me, COUNTERCHARM_FEET):
            roll.advantage.append("countercharm")


@answer("countercharm")
class Perform(FeatureUse, of="countercharm"):
    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or (Text("No word can be spoken here.") if fight.silenced(me) else None)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "countercharm-performance")
        add_effect(fight, me, Effect.of("countercharm-performance", source=me.id, turns=1, clock=me.id, edge="end"))


class PeerlessSkill(Effect, kind="peerless-skill"):
    label = Text("Peerless Skill")
    text = Text("Add a Bardic Inspiration die to a check of your own, after the roll.")
    policy = Text("Use Peerless Skill")

    def after_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "check" and me.left(INSPIRATION) and (yield from offer_die(fight, me, self, roll, _die_of(me))):
            me.spend(INSPIRATION)


class SuperiorInspiration(Effect, kind="superior-inspiration"):
    label = Text("Superior Inspiration")
    idle = Text("Has no bearing on a match: initiative is rolled once, when everyone is rested.")
