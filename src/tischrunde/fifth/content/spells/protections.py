"""Spells that keep harm off a creature."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.rolls import Amount, Roll, save
from tischrunde.fifth.combat.strikes import Strike
from tischrunde.fifth.content.spells.follow_ups import Dismissible
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import OVERRULES, Deed, Effect, Happening
from tischrunde.fifth.effects.lasting import end_all, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_behaviours import Boon
from tischrunde.fifth.magic.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.fifth.names import LINES
from tischrunde.fifth.surroundings.senses import sees
from tischrunde.fifth.terms import DAMAGE_TYPES, Life

_OTHERWORLDLY = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")
_BOND_FEET = 60
_SHIELD_AC = 5


class MageArmorSpell(Boon, name="mage-armor"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return None if target.side == me.side else Text("{name} is not willing.", name=target.label)


class MageArmor(Effect, kind="mage-armor"):
    label = Text("Mage Armour")
    text = Text("AC 13 plus Dexterity while no armour is worn.")

    def shape(self, me: Creature) -> None:
        if me.armor is None:
            me.offer_ac(13 + me.modifier("dex"))

    def lapsed(self, me: Creature) -> bool:
        return me.armor is not None


class Sanctuary(Effect, kind="sanctuary"):
    label = Text("Sanctuary")
    text = Text("Attackers must first pass a Wisdom save. Ends when you attack or cast a spell on an enemy.")

    def targeted(self, fight: Fight, me: Creature, attacker: Creature) -> Flow[bool]:
        return save(fight, attacker, "wis", self.value, self.kind)

    def did(self, fight: Fight, me: Creature, deed: Deed) -> None:
        if deed in ("attack", "hostile-spell"):
            end_all(fight, me, self.kind)


class KnowsShield(Effect, kind="knows-shield"):
    label = Text("Shield")
    quiet = True

    def struck(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        question = Text(
            "An attack with a total of {total} hits {name} (AC {ac}).",
            total=strike.roll.total,
            name=me.label,
            ac=me.ac + strike.cover + strike.guard,
        )
        if strike.beats(me.ac + _SHIELD_AC):
            question = Text(
                "An attack with a total of {total} hits {name} (AC {ac}), even with Shield.", **question.values
            )
        yield from react_with_spell(fight, me, "shield", question, [me])


class Shielded(Effect, kind="shield"):
    label = Text("Shield")
    text = Text("+5 AC, and no damage from Magic Missile.")

    def shape(self, me: Creature) -> None:
        me.ac += _SHIELD_AC
        me.immunities.add("magic-missile")


class ShieldOfFaith(Effect, kind="shield-of-faith"):
    label = Text("Shield of Faith")
    text = Text("+2 AC.")
    visible = True

    def shape(self, me: Creature) -> None:
        me.ac += 2


class Barkskin(Effect, kind="barkskin"):
    label = Text("Barkskin")
    text = Text("AC is at least 16.")
    visible = True
    order = OVERRULES

    def shape(self, me: Creature) -> None:
        me.ac = max(me.ac, 16)


def _sees_through(attacker: Creature, target: Creature) -> bool:
    return max(attacker.senses.get(sense, 0) for sense in ("blindsight", "truesight")) >= attacker.feet_to(target)


class Blurred(Effect, kind="blur"):
    label = Text("Blur")
    text = Text("Is attacked with disadvantage, except with blindsight or truesight.")
    visible = True

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if not _sees_through(strike.attacker, me):
            strike.roll.disadvantage.append(self.kind)


class MirrorImages(Effect, kind="mirror-image"):
    """`value` counts the images."""

    label = Text("Mirror Image")
    text = Text("An attack may go to one of up to three images instead, which a hit destroys.")
    visible = True

    def began(self, fight: Fight, me: Creature) -> None:
        self.value = 3

    def facing(self, fight: Fight, me: Creature, strike: Strike) -> Flow[None]:
        if _sees_through(strike.attacker, me) or not sees(fight, strike.attacker, me):
            return
        if fight.roll(me, 20, self.kind) >= (11, 8, 6)[self.value - 1]:
            destroyed, strike.foiled = strike.beats(10 + me.modifier("dex")), True
            self.value -= destroyed
            fight.tell("image-destroyed" if destroyed else "image-missed", target=me, count=self.value)
            if not self.value:
                end_effect(fight, me, self)
        yield from ()


LINES["image-destroyed"] = Text("The attack destroys a mirror image of {target} ({count} left).")
LINES["image-missed"] = Text("The attack goes to a mirror image of {target}.")


class ProtectedFromEvil(Effect, kind="protection-from-evil-and-good"):
    label = Text("Protection from Evil and Good")
    text = Text(
        "Otherworldly creatures and undead attack you with disadvantage, and cannot charm, scare or possess you."
    )

    def shape(self, me: Creature) -> None:
        me.immunities.add("possession")

    def attacked(self, fight: Fight, me: Creature, strike: Strike) -> None:
        if strike.attacker.sheet.creature_type in _OTHERWORLDLY:
            strike.roll.disadvantage.append(self.kind)

    def shielding(self, fight: Fight, me: Creature, other: Creature, effect: Effect) -> bool:
        return other is me and bool(self._sway(fight, effect))

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if any(self._sway(fight, effect).intersection(roll.against) for effect in me.effects):
            roll.advantage.append(self.kind)

    def _sway(self, fight: Fight, effect: Effect) -> set[str]:
        """The conditions of an effect that this spell is against."""
        source = fight.creatures.get(effect.source or "")
        if source is None or source.sheet.creature_type not in _OTHERWORLDLY:
            return set()
        return {"charmed", "frightened"}.intersection((effect.kind, *effect.conditions))


class WardingBond(Behaviour, name="warding-bond"):
    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        return Text("This spell cannot be cast on {name}.", name=me.label) if target is me else None

    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        end_all(fight, target, "warding-bond")
        end_all(fight, target, "bond-keeper")
        if casting.leave_effect(fight, target):
            casting.leave_effect(fight, casting.caster, target.id, kind="bond-keeper")


class Warded(Effect, kind="warding-bond"):
    label = Text("Warding Bond")
    text = Text("+1 AC, +1 on saves and resistance to all damage. The caster takes the same damage.")

    def shape(self, me: Creature) -> None:
        me.ac += 1
        me.resistances.update(DAMAGE_TYPES)

    def rolling(self, fight: Fight, me: Creature, roll: Roll) -> None:
        if roll.kind == "save":
            roll.add(self.kind, 1)

    def damaged(self, fight: Fight, me: Creature, blow: Blow) -> Flow[None]:
        if self in me.effects:
            (first, amount), *others = ((kind, amount) for kind, amount in blow.taken.items() if amount)
            shared = Amount([(self.kind, amount, 0, ())])
            for kind, amount in others:
                shared.of(kind).add(self.kind, amount)
            yield from take_damage(
                fight, fight.creatures[self.source or ""], shared, first, magical=True, cause=self.kind
            )

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        caster = fight.creatures[self.source or ""]
        if me.feet_to(caster) > _BOND_FEET or me.absent or caster.absent:
            end_effect(fight, me, self)
        yield from ()

    def ended(self, fight: Fight, me: Creature) -> None:
        caster = fight.creatures[self.source or ""]
        for keeper in [e for e in caster.effects if e.kind == "bond-keeper" and e.subject == me.id]:
            end_effect(fight, caster, keeper)


class BondKeeper(Dismissible, kind="bond-keeper"):
    """The caster's end of the bond. `subject` is who is warded."""

    label = Text("Warding Bond (caster)")
    text = Text("You take the damage that the warded creature takes, while it is within {feet}.", feet=Feet(_BOND_FEET))

    def lapsed(self, me: Creature) -> bool:
        return me.life is not Life.UP

    def ended(self, fight: Fight, me: Creature) -> None:
        end_all(fight, fight.creatures[self.subject], "warding-bond")
