"""How a `Rider` befalls its victim, be it by a hit, a power or an aura."""

from typing import ClassVar

from tischrunde.core.decision import Flow
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.bestiary.rider import Rider
from tischrunde.fifth.combat.damage import Blow, take_blast, take_damage
from tischrunde.fifth.combat.health import stabilise
from tischrunde.fifth.combat.rolls import COVER_TERMS, Amount, Roll, prepare, save, throw
from tischrunde.fifth.combat.strikes import Strike, cover_of
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS, Effect
from tischrunde.fifth.effects.lasting import add_effect, end_effect, knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.surroundings.movement import push
from tischrunde.fifth.terms import Life
from tischrunde.grid.squares import SQUARE_FEET, Square

_ELVES = ("high-elf", "drow")
_FAR_SHORT = 5


class Ailment(Effect):
    """What a rider leaves. `value` is its DC, `subject` its save, and `notes` its ongoing damage and the type."""

    wears_off: ClassVar[bool] = False
    """Its bearer saves again at the end of each of its turns."""
    visible = stacks = True

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        """`cause` is the weapon or power, and `dealt` the damage of the rider or else of the hit."""
        leave(fight, me, victim, rider)
        yield from ()

    @property
    def ongoing(self) -> Formula:
        return Formula.parse(self.notes[0])

    def torment(self, fight: Fight, me: Creature) -> Flow[None]:
        if self.notes and self in me.effects:
            source = fight.creatures[self.source or ""]
            damage = Amount().roll(fight, source, self.kind, self.ongoing)
            yield from take_damage(fight, me, damage, self.notes[1], source=source, cause=self.kind)

    def turn_opens(self, fight: Fight, me: Creature) -> Flow[None]:
        return self.torment(fight, me)

    def turn_ended(self, fight: Fight, me: Creature) -> Flow[None]:
        if self.wears_off:
            yield from self.shake_off(fight, me)

    def shake_off(self, fight: Fight, me: Creature, disadvantage: str | None = None) -> Flow[None]:
        source, threats = fight.creatures[self.source or ""], _threats(self.kind)
        saved = save(
            fight, me, self.subject, self.value, self.kind, against=threats, disadvantage=disadvantage, source=source
        )
        if self in me.effects and (yield from saved):
            end_effect(fight, me, self)


def leave(fight: Fight, me: Creature, victim: Creature, rider: Rider, kind: str = "") -> Effect | None:
    """The rider's effect or one of another `kind`, in place of the like one that I left earlier."""
    if victim.life is Life.OUT:
        return None
    effect = Effect.of(kind or rider.effect, source=me.id, value=rider.dc, subject=rider.save or "")
    if dice := rider.ongoing:
        effect.notes = (f"{dice.count}d{dice.sides}+{dice.bonus}", rider.damage_type)
    if rider.turns == 1:
        effect.turns, effect.edge, effect.clock = 1, "end", me.id
    elif rider.turns is not None:
        effect.turns, effect.clock = rider.turns + 1, victim.id
    earlier = [other for other in victim.effects if (other.kind, other.source) == (effect.kind, me.id)]
    add_effect(fight, victim, effect)
    if effect not in victim.effects:
        return None
    victim.effects[:] = [other for other in victim.effects if other not in earlier]
    if earlier:
        fight.changed(victim)
    return effect


def concerns(rider: Rider, victim: Creature) -> bool:
    """Whether a creature is of a size and kind that the rider can affect."""
    sheet = victim.sheet
    kinds = {sheet.creature_type, "elf" if sheet.race in _ELVES or sheet.kind in _ELVES else ""}
    wanted = not rider.only or sheet.creature_type in rider.only
    return wanted and kinds.isdisjoint(rider.spares) and victim.size <= rider.largest


def unready(rider: Rider, me: Creature, target: Creature) -> Text | None:
    """Why a creature cannot be made the target, by what shows on it."""
    held = target.id in me.burdens
    ready = {
        None: True,
        "prone": "prone" in target.conditions,
        "held": held,
        "helpless": held or not target.able or "restrained" in target.conditions,
        "frightened": "frightened" in target.conditions,
        "charmed": any(effect.source == me.id and "charmed" in effect.conditions for effect in target.effects),
        "down": target.life is not Life.UP,
    }[rider.needs]
    return None if ready else Text("{name} is not open to that now.", name=target.label)


