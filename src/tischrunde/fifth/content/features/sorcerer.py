"""The sorcerer's features, but for Metamagic."""

from collections.abc import Iterable
from typing import Literal

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.content.features.spellcraft import OnceACasting
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_concentration
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import HIGHEST_SLOT, slots_left, spend_slot
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.names import name_of
from tischrunde.fifth.prompts import confirm
from tischrunde.fifth.terms import DAMAGE_TYPES, Cost

POINTS = "sorcery-points"
SLOT_PRICES = {1: 2, 2: 3, 3: 5, 4: 6, 5: 7}
PRESENCE_FEET = 60

_ELEMENTS = {
    "black": "acid", "blue": "lightning", "brass": "fire", "bronze": "lightning", "copper": "acid", "gold": "fire",
    "green": "poison", "red": "fire", "silver": "cold", "white": "cold",
}  # fmt: skip


class DraconicResilience(Effect, kind="draconic-resilience"):
    label = Text("Draconic Resilience")
    text = Text("One more hit point for each sorcerer level, and AC 13 plus Dexterity without armour.")

    def shape(self, me: Creature) -> None:
        me.max_hp += me.sheet.level_in("sorcerer")
        if me.armor is None:
            me.offer_ac(13 + me.modifier("dex"))


class FontOfMagic(Feature, kind="font-of-magic"):
    label = Text("Font of Magic")
    text = Text(
        "A sorcery point for each level. As a bonus action, turn points into a spell slot or a slot into points."
    )

    def shape(self, me: Creature) -> None:
        me.resources[POINTS] = me.sheet.level_in("sorcerer")


class SorceryPoints(Effect, kind=POINTS):
    """Nobody bears it: it gives the resource its name."""

    label = Text("Sorcery points")
    quiet = True


def lacks_points(me: Creature, points: int) -> Text | None:
    if me.left(POINTS) >= points:
        return None
    return Text("That takes more sorcery points than are left: {points}.", points=points)


def regain_points(me: Creature, points: int) -> None:
    if spent := me.spent.get(POINTS):
        me.spend(POINTS, -min(points, spent))


class CreatedSlot(Effect, kind="created-slot"):
    """One beyond the usual number. `value` is its level."""

    label = FontOfMagic.label
    quiet = stacks = ends_with_long_rest = True

    def shape(self, me: Creature) -> None:
        if "font-of-magic" in me.conditions:
            me.resources[f"slot-{self.value}"] = me.resources.get(f"slot-{self.value}", 0) + 1


@answer("create-slot")
class CreateSlot(FeatureUse, of="font-of-magic"):
    level: int = 1

    label = Text("Create a spell slot")
    price = Cost.BONUS

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(level) for level, points in SLOT_PRICES.items() if points <= me.left(POINTS)]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Level {level} for {points} points", level=self.level, points=SLOT_PRICES[self.level])

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if self.level not in SLOT_PRICES:
            return Text("That is not one of the choices.")
        return super().unavailable(fight, me) or lacks_points(me, SLOT_PRICES[self.level])

    def apply(self, fight: Fight, me: Creature) -> None:
        me.spend(POINTS, SLOT_PRICES[self.level])
        fight.tell_only([me.side], "feature", actor=me.id, feature=self.feature)
        if me.spent.get(f"slot-{self.level}"):
            me.spend(f"slot-{self.level}", -1)
        else:
            add_effect(fight, me, Effect.of("created-slot", value=self.level))


@answer("convert-slot")
class ConvertSlot(FeatureUse, of="font-of-magic"):
    level: int = 1

    label = Text("Turn a slot into sorcery points")
    price = Cost.BONUS

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(level) for level in range(1, HIGHEST_SLOT + 1) if me.spent.get(POINTS) and slots_left(me, level)]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Level {level}", level=self.level)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if refusal := super().unavailable(fight, me):
            return refusal
        if self.level < 1 or not slots_left(me, self.level):
            return Text("No spell slot of that level is left.")
        return None if me.spent.get(POINTS) else Text("You have all your sorcery points.")

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return Preview([Text("Sorcery points regained: {points}.", points=min(self.level, me.spent[POINTS]))])

    def apply(self, fight: Fight, me: Creature) -> None:
        spend_slot(me, self.level)
        regain_points(me, self.level)
        fight.tell_only([me.side], "feature", actor=me.id, feature=self.feature)


