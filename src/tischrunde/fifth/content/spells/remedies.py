"""Spells that give hit points or take ailments away."""

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import AtCreature
from tischrunde.fifth.actions.plights import Plight
from tischrunde.fifth.combat.health import grant_temp_hp, heal
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.content.spells.follow_ups import FollowUp, Ongoing
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.effects.patterns import Resolute
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES, name_of
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.terms import Cost

_CURABLE = ("paralyzed", "blinded", "poisoned", "disease", "deafened")


class Heroism(Effect, kind="heroism"):
    label = Text("Heroism")
    text = Text("Cannot be frightened, and gains temporary hit points at the start of each turn.")

    def shape(self, me: Creature) -> None:
        me.immunities.add("frightened")

    def began(self, fight: Fight, me: Creature) -> None:
        for fear in [effect for effect in me.effects if "frightened" in (effect.kind, *effect.conditions)]:
            end_effect(fight, me, fear)

    def turn_started(self, fight: Fight, me: Creature) -> None:
        amount = self._amount(fight)
        if amount > me.temp_hp:
            self.notes = ("granted",)
        grant_temp_hp(fight, me, Amount([(self.kind, amount, 0, ())]))

    def ended(self, fight: Fight, me: Creature) -> None:
        if self.notes and me.temp_hp <= self._amount(fight):
            me.temp_hp = 0

    def _amount(self, fight: Fight) -> int:
        caster = fight.creatures[self.source or ""]
        return caster.modifier(caster.ability_for(self.kind))


class Aid(Behaviour, name="aid"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        before = target.max_hp
        casting.leave_effect(fight, target)
        if target.max_hp > before:
            heal(fight, target, Amount([(casting.spell.id, target.max_hp - before, 0, ())]))


class Aided(Effect, kind="aid"):
    label = Text("Aid")
    text = Text("Has more hit points, and a higher maximum.")
    stacks = True

    def shape(self, me: Creature) -> None:
        strongest = max((effect for effect in me.effects if effect.kind == self.kind), key=lambda effect: effect.slot)
        if strongest is self:
            me.max_hp += 5 * (self.slot - 1)

    def ended(self, fight: Fight, me: Creature) -> None:
        me.hp = min(me.hp, me.max_hp)


def covers_the_eyes(effect: Effect) -> bool:
    """No spell cures the blindness of being swallowed, smothered or hooded."""
    return "blinded" in effect.conditions and ("restrained" in effect.conditions or isinstance(effect, Plight))


def _causes_of(creature: Creature, condition: str) -> list[Effect]:
    """A disease is whatever an immunity to disease keeps off."""
    if condition == "disease":
        return [effect for effect in creature.effects if condition in effect.repelled_by][:1]
    return [e for e in creature.effects if condition in (e.kind, *e.conditions) and not covers_the_eyes(e)]


def _ailments(creature: Creature) -> list[str]:
    """Each once, since a disease can be all that poisons it."""
    causes = {tuple(_causes_of(creature, condition)): condition for condition in _CURABLE}
    return [condition for cause, condition in causes.items() if cause]


class LesserRestoration(Behaviour, name="lesser-restoration"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return None if _ailments(target) else Text("{name} has nothing that this spell cures.", name=target.label)

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in filter(_ailments, casting.targets):
            ailment, *more = ailments = _ailments(target)
            if more:
                question = Text("What is {name} cured of?", name=target.label)
                options = {a: _causes_of(target, a)[0].label if a == "disease" else name_of(a) for a in ailments}
                ailment = yield from choose(fight, casting.caster, "cure", question, options)
            for cause in _causes_of(target, ailment):
                end_effect(fight, target, cause)


class ProtectedFromPoison(Resolute, kind="protection-from-poison"):
    label = Text("Protection from Poison")
    text = Text("Half damage from poison, and advantage on saves against being poisoned.")
    saves_against = ("poisoned",)

    def shape(self, me: Creature) -> None:
        me.resistances.add("poison")

    def began(self, fight: Fight, me: Creature) -> None:
        if poisons := [cause for cause in _causes_of(me, "poisoned") if "disease" not in cause.repelled_by]:
            end_effect(fight, me, max(poisons, key=lambda poison: len(poison.conditions)))


def _give_berries(fight: Fight, casting: Casting, holder: Creature, count: int) -> None:
    if berries := holder.effect("goodberry"):
        berries.value += count
    elif berries := casting.leave_effect(fight, holder):
        berries.value = count


class Goodberry(Behaviour, name="goodberry"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        _give_berries(fight, casting, target, 10)


class _WithBerries(FollowUp, AtCreature):
    of = "goodberry"
    group = "item"

    def unfit(self, fight: Fight, me: Creature, target: Creature) -> Text | None:
        return None if target.side == me.side else Text("{name} is not willing.", name=target.label)

    def take(self, fight: Fight, me: Creature, count: int) -> None:
        berries = self.effect(me)
        berries.value -= count
        if not berries.value:
            end_effect(fight, me, berries)


@answer("eat-berry")
class EatBerry(_WithBerries):
    hint = Text("One berry heals 1 hit point, yours or an ally’s.")
    on_self = True

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Eat or feed one ({count} left)", count=self.effect(me).value)

    def apply(self, fight: Fight, me: Creature) -> None:
        target = fight.creatures[self.target]
        fight.tell("feature", me, None if target is me else target, feature=self.of)
        heal(fight, target, Amount([(self.of, 1, 0, ())]))
        self.take(fight, me, 1)


@answer("share-berries")
class ShareBerries(_WithBerries):
    price = Cost.OBJECT

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Hand over half")

    def apply(self, fight: Fight, me: Creature) -> None:
        target, half = fight.creatures[self.target], (self.effect(me).value + 1) // 2
        fight.tell("berries-shared", me, target)
        _give_berries(fight, self.casting(fight, me), target, half)
        self.take(fight, me, half)


LINES["berries-shared"] = Text("{actor} hands {target} some berries.")


class Berries(Aftermath, Ongoing, kind="goodberry"):
    """`value` counts them."""

    label = Text("Goodberry")
    text = EatBerry.hint
    follow_ups = (EatBerry(), ShareBerries())
