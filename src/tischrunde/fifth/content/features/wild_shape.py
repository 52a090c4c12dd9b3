"""Wild Shape: the druid plays on with a beast's sheet, and its own hit points and gear wait in an effect."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.bestiary.monsters import MONSTERS, Monster
from tischrunde.fifth.content.features.spellcraft import is_spell_of
from tischrunde.fifth.content.traits.holds import swallowed_by
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, drop_weapons, end_all, end_lapsed, knock_prone, let_go
from tischrunde.fifth.equipment.attunement import MOST_ATTUNED
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.sheet import Sheet
from tischrunde.fifth.terms import Cost, Life, modifier

SHAPED = "wild-shaped"
ROUNDS_AN_HOUR = 600
SWIMS_FROM, FLIES_FROM = 4, 8

_FAVOURITES = {
    FLIES_FROM: ("brown-bear", "dire-wolf", "giant-eagle", "giant-spider", "giant-octopus", "owl"),
    SWIMS_FROM: ("black-bear", "warhorse", "ape", "crocodile", "giant-wolf-spider"),
    0: ("wolf", "panther", "giant-wolf-spider", "giant-badger", "riding-horse"),
}
"""By the druid's least level. All others are behind one further question."""
_LEFT_BEHIND = ("darkvision", "devils-sight", "witch-sight", "dwarven-toughness", "draconic-resilience")
"""Senses and hit points are the beast's."""


class WildShape(Feature, kind="wild-shape"):
    label = Text("Wild Shape")
    text = Text(
        "Become a beast, with its hit points, senses and attacks, until those hit points are gone. A beast casts no "
        "spells and has no hand for a flag."
    )
    recovers = "short"

    def uses(self, me: Creature) -> int | None:
        return None if "archdruid" in me.conditions else 2


class WildShaped(Effect, kind=SHAPED):
    """`value` is the druid's own hit points, and `notes` list the gear that has melded into the shape."""

    label = WildShape.label
    text = Text("A druid in a beast’s shape. At 0 hit points it turns back, and takes the rest of the damage.")
    visible = ends_with_long_rest = True

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-hands")
        if "beast-spells" not in me.conditions:
            me.abilities.add("no-casting")

    def lapsed(self, me: Creature) -> bool:
        return not me.conscious

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield LeaveShape()

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if action.group == "item" or (isinstance(action, Cast) and action.via):
            return Text("A beast cannot do that.")
        return None

    def form_fails(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, self.kind)

    def ended(self, fight: Fight, me: Creature) -> None:
        _release_prey(fight, me)
        me.budget.attacks = 0  # Those were the beast's.
        me.sheet, me.own_sheet = me.own_sheet or me.sheet, None
        _unmeld(me, self.notes)
        beastly = list(me.resources)
        me.refresh()
        me.spent = {key: used for key, used in me.spent.items() if key in me.resources or key not in beastly}
        me.hp = min(self.value, me.max_hp) if me.life is Life.UP else 0
        if not me.conscious:
            drop_weapons(fight, me)
        fight.changed(me)
        end_lapsed(fight, me)


def _release_prey(fight: Fight, me: Creature) -> None:
    let_go(fight, me, forced=False)
    end_all(fight, me, "clinging-on")
    for prey in swallowed_by(fight, me):
        end_all(fight, prey, "swallowed")
        knock_prone(fight, prey)


def _meld(me: Creature) -> tuple[str, ...]:
    """Take all gear away. Each note is a place, a number and an item."""
    notes = [f"pack {count} {item}" for item, count in me.pack.items()]
    notes += (f"hand 1 {item}" for item in me.weapons)
    notes += (f"attuned 1 {item}" for item in me.attuned)
    notes += (f"{place} 1 {item}" for place, item in (("shield", me.shield), ("armor", me.armor)) if item)
    me.pack, me.weapons, me.attuned, me.shield, me.armor = {}, [], [], None, None
    return tuple(notes)


def _unmeld(me: Creature, notes: tuple[str, ...]) -> None:
    found, me.attuned = me.attuned, []
    for place, count, item in (note.split(" ", 2) for note in notes):
        if place == "pack":
            me.pack[item] = me.pack.get(item, 0) + int(count)
        elif place == "shield":
            me.shield = item
        elif place == "armor":
            me.armor = item
        else:
            (me.weapons if place == "hand" else me.attuned).append(item)
    me.attuned = list(dict.fromkeys((*me.attuned, *found)))[:MOST_ATTUNED]


