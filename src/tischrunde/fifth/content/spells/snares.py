"""Zones that make the ground slippery, sticky or thorny."""

from collections.abc import Iterable
from typing import ClassVar

from tischrunde.core.decision import Flow, answer
from tischrunde.core.dice import Formula
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action
from tischrunde.fifth.combat.damage import Blow, take_damage
from tischrunde.fifth.combat.rolls import Amount, check, prepare_check, save
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import add_effect, end_effect, knock_prone
from tischrunde.fifth.effects.patterns import Hazard
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.magic.spell_behaviours import (
    Zone,
    leaving,
)
from tischrunde.fifth.magic.spellwork import Casting
from tischrunde.fifth.surroundings.senses import sight_of
from tischrunde.grid.squares import Square


class Grease(Effect, kind="grease"):
    label = Text("Grease")
    text = Text("Difficult terrain. Entering it or ending a turn in it takes a Dexterity save not to fall prone.")
    slows = stacks = True

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening not in ("step", "turn-end"):
            return
        # Walking on inside the area is not entering it again.
        was_inside, inside = actor.id in self.notes, bool(actor.mask & fight.board.mask(self.area))
        self.notes = (*(other for other in self.notes if other != actor.id), *([actor.id] if inside else []))
        at_risk = inside and "prone" not in actor.conditions and not (actor.flies or actor.altitude or actor.ethereal)
        must_save = at_risk and (happening == "turn-end" or not was_inside)
        if must_save and not (yield from save(fight, actor, "dex", self.value, self.kind, source=me)):
            knock_prone(fight, actor)

    def began(self, fight: Fight, me: Creature) -> None:
        area = fight.board.mask(self.area)
        self.notes = tuple(creature.id for creature in fight.creatures.values() if creature.mask & area)


class Snared(Effect):
    """Restrained while in a zone of the kind `zone` by the same caster."""

    zone: ClassVar[str]
    text = Text("Restrained. An action with a Strength check breaks free.")
    conditions = ("restrained",)
    visible = stacks = True

    def actions(self, fight: Fight, me: Creature) -> Iterable[Action]:
        return (TearFree(),) if _snare_of(me) is self else ()

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        self.slip_if_outside(fight, me)
        yield from ()

    def slip_if_outside(self, fight: Fight, me: Creature) -> None:
        zone = fight.creatures[self.source or ""].effect(self.zone)
        if zone is None or not me.mask & fight.board.mask(zone.area):
            end_effect(fight, me, self)


def _snare_of(me: Creature) -> Snared | None:
    return next((effect for effect in me.effects if isinstance(effect, Snared)), None)


@answer("tear-free")
class TearFree(Action):
    label = Text("Tear free")
    hint = Text("A Strength check against the spell’s DC.")
    group = "move"

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        return None if _snare_of(me) else Text("{name} does not have that.", name=me.label)

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        snare = _snare_of(me)
        if snare and (yield from check(fight, me, "str", snare.value)) >= snare.value:
            end_effect(fight, me, snare)


class Entangle(Zone, name="entangle"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        yield from super().run(fight, casting)
        vines = leaving(casting, "caught-in-vines")
        for target in casting.targets:
            if not target.altitude and not (yield from vines.saves(fight, target)):
                vines.leave_effect(fight, target)


class Vines(Effect, kind="entangle"):
    label = Text("Entangle")
    text = Text("Difficult terrain.")
    slows = stacks = True


class CaughtInVines(Snared, kind="caught-in-vines"):
    label = Text("Caught in vines")
    zone = "entangle"


class CaughtInWebs(Snared, kind="caught-in-webs"):
    label = Text("Caught in webs")
    zone = "webs"
    repelled_by = ("web",)


class Webs(Hazard, kind="webs"):
    label = Text("spell::Web")
    text = Text("Difficult terrain. Entering it or starting a turn in it takes a Dexterity save not to be restrained.")
    slows = veils = True
    feet_high = 5

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        if fight.state.active == victim.id and not victim.effect("caught-in-webs") and "web" not in victim.immunities:
            strands = leaving(casting, "caught-in-webs")
            if not (yield from strands.saves(fight, victim)):
                strands.leave_effect(fight, victim)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        fires = [zone for zone in fight.zones if zone.spell and SPELLS[zone.spell].damage_type == "fire"]
        self.ignite(fight, [square for fire in fires for square in fire.area])
        if self in me.effects:
            yield from super().witness(fight, me, happening, actor)

    def watching_blow(self, fight: Fight, me: Creature, target: Creature, blow: Blow) -> Flow[None]:
        if "fire" in (blow.damage_type, *blow.damage.others) and self.holds(fight, target):
            self.ignite(fight, target.squares)
        yield from ()

    def watching_spell(self, fight: Fight, me: Creature, casting: Casting) -> None:
        if "fire" in (casting.spell.damage_type, *(kind for _, kind in casting.spell.extra_damage)):
            self.ignite(fight, casting.area)

    def ignite(self, fight: Fight, squares: list[Square]) -> None:
        maker, burning = fight.creatures[self.source or ""], tuple(s for s in self.area if s in squares)
        if not burning or self not in maker.effects:
            return
        fire = Effect.of("burning-webs", source=maker.id, area=burning, spell=self.spell, slot=self.slot)
        fire.turns, fire.clock = 1, fight.state.active or maker.id
        if not fight.board.mask(self.area) & ~fight.board.mask(burning) & fight.board.walkable:
            end_effect(fight, maker, self)
        else:
            self.move_to(fight, (square for square in self.area if square not in burning))
        add_effect(fight, maker, fire)
        for creature in fight.creatures.values():
            for snare in [effect for effect in creature.effects if isinstance(effect, CaughtInWebs)]:
                snare.slip_if_outside(fight, creature)


def ignite_webs(fight: Fight, squares: list[Square]) -> None:
    for zone in fight.zones:
        if isinstance(zone, Webs):
            zone.ignite(fight, squares)


class BurningWebs(Hazard, kind="burning-webs"):
    label = Text("Burning web")
    text = Text("For one round, starting a turn here deals 2d4 fire damage.")
    moments = ("turn-start",)
    feet_high = 5

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        if victim.last_used.get(self.kind) != fight.state.turn:  # A large creature can stand in several fires.
            victim.last_used[self.kind] = fight.state.turn
            yield from take_damage(fight, victim, Amount().roll(fight, victim, self.kind, Formula(2, 4)), "fire")


class Spikes(Hazard, kind="spike-growth"):
    """Unlike those of other hazards, its `notes` are the minds that know of it."""

    label = Text("Spike Growth")
    text = Text("Difficult terrain that deals 2d4 piercing damage for each square moved in it.")
    slows = disguised = True
    feet_high = 0

    def began(self, fight: Fight, me: Creature) -> None:
        area = fight.board.mask(self.area)
        for creature in fight.creatures.values():
            roll = prepare_check(fight, creature, "perception")
            passive = 10 + roll.total + 5 * (bool(roll.advantage) - bool(roll.disadvantage))
            sight = fight.sight[creature.side] if creature.side in fight.members else sight_of(fight, creature)
            if creature is me or sight & area or (creature.conscious and passive >= self.value):
                self._show(creature)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if happening == "step" and self.holds(fight, actor):
            self._show(actor)
            casting = Casting.behind(fight, self)
            casting.targets = [actor]
            fight.fought(me, actor)
            yield from self.befalls(fight, casting, actor, happening)

    def _show(self, creature: Creature) -> None:
        if creature.mind not in self.notes:
            self.notes += (creature.mind,)
