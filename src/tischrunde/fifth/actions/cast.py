"""Casting a spell: choosing how to pay for it, and aiming it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from tischrunde.core.decision import Aim, Flow, answer
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Action, Preview, nearest_first
from tischrunde.fifth.actions.attack import preview_strike
from tischrunde.fifth.combat.rolls import check
from tischrunde.fifth.combat.strikes import settle_target
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic import casting as rules
from tischrunde.fifth.magic.grants import Grant
from tischrunde.fifth.magic.spell import SPELLS, Spell
from tischrunde.fifth.magic.spell_aim import aim_mask, caught, wrong_targets
from tischrunde.fifth.magic.spellwork import BEHAVIOURS, Casting, take_effect
from tischrunde.fifth.names import name_of
from tischrunde.fifth.state import closed_mask
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES, Cost
from tischrunde.grid.squares import SQUARE_FEET, Square


@answer("cast")
class Cast(Action):
    spell: str = ""
    targets: tuple[str, ...] = ()
    """Creatures, or one door or window."""
    square: Square | None = None
    slot: int | None = None
    """The spell's own level if left out."""
    option: str = ""
    via: str = ""
    """The feature or item that casts it without a slot."""

    group = "spell"

    def grant(self, me: Creature) -> Grant | None:
        if not me.grants:
            return None
        grants = (grant for grant in me.grants if (grant.spell, grant.source) == (self.spell, self.via))
        return next((grant for grant in grants if self.slot in (None, rules.level_of(grant, SPELLS[self.spell]))), None)

    def level(self, me: Creature) -> int:
        if self.slot is not None:
            return self.slot
        return rules.level_of(grant, SPELLS[self.spell]) if (grant := self.grant(me)) else SPELLS[self.spell].level

    def key(self) -> str:
        return "/".join(filter(None, (self.spell, self.option, str(self.slot or ""), self.via)))

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return me.spell(self.spell).time

    def title(self, fight: Fight, me: Creature) -> Text:
        return SPELLS[self.spell].label

    def section(self, fight: Fight, me: Creature) -> Text:
        level = SPELLS[self.spell].level
        if not level:
            return Text("Cantrips")
        most = me.resources.get(f"slot-{level}", 0) + me.sheet.pact_slots[0] * (me.sheet.pact_slots[1] == level)
        left = rules.slots_left(me, level)
        return _slots_heading(level, left, most)

    def variant(self, fight: Fight, me: Creature) -> Text | None:
        spell, level = SPELLS[self.spell], self.level(me)
        parts = [Text(name) for option, name in spell.options if option == self.option]
        if self.via:
            parts.append(name_of(self.via))
        if level != spell.level or (not self.via and _several_ways(me, spell)):
            parts.append(Text("Level {level}", level=level))
        return Text("{name}", name=parts) if parts else None

    def describe(self, fight: Fight, me: Creature) -> Text:
        return _hint(self.spell)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        known = self.spell in SPELLS and (not self.via or self.grant(me))
        if not known or self.option not in ([key for key, _ in SPELLS[self.spell].options] or [""]):
            return Text("{name} cannot cast that spell.", name=me.label)
        spell = me.spell(self.spell)
        refusal = rules.cannot_cast(fight, me, spell, self.level(me), self.grant(me))
        return refusal or BEHAVIOURS[spell.does].unavailable(fight, me, spell, self.option)

    def candidates(self, fight: Fight, me: Creature) -> Aim | None:
        spell = self._aimed(me)
        if spell.aim == "creature":
            return Aim("targets", nearest_first(fight, me, spell.harmful), self._most(me, spell), spell.repeats)
        if spell.aim == "portal":
            return Aim("targets", self._portals(fight, me, spell))
        return None if spell.aim == "self" else Aim("square", ())

    def choices(self, fight: Fight, me: Creature, aim: Aim) -> list[Any]:
        spell = self._aimed(me)
        if aim.field == "square":
            return fight.board.unmask(aim_mask(fight, me, spell))
        if spell.aim == "portal":
            return list(aim.choices)
        near = (target for target in aim.choices if me.feet_to(fight.creatures[target]) <= spell.range)
        return [target for target in near if wrong_targets(fight, me, spell, (target,), 1) is None]

    def misaimed(self, fight: Fight, me: Creature) -> Text | None:
        spell = self._aimed(me)
        if spell.aim == "creature":
            return wrong_targets(fight, me, spell, self.targets, self._most(me, spell))
        if spell.aim == "portal":
            legal = len(self.targets) == 1 and self.targets[0] in self._portals(fight, me, spell)
            return None if legal else Text("Pick a door or window within range.")
        if spell.aim == "self" or (self.square and fight.board.bit.get(self.square, 0) & aim_mask(fight, me, spell)):
            return None
        return Text("Pick a square within range that you have a clear line to.")

    def harms(self) -> Iterable[str]:
        return self.targets if SPELLS[self.spell].harmful else ()

    def preview(self, fight: Fight, me: Creature) -> Preview:
        casting = self._casting(fight, me, closed_mask(fight.knowledge(me).portals))
        spell = casting.spell
        preview = Preview(affected=list(self.targets) if spell.aim == "creature" else [])
        if spell.attack and spell.aim == "creature":
            target = fight.creatures[self.targets[0]]
            strike = rules.spell_strike(fight, me, spell, me.feet_to(target), target, casting.grant)
            preview = preview_strike(fight, strike, target)
        forecast(fight, casting, preview)
        if spell.concentration and me.concentration:
            preview.warnings.append(Text("This ends your concentration on {spell}.", spell=name_of(me.concentration)))
        BEHAVIOURS[spell.does].preview(fight, casting, preview)
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        casting = self._casting(fight, me, fight.closed)
        rules.begin_casting(fight, me, casting.spell, casting.slot, casting.grant)
        dc = casting.grant.check_dc if casting.grant else 0
        if dc and (yield from check(fight, me, casting.ability, dc)) < dc:
            rules.give_away(fight, me, casting.spell)
        elif not (yield from rules.countered(fight, me, casting.spell, casting.slot)):
            yield from self.unleash(fight, casting)

    def unleash(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, spell = casting.caster, casting.spell
        yield from BEHAVIOURS[spell.does].complete_aim(fight, casting)
        if casting.area:
            casting.targets = caught(fight, casting, fight.creatures.values())
            show_area(fight, spell.id, casting.area)
        elif spell.aim == "self":
            casting.targets = [me]
        elif spell.aim == "creature":
            casting.targets = yield from self._settle_targets(fight, me, spell)
            if spell.attack and not casting.targets:  # Lost to a ward, but cast all the same.
                rules.give_away(fight, me, spell)
        yield from take_effect(fight, casting)
        if fight.witnesses:
            yield from announce(fight, "attack", me)

    def _aimed(self, me: Creature) -> Spell:
        grant = self.grant(me) if self.via else None
        spell = me.spell(self.spell)
        spell = BEHAVIOURS[spell.does].adapted(spell, self.level(me), self.option)
        return replace(spell, aim="self") if grant and grant.self_only else spell

    def _most(self, me: Creature, spell: Spell) -> int:
        return spell.most_targets(self.level(me), me.sheet.caster_level or me.sheet.level)

    def _portals(self, fight: Fight, me: Creature, spell: Spell) -> list[str]:
        return [fight.board.portals[index].id for index in BEHAVIOURS[spell.does].portals(fight, me, spell)]

    def _casting(self, fight: Fight, me: Creature, closed: int) -> Casting:
        spell = self._aimed(me)
        casting = Casting(me, spell, self.level(me), self.option, me.square, grant=self.grant(me))
        if spell.aim == "portal":
            casting.portal = fight.board.portal_index[self.targets[0]]
        elif spell.aim != "creature":
            aim_at(fight, casting, me.square if spell.aim == "self" or self.square is None else self.square, closed)
        return casting

    def _settle_targets(self, fight: Fight, me: Creature, spell: Spell) -> Flow[list[Creature]]:
        def allowed(other: Creature) -> bool:
            fresh = spell.repeats or other.id not in self.targets
            return fresh and other.side != me.side and wrong_targets(fight, me, spell, (other.id,), 1) is None

        settled: dict[str, Creature | None] = {target: fight.creatures[target] for target in self.targets}
        if spell.harmful:
            for target in settled:
                settled[target] = yield from settle_target(fight, me, fight.creatures[target], allowed)
        return [creature for creature in map(settled.get, self.targets) if creature is not None]


def _several_ways(me: Creature, spell: Spell) -> bool:
    return bool(spell.level or me.grants) and len(list(rules.ways_to_pay(me, spell))) > 1


def aim_at(fight: Fight, casting: Casting, square: Square, closed: int) -> Casting:
    me, spell = casting.caster, casting.spell
    casting.square = square
    casting.origin = spell.area.origin(me.square_towards(square), square) if spell.area else me.square
    casting.area = BEHAVIOURS[spell.does].squares(fight, casting, closed)
    return casting


def forecast(fight: Fight, casting: Casting, preview: Preview) -> None:
    """Add who is known to be in the area, the dice and the save."""
    me, spell = casting.caster, casting.spell
    if casting.area:
        inside = caught(fight, casting, fight.known_to(me))
        spared = [one for effect in me.hooks["sparing"] for one in effect.sparing(fight, me, casting, inside)]
        inside = [one for one in inside if one not in spared]
        preview.area, preview.affected = casting.area, [creature.id for creature in inside]
        if inside:
            preview.notes.append(Text("In the area: {names}.", names=[creature.label for creature in inside]))
        if spell.harmful and any(creature.side == me.side for creature in inside):
            preview.warnings.append(Text("Your own side is in the area."))
    if spell.dice and spell.damage_type:
        dice = spell.formula(casting.slot, casting.caster_level)
        preview.notes.insert(0, Text("{dice} {type}.", dice=dice, type=DAMAGE_TYPES[spell.damage_type]))
        preview.notes[1:1] = [Text("{dice} {type}.", dice=d, type=DAMAGE_TYPES[t]) for d, t in spell.extra_damage]
    if spell.save:
        preview.notes.append(Text("{ability} save against DC {dc}.", ability=ABILITIES[spell.save], dc=casting.dc))


def show_area(fight: Fight, cause: str, area: list[Square]) -> None:
    """Each team is shown the part that it sees."""
    for team in fight.members:
        if seen := fight.sight[team] & fight.board.mask(area):
            fight.tell_only([team], "area", spell=cause, squares=fight.board.unmask(seen))


@cache
def _slots_heading(level: int, left: int, most: int) -> Text:
    return Text("Level {level} {pips}", level=level, pips="●" * left + "○" * (most - left))


def describe_spell(spell: Spell) -> Text:
    return _description(spell.id)


@cache
def _hint(key: str) -> Text:
    text, missing = _description(key), SPELLS[key].missing
    return Text("{first} {rest}", first=text, rest=Text(missing)) if missing else text


@cache
def _description(key: str) -> Text:
    spell = SPELLS[key]
    facts = [Text("Level {level}", level=spell.level) if spell.level else Text("Cantrip")]
    if spell.range > SQUARE_FEET:
        facts.append(Text("range {feet}", feet=Feet(spell.range)))
    elif spell.aim == "creature":
        facts.append(Text("touch"))
    if spell.concentration:
        facts.append(Text("concentration"))
    if spell.minutes:
        facts.append(Text("takes {minutes} min to cast", minutes=spell.minutes))
    text = Text(spell.text)
    if spell.ruled:
        text = Text("{first} {rest}", first=text, rest=Text("The game master decides what it does."))
    return Text("{facts}. {text}", facts=facts, text=text)


def templates(fight: Fight, me: Creature) -> Iterator[Cast]:
    """By level. Reactions are asked for when their moment comes."""
    for spell in sorted(map(SPELLS.__getitem__, rules.spells_of(me)), key=lambda spell: spell.level):
        if BEHAVIOURS[spell.does].offered(fight, me):
            yield from ways_to_cast(me, spell)


def ways_to_cast(me: Creature, spell: Spell) -> Iterator[Cast]:
    for slot, grant in rules.ways_to_pay(me, spell):
        for option, _ in spell.options or (("", ""),):
            yield _template(spell.id, slot, option, grant.source if grant else "")


@lru_cache(4096)
def _template(spell: str, slot: int, option: str, via: str) -> Cast:
    return Cast(spell, slot=slot, option=option, via=via)
