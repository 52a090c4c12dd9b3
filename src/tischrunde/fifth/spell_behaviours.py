"""What most spells do. A spell's entry in content/spells picks a behaviour and gives its figures."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.casting import give_away
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import KINDS
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import grant_temp_hp, heal, stabilise
from tischrunde.fifth.heights import level_with
from tischrunde.fifth.lasting import knock_prone
from tischrunde.fifth.movement import push
from tischrunde.fifth.rolls import Amount
from tischrunde.fifth.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.grid.squares import SQUARE_FEET, heading


class AttackRoll(Behaviour, name="attack"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        if not casting.targets:  # Lost to a ward, but cast all the same.
            give_away(fight, casting.caster, casting.spell)
        for target in shared_out(casting):
            if target.takes_room and casting.caster.able and (yield from casting.strike(fight, target)) is not None:
                casting.leave_effect(fight, target)


class SavingThrow(Behaviour, name="save"):
    """Damage is rolled once for all targets, when the first one takes it."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        spell, damage, failed = casting.spell, None, []
        for target in casting.targets:
            if not target.takes_room or casting.spares(fight, target):
                continue
            saved = yield from self.saves(fight, casting, target)
            if spell.damage_type and (spell.half_on_save or not saved):
                damage = damage or (yield from casting.damage(fight))
                yield from casting.hurt(fight, target, damage, saved)
            if not saved:
                yield from self.failed(fight, casting, target)
                failed.append(target)
        if spell.push:
            _blow_away_dropped_items(fight, casting)
            for target in sorted(failed, key=casting.caster.feet_to, reverse=True):
                yield from push(fight, target, casting.origin, spell.push)

    def saves(self, fight: Fight, casting: Casting, target: Creature) -> Flow[bool]:
        return casting.saves(fight, target)

    def failed(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        casting.leave_effect(fight, target)
        yield from ()


class Darts(Behaviour, name="darts"):
    """All strike at once, on one roll."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        spell, darts, damage = casting.spell, shared_out(casting), None
        for target in dict.fromkeys(darts):
            question = Text("{spell} is aimed at {name}.", spell=spell.label, name=target.label)
            yield from react_with_spell(fight, target, "shield", question, [target])
            if spell.id in target.immunities:
                fight.tell("unaffected", target=target)
                continue
            damage = damage or (yield from casting.damage(fight))
            yield from casting.hurt(fight, target, Amount(damage.parts * darts.count(target)))


class Pool(Behaviour, name="pool"):
    """Rolls hit points, and spends them on the weakest creatures first."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        assert casting.spell.lasting is not None
        kind, pool = casting.spell.lasting.effect, casting.roll(fight)
        fight.tell("pool", casting.caster, parts=pool.parts, amount=pool.total)
        left = pool.total
        for target in sorted(casting.targets, key=lambda target: target.hp):
            if not target.conscious or target.immune_to(kind) or target.conditions.intersection(KINDS[kind].conditions):
                continue
            if target.sheet.creature_type not in casting.spell.spares_types and target.hp <= left:
                left -= target.hp
                casting.leave_effect(fight, target)
        yield from ()


class Zone(Behaviour, name="zone"):
    """Leaves an effect on its area, or on the square that it is aimed at."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.leave_effect(fight, casting.caster, area=tuple(casting.area or [casting.square or casting.origin]))
        yield from ()


class Slick(Zone, name="slick"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        yield from super().run(fight, casting)
        for target in casting.targets:
            if "prone" not in target.conditions and not target.flies and not (yield from casting.saves(fight, target)):
                knock_prone(fight, target)


class Heal(Behaviour, name="heal"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        caster, amount = casting.caster, casting.roll(fight)
        amount.add(casting.ability, caster.modifier(casting.ability))
        for effect in caster.hooks["healing"]:
            effect.healing(caster, casting.slot, amount)
        heal(fight, target, amount)


class Boon(Behaviour, name="boon"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        casting.leave_effect(fight, target)


class Mark(Behaviour, name="mark"):
    """The caster bears the effect, and the target is its `subject`."""

    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        casting.leave_effect(fight, casting.caster, target.id)


class TemporaryHitPoints(Behaviour, name="temp-hp"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        grant_temp_hp(fight, target, casting.roll(fight))


class Stabilise(Behaviour, name="stabilise"):
    def apply(self, fight: Fight, casting: Casting, target: Creature) -> None:
        stabilise(fight, target)


def shared_out(casting: Casting) -> list[Creature]:
    """The target of each dart or ray. Those that the caster did not assign go round the targets again."""
    spell, targets = casting.spell, casting.targets
    if not spell.repeats or not targets:
        return targets
    return [targets[index % len(targets)] for index in range(spell.most_targets(casting.slot, casting.caster_level))]


def _blow_away_dropped_items(fight: Fight, casting: Casting) -> None:
    for dropped in fight.state.dropped:
        if dropped.square in casting.area:
            direction = heading(casting.origin, dropped.square)
            for _ in range(casting.spell.push // SQUARE_FEET):
                onward = level_with(
                    fight.board, dropped.square, direction, fight.board.floor[dropped.square], fight.closed
                )
                dropped.square = onward or dropped.square