class ElementalAffinity(OnceACasting, kind="elemental-affinity"):
    label = Text("Elemental Affinity")
    text = Text(
        "A spell of your dragon’s damage type adds your Charisma modifier to one roll, and for a sorcery point lets "
        "you resist that type."
    )
    policy = Text("Spend a sorcery point on resistance")

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        element = _element_in(me, casting.spell)
        if element is None or element in me.resistances or lacks_points(me, 1):
            return
        question = Text("Spend a sorcery point to resist {type} for an hour?", type=DAMAGE_TYPES[element])
        if (yield from confirm(fight, me, self.kind, question)):
            me.spend(POINTS)
            add_effect(fight, me, Effect.of("elemental-ward", subject=element, turns=600, clock=me.id))

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        element = _element_in(me, casting.spell)
        if element and self.first_roll(fight, me, casting):
            share = damage if element == casting.spell.damage_type else damage.of(element)
            share.add(self.kind, max(me.modifier("cha"), 0))
        yield from ()


def _element_in(me: Creature, spell: Spell) -> str | None:
    """The ancestor's damage type, if the spell deals it."""
    dealt = (spell.damage_type, *(damage_type for _, damage_type in spell.extra_damage))
    elements = (_ELEMENTS.get(colour) for colour in me.sheet.choices.get("dragon-ancestor", ()))
    return next((element for element in elements if element and element in dealt), None)


class ElementalWard(Effect, kind="elemental-ward"):
    label = ElementalAffinity.label
    text = Text("Resists the damage type of its dragon ancestor.")

    def shape(self, me: Creature) -> None:
        me.resistances.add(self.subject)


class DragonWings(Feature, kind="dragon-wings"):
    label = Text("Dragon Wings")
    text = Text("As a bonus action, and without armour, grow wings and fly at your speed, or dismiss them.")


class Winged(Effect, kind="dragon-wings-spread"):
    label = DragonWings.label
    text = Text("Flies at its speed, and falls if it is prone or cannot move.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.abilities.update(("flying", "winged"))

    def lapsed(self, me: Creature) -> bool:
        return me.armor is not None


@answer("dragon-wings")
class ToggleWings(FeatureUse, of="dragon-wings"):
    price = Cost.BONUS

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("Dismiss the wings") if me.effect("dragon-wings-spread") else DragonWings.label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return super().unavailable(fight, me) or (Text("First take off what you are wearing.") if me.armor else None)

    def apply(self, fight: Fight, me: Creature) -> None:
        if me.effect("dragon-wings-spread"):
            end_all(fight, me, "dragon-wings-spread")
        else:
            add_effect(fight, me, Effect.of("dragon-wings-spread"))


class DraconicPresence(Feature, kind="draconic-presence"):
    label = Text("Draconic Presence")
    text = Text(
        "For 5 sorcery points and with concentration, enemies that start a turn within {feet} make a Wisdom save or "
        "are charmed or frightened.",
        feet=Feet(PRESENCE_FEET),
    )


class Presence(Effect, kind="draconic-aura"):
    """`subject` is the condition that it causes."""

    label = DraconicPresence.label
    text = Text("Enemies that start a turn within {feet} make a Wisdom save.", feet=Feet(PRESENCE_FEET))
    visible = True

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening != "turn-start" or actor.side == me.side or actor not in fight.around(me, PRESENCE_FEET):
            return
        if any(effect.source == me.id and effect.kind in (self.subject, "unimpressed") for effect in actor.effects):
            return
        against = (self.subject,)
        if (yield from save(fight, actor, "wis", self.value, self.kind, against=against, source=me, magical=True)):
            add_effect(fight, actor, Effect.of("unimpressed", source=me.id))
        elif self in me.effects:
            add_effect(fight, actor, Effect.of(self.subject, source=me.id, concentration=True))

    def ended(self, fight: Fight, me: Creature) -> None:
        end_concentration(fight, me)


class Unimpressed(Effect, kind="unimpressed"):
    """Has withstood the presence of its `source`."""

    label = DraconicPresence.label
    quiet = stacks = True


@answer("draconic-presence")
class Overawe(FeatureUse, of="draconic-presence"):
    condition: Literal["frightened", "charmed"] = "frightened"

    resource = POINTS
    points = 5

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return (cls("frightened"), cls("charmed"))

    def variant(self, fight: Fight, me: Creature) -> Text:
        return name_of(self.condition)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        if me.concentration is None:
            return Preview()
        return Preview(warnings=[Text("This ends your concentration on {spell}.", spell=name_of(me.concentration))])

    def apply(self, fight: Fight, me: Creature) -> None:
        end_concentration(fight, me)
        self.use(fight, me)
        aura = Effect.of("draconic-aura", source=me.id, value=me.dc_by("cha"), subject=self.condition)
        aura.turns, aura.clock, aura.concentration = 10, me.id, True
        me.concentration = self.feature
        add_effect(fight, me, aura)


class SorcerousRestoration(Effect, kind="sorcerous-restoration"):
    label = Text("Sorcerous Restoration")
    text = Text("A short rest gives back 4 sorcery points.")

    def rested(self, fight: Fight, me: Creature) -> None:
        regain_points(me, 4)
