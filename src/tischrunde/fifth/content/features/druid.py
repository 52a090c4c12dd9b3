"""The druid's features, but for Wild Shape."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import save
from tischrunde.fifth.content.features.spellcraft import SlotRecovery, is_spell_of, without_components
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.features import NO_BEARING
from tischrunde.fifth.effects.lasting import add_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell


class Druidic(Effect, kind="druidic"):
    label = Text("Druidic")
    idle = NO_BEARING


class NaturalRecovery(SlotRecovery, kind="natural-recovery"):
    label = Text("Natural Recovery")
    text = Text("Once between long rests, a short rest gives back slots worth half your level, the highest first.")
    job = "druid"


class NaturesWard(Effect, kind="natures-ward"):
    label = Text("Nature’s Ward")
    text = Text("Immune to poison and disease. No elemental or fey can charm or frighten you.")

    def shape(self, me: Creature) -> None:
        me.immunities.update(("poison", "poisoned", "disease"))

    def shielding(self, fight: Fight, me: Creature, other: Creature, effect: Effect) -> bool:
        if other is not me or {"charmed", "frightened"}.isdisjoint((effect.kind, *effect.conditions)):
            return False
        source = fight.creatures.get(effect.source or "")
        return source is not None and source.sheet.creature_type in ("elemental", "fey")


class NaturesSanctuary(Effect, kind="natures-sanctuary"):
    label = Text("Nature’s Sanctuary")
    text = Text("A beast or plant must pass a Wisdom save to attack you. Once it has, it need not again.")

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        emboldened = any(effect.kind == "emboldened" and effect.source == me.id for effect in attacker.effects)
        if emboldened or attacker.sheet.creature_type not in ("beast", "plant"):
            return True
        if saved := (yield from save(fight, attacker, "wis", me.dc_by("wis"), self.kind, source=me)):
            add_effect(fight, attacker, Effect.of("emboldened", source=me.id))
        return saved


class Emboldened(Effect, kind="emboldened"):
    """Has overcome the sanctuary of its `source`."""

    label = NaturesSanctuary.label
    quiet = stacks = True


class BeastSpells(Effect, kind="beast-spells"):
    label = Text("Beast Spells")
    text = Text("In a beast’s shape you can cast those of your druid spells that need no material component.")

    def altering(self, me: Creature, spell: Spell) -> Spell:
        return without_components(spell, "S") if "wild-shaped" in me.conditions else spell


class Archdruid(Effect, kind="archdruid"):
    label = Text("Archdruid")
    text = Text("Wild Shape has no limit, and your druid spells need no components.")

    def altering(self, me: Creature, spell: Spell) -> Spell:
        return without_components(spell, "VSM") if is_spell_of("druid", me, spell) else spell
