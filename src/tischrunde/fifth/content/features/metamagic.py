"""Metamagic. An option is picked before the spell, so offers do not multiply and nobody is asked at each casting."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rolls import Roll
from tischrunde.fifth.content.features.sorcerer import POINTS, lacks_points, regain_points
from tischrunde.fifth.content.features.spellcraft import shelter, without_components
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, MULTIPLIES, Effect
from tischrunde.fifth.effects.features import FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Cost
from tischrunde.grid.squares import SQUARE_FEET

A_MINUTE, A_DAY = 10, 14400
"""In rounds."""
FAR_TOUCH_FEET = 30
_FROM_SELF = ("misty-step", "produce-flame", "vampiric-touch")
_ON_THINGS = ("heat-metal", "light", "magic-weapon")
"""The table aims all these at something, though their range is the caster, or their target an object."""
_PICKED = "metamagic-picked"


class Option(Effect):
    """`fits`, `price` and `refusal` are given the spell as its table has it."""

    points: ClassVar[int] = 1
    for_reactions: ClassVar[bool] = False

    def fits(self, me: Creature, spell: Spell) -> bool:
        return True

    def price(self, slot: int) -> int:
        return self.points

    def refusal(self, me: Creature, spell: Spell, slot: int) -> Text | None:
        return lacks_points(me, self.price(slot))

    def twisted(self, spell: Spell) -> Spell:
        """Always a copy."""
        return replace(spell)

    def work(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        """The spell has its targets. If there is none that the option would matter to, the points come back."""
        fight.tell("feature", me, feature=self.kind)
        yield from ()


def _option(kind: str) -> Option | None:
    made = Effect.of(kind) if kind in KINDS else None
    return made if isinstance(made, Option) else None


class CarefulSpell(Option, kind="careful-spell"):
    label = Text("Careful Spell")
    text = Text(
        "1 point: allies pass the save against the spell, as many as your Charisma modifier, the weakest first."
    )

    def fits(self, me: Creature, spell: Spell) -> bool:
        return spell.save is not None and spell.aim != "creature"

    def work(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        friends = [one for one in casting.targets if one is not me and one.side == me.side]
        for friend in sorted(friends, key=lambda one: one.hp)[: max(me.modifier("cha"), 1)]:
            casting.sure.append(friend)
            shelter(fight, casting, friend)
            fight.tell("feature", me, friend, feature=self.kind)
        if not friends:
            regain_points(me, self.points)
        yield from ()


class DistantSpell(Option, kind="distant-spell"):
    label = Text("Distant Spell")
    text = Text("1 point: twice the range, or {feet} instead of touch.", feet=Feet(FAR_TOUCH_FEET))

    def fits(self, me: Creature, spell: Spell) -> bool:
        return spell.aim != "self" and spell.id not in _FROM_SELF and not (spell.area and spell.area.from_self)

    def twisted(self, spell: Spell) -> Spell:
        return replace(spell, range=2 * spell.range if spell.range > SQUARE_FEET else FAR_TOUCH_FEET)


class ExtendedSpell(Option, kind="extended-spell"):
    label = Text("Extended Spell")
    text = Text("1 point: a spell that lasts ten rounds or more lasts twice as long.")

    def fits(self, me: Creature, spell: Spell) -> bool:
        return spell.lasting is not None and A_MINUTE <= spell.lasting.turns < A_DAY

    def twisted(self, spell: Spell) -> Spell:
        assert spell.lasting is not None
        return replace(spell, lasting=replace(spell.lasting, turns=min(2 * spell.lasting.turns, A_DAY)))


class HeightenedSpell(Option, kind="heightened-spell"):
    label = Text("Heightened Spell")
    text = Text("3 points: one target has disadvantage on its first save against the spell.")
    points = 3

    def fits(self, me: Creature, spell: Spell) -> bool:
        return spell.save is not None

    def work(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        foes = {one.id: one.label for one in casting.targets if one.side != me.side and fight.find(me, one.id)}
        foe = next(iter(foes), None)
        if len(foes) > 1:
            foe = yield from choose(fight, me, self.kind, Text("Who has disadvantage on the save?"), foes)
        if foe is None:
            regain_points(me, self.points)
            return
        turns = casting.spell.lasting.turns if casting.spell.lasting else 1
        add_effect(
            fight, fight.creatures[foe], Effect.of("heightened", subject=casting.spell.id, turns=turns, clock=me.id)
        )
        yield from super().work(fight, me, casting)


class Heightened(Effect, kind="heightened"):
    """Waits for the first save against the spell `subject`, which for a zone comes later."""

    label = HeightenedSpell.label
    quiet = True

    def before_roll(self, fight: Fight, me: Creature, roll: Roll) -> Flow[None]:
        if roll.kind == "save" and roll.purpose == self.subject:
            roll.disadvantage.append("heightened-spell")
            end_effect(fight, me, self)
        yield from ()


class QuickenedSpell(Option, kind="quickened-spell"):
    label = Text("Quickened Spell")
    text = Text("2 points: a spell of one action takes a bonus action instead.")
    points = 2

    def fits(self, me: Creature, spell: Spell) -> bool:
        return spell.time is Cost.ACTION and not spell.minutes

    def twisted(self, spell: Spell) -> Spell:
        return replace(spell, time=Cost.BONUS)


class SubtleSpell(Option, kind="subtle-spell"):
    label = Text("Subtle Spell")
    text = Text("1 point: cast without words or gestures, so also in silence or from hiding.")
    for_reactions = True

    def fits(self, me: Creature, spell: Spell) -> bool:
        return "V" in spell.components or "S" in spell.components

    def twisted(self, spell: Spell) -> Spell:
        return without_components(spell, "VS")

    def work(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        fight.tell_only([me.side], "feature", actor=me.id, feature=self.kind)
        yield from ()


class TwinnedSpell(Option, kind="twinned-spell"):
    label = Text("Twinned Spell")
    text = Text("A point for each spell level, and at least 1: a spell for one creature gets a second target.")

    def fits(self, me: Creature, spell: Spell) -> bool:
        at_creature = spell.aim == "creature" and not spell.area and spell.id not in (*_FROM_SELF, *_ON_THINGS)
        return at_creature and spell.most_targets(spell.level, me.sheet.level) == 1

    def price(self, slot: int) -> int:
        return max(slot, 1)

    def refusal(self, me: Creature, spell: Spell, slot: int) -> Text | None:
        if spell.most_targets(slot, me.sheet.level) > 1:
            return Text("At this level the spell has several targets, so it cannot be twinned.")
        return super().refusal(me, spell, slot)

    def twisted(self, spell: Spell) -> Spell:
        return replace(spell, targets=2, targets_per_slot=0, repeats=False)

    def work(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        if len(casting.targets) > 1:
            yield from super().work(fight, me, casting)
        else:
            regain_points(me, self.price(casting.slot))


class Picked(Effect, kind=_PICKED):
    """`subject` is the option. `notes` name the spell once it is paid for, and `value` is 1 while that is readied."""

    label = Text("Metamagic")
    quiet = True
    order = MULTIPLIES

    @property
    def option(self) -> Option:
        option = _option(self.subject)
        assert option is not None
        return option

    def _awaits(self, me: Creature, key: str) -> bool:
        option, spell = self.option, SPELLS[key]
        if self.notes or (spell.time is Cost.REACTION and not option.for_reactions):
            return False
        if (unfinished := me.effect("unfinished-spell")) and unfinished.subject == key:  # Begun before the pick.
            return False
        return option.fits(me, spell) and option.refusal(me, spell, spell.level) is None

    def altering(self, me: Creature, spell: Spell) -> Spell:
        applies = spell.id in self.notes if self.value else self._awaits(me, spell.id)
        return self.option.twisted(spell) if applies else spell

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if type(action) is Cast and self._awaits(me, action.spell):
            return self.option.refusal(me, SPELLS[action.spell], action.level(me))
        return None

    def paying(self, fight: Fight, me: Creature, spell: Spell, slot: int) -> None:
        plain = SPELLS[spell.id]  # A cantrip against a flag or a door is cast as it stands in the table.
        if self.notes:
            end_effect(fight, me, self)
        elif spell is not plain and self._awaits(me, spell.id) and self.option.refusal(me, plain, slot) is None:
            me.spend(POINTS, self.option.price(slot))
            self.notes = (spell.id,)

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        if casting.spell.id in self.notes:
            end_effect(fight, me, self)
            yield from self.option.work(fight, me, casting)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        self.value = int(me.concentration in self.notes and "readied" in me.conditions)
        if not self.notes and not self.option.for_reactions:  # Or it would change a readied spell for nothing.
            end_effect(fight, me, self)
        yield from ()


def _waiting(me: Creature) -> str:
    """The option that is picked and not yet paid for."""
    picked = me.effect(_PICKED)
    return picked.subject if picked and not picked.notes else ""


@answer("metamagic")
class PickMetamagic(FeatureUse, of="font-of-magic"):
    option: str = ""
    """None if left out."""

    price = Cost.FREE

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        options = [kind for kind in me.sheet.features if issubclass(KINDS[kind], Option)]
        return [cls(kind) for kind in (*options, "") if kind != _waiting(me)]

    def title(self, fight: Fight, me: Creature) -> Text:
        if waiting := _waiting(me):
            return Text("Metamagic: {option} is picked", option=KINDS[waiting].label)
        return Text("Metamagic for the next spell")

    def variant(self, fight: Fight, me: Creature) -> Text:
        return KINDS[self.option].label if self.option else Text("No Metamagic")

    def describe(self, fight: Fight, me: Creature) -> Text | None:
        return KINDS[self.option].text if self.option else None

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if not self.option:
            return None if _waiting(me) else Text("That is not one of the choices.")
        option = _option(self.option)
        if option is None or self.option not in me.conditions:
            return Text("{name} does not have that.", name=me.label)
        return lacks_points(me, option.points)

    def apply(self, fight: Fight, me: Creature) -> None:
        end_all(fight, me, _PICKED)
        if self.option:
            add_effect(fight, me, Effect.of(_PICKED, subject=self.option, turns=1, clock=me.id))
