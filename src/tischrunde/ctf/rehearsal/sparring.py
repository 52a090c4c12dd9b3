"""Values the effects that an action leaves, by fighting one round with them and one without."""

from dataclasses import dataclass
from functools import lru_cache

from tischrunde.ctf.rehearsal.deeds import Aftermath
from tischrunde.ctf.rehearsal.kit import FOE, FRIEND, ME, Kit
from tischrunde.ctf.rehearsal.reading import FAILS_A_SAVE, expected_damage, facts_of
from tischrunde.ctf.rehearsal.stage import BLADE, CUSHION, Stage
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.terms import Cost
from tischrunde.fifth.turn import close_turn, end_turn, open_turn, start_turn

_ROUNDS, _LONG_ROUNDS, _ZONE_ROUNDS = 3, 5, 2
"""For how many an effect is counted on. Enemies walk out of zones."""
_LONG_TURNS = 100
_KEEPS_CONCENTRATION = 0.85
_BEST_GUARD = 0.6
"""The loaded dice make a decoy or a ward work every time."""
_MOST_BLOWS = 6

Left = list[tuple[Creature, Effect]]


@dataclass(slots=True)
class _Round:
    suffered: float = 0
    friends: float = 0
    mine: float = 0
    bleeding: float = 0
    saved_again: bool = False
    after_foe: int = 0
    """How many of the effects were still there."""
    after_me: int = 0
    given: tuple[Action, ...] = ()


def aftermath(stage: Stage, kit: Kit, target: Creature, left: Left, speed: int, far: bool) -> Aftermath:
    """`left` has what an action on the `target` has just left, and `speed` is the target's from before."""
    effects, hostile = [effect for _, effect in left], target is stage.foe
    victim = FRIEND if target is stage.friend else ME
    pace = min(target.speed / speed - 1, 1) if speed else float(target.speed > 0)
    pace -= 0.5 * (hostile and pace == 0 and any(effect.slows for effect in effects))
    turns = max((_LONG_TURNS if effect.turns is None else effect.turns for effect in effects), default=_ROUNDS)
    long = turns >= _LONG_TURNS and not hostile and all(effect.turns for effect in effects)
    usual = _usual_round(kit, victim, far)
    stage.accepts = dict.fromkeys(effect.kind for effect in effects)
    now = _fight_a_round(stage, kit, victim, left, usual.given, far)

    rounds = float(min(turns, _LONG_ROUNDS if long else _ROUNDS))
    if any(effect.area for effect in effects) and far:
        rounds = min(rounds, _ZONE_ROUNDS)
    if any(effect.kind == "prone" for effect in effects) and len(effects) == 1:
        rounds = 0.5  # It gets up before it strikes, which the stand-in does not.
    elif now.saved_again:
        rounds = min(rounds, 1 + FAILS_A_SAVE + FAILS_A_SAVE**2)
    if any(effect.concentration for effect in effects):
        rounds *= _KEEPS_CONCENTRATION
    guarded = rounds
    if left and now.after_me < len(left) and (turns > 1 or not now.after_me):
        rounds = min(rounds, 1)
        # Enemies are left asleep for a while, but a ward that ends with its bearer's next blow is of no use to a bot.
        guarded = (
            min(guarded, _ZONE_ROUNDS) if hostile and now.after_foe else rounds * (turns <= 1 or not now.after_foe)
        )
    spared = 1 - now.suffered / usual.suffered if usual.suffered else 0
    mine, friends = now.mine - usual.mine, now.friends / usual.friends - 1
    if hostile and spared > 0:  # Whoever is out of the fight need not be hit.
        mine, friends = max(mine, 0), max(friends, 0)
    return Aftermath(
        frozenset(effect.kind for effect in effects if not effect.quiet),
        mine * rounds,
        friends * rounds,
        (spared if hostile else min(spared, _BEST_GUARD)) * guarded,
        (now.bleeding - usual.bleeding) * rounds,
        pace * guarded,
        rounds,
        long,
    )


@lru_cache(512)
def _usual_round(kit: Kit, victim: str, far: bool) -> _Round:
    stage = Stage(kit, far=far)
    return _fight_a_round(stage, kit, victim, [], None, far)


