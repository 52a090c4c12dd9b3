"""What Hit Dice and rests give back."""

from tischrunde.core.dice import Formula
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import PACT_SLOT

HIT_DICE = "hit-dice"


def spend_hit_die(fight: Fight, creature: Creature) -> None:
    """The largest that is left."""
    sheet = creature.own_sheet or creature.sheet
    sides = sheet.hit_dice[creature.spent.get(HIT_DICE, 0)] if sheet.hit_dice else sheet.hit_die
    creature.spend(HIT_DICE)
    amount = Amount().roll(fight, creature, "hit-die", Formula(1, sides))
    amount.add("con", creature.modifier("con"))
    heal(fight, creature, amount)


def short_rest(fight: Fight, creature: Creature) -> None:
    fight.tell("short-rest", creature)
    creature.spent.pop(PACT_SLOT, None)
    for effect in creature.hooks["rested"]:
        effect.rested(fight, creature)
    for watcher, effect in fight.watchers.get("watching_rest", ()):
        effect.watching_rest(fight, watcher, creature)


def long_rest(fight: Fight, creature: Creature) -> None:
    """Gives back everything, all Hit Dice included."""
    fight.tell("long-rest", creature)
    creature.spent.clear()
    creature.temp_hp = 0
    for effect in [effect for effect in creature.effects if effect.ends_with_long_rest]:
        end_effect(fight, creature, effect)
    if exhaustion := creature.effect("exhaustion"):
        exhaustion.value -= 1
        fight.changed(creature)
        if not exhaustion.value:
            end_effect(fight, creature, exhaustion)
    if creature.abilities.isdisjoint(("no-healing", "sickly")):
        creature.hp = creature.max_hp
