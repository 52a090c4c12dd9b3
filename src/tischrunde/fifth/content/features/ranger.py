"""The ranger's features. The Hunter's options are in `hunter`."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.rolls import Amount, Roll
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.features.manoeuvres import QuickDeeds
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import MULTIPLIES, Deed, Effect, Onward
from tischrunde.fifth.effects.features import Feature, FeatureUse, once_a_turn
from tischrunde.fifth.effects.lasting import add_effect, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import HIGHEST_SLOT, slots_left, spend_slot
from tischrunde.fifth.names import LINES
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import DIRECTIONS

_PRESENCES = {
    "aberration": Text("{actor} senses that aberrations are about."),
    "celestial": Text("{actor} senses that celestials are about."),
    "dragon": Text("{actor} senses that dragons are about."),
    "elemental": Text("{actor} senses that elementals are about."),
    "fey": Text("{actor} senses that fey are about."),
    "fiend": Text("{actor} senses that fiends are about."),
    "undead": Text("{actor} senses that undead are about."),
}
LINES.update({f"aware-of-{creature_type}": line for creature_type, line in _PRESENCES.items()})
LINES["aware-of-nothing"] = Text("{actor} senses nothing unnatural.")

_CAMOUFLAGE_ACTIONS, _CAMOUFLAGE_BONUS = 10, 10
_KEPT_STILL = "kept-still"
"""Marks a turn whose action went into the camouflage, or into hiding under it."""


class FavoredEnemy(Effect, kind="favored-enemy"):
    label = Text("Favoured Enemy")
    idle = Text("Has no bearing on a match: it helps with tracking and lore.")


class NaturalExplorer(Effect, kind="natural-explorer"):
    label = Text("Natural Explorer")
    idle = Text("Has no bearing on a match: it helps on journeys of an hour or more.")


class PrimevalAwareness(Feature, kind="primeval-awareness"):
    label = Text("Primeval Awareness")
    text = Text("Spend your lowest spell slot to learn which kinds of unnatural creature are on the map.")


@answer("primeval-awareness")
class SenseTheLand(FeatureUse, of="primeval-awareness"):
    group = "other"

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or (None if _lowest_slot(me) else Text("No spell slot is left."))

    def apply(self, fight: Fight, me: Creature) -> None:
        spend_slot(me, _lowest_slot(me))
        self.use(fight, me)
        about = {c.sheet.creature_type for c in fight.creatures.values() if c.life is not Life.OUT or c.host}
        for found in [creature_type for creature_type in _PRESENCES if creature_type in about] or ["nothing"]:
            fight.tell_only([me.side], f"aware-of-{found}", actor=me.id)


def _lowest_slot(me: Creature) -> int:
    return next((level for level in range(1, HIGHEST_SLOT + 1) if slots_left(me, level)), 0)


class LandsStride(Effect, kind="lands-stride"):
    label = Text("Land’s Stride")
    text = Text("The map’s difficult terrain does not slow you. Advantage on saves against magical plants.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("sure-footed")

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save" and roll.purpose in ("entangle", "wall-of-thorns"):
            roll.advantage.append(self.kind)


class HideInPlainSight(Feature, kind="hide-in-plain-sight"):
    label = Text("Hide in Plain Sight")
    text = Text(
        "Ten actions by a wall or tree camouflage you: you can then hide there in the open, with +10. "
        "Moving or acting undoes it."
    )


@answer("camouflage")
class PutOnCamouflage(FeatureUse, of="hide-in-plain-sight"):
    group = "other"

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return () if "camouflaged" in me.abilities else [cls()]

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        begun = me.effect("camouflage")
        return Text("Actions still needed: {count}.", count=_CAMOUFLAGE_ACTIONS - begun.value) if begun else None

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        in_the_open = me.altitude or len(fight.board.steps[me.square]) >= len(DIRECTIONS)
        return super().unavailable(fight, me) or (Text("Stand by a wall or a tree.") if in_the_open else None)

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        me.budget.marks += (_KEPT_STILL,)
        if begun := me.effect("camouflage"):
            begun.value += 1
            fight.changed(me)
        else:
            add_effect(fight, me, Effect.of("camouflage", value=1))


class Camouflage(Effect, kind="camouflage"):
    """`value` counts the actions spent on it, and `notes` says whether its bearer has hidden under it."""

    label = Text("Camouflage")
    text = HideInPlainSight.text
    visible = True

    def shape(self, me: Creature) -> None:
        if self.value >= _CAMOUFLAGE_ACTIONS:
            me.abilities.add("camouflaged")

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.purpose == "stealth" and "camouflaged" in me.abilities:
            roll.add(self.kind, _CAMOUFLAGE_BONUS)
            me.budget.marks += (_KEPT_STILL,)
            self.notes = ("hid",)
        yield from ()

    def stepped(self, fight: Fight, me: Creature, onward: Onward) -> Flow[None]:
        end_effect(fight, me, self)
        yield from ()

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        end_effect(fight, me, self)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if me.budget.acted and _KEPT_STILL not in me.budget.marks:
            end_effect(fight, me, self)
        yield from ()

    def ended(self, fight: Fight, me: Creature) -> None:
        if self.notes and me.hiding:
            me.hiding.value -= _CAMOUFLAGE_BONUS
            fight.look()


class Vanish(QuickDeeds, kind="vanish"):
    label = Text("Vanish")
    text = Text("Hide as a bonus action.")
    deeds = ("hide",)


class FeralSenses(Effect, kind="feral-senses"):
    label = Text("Feral Senses")
    text = Text("Not seeing a target gives your attacks no disadvantage.")

    def attacking(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if "unseen-target" in strike.roll.disadvantage:
            strike.roll.disadvantage.remove("unseen-target")


class FoeSlayer(Effect, kind="foe-slayer"):
    label = Text("Foe Slayer")
    text = Text("Once on your turn, add Wisdom against a favoured enemy: to a roll that misses, or else to damage.")
    policy = Text("Add Foe Slayer to a miss")
    order = MULTIPLIES

    def falling_short(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if strike.roll.natural == 1 or not self._applies(fight, me, strike):
            return
        question = Text("{name} misses with {total}. Add Wisdom (Foe Slayer)?", name=me.label, total=strike.roll.total)
        if (yield from confirm(fight, me, self.kind, question)) and once_a_turn(fight, me, self):
            strike.roll.add(self.kind, me.modifier("wis"))

    def hitting(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> Flow[None]:
        if self._applies(fight, me, strike) and once_a_turn(fight, me, self):
            damage.add(self.kind, me.modifier("wis"))
        yield from ()

    def _applies(self, fight: Fight, me: Creature, strike: Strike) -> bool:
        target = strike.target and fight.find(me, strike.target.id)
        if not target or fight.state.active != me.id or me.last_used.get(self.kind) == fight.state.turn:
            return False
        return me.modifier("wis") > 0 and target.sheet.creature_type in me.sheet.choices.get("favored-enemy", ())
