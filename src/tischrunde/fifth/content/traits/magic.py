"""Innate spells, changes of shape, and the other magic of monsters."""

from collections.abc import Iterable
from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.bestiary.monsters import MONSTERS
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.traits.powers import Power, Trait, toggle
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.features import Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, drop_weapons, end_effect, let_go
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import HIGHEST_SLOT, slots_left, spend_slot
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.terms import Cost, Life
from tischrunde.grid.squares import Square

_CURED_BY_TOUCH = frozenset(("poisoned", "blinded", "deafened", "disease"))


class InnateSpellcasting(Trait, kind="innate-spellcasting"):
    label = Text("Innate Spellcasting")
    text = Text("Casts some spells without slots or material components.")

    def shape(self, me: Creature) -> None:
        figures = self.figures(me)
        for spell, uses in figures.spells.items():
            own = spell in figures.names
            me.grants.append(Grant(spell, self.kind, resource=spell if uses else None, dc=figures.dc, self_only=own))
            if uses:
                me.resources[spell] = uses

    def altering(self, me: Creature, spell: Spell) -> Spell:
        innate = spell.id in self.figures(me).spells
        return replace(spell, components=spell.components.replace("M", "").replace("S", "")) if innate else spell


class Eminent(Effect, kind="eminent"):
    """`value` is the number of dice."""

    label = Text("Divine Eminence")
    text = Text("For a bonus action and a spell slot, this turn’s melee hits deal 3d6 radiant damage or more.")
    visible = True

    def adding_damage(self, fight: Fight, me: Creature, strike: Strike, damage: Amount) -> None:
        if strike.melee:
            damage.of("radiant").roll(fight, me, self.kind, Formula(self.value, 6), 1 + strike.critical)


class DivineEminence(Feature, kind="divine-eminence"):
    label, text = Eminent.label, Eminent.text


@answer("divine-eminence")
class UseEminence(FeatureUse, of="divine-eminence"):
    slot: int = 1

    price = Cost.BONUS

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return [cls(slot) for slot in range(1, len(me.sheet.slots) + 1)]

    def variant(self, fight: Fight, me: Creature) -> Text:
        return Text("Level {level}", level=self.slot)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        has_slot = 0 < self.slot <= HIGHEST_SLOT and slots_left(me, self.slot)
        return super().unavailable(fight, me) or (None if has_slot else Text("No spell slot of that level is left."))

    def apply(self, fight: Fight, me: Creature) -> None:
        spend_slot(me, self.slot)
        add_effect(fight, me, Effect.of("eminent", value=2 + self.slot, turns=0, edge="end", clock=me.id))


class HealingTouch(Power, kind="healing-touch"):
    label = Text("Healing Touch")
    text = Text("Heals another creature, and frees it of poison, disease, blindness and deafness.")
    aim = "creature"

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        patient, dice = targets[0], self.figures(me).bonus
        assert dice is not None
        heal(fight, patient, Amount().roll(fight, me, self.kind, dice))
        for effect in list(patient.effects):
            if not effect.area and _CURED_BY_TOUCH.intersection((effect.kind, *effect.conditions, *effect.repelled_by)):
                end_effect(fight, patient, effect)
        yield from ()


class EtherealJaunt(Power, kind="ethereal-jaunt"):
    label = Text("Ethereal Jaunt")
    text = Text("As a bonus action, steps into the Ethereal Plane or back.")
    aim = "self"
    price = Cost.BONUS

    def unleash(self, fight: Fight, me: Creature, targets: list[Creature], square: Square) -> Flow[None]:
        toggle(fight, me, "ethereal")
        yield from ()


class Handless(Effect, kind="handless"):
    label = Text("No hands")
    text = Text("Can hold nothing, not even a flag.")

    def shape(self, me: Creature) -> None:
        me.abilities.add("no-hands")


class Shapechanger(Feature, kind="shapechanger"):
    label = Text("Shapechanger")
    text = Text("Changes into another of its forms, and keeps its hit points. An animal drops what it held.")


@answer("change-form")
class ChangeForm(FeatureUse, of="shapechanger"):
    form: str = ""

    @classmethod
    def templates(cls, fight: Fight, me: Creature) -> Iterable[Action]:
        return map(cls, me.sheet.figures[cls.feature].names)

    def variant(self, fight: Fight, me: Creature) -> Text:
        return MONSTERS[self.form].label

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        if refusal := super().unavailable(fight, me):
            return refusal
        return None if self.form in me.sheet.figures[self.feature].names else Text("That is not one of the choices.")

    def apply(self, fight: Fight, me: Creature) -> None:
        self.use(fight, me)
        form = MONSTERS[self.form].sheet(fight.shared_features)
        if "handless" in form.features:
            drop_weapons(fight, me)
            let_go(fight, me, forced=False)
        me.sheet = replace(form, kind=me.sheet.kind, max_hp=me.sheet.max_hp, title=me.sheet.title)
        fight.changed(me)


class ImmutableForm(Effect, kind="immutable-form"):
    label = Text("Immutable Form")
    text = Text("Nothing changes its shape.")

    def shape(self, me: Creature) -> None:
        me.immunities.update(("enlarged", "reduced", "gaseous-form"))


class Inert(Effect, kind="inert"):
    label = Text("Inert")
    text = Text("Unconscious for a minute.")
    conditions = ("unconscious",)
    visible = True


class AntimagicSusceptibility(Effect, kind="antimagic-susceptibility"):
    label = Text("Antimagic Susceptibility")
    text = Text("Dispel Magic makes it fall unconscious for a minute, unless it makes a Constitution save.")

    def watching_spell(self, fight: Fight, me: Creature, casting: Casting) -> None:
        if casting.spell.id == "dispel-magic" and (me in casting.targets or casting.square in me.squares):
            me.budget.marks += (f"{self.kind}/{casting.dc}",)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        for mark in [mark for mark in me.budget.marks if mark.startswith(self.kind)]:
            me.budget.marks = tuple(other for other in me.budget.marks if other != mark)
            dc = int(mark.partition("/")[2])
            if me.life is Life.UP and not (yield from save(fight, me, "con", dc, self.kind, magical=True)):
                add_effect(fight, me, Effect.of("inert", turns=10, clock=actor.id))
