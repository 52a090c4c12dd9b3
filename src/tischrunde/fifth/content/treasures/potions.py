"""What potions leave behind. `value` and `subject` come from the potion's entry in potions.toml."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.health import grant_temp_hp
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, OVERRULES, SETS, Deed, Effect, Switch
from tischrunde.fifth.effects.lasting import add_effect, end_all, let_go
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Cost


class Heroic(Effect, kind="heroic"):
    label = Text("Heroic")
    text = Text("Blessed, without concentration.")
    conditions = ("bless",)

    def began(self, fight: Fight, me: Creature) -> None:
        grant_temp_hp(fight, me, Amount([("potion-of-heroism", self.value, 0, ())]))


class Vanished(Effect, kind="invisibility"):
    label = Text("Invisibility")
    text = Text("Invisible until you attack or cast a spell.")
    conditions = ("invisible",)
    visible = True

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        end_all(fight, me, self.kind)


class Hasted(Effect, kind="haste"):
    label = Text("Haste")
    text = Text("Double speed, +2 AC, advantage on Dexterity saves, and an extra action to attack, dash or hide.")
    visible = True
    order = MULTIPLIES

    def shape(self, me: Creature) -> None:
        me.speed *= 2
        me.ac += 2

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability == "dex":
            roll.advantage.append(self.kind)

    def began(self, fight: Fight, me: Creature) -> None:
        earlier = any(effect is not self and effect.kind in (self.kind, "lethargic") for effect in me.effects)
        me.budget.quick_action |= fight.state.active == me.id and not earlier

    def turn_started(self, fight: Fight, me: Creature) -> None:
        me.budget.quick_action = True

    def ended(self, fight: Fight, me: Creature) -> None:
        if me.conscious:
            add_effect(fight, me, lethargy := Effect.of("lethargic", turns=1, clock=me.id, edge="end"))
            if not self.turns:  # If it runs out at the start of its bearer's turn, that turn is the one that is lost.
                lethargy.turns = 1
            me.budget.action = me.budget.quick_action = me.budget.bonus = False
            me.budget.attacks = 0


class Lethargic(Effect, kind="lethargic"):
    label = Text("Lethargic")
    text = Text("Cannot move or act for a turn.")
    visible = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        me.speed = 0

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        """For the rest of the turn on which it begins, when only what costs nothing is left."""
        return self.text if fight.state.active == me.id and action.group in ("attack", "feature") else None

    def takes_turn(self, fight: Fight, me: Creature) -> Flow[bool]:
        yield from ()
        return True


class GiantStrength(Effect, kind="giant-strength"):
    label = Text("Giant Strength")
    text = Text("Your Strength is a giant’s.")
    order = SETS
    stacks = True

    def shape(self, me: Creature) -> None:
        me.scores["str"] = max(me.scores["str"], self.value)


class Resistant(Effect, kind="resistant"):
    label = Text("Damage resistance")
    text = Text("Half damage of the potion’s type.")

    def shape(self, me: Creature) -> None:
        me.resistances.add(self.subject)


class Climber(Effect, kind="climber"):
    label = Text("Climbing")
    text = Text("Climbs at full speed, with advantage on the check.")

    def shape(self, me: Creature) -> None:
        me.abilities.update((self.kind, "sure-grip"))


class Flying(Switch, kind="flying"):
    label = Text("Flying")
    text = Text("Flies over lava, difficult terrain and walls, and does not fall while conscious.")
    visible = True


class Sensor(Effect, kind="clairvoyance"):
    label = Text("Clairvoyance")
    text = Text("Your team sees from this square.")
    lends_sight = stacks = True


class Gaseous(Effect, kind="gaseous-form"):
    label = Text("Gaseous Form")
    text = Text(
        "Mist: drifts {feet}, through closed doors too, and resists weapons, but can handle nothing.", feet=Feet(10)
    )
    visible = True
    order = SETS

    def shape(self, me: Creature) -> None:
        me.speed = 10
        me.abilities.update(("bodiless", "flying"))
        me.resistances.add("nonmagical")

    def began(self, fight: Fight, me: Creature) -> None:
        let_go(fight, me, forced=False)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability in ("str", "dex", "con"):
            roll.advantage.append(self.kind)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if not me.hp:
            end_all(fight, me, self.kind)
        yield from ()

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Condense()


@answer("condense")
class Condense(Action):
    label = Text("Turn solid")
    group = "feature"
    price = Cost.BONUS
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if me.effect("gaseous-form") else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, "gaseous-form")
