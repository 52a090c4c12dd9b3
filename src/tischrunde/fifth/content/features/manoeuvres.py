"""What warriors' features have in common: deeds as a bonus action, further attacks, reactions and second tries."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Disengage, Dodge, Hide
from tischrunde.fifth.combat.rolls import Roll, cast_dice
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.decisions import Pass, Reaction
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.features import FeatureUse
from tischrunde.fifth.equipment.items import ARMORS, UNARMED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import Cost, Life

DeedName = Literal["dash", "disengage", "dodge", "hide"]
_DEEDS: dict[DeedName, Action] = {"dash": Dash(), "disengage": Disengage(), "dodge": Dodge(), "hide": Hide()}


class QuickDeeds(Effect):
    """Lets its bearer take some of the basic actions as a bonus action."""

    deeds: ClassVar[tuple[DeedName, ...]]
    resource: ClassVar[str | None] = None
    """What each use costs one of."""
    marks: ClassVar[tuple[str, ...]] = ()
    """What each use notes about the turn."""

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return [QuickDeed(self.kind, deed) for deed in self.deeds]


@answer("quick-deed")
class QuickDeed(Action):
    feature: str = ""
    deed: DeedName = "dash"

    group = "feature"
    price = Cost.BONUS
    needs_body = False

    def title(self, fight: Fight, me: Creature) -> Text:
        return KINDS[self.feature].label

    def variant(self, fight: Fight, me: Creature) -> Text:
        return _DEEDS[self.deed].label

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return KINDS[self.feature].text

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        giver = self._giver(me)
        if giver is None or self.deed not in giver.deeds:
            return Text("{name} does not have that.", name=me.label)
        if giver.resource and not me.left(giver.resource):
            return Text("Not enough uses are left.")
        return _DEEDS[self.deed].unavailable(fight, me)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        giver = self._giver(me)
        assert giver is not None
        if giver.resource:
            me.spend(giver.resource)
            fight.tell("feature", me, feature=self.feature)
        me.budget.marks += giver.marks
        yield from _DEEDS[self.deed].perform(fight, me)

    def _giver(self, me: Creature) -> QuickDeeds | None:
        return next((e for e in me.hooks["actions"] if e.kind == self.feature and isinstance(e, QuickDeeds)), None)


@dataclass(frozen=True)
class FeatureAttack(FeatureUse, Attack):
    """A weapon attack beside those of the Attack action. Its feature is its occasion."""

    group = "attack"

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return self.price

    def describe(self, fight: Fight, me: Creature) -> Text:
        figures = Attack.describe(self, fight, me)
        return Text("{facts}. {text}", facts=figures, text=KINDS[self.feature].text)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.off_hand:
            return Text("That is not one of the choices.")
        refusal = FeatureUse.unavailable(self, fight, me) or Attack.unavailable(self, fight, me)
        return refusal or self.untimely(fight, me)

    def untimely(self, fight: Fight, me: Creature) -> Text | None:
        """Why the feature gives no such attack now."""
        return None

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.make(fight, me, self.feature)


def weapons_at_hand(me: Creature) -> list[str]:
    return list(dict.fromkeys((*me.weapons, *me.natural_weapons, UNARMED.id)))


def melee_weapons(me: Creature) -> list[str]:
    return [weapon for weapon in weapons_at_hand(me) if me.weapon(weapon).reach]


def in_heavy_armor(me: Creature) -> bool:
    return me.armor is not None and ARMORS[me.armor].category == "heavy"


def first_unarmored_defense(me: Creature) -> str:
    """A character who has it from one class does not gain it again from another."""
    return next((feature for feature in me.sheet.features if feature.endswith("-unarmored-defense")), "")


def seems_up(fight: Fight, me: Creature, target: Creature) -> bool:
    """As far as my side can tell."""
    return target.life is Life.UP or fight.find(me, target.id) is None


def react(fight: Fight, me: Creature, feature: Effect, question: Text) -> Flow[bool]:
    """Ask whether to spend the reaction on a feature, and tell of it if so."""
    if not me.can_react or not (yield from confirm(fight, me, feature.kind, question)):
        return False
    me.reaction = False
    fight.tell("feature", me, feature=feature.kind)
    return True


def strike_back(fight: Fight, me: Creature, enemy: Creature, feature: Effect, weapons: list[str]) -> Flow[None]:
    """Offer an attack as a reaction."""
    if not me.can_react or enemy.side == me.side or enemy.life is not Life.UP:
        return
    question = Text("{feature}: does {name} attack {enemy}?", feature=feature.label, name=me.label, enemy=enemy.label)
    attacks: list[Action] = [Attack(enemy.id, weapon) for weapon in weapons]
    reaction = Reaction(fight, me, feature.kind, question, attacks, aimed=True)
    usual = next((attack for attack in attacks if reaction.refusal(attack) is None), None)
    if usual is None:
        return
    reaction.allow_policy(feature.kind, usual, Pass())
    if attack := (yield from reaction.ask()):
        assert isinstance(attack, Attack)
        fight.tell("feature", me, enemy, feature=feature.kind)
        yield from attack.make(fight, me, feature.kind)


def save_again(fight: Fight, me: Creature, roll: Roll, feature: Effect, resource: str) -> Flow[None]:
    """Offer to roll a failed save again, for one use of a resource. Dice that were added to it stay."""
    if roll.kind != "save" or roll.dc is None or roll.meets(roll.dc) or not me.left(resource):
        return
    question = Text(
        "{name} fails a save with {total}. Roll again ({feature})?",
        name=me.label,
        total=roll.total,
        feature=feature.label,
    )
    if (yield from confirm(fight, me, feature.kind, question)):
        me.spend(resource)
        tell_of_use(fight, me, feature, roll)
        roll.extra_dice = []
        cast_dice(fight, me, roll)


def tell_of_use(fight: Fight, me: Creature, feature: Effect, roll: Roll) -> None:
    """What is done to a secret roll is secret too."""
    if roll.secret:
        fight.tell_only([me.side], "feature", actor=me.id, feature=feature.kind)
    else:
        fight.tell("feature", me, feature=feature.kind)
