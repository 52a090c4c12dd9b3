"""The features of the Way of the Open Hand."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import reduce_to_zero, take_damage
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.ki import FLURRY, KI
from tischrunde.fifth.content.features.manoeuvres import seems_up
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, OVERRULES, Deed, Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, knock_prone
from tischrunde.fifth.equipment.items import UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import choose, confirm
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.terms import Life

_PUSH_FEET, _PALM_KI = 15, 3


class OpenHandTechnique(Effect, kind="open-hand-technique"):
    label = Text("Open Hand Technique")
    text = Text("Each hit of a Flurry of Blows can knock prone, push {feet}, or deny reactions.", feet=Feet(_PUSH_FEET))
    policy = Text("Knock prone with a Flurry of Blows")
    order = MULTIPLIES  # After a stun, which makes these saves fail.

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target = strike.target
        if strike.occasion != FLURRY or not target or target.life is not Life.UP or not me.able:
            return
        options = {
            "prone": Text("Knock prone"),
            "push": Text("Push away"),
            "reactions": Text("Deny reactions"),
            "": Text("No"),
        }
        question = Text("Use the Open Hand Technique on {name}?", name=target.label)
        picked = yield from choose(fight, me, self.kind, question, options, policy=self.kind)
        dc = me.dc_by("wis")
        if picked == "reactions":
            add_effect(fight, target, Effect.of("off-balance", source=me.id, turns=1, clock=me.id, edge="end"))
        elif picked == "push" and not (yield from save(fight, target, "str", dc, self.kind, source=me)):
            yield from push(fight, target, me.square, _PUSH_FEET)
        elif picked == "prone" and "prone" not in target.conditions:
            saved = yield from save(fight, target, "dex", dc, self.kind, against=("prone",), source=me)
            if not saved:
                knock_prone(fight, target)


class OffBalance(Effect, kind="off-balance"):
    label = Text("Off balance")
    text = Text("Takes no reactions.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-reactions")


class WholenessOfBody(Feature, kind="wholeness-of-body"):
    label = Text("Wholeness of Body")
    text = Text("Once between long rests, an action heals you by three times your monk level.")

    def uses(self, me: Creature) -> int:
        return 1


@answer("wholeness-of-body")
class MendBody(FeatureUse, of="wholeness-of-body"):
    needs_body = False

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        heal(fight, me, Amount([(self.feature, 3 * me.sheet.level_in("monk"), 0, ())]))


class Tranquility(Feature, kind="tranquility"):
    """It holds while its one use is left, so from the start of a match and from each long rest."""

    label = Text("Tranquillity")
    text = Text("After a long rest, attackers must pass a Wisdom save, until you attack or cast a spell on an enemy.")

    def uses(self, me: Creature) -> int:
        return 1

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        if not me.left(self.kind):
            return True
        return (yield from save(fight, attacker, "wis", me.dc_by("wis"), self.kind, source=me, magical=True))

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed in ("attack", "hostile-spell") and me.left(self.kind):
            me.spend(self.kind)
            fight.tell_only([me.side], "effect-ended", target=me.id, effect=self.kind)


class QuiveringPalm(Feature, kind="quivering-palm"):
    label = Text("Quivering Palm")
    text = Text(
        "For 3 ki, an unarmed hit sets one creature quivering. "
        "With an action you then bring it to 0 hit points, or deal 10d10 if it passes a Constitution save."
    )
    policy = Text("Use Quivering Palm")
    order = OVERRULES

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        target, earlier = strike.target, me.effect("vibrations")
        if not target or not strike.weapon or strike.weapon.id != UNARMED.id or not seems_up(fight, me, target):
            return
        renewed = earlier and earlier.subject == target.id and fight.find(me, target.id)
        if renewed or me.left(KI) < _PALM_KI or not me.able:
            return
        if (yield from confirm(fight, me, self.kind, Text("{name} has hit. Quivering Palm for 3 ki?", name=me.label))):
            me.spend(KI, _PALM_KI)
            end_all(fight, me, "vibrations")
            add_effect(fight, me, Effect.of("vibrations", subject=target.id))


class Vibrations(Effect, kind="vibrations"):
    """The monk bears it, since its `subject` cannot feel it."""

    label = QuiveringPalm.label
    text = Text("An action sets off the vibrations, wherever their bearer is.")


@answer("quivering-palm")
class EndVibrations(FeatureUse, of="quivering-palm"):
    needs_body = False

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls()] if me.effect("vibrations") else ()

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) if me.effect("vibrations") else Text("There is no target for this.")

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        vibrations = me.effect("vibrations")
        assert vibrations is not None
        target = fight.creatures[vibrations.subject]
        end_all(fight, me, vibrations.kind)
        self.use(fight, me)
        if not target.takes_room or target.ethereal != me.ethereal:
            return
        fight.fought(me, target)
        if (yield from save(fight, target, "con", me.dc_by("wis"), self.feature, source=me)):
            # Being asked to roll would tell how an unseen target has saved.
            damage = Amount().roll(fight, me, self.feature, Formula(10, 10), secret=not fight.find(me, target.id))
            yield from take_damage(fight, target, damage, "necrotic", source=me, cause=self.feature)
        else:
            yield from reduce_to_zero(fight, target, self.feature)