def _fight_a_round(
    stage: Stage, kit: Kit, victim: str, left: Left, known: tuple[Action, ...] | None, far: bool
) -> _Round:
    """The foe strikes the victim, then the friend and I strike the foe. `known` is what I was given before."""
    fight, me, foe, friend, found = stage.fight, stage.me, stage.foe, stage.friend, _Round()
    me.temp_hp = friend.temp_hp = CUSHION
    close_turn(fight, me, me)
    fight.events.clear()

    def remaining() -> int:
        return sum(effect in bearer.effects for bearer, effect in left)

    if _begin_turn(stage, foe):
        # Like a real enemy, it turns to another if it may not attack the one.
        victim = victim if stage.allows(foe, Attack(victim, BLADE.id)) else FRIEND
        found.suffered = _strike(stage, foe, [Attack(victim, BLADE.id)], victim)
    stage.run(end_turn(fight, foe, foe))
    found.bleeding, found.after_foe = expected_damage(fight.events, FOE), remaining()
    found.saved_again = bool(facts_of(fight.events, "save", actor=FOE))

    if not any(effect.area for _, effect in left):
        fight.place(friend, next(s for s in fight.board.steps[foe.square] if not fight.occupant(s)))
    if _begin_turn(stage, friend):
        found.friends = _strike(stage, friend, [Attack(FOE, BLADE.id)], FOE)
    stage.run(end_turn(fight, friend, friend))

    if _begin_turn(stage, me):
        found.given = tuple(stage.given())
        new = [one for one in found.given if one not in known] if known is not None else []
        found.mine = _my_best(stage, kit, new, far)
    found.after_me = remaining()
    return found


def _begin_turn(stage: Stage, creature: Creature) -> bool:
    """Whether it is then free to act."""
    fight = stage.fight
    start_turn(fight, creature, creature)
    stage.run(open_turn(fight, creature))
    compelled = creature.conscious and any(
        stage.run(effect.takes_turn(fight, creature)) for effect in creature.hooks["takes_turn"]
    )
    return creature.able and not compelled


def _strike(stage: Stage, creature: Creature, blows: list[Action], victim: str) -> float:
    """For as long as the turn allows, with the first of the blows that is legal."""
    events = stage.fight.events
    start = len(events)
    for _ in range(_MOST_BLOWS):
        blow = next((blow for blow in blows if stage.allows(creature, blow)), None)
        if blow is None:
            break
        stage.do(creature, blow)
    return expected_damage(events[start:], victim)


def _my_best(stage: Stage, kit: Kit, new: list[Action], far: bool) -> float:
    """The best use of the action and of the bonus action that costs nothing else."""
    me, fight = stage.me, stage.fight
    routines = [[aimed] for aimed in (at_the_foe(stage, template) for template in new) if aimed]
    cantrips = [spell for spell in map(SPELLS.__getitem__, me.sheet.spells) if not spell.level and spell.damage_type]
    if cantrip := max(cantrips, key=lambda spell: (spell.range, spell.id), default=None):
        routines.append([Cast(cantrip.id, (FOE,))])
    if not far:
        weapons = me.natural_weapons or (kit.main,)
        routines.append([Attack(FOE, weapon) for weapon in weapons if weapon])
    best, fresh = {True: 0.0, False: 0.0}, me.budget
    for routine in filter(None, routines):
        me.budget = fresh.copy()
        fight.state.turn += 1
        bonus, spent = routine[0].cost(fight, me) is Cost.BONUS, dict(me.spent)
        dealt = _strike(stage, me, routine, FOE)
        if me.spent == spent:
            best[bonus] = max(best[bonus], dealt)
    return sum(best.values())


def at_the_foe(stage: Stage, template: Action) -> Action | None:
    if template.cost(stage.fight, stage.me) is Cost.FREE or template.unavailable(stage.fight, stage.me):
        return None
    aim = template.candidates(stage.fight, stage.me)
    if aim is None:
        return template if template.group == "attack" else None
    return aim.fill(template, stage.foe.square if aim.field == "square" else FOE)
