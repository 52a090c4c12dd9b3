"""The wizard's features."""

from dataclasses import replace

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.combat.damage import take_damage
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.features.spellcraft import OnceACasting, SlotRecovery, is_spell_of, maximise, shelter
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Effect
from tischrunde.fifth.effects.features import NO_BEARING, Feature, FeatureUse
from tischrunde.fifth.effects.lasting import add_effect, end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import Cost

HIGHEST_OVERCHANNELLED = 5


class ArcaneRecovery(SlotRecovery, kind="arcane-recovery"):
    label = Text("Arcane Recovery")
    text = Text("Once between long rests, a short rest gives back slots worth half your level, the highest first.")
    job = "wizard"


class EvocationSavant(Effect, kind="evocation-savant"):
    label = Text("Evocation Savant")
    idle = NO_BEARING


class SculptSpells(Effect, kind="sculpt-spells"):
    label = Text("Sculpt Spells")
    text = Text("Your evocations spare allies that you see, the weakest first: one, and one more for each spell level.")

    def sparing(self, fight: Fight, me: Creature, casting: Casting, inside: list[Creature]) -> list[Creature]:
        spell = casting.spell
        if spell.school != "evocation" or not spell.save or spell.aim == "creature":
            return []
        friends = [one for one in inside if one is not me and one.side == me.side and sees(fight, me, one)]
        return sorted(friends, key=lambda one: one.hp)[: 1 + casting.slot]

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        for friend in self.sparing(fight, me, casting, casting.targets):
            casting.targets.remove(friend)
            shelter(fight, casting, friend)
            fight.tell("feature", me, friend, feature=self.kind)
        yield from ()


class PotentCantrip(Effect, kind="potent-cantrip"):
    label = Text("Potent Cantrip")
    text = Text("Whoever saves against your cantrip still takes half its damage.")

    def altering(self, me: Creature, spell: Spell) -> Spell:
        return replace(spell, half_on_save=True) if not spell.level and spell.save and spell.damage_type else spell


class EmpoweredEvocation(OnceACasting, kind="empowered-evocation"):
    label = Text("Empowered Evocation")
    text = Text("Each of your wizard evocations deals more damage on one roll: your Intelligence modifier.")

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        spell = casting.spell
        if spell.school == "evocation" and is_spell_of("wizard", me, spell) and self.first_roll(fight, me, casting):
            damage.add(self.kind, max(me.modifier("int"), 0))
        yield from ()


class Overchannel(Feature, kind="overchannel"):
    label = Text("Overchannel")
    text = Text(
        "Your next wizard spell of level 1 to 5 this turn deals its highest damage. Each use after the first since a "
        "long rest hurts you: 2d12 a spell level, and one die more each time."
    )


class Overchannelling(Effect, kind="overchannelling"):
    """Waits for a spell. `notes` name it while it takes effect."""

    label = Overchannel.label
    text = Overchannel.text
    order = OVERRULES

    def casting(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        spell = casting.spell
        if spell.damage_type and 0 < casting.slot <= HIGHEST_OVERCHANNELLED and is_spell_of("wizard", me, spell):
            self.notes = self.notes or (spell.id,)
        yield from ()

    def spell_damage(self, fight: Fight, me: Creature, casting: Casting, damage: Amount) -> Flow[None]:
        if casting.spell.id in self.notes:
            maximise(damage)
        yield from ()

    def spell_ended(self, fight: Fight, me: Creature, casting: Casting) -> Flow[None]:
        if casting.spell.id not in self.notes:
            return
        earlier = _times_overchannelled(me)
        end_effect(fight, me, self)
        add_effect(fight, me, Effect.of("overchannelled"))
        if earlier:
            backlash = Amount().roll(fight, me, "overchannel", Formula((1 + earlier) * casting.slot, 12))
            yield from take_damage(fight, me, backlash, "necrotic", irresistible=True, cause="overchannel")


class Overchannelled(Effect, kind="overchannelled"):
    """One for each use."""

    label = Overchannel.label
    quiet = stacks = ends_with_long_rest = True


def _times_overchannelled(me: Creature) -> int:
    return sum(effect.kind == "overchannelled" for effect in me.effects)


@answer("overchannel")
class ToggleOverchannel(FeatureUse, of="overchannel"):
    price = Cost.FREE

    def title(self, fight: Fight, me: Creature) -> Text:
        if me.effect("overchannelling"):
            return Text("Do not overchannel")
        if earlier := _times_overchannelled(me):
            return Text("Overchannel ({dice} damage to you for each spell level)", dice=Formula(1 + earlier, 12))
        return Overchannel.label

    def apply(self, fight: Fight, me: Creature) -> None:
        if me.effect("overchannelling"):
            end_all(fight, me, "overchannelling")
        else:
            add_effect(fight, me, Effect.of("overchannelling", turns=1, clock=me.id))


class SpellMastery(Effect, kind="spell-mastery"):
    label = Text("Spell Mastery")
    text = Text("Cast one chosen spell of level 1 and one of level 2 without a slot, as often as you like.")

    def shape(self, me: Creature) -> None:
        me.grants += (Grant(spell, self.kind) for spell in me.sheet.choices.get(self.kind, ()))


class SignatureSpells(Effect, kind="signature-spells"):
    label = Text("Signature Spells")
    text = Text("Cast each of two chosen spells of level 3 once without a slot. A short rest brings that back.")

    def shape(self, me: Creature) -> None:
        for spell in me.sheet.choices.get(self.kind, ()):
            me.resources[spell] = 1
            me.grants.append(Grant(spell, self.kind, resource=spell))

    def rested(self, fight: Fight, me: Creature) -> None:
        for spell in me.sheet.choices.get(self.kind, ()):
            me.spent.pop(spell, None)
