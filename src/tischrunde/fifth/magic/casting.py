"""What every casting has in common: slots, components, the bonus-action rule and concentration."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Roll, prepare
from tischrunde.fifth.combat.strikes import Strike, did
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_concentration
from tischrunde.fifth.equipment.items import ARMORS
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.terms import NO_FREE_HAND, Cost

HIGHEST_SLOT = 9
PACT_SLOT = "pact-slot"
_SLOTS = [(level, f"slot-{level}") for level in range(HIGHEST_SLOT + 1)]


def slots_left(me: Creature, level: int) -> int:
    return me.left(f"slot-{level}") + (me.left(PACT_SLOT) if me.sheet.pact_slots[1] == level else 0)


def spend_slot(me: Creature, level: int) -> None:
    """A pact slot goes first, since it comes back sooner."""
    me.spend(PACT_SLOT if me.sheet.pact_slots[1] == level and me.left(PACT_SLOT) else f"slot-{level}")


def slots_for(me: Creature, spell: Spell) -> list[int]:
    """The levels worth casting it at: those with a slot left, and of them only the lowest if more does no more."""
    if not spell.level:
        return [0]
    had = (
        n
        for n, slot in _SLOTS[spell.level :]
        if slot in me.resources or slot in me.spent or n == me.sheet.pact_slots[1]
    )
    levels = [level for level in had if slots_left(me, level)]
    return [level for level in levels if spell.upcasts or level in (levels[0], me.sheet.pact_slots[1])]


def ways_to_pay(me: Creature, spell: Spell) -> Iterator[tuple[int, Grant | None]]:
    """Each with the level that it casts the spell at. What costs no slot comes first."""
    yield from ((level_of(grant, spell), grant) for grant in me.grants if grant.spell == spell.id)
    if spell.id in me.sheet.spells:
        yield from ((slot, None) for slot in slots_for(me, spell) or [spell.level])


def level_of(grant: Grant, spell: Spell) -> int:
    return spell.level if grant.level is None else grant.level


def spells_of(me: Creature) -> list[str]:
    return list(dict.fromkeys((*me.sheet.spells, *(grant.spell for grant in me.grants))))


def cannot_cast(fight: Fight, me: Creature, spell: Spell, slot: int, grant: Grant | None = None) -> Text | None:
    if grant is None and spell.id not in me.sheet.spells:
        return Text("{name} cannot cast that spell.", name=me.label)
    if "no-casting" in me.abilities:
        return Text("{name} cannot cast spells now.", name=me.label)
    if "untrained-armor" in me.abilities:
        return Text("Nobody can cast in armour that they are not trained in.")
    if grant is None:
        if slot < spell.level or bool(slot) != bool(spell.level) or (slot and not slots_left(me, slot)):
            return Text("No spell slot of that level is left.")
    elif grant.resource and me.left(grant.resource) < grant.price:
        return Text("Not enough uses are left.")
    elif grant.pact_slot and me.left(PACT_SLOT) < 1:
        return Text("No spell slot of that level is left.")
    if fight.state.active == me.id:
        if me.budget.cast_bonus_spell and not _is_action_cantrip(spell):
            return Text("After a bonus-action spell, only a cantrip of one action can be cast this turn.")
        if me.budget.cast_other_spell and spell.time is Cost.BONUS:
            return Text("A bonus-action spell cannot share a turn with any spell but a cantrip of one action.")
    return _missing_components(fight, me, spell) if grant is None or grant.components else None


def begin_casting(fight: Fight, me: Creature, spell: Spell, slot: int, grant: Grant | None = None) -> None:
    """Pay for the spell and make it known. What it does comes after."""
    if grant is None and slot:
        spend_slot(me, slot)
    if grant and grant.resource:
        me.spend(grant.resource, grant.price)
    if grant and grant.pact_slot:
        me.spend(PACT_SLOT)
    if grant and grant.consumes:
        me.lose(grant.source)
    if spell.time is Cost.BONUS:
        me.budget.cast_bonus_spell = True
    elif not _is_action_cantrip(spell):
        me.budget.cast_other_spell = True
    if spell.concentration:
        end_concentration(fight, me)
    if spell.attack is None:  # An attack spell gives its caster away with the roll, and so keeps its advantage.
        give_away(fight, me, spell)
    if spell.components:
        fight.tell("cast", me, spell=spell.id, secret={"slot": slot})
    else:  # There is nothing for others to notice.
        fight.tell_only([me.side], "cast", actor=me.id, target=None, spell=spell.id, slot=slot)
    for effect in me.hooks["paying"]:
        effect.paying(fight, me, spell, slot)


def countered(fight: Fight, me: Creature, spell: Spell, slot: int) -> Flow[bool]:
    """Whether someone makes a spell fail that has just been begun."""
    for watcher, effect in fight.watchers.get("watching_cast", ()):
        if (yield from effect.watching_cast(fight, watcher, me, spell, slot)):
            give_away(fight, me, spell)
            return True
    return False


def give_away(fight: Fight, me: Creature, spell: Spell) -> None:
    """End what does not survive casting, such as invisibility."""
    did(fight, me, "spoken-spell" if "V" in spell.components else "spell")


def casting_ability(me: Creature, spell: Spell, grant: Grant | None = None) -> str:
    return (grant and grant.ability) or me.ability_for(spell.id)


def spell_dc(me: Creature, spell: Spell, grant: Grant | None = None) -> int:
    return (grant and grant.dc) or me.dc_by(casting_ability(me, spell, grant))


def spell_strike(
    fight: Fight, me: Creature, spell: Spell, feet: int, target: Creature | None = None, grant: Grant | None = None
) -> Strike:
    fixed = grant.dc - 8 if grant and grant.dc else None
    roll = prepare(fight, me, Roll("attack", casting_ability(me, spell, grant), spell.id), 1, fixed)
    if spell.advantage_against_metal and target and target.armor and ARMORS[target.armor].metal:
        roll.advantage.append(spell.id)
    return Strike(me, roll, feet, spell.attack == "melee")


def _is_action_cantrip(spell: Spell) -> bool:
    return not spell.level and spell.time is Cost.ACTION


def focuses_of(me: Creature) -> list[str]:
    """What it has that stands in for material components."""
    return [item for item in me.pack if item == "component-pouch" or item in me.sheet.focuses]


def _missing_components(fight: Fight, me: Creature, spell: Spell) -> Text | None:
    if "V" in spell.components and fight.silenced(me):
        return Text("No word can be spoken here.")
    hand = me.free_hands > 0
    if "M" in spell.components:
        focuses = focuses_of(me)
        if not focuses:
            return Text("This spell needs a component pouch or a focus.")
        # A holy symbol is borne on the shield, and the hand that holds a focus can also make the gestures.
        hand = hand or (me.shield is not None and "holy-symbol" in focuses)
    if not hand and spell.components.strip("V"):
        return NO_FREE_HAND
    return None
