"""Healing, dropping to 0 hit points and death saves.

Dying, stable and dead PCs go through the same steps and events here. Only the `secret` part of an event differs.
"""

from tischrunde.core.decision import Flow
from tischrunde.core.event import Facts
from tischrunde.core.text import Text
from tischrunde.fifth.combat.rolls import Amount, Roll, prepare, throw
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import collapse, end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.terms import Life


class FreshCorpse(Effect, kind="fresh-corpse"):
    label = Text("Fresh corpse")
    quiet = True


def kill(fight: Fight, creature: Creature) -> None:
    """A PC who is down already dies without a sign."""
    if creature.life is Life.UP:
        fall(fight, creature, outright=True)
    elif creature.life is not Life.OUT:
        creature.life = Life.DEAD


def fall(fight: Fight, creature: Creature, outright: bool = False) -> None:
    """Drop to 0 hit points. An NPC dies of it."""
    creature.hp = 0
    if not creature.is_pc:
        fight.tell("died", target=creature)
        remove_from_play(fight, creature)
        return
    life = Life.DEAD if outright else Life.DYING
    fight.tell("down", target=creature, secret={"life": life})
    _set_life(fight, creature, life)


def remove_from_play(fight: Fight, creature: Creature) -> None:
    _set_life(fight, creature, Life.OUT)
    for effect in [effect for effect in creature.effects if not effect.area and effect.kind != "prone"]:
        end_effect(fight, creature, effect)
    creature.effects.append(Effect.of("fresh-corpse", turns=10, clock=creature.id))


def heal(fight: Fight, target: Creature, amount: Amount) -> None:
    """Healing the dead looks the same and does nothing."""
    if "no-healing" in target.abilities:
        fight.tell("unaffected", target=target)
        return
    for effect in target.hooks["healed"]:
        effect.healed(target, amount)
    secret: Facts = {"bluff": True} if target.life is Life.DEAD else {}
    if target.life not in (Life.DEAD, Life.OUT):
        if amount.total > target.max_hp - target.hp:
            secret["gained"] = target.max_hp - target.hp
        target.hp = min(target.hp + amount.total, target.max_hp)
    secret["hp"] = target.hp
    fight.tell("healed", target=target, secret=secret, parts=amount.parts, amount=amount.total)
    if target.hp and target.life is not Life.UP:
        _get_up(fight, target)


def grant_temp_hp(fight: Fight, target: Creature, amount: Amount) -> None:
    """They do not add up: the larger amount stays."""
    if amount.total > target.temp_hp:
        target.temp_hp = amount.total
        fight.tell_only([target.side], "temp-hp", target=target.id, parts=amount.parts, amount=amount.total)


def stabilise(fight: Fight, target: Creature) -> None:
    if target.life is Life.DYING:
        _become_stable(target)
    fight.tell_only([target.side], "tended", target=target.id, life=target.life)


def death_save(fight: Fight, creature: Creature) -> Flow[None]:
    """Every down PC rolls, but only a dying one gains or loses by it."""
    roll = prepare(fight, creature, Roll("save", None, "death", secret=True, dc=10), 0)
    yield from throw(fight, creature, roll)
    bluff = {} if creature.life is Life.DYING else {"bluff": True}
    if not bluff:
        if roll.natural == 20:
            creature.hp = 0 if "no-healing" in creature.abilities else 1
        if roll.natural == 1 or roll.total < 10:
            fail_death_saves(creature, 2 if roll.natural == 1 else 1)
        elif not creature.hp:
            creature.death_successes += 1
            if creature.death_successes == 3:
                _become_stable(creature)
    fight.tell("death-save", creature, secret={"roll": roll.facts(), "hp": creature.hp, **tallies(creature), **bluff})
    if creature.hp:
        _get_up(fight, creature)


def _set_life(fight: Fight, creature: Creature, life: Life) -> None:
    was_able, was_conscious = creature.able, creature.conscious
    creature.life = life
    if life is not Life.UP and was_conscious and creature.effect("prone") is None:
        creature.effects.append(Effect.of("prone"))  # As `collapse` would, at the cost of a second refresh.
    fight.changed(creature)
    collapse(fight, creature, was_able, was_conscious)


def _get_up(fight: Fight, creature: Creature) -> None:
    creature.death_successes = creature.death_failures = 0
    _set_life(fight, creature, Life.UP)
    fight.tell("revived", target=creature)


def _become_stable(creature: Creature) -> None:
    creature.life, creature.death_successes, creature.death_failures = Life.STABLE, 0, 0


def fail_death_saves(creature: Creature, failures: int) -> None:
    if creature.life is not Life.DEAD:
        creature.death_failures = min(creature.death_failures + failures, 3)
        creature.life = Life.DEAD if creature.death_failures == 3 else Life.DYING


def tallies(creature: Creature) -> Facts:
    return {"life": creature.life, "successes": creature.death_successes, "failures": creature.death_failures}
