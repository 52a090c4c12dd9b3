"""How monsters perceive, and how they avoid being perceived."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.content.features.manoeuvres import QuickDeed, QuickDeeds
from tischrunde.fifth.content.traits.corroding import metal_on
from tischrunde.fifth.content.traits.powers import Power, Trait, toggle
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, OVERRULES, Deed, Effect, Happening, Switch
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_concentration, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.senses import find, hidden_from
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import SQUARE_FEET, Square

_SCENT_FEET = 30
_ROCKY = ("stone", "rubble", "rock")


class SharpSenses(Effect, kind="sharp-senses"):
    label = Text("Keen Senses")
    text = Text("Advantage on Perception.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.purpose == "perception":
            roll.advantage.append(self.kind)


class ShortSighted(Switch, kind="short-sighted"):
    label = Text("Eyeless")
    text = Text("Blind beyond its blindsight.")


class Echolocation(Effect, kind="echolocation"):
    label = Text("Echolocation")
    text = Text("Has no blindsight while deafened.")

    def shape(self, me: Creature) -> None:
        if "deafened" in me.conditions:
            me.senses.pop("blindsight", None)


class InfernalSight(Effect, kind="infernal-sight"):
    label = Text("Devil’s Sight")
    text = Text("Its darkvision pierces magical darkness.")

    def shape(self, me: Creature) -> None:
        me.extend_sense("devils-sight", me.senses.get("darkvision", 0))


class IronScent(Effect, kind="iron-scent"):
    label = Text("Iron Scent")
    text = Text("Finds whoever hides within {feet} with metal arms or armour.", feet=Feet(_SCENT_FEET))

    def turn_started(self, fight: Fight, me: Creature) -> None:
        for hider in fight.hiders:
            if hidden_from(me, hider) and me.feet_to(hider) <= _SCENT_FEET and metal_on(hider):
                find(me, hider)


class StoneCamouflage(Effect, kind="stone-camouflage"):
    label = Text("Stone Camouflage")
    text = Text("Advantage on Stealth on or next to stone, rubble or rock.")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        board = fight.board
        near = board.unmask(board.around(me.square, 1)) if roll.purpose == "stealth" else ()
        if any(board.terrain[square].name in _ROCKY for square in near):
            roll.advantage.append(self.kind)


class ShadowStealth(QuickDeeds, kind="shadow-stealth"):
    label = Text("Shadow Stealth")
    text = Text("In dim light or darkness it hides as a bonus action, and with +2.")
    deeds = ("hide",)

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        mine = isinstance(action, QuickDeed) and action.feature == self.kind
        return self.text if mine and not _in_shadow(fight, me) else None

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.purpose == "stealth" and _in_shadow(fight, me):
            roll.add(self.kind, 2)


def _in_shadow(fight: Fight, me: Creature) -> bool:
    return bool((fight.dim | fight.dark) & me.mask) or any(me.square in gloom for gloom in fight.glooms)


class Motionless(Effect, kind="motionless"):
    """Like being hidden, but in plain view. `value` is the DC to notice it, `slot` the feet at which it stirs."""

    label = Text("Motionless")
    text = Text("Is not noticed until it moves, attacks or is hurt.")

    def shape(self, me: Creature) -> None:
        me.hiding = self
        me.abilities.add("camouflaged")

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if actor is me and happening in ("step", "turn-end"):
            end_effect(fight, me, self)
        elif actor.side != me.side and actor.ethereal == me.ethereal and fight.within(me, actor, self.slot):
            fight.rouse(me)
        yield from ()

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        end_effect(fight, me, self)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()


class FalseAppearance(Effect, kind="false-appearance"):
    label = Text("False Appearance")
    text = Text("Passes for a thing, and lies in wait until an enemy comes close.")
    dc: ClassVar[int] = 99
    feet: ClassVar[int] = 2 * SQUARE_FEET


class Transparent(FalseAppearance, kind="transparent"):
    label = Text("Transparent")
    text = Text("Until it stirs, only a Perception of 15 notices it.")
    dc = 15


class Shriek(FalseAppearance, kind="shriek"):
    label = Text("Shriek")
    text = Text("Passes for a mushroom, and shrieks when an enemy comes within {feet}.", feet=Feet(30))
    feet = 30

    def turn_started(self, fight: Fight, me: Creature) -> None:
        if any(other.side != me.side for other in fight.around(me, self.feet)):
            end_all(fight, me, "motionless")
            fight.tell("feature", me, feature=self.kind)


def lie_in_wait(npc: Creature) -> None:
    """Before the match begins."""
    for trait in map(KINDS.__getitem__, npc.sheet.features):
        if issubclass(trait, FalseAppearance):
            npc.effects.append(Effect.of("motionless", value=trait.dc, slot=trait.feet))
            npc.refresh()


class AlwaysInvisible(Effect, kind="always-invisible"):
    label = Text("Invisibility")
    text = Text("Is always invisible.")
    conditions = ("invisible",)


class TurnInvisible(Power, kind="turn-invisible"):
    label = Text("Invisibility")
    text = Text("Turns invisible. An attack, a spell or lost concentration ends that.")
    aim = "self"
    recovers = "short"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        end_concentration(fight, me)
        me.concentration = "invisibility"
        add_effect(fight, me, Effect.of("invisibility", source=me.id, concentration=True))
        yield from ()


class Illumination(Trait, kind="illumination"):
    label = Text("Illumination")
    text = Text("Sheds light.")
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        if me.life is Life.UP and me.conditions.isdisjoint(("invisible", "dimmed")):
            me.glow = max(me.glow, (self.figures(me).feet,) * 2)


class Dimmed(Effect, kind="dimmed"):
    label = Text("Dimmed")
    text = Text("Sheds no light for now.")


class VariableIllumination(Illumination, Power, kind="variable-illumination"):
    label = Text("Variable Illumination")
    text = Text("Sheds light, which a bonus action puts out or kindles again.")
    aim = "self"
    price = Cost.BONUS

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        toggle(fight, me, "dimmed")
        yield from ()
