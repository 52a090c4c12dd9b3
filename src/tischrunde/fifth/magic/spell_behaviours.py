"""What most spells do. A spell's entry in content/spells picks a behaviour and gives its figures."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.combat.health import grant_temp_hp, heal, stabilise
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.combat.strikes import did, settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.effects.lasting import end_effect, knock_prone
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import give_away
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.fifth.surroundings.heights import level_with
from tischrunde.fifth.surroundings.movement import push
from tischrunde.grid.areas import Area
from tischrunde.grid.board import Board
from tischrunde.grid.squares import SQUARE_FEET, Square, heading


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
        yield from self.afterwards(fight, casting, damage)

    def afterwards(self, fight: Fight, casting: Casting, damage: Amount | None) -> Flow[None]:
        """`damage` is the spell's one roll, if any creature called for it."""
        yield from ()

    def saves(self, fight: Fight, casting: Casting, target: Creature) -> Flow[bool]:
        return casting.saves(fight, target)

    def failed(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        casting.leave_effect(fight, target)
        yield from ()


class UnlessResisted(Behaviour):
    """Its caster's side submits to it. For anyone else it is a harmful spell, which a save fends off."""

    def unfit(self, fight: Fight, me: Creature, spell: Spell, target: Creature) -> Text | None:
        charmed = target.side != me.side and charmed_by(me, target)
        return Text("{name} is charmed by {other}.", name=me.label, other=target.label) if charmed else None

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        caster = casting.caster
        for target in casting.targets:
            if target.side != caster.side:
                if not (yield from settle_target(fight, caster, target, lambda _: False)):
                    continue
                did(fight, caster, "hostile-spell")
                fight.fought(caster, target)
                if (yield from casting.saves(fight, target)):
                    continue
            yield from self.affect(fight, casting, target)

    def affect(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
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
        left, spared = pool.total, [target for target in casting.targets if target.conscious]
        for target in sorted(casting.targets, key=lambda target: target.hp):
            if not target.conscious or target.immune_to(kind) or target.conditions.intersection(KINDS[kind].conditions):
                continue
            if target.sheet.creature_type not in casting.spell.spares_types and target.hp <= left:
                left -= target.hp
                spared.remove(target)
                casting.leave_effect(fight, target)
        for target in spared:  # Neither the reason nor the order of their hit points shows.
            fight.tell("unaffected", target=target)
        yield from ()


class Zone(Behaviour, name="zone"):
    """Leaves an effect on its area, or on the square that it is aimed at."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.leave_effect(fight, casting.caster, area=tuple(casting.area or [casting.square or casting.origin]))
        yield from ()


class Spreading(Zone, name="spreading"):
    """A zone that goes round corners."""

    def squares(self, fight: Fight, casting: Casting, closed: int) -> list[Square]:
        area = casting.spell.area_at(casting.slot)
        return spread(fight.board, area, casting.square, closed) if area and casting.square else []


class Slick(Zone, name="slick"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        yield from super().run(fight, casting)
        for target in casting.targets:
            standing = "prone" not in target.conditions and not target.flies and not target.altitude
            if standing and not (yield from casting.saves(fight, target)):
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


class Renewed(Boon, name="renewed"):
    """Takes the place of its caster's last one."""

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        end_earlier(fight, casting)
        return super().run(fight, casting)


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


def leaving(casting: Casting, kind: str) -> Casting:
    """The same casting with another kind of effect, which its saves are then against."""
    assert casting.spell.lasting is not None
    spell = replace(casting.spell, lasting=replace(casting.spell.lasting, effect=kind))
    return replace(casting, spell=spell, option="")


def end_earlier(fight: Fight, casting: Casting) -> None:
    """End what the caster's earlier castings of this spell have left."""
    for creature in fight.creatures.values():
        for effect in [e for e in creature.effects if (e.spell, e.source) == (casting.spell.id, casting.caster.id)]:
            end_effect(fight, creature, effect)


def charmed_by(creature: Creature, other: Creature) -> bool:
    return any(effect.kind == "charmed" and effect.source == other.id for effect in creature.hooks["forbids"])


def shut_between(board: Board, start: Square, end: Square, closed: int) -> bool:
    portal = board.steps[start].get(end)
    return portal is not None and bool(closed >> portal & 1)


def spread(board: Board, sphere: Area, middle: Square, closed: int) -> list[Square]:
    """A sphere's squares, and those round corners that are no further away by the way there."""
    radius, ring = sphere.feet // SQUARE_FEET, [middle]
    reached = {middle}
    for _ in range(radius):
        onward = {to for at in ring for to in board.steps[at] if not shut_between(board, at, to, closed)} - reached
        ring = [to for to in onward if (to[0] - middle[0]) ** 2 + (to[1] - middle[1]) ** 2 <= radius**2]
        reached.update(ring)
    return board.unmask(board.mask(reached) | board.mask(sphere.squares(board, middle, middle, closed)))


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
