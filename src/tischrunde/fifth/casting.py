"""What every casting has in common: slots, components, the bonus-action rule and concentration."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.items import ARMORS
from tischrunde.fifth.lasting import end_concentration
from tischrunde.fifth.rolls import Roll, prepare
from tischrunde.fifth.spell import Spell
from tischrunde.fifth.strikes import Strike, did
from tischrunde.fifth.terms import Cost


def cannot_cast(fight: Fight, me: Creature, spell: Spell, slot: int) -> Text | None:
    if spell.id not in me.sheet.spells:
        return Text("{name} cannot cast that spell.", name=me.label)
    if "untrained-armor" in me.abilities:
        return Text("Nobody can cast in armour that they are not trained in.")
    if slot < spell.level or bool(slot) != bool(spell.level) or (slot and not me.left(f"slot-{slot}")):
        return Text("No spell slot of that level is left.")
    if fight.state.active == me.id:
        if me.budget.cast_bonus_spell and not _is_action_cantrip(spell):
            return Text("After a bonus-action spell, only a cantrip of one action can be cast this turn.")
        if me.budget.cast_other_spell and spell.time is Cost.BONUS:
            return Text("A bonus-action spell cannot share a turn with any spell but a cantrip of one action.")
    return _missing_components(me, spell)


def slots_for(me: Creature, spell: Spell) -> list[int]:
    """The levels at which it could be cast, whether or not a slot is left."""
    return list(range(spell.level, max(len(me.sheet.slots), spell.level) + 1)) if spell.level else [0]


def begin_casting(fight: Fight, me: Creature, spell: Spell, slot: int) -> None:
    """Pay for the spell and make it known. What it does comes after."""
    if slot:
        me.spend(f"slot-{slot}")
    if spell.time is Cost.BONUS:
        me.budget.cast_bonus_spell = True
    elif not _is_action_cantrip(spell):
        me.budget.cast_other_spell = True
    if spell.lasting and spell.lasting.concentration:
        end_concentration(fight, me)
    if spell.attack is None:  # An attack spell gives its caster away with the roll, and so keeps its advantage.
        give_away(fight, me, spell)
    fight.tell("cast", me, spell=spell.id, secret={"slot": slot})


def give_away(fight: Fight, me: Creature, spell: Spell) -> None:
    """End what does not survive casting, such as invisibility."""
    did(fight, me, "spoken-spell" if "V" in spell.components else "spell")


def spell_strike(fight: Fight, me: Creature, spell: Spell, feet: int, target: Creature | None = None) -> Strike:
    roll = prepare(fight, me, Roll("attack", me.ability_for(spell.id), spell.id), 1)
    if spell.advantage_against_metal and target and target.armor and ARMORS[target.armor].metal:
        roll.advantage.append(spell.id)
    return Strike(me, roll, feet, spell.attack == "melee")


def _is_action_cantrip(spell: Spell) -> bool:
    return not spell.level and spell.time is Cost.ACTION


def _missing_components(me: Creature, spell: Spell) -> Text | None:
    hand = me.free_hands > 0
    if "M" in spell.components:
        focuses = [item for item in me.pack if item == "component-pouch" or item in me.sheet.focuses]
        if not focuses:
            return Text("This spell needs a component pouch or a focus.")
        # A holy symbol is borne on the shield, and the hand that holds a focus can also make the gestures.
        hand = hand or (me.shield is not None and "holy-symbol" in focuses)
    if not hand and spell.components != "V":
        return Text("This spell needs a free hand. Stow or drop something first.")
    return None
