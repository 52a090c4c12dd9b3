"""What the helpful spells of level 3 and up leave on a creature."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.content.treasures.potions import Gaseous, Resistant
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import SETS, Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_behaviours import Boon
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET

FLYING_SPEED = 60


class Flight(Effect, kind="fly"):
    label = Text("spell::Fly")
    text = Text("Flies with a speed of {feet}, and falls when the spell ends.", feet=Feet(FLYING_SPEED))
    visible = True
    order = SETS

    def shape(self, me: Creature) -> None:
        me.abilities.add("flying")
        if "bodiless" not in me.abilities:
            me.speed = max(me.speed, FLYING_SPEED)


class Evaporate(Boon, name="evaporate"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        if "incorporeal" in target.abilities:
            return Text("This spell cannot be cast on {name}.", name=target.label)
        return None


class Mist(Gaseous, kind="mist"):
    """Unlike a potion's, it ends only with the spell."""

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        return iter(())


class EnergyWard(Resistant, kind="protection-from-energy"):
    label = Text("Protection from Energy")
    text = Text("Half damage of the chosen type.")


class GreaterInvisibility(Effect, kind="greater-invisibility"):
    label = Text("Greater Invisibility")
    text = Text("Invisible, whatever it does.")
    conditions = ("invisible",)
    visible = True


class Stoneskin(Effect, kind="stoneskin"):
    label = Text("Stoneskin")
    text = Text("Half damage from bludgeoning, piercing and slashing without magic.")
    visible = True

    def incoming(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if not blow.magical:
            blow.resisted += ("bludgeoning", "piercing", "slashing")
        yield from ()


def _brings(effect: Effect, *conditions: str) -> bool:
    return any(condition in conditions for condition in (effect.kind, *effect.conditions))


def _binds_by_magic(effect: Effect) -> bool:
    return bool(effect.spell) and _brings(effect, "paralyzed", "restrained")


def _bonds(me: Creature) -> list[Effect]:
    """What also blinds, such as a stomach, is no mere hold."""
    return [e for e in me.effects if _brings(e, "grappled", "restrained") and not _brings(e, "blinded")]


class FreedomOfMovement(Effect, kind="freedom-of-movement"):
    label = Text("Freedom of Movement")
    text = Text("No terrain or spell slows, restrains or paralyses you, and you can slip out of any hold.")
    order = SETS

    def shape(self, me: Creature) -> None:
        me.abilities.add("free-movement")
        me.immunities.add("ray-of-frost")

    def began(self, fight: Fight, me: Creature) -> None:
        for effect in [effect for effect in me.effects if _binds_by_magic(effect) or effect.kind == "ray-of-frost"]:
            end_effect(fight, me, effect)

    def shielding(self, fight: Fight, me: Creature, other: Creature, effect: Effect) -> bool:
        return other is me and _binds_by_magic(effect)

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        if _bonds(me):
            yield SlipFree()


@answer("slip-free")
class SlipFree(Action):
    label = Text("Slip free")
    hint = Text("Costs {feet} of movement.", feet=Feet(SQUARE_FEET))
    group = "move"
    price = Cost.MOVEMENT

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if "freedom-of-movement" not in me.conditions or not _bonds(me):
            return Text("{name} does not have that.", name=me.label)
        # Its speed is 0 while it is held.
        left = me.sheet.speed * (1 + me.budget.dashes) - me.budget.moved
        return None if left >= SQUARE_FEET else Text("No movement is left.")

    def apply(self, fight: Fight, me: Creature) -> None:
        me.budget.moved += SQUARE_FEET
        for bond in _bonds(me):
            end_effect(fight, me, bond)