def afflict(
    fight: Fight,
    me: Creature,
    victim: Creature,
    rider: Rider,
    cause: str,
    *,
    dealt: int = 0,
    damage: Amount | None = None,
    origin: Square | None = None,
    magical: bool = False,
) -> Flow[bool]:
    """Gives whether the victim saved. `damage` is a roll that several share, and an `origin` allows for cover."""
    if not victim.takes_room or not concerns(rider, victim):
        return False
    if rider.effect and not rider.dice and victim.immune_to(rider.effect):
        fight.tell("unaffected", target=victim)
        return False
    short = (yield from _shortfall(fight, me, victim, rider, cause, origin, magical)) if rider.save else 1
    if rider.dice and (short or rider.half):
        damage = damage or Amount().roll(fight, me, cause, rider.dice)
        ability = rider.save or "" if rider.half else ""
        dealt = yield from take_blast(
            fight, victim, damage, rider.damage_type, ability, not short, magical=magical, source=me, cause=cause
        )
    kind = KINDS.get(rider.effect)
    if victim.takes_room and short and rider.push:
        yield from _move(fight, me, victim, rider.push)
    if victim.takes_room and kind and (short or issubclass(kind, Aftermath)):
        if issubclass(kind, Ailment):
            yield from kind.inflict(fight, me, victim, rider, cause, dealt)
        elif rider.effect == "prone":
            knock_prone(fight, victim)
        elif rider.effect == "grappled":
            grip(fight, me, victim, rider, cause)
        else:
            leave(fight, me, victim, rider)
        if rider.worse and short >= _FAR_SHORT:
            leave(fight, me, victim, rider, rider.worse)
    return not short


class Aftermath(Ailment):
    """It follows from the damage, whatever the save."""


class Knockout(Ailment):
    """It is left on whom the damage brings to 0 hit points, who is then stable."""

    @classmethod
    def inflict(cls, fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, dealt: int) -> Flow[None]:
        yield from ()


def grip(fight: Fight, me: Creature, victim: Creature, rider: Rider, weapon: str, hampered: str = "") -> bool:
    """Grapple with a weapon, if that has room for another."""
    held = held_with(fight, me, weapon)
    if victim.id in me.burdens or len(held) >= rider.holds or not me.able:
        return False
    notes = (hampered,) if hampered else ()
    add_effect(fight, victim, Effect.of("grappled", source=me.id, value=rider.dc, subject=weapon, notes=notes))
    return victim.id in me.burdens


def held_with(fight: Fight, me: Creature, weapon: str) -> list[str]:
    holds = ((other, effect) for other in fight.grappled_by(me) for effect in other.effects)
    return [other.id for other, e in holds if (e.kind, e.source, e.subject) == ("grappled", me.id, weapon)]


def _threats(kind: str) -> tuple[str, ...]:
    return (kind, *KINDS[kind].conditions, *KINDS[kind].repelled_by) if kind else ()


def _shortfall(
    fight: Fight, me: Creature, victim: Creature, rider: Rider, cause: str, origin: Square | None, magical: bool
) -> Flow[int]:
    """By how much the save fails, or 0."""
    threats = (*_threats(rider.effect), rider.damage_type)
    roll = Roll("save", rider.save, cause, threats, dc=rider.dc, source=me, magical=magical)
    prepare(fight, victim, roll, rider.save in victim.sheet.saves)
    if origin and rider.save == "dex" and (cover := cover_of(fight, origin, victim, list(fight.creatures.values()))):
        roll.add(COVER_TERMS[cover], int(cover))
    yield from throw(fight, victim, roll)
    success = roll.meets(rider.dc)
    fight.tell("save", victim, ability=rider.save, purpose=cause, roll=roll.facts(), dc=rider.dc, success=success)
    return 0 if success else max(rider.dc - roll.total, 1)


def pull(fight: Fight, me: Creature, victim: Creature, feet: int) -> Flow[None]:
    (x, y, *_), near = victim.square, me.square_towards(victim.square)
    beyond = (2 * x - near[0], 2 * y - near[1])
    return push(fight, victim, beyond, min(feet, me.feet_to(victim) - SQUARE_FEET))


def _move(fight: Fight, me: Creature, victim: Creature, feet: int) -> Flow[None]:
    return push(fight, victim, me.square_towards(victim.square), feet) if feet > 0 else pull(fight, me, victim, -feet)


class Riders(Effect, kind="riders"):
    label = Text("Special attacks")
    text = Text("Some of its attacks do more than damage. Each says what.")

    def forbids(self, fight: Fight, me: Creature, action: Action) -> Text | None:
        if isinstance(action, AttackSquare) and any(rider.needs for rider in me.weapon(action.weapon).riders):
            return Text("There is no target for this.")
        if not isinstance(action, Attack):
            return None
        target, held = fight.creatures[action.target], held_with(fight, me, action.weapon)
        for rider in me.weapon(action.weapon).riders:
            if refusal := unready(rider, me, target):
                return refusal
            if rider.effect in ("grappled", "held-fast") and len(held) >= rider.holds and target.id not in held:
                return Text("That is busy holding someone else.")
        return None

    def landed(self, fight: Fight, me: Creature, strike: Strike, taken: int) -> Flow[None]:
        if strike.weapon and strike.target:
            for rider in strike.weapon.riders:
                yield from afflict(fight, me, strike.target, rider, strike.weapon.id, dealt=taken)

    def felled(self, fight: Fight, me: Creature, victim: Creature, blow: Blow) -> Flow[None]:
        for rider in me.weapon(blow.cause).riders if victim.is_pc and blow.cause in me.natural_weapons else ():
            if issubclass(KINDS.get(rider.effect, Effect), Knockout) and blow.by_weapon == (rider.dice is None):
                stabilise(fight, victim)
                leave(fight, me, victim, rider)
        yield from ()