def _within_reach_of(level: int, beast: Monster) -> bool:
    if beast.creature_type != "beast" or beast.id.startswith("swarm-") or not (beast.walk or beast.fly):
        return False
    if level >= FLIES_FROM:
        return beast.challenge <= 1
    return not beast.fly and (
        beast.challenge <= 0.5 if level >= SWIMS_FROM else beast.challenge <= 0.25 and not beast.swim
    )


@cache
def _all_shapes(level: int) -> list[Monster]:
    """The strongest first."""
    beasts = (beast for beast in MONSTERS.values() if _within_reach_of(level, beast))
    return sorted(beasts, key=lambda beast: (-beast.challenge, -beast.hp))


@cache
def _figures(key: str) -> Text:
    beast = MONSTERS[key]
    ac = (beast.natural_ac or 10 + modifier(beast.scores[1])) + beast.ac_correction
    speed = Text("flies {feet}", feet=Feet(beast.fly)) if beast.fly else Feet(beast.speed)
    return Text("{name} ({hp} HP, AC {ac}, {speed})", name=beast.label, hp=beast.hp, ac=ac, speed=speed)


def _sheet_as(beast: Monster, me: Creature) -> Sheet:
    own, body = me.sheet, beast.sheet()
    kept = tuple(feature for feature in own.features if feature not in (*_LEFT_BEHIND, *body.features))
    return replace(
        body,
        scores=body.scores | {ability: own.scores[ability] for ability in ("int", "wis", "cha")},
        level=own.level,
        classes=own.classes,
        race=own.race,
        hit_die=own.hit_die,
        hit_dice=own.hit_dice,
        proficiency=own.proficiency,
        attacks=body.attacks if body.attacks > 1 else own.attacks,
        saves=tuple(dict.fromkeys((*own.saves, *body.saves))),
        skills=own.skills | {skill: max(times, own.skills.get(skill, 0)) for skill, times in body.skills.items()},
        features=body.features + kept,
        class_features=own.class_features,
        choices=own.choices,
        spell_ability=own.spell_ability,
        spell_abilities=own.spell_abilities,
        spells=_spells_as_a_beast(me),
        slots=own.slots,
        pact_slots=own.pact_slots,
    )


def _spells_as_a_beast(me: Creature) -> tuple[str, ...]:
    if "beast-spells" not in me.conditions:
        return ()
    own = (key for key in me.sheet.spells if is_spell_of("druid", me, SPELLS[key]))
    return tuple(key for key in own if "M" not in me.spell(key).components)


@answer("wild-shape")
class TakeShape(FeatureUse, of="wild-shape"):
    beast: str = ""
    """Asked for if left out."""

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        level = me.sheet.level_in("druid")
        favourites = next(beasts for least, beasts in _FAVOURITES.items() if level >= least)
        return [cls(beast) for beast in (*favourites, "")]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return _figures(self.beast) if self.beast else Text("Another beast")

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        beast = MONSTERS.get(self.beast)
        if self.beast and not (beast and _within_reach_of(me.sheet.level_in("druid"), beast)):
            return Text("{name} cannot take that shape.", name=me.label)
        if me.own_sheet and SHAPED not in me.conditions:
            return Text("{name} cannot take that shape.", name=me.label)
        return super().unavailable(fight, me)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        return Preview(warnings=[Text("You let go of what you are carrying.")] if me.burdens else [])

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        level, key = me.sheet.level_in("druid"), self.beast
        if not key:
            options = {beast.id: _figures(beast.id) for beast in _all_shapes(min(level, FLIES_FROM))}
            key = yield from choose(fight, me, "beast", Text("Which beast does {name} become?", name=me.label), options)
        end_all(fight, me, SHAPED)
        if self.feature in me.resources:
            me.spend(self.feature)
        let_go(fight, me, forced=False)
        shape = Effect.of(SHAPED, value=me.hp, turns=max(level // 2, 1) * ROUNDS_AN_HOUR, clock=me.id)
        me.sheet, me.own_sheet, shape.notes = _sheet_as(MONSTERS[key], me), me.sheet, _meld(me)
        add_effect(fight, me, shape)
        me.hp = me.max_hp


@answer("leave-shape")
class LeaveShape(Action):
    label = Text("Return to your own shape")
    group = "feature"
    price = Cost.BONUS
    needs_body = False

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if SHAPED in me.conditions else Text("{name} does not have that.", name=me.label)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, SHAPED)
