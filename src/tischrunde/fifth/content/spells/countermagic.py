"""Counterspell and Dispel Magic. Neither tells its caster beforehand what level it is up against."""

from collections.abc import Iterator

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview, out_of_range
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.combat.strikes import did
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import end_effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import ways_to_pay
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spell_behaviours import charmed_by
from tischrunde.fifth.magic.spellwork import Behaviour, Casting, react_with_spell
from tischrunde.fifth.names import LINES, name_of
from tischrunde.fifth.prompts import choose
from tischrunde.fifth.surroundings.senses import known_zones, sees

LINES["countered"] = Text("{target}’s {spell} fails.")
LINES["dispelled"] = Text("{spell} is dispelled.")
LINES["nothing-dispelled"] = Text("There is no spell to dispel.")

Borne = tuple[Creature, Effect]


class Aftermath(Effect):
    """What is left of a spell that is over at once. There is no magic in it to dispel."""


def is_spell(effect: Effect) -> bool:
    return bool(effect.spell) and not isinstance(effect, Aftermath)


def _overcomes(fight: Fight, casting: Casting, level: int) -> Flow[bool]:
    if level <= casting.slot:
        return True
    return (yield from check(fight, casting.caster, casting.ability, 10 + level)) >= 10 + level


class Counter(Behaviour, name="counter"):
    """Only `KnowsCounterspell` has the other spell at hand, so the check is made there."""


class KnowsCounterspell(Effect, kind="knows-counterspell"):
    label = Text("Counterspell")
    quiet = True

    def watching_cast(self, fight: Fight, me: Creature, caster: Creature, spell: Spell, slot: int) -> Flow[bool]:
        own = me.spell("counterspell")
        if caster.side == me.side or not spell.components or out_of_range(fight, me, caster, own.range):
            return False
        if charmed_by(me, caster) or not sees(fight, me, caster):
            return False
        lowest = min((level for level, _ in ways_to_pay(me, own)), default=0)

        def worth(level: int) -> bool:
            return level == lowest or 0 < spell.level <= level

        question = Text("{name} is casting {spell}.", name=caster.label, spell=spell.label, level=spell.level)
        casting = yield from react_with_spell(fight, me, own.id, question, [caster], worth)
        if casting is None or not (yield from _overcomes(fight, casting, slot)):
            return False
        fight.tell("countered", target=caster, spell=spell.id)
        return True


class Dispel(Behaviour, name="dispel"):
    """Aimed at a square with a creature or a zone on it."""

    def aim_mask(self, fight: Fight, me: Creature, spell: Spell, usual: int) -> int:
        mask = usual & fight.board.mask(square for zone in _zones(fight, me) for square in zone.area)
        for creature in _creatures(fight, me, spell):
            mask |= creature.mask
        return mask

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        names = list(_choices(fight, casting).values())
        preview.notes.append(Text("Can be dispelled here: {names}.", names=names))

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, choices = casting.caster, _choices(fight, casting)
        picked = next(iter(choices), "")
        if len(choices) > 1:
            picked = yield from choose(fight, me, "dispel", Text("What does {name} dispel?", name=me.label), choices)
        target = fight.creatures.get(picked)
        if target and target.side != me.side:
            did(fight, me, "hostile-spell")
            fight.fought(me, target)
        zones = _zones(fight, me)
        found = _spells_on(fight, target) if target else [zones[int(index)] for index in filter(None, [picked])]
        if not found:
            fight.tell_only([me.side], "nothing-dispelled")
        # Each casting is one spell, however many effects it has left.
        for spell, source, slot in dict.fromkeys((effect.spell, effect.source, effect.slot) for effect in found):
            if (yield from _overcomes(fight, casting, slot)):
                fight.tell_only([me.side, *([target.side] if target else [])], "dispelled", spell=spell)
                for bearer, effect in _all_effects(fight):
                    same = (effect.spell, effect.source, effect.slot) == (spell, source, slot)
                    if same and (effect in found or (target is None and effect.concentration)):
                        end_effect(fight, bearer, effect)


def _all_effects(fight: Fight) -> list[Borne]:
    return [(bearer, effect) for bearer in fight.creatures.values() for effect in bearer.effects]


def _creatures(fight: Fight, me: Creature, spell: Spell) -> Iterator[Creature]:
    return (c for c in fight.known_to(me) if c.takes_room and not out_of_range(fight, me, c, spell.range))


def _zones(fight: Fight, me: Creature) -> list[Effect]:
    return [zone for zone in known_zones(fight, me.mind) if is_spell(zone)]


def _choices(fight: Fight, casting: Casting) -> dict[str, Text]:
    """A creature by its id, and a zone by its place among those that the caster knows."""
    me, square = casting.caster, casting.square
    choices = {c.id: c.label for c in _creatures(fight, me, casting.spell) if square in c.squares}
    zones = {str(index): name_of(zone.kind) for index, zone in enumerate(_zones(fight, me)) if square in zone.area}
    return {**choices, **zones}


def _spells_on(fight: Fight, target: Creature) -> list[Effect]:
    return [
        effect
        for bearer, effect in _all_effects(fight)
        if is_spell(effect) and _lies_on(fight, bearer, effect) is target
    ]


def _lies_on(fight: Fight, bearer: Creature, effect: Effect) -> Creature | None:
    """A caster also keeps the spells that are on a place, on a door, or on someone whom they have marked."""
    if effect.area:
        return bearer if SPELLS[effect.spell].aim == "self" else None
    if effect.subject in fight.board.portal_index:
        return None
    return fight.creatures.get(effect.subject, bearer) if effect.source == bearer.id else bearer
