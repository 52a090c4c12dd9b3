"""The zones of level 3: sleet, stench, guardian spirits and daylight."""

from dataclasses import replace

from tischrunde.core.decision import Flow
from tischrunde.core.text import Feet, Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.combat.rolls import save
from tischrunde.fifth.content.spells.blasts import dispel_darkness
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect, Happening
from tischrunde.fifth.effects.lasting import end_concentration, knock_prone
from tischrunde.fifth.effects.patterns import Hazard
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES
from tischrunde.grid.squares import SQUARE_FEET, Square

GUARDIAN_FEET = 15
DISPELS_DARKNESS_UP_TO = 3

LINES["action-lost"] = Text("{actor} loses the action of this turn ({spell}).")


def waste_action(fight: Fight, creature: Creature, spell: str) -> None:
    creature.budget.action, creature.budget.acted = False, True
    fight.tell("action-lost", creature, spell=spell)


class SleetStorm(Hazard, kind="sleet-storm"):
    label = Text("Sleet Storm")
    text = Text("Difficult terrain that nobody sees through. It takes saves to stay upright and to concentrate.")
    obscures = slows = True

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        can_slip = "prone" not in victim.conditions and not victim.immune_to("prone") and not victim.altitude
        if can_slip and not (yield from casting.saves(fight, victim)):
            knock_prone(fight, victim)
        at_stake = moment == "turn-start" and victim.concentration
        if at_stake and not (yield from save(fight, victim, "con", self.value, "concentration", magical=True)):
            end_concentration(fight, victim)


class StinkingCloud(Hazard, kind="stinking-cloud"):
    label = Text("Stinking Cloud")
    text = Text("Nobody sees through it. Starting a turn in it takes a Constitution save not to lose the action.")
    moments = ("turn-start",)
    obscures = True

    def holds(self, fight: Fight, creature: Creature) -> bool:
        return super().holds(fight, creature) and all(square in self.area for square in creature.squares)

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        breathes = victim.sheet.creature_type not in ("undead", "construct")
        if breathes and victim.able and "poison" not in victim.immunities:
            against = ("poison", "poisoned")
            if not (
                yield from save(fight, victim, "con", self.value, self.spell, against=against, source=casting.caster)
            ):
                waste_action(fight, victim, self.spell)


class SpiritGuardians(Hazard, kind="spirit-guardians"):
    """Moves with its maker, and spares that side."""

    label = Text("Spirit Guardians")
    text = Text("The caster’s enemies move at half speed here, and take damage on entering or starting a turn.")

    def endangers(self, fight: Fight, mover: Creature) -> bool:
        caster = fight.creatures[self.source or ""]
        return mover.side != caster.side and not caster.absent

    def holds(self, fight: Fight, creature: Creature) -> bool:
        near = fight.creatures[self.source or ""].feet_to(creature) <= GUARDIAN_FEET
        inside = near and any(square in self.area for square in creature.squares)
        return inside and creature.takes_room and not creature.ethereal and self.endangers(fight, creature)

    def toll(self, fight: Fight, mover: Creature, start: Square, end: Square) -> int:
        rise = abs(fight.board.floor[end] + mover.altitude - fight.creatures[self.source or ""].height)
        return SQUARE_FEET if rise <= GUARDIAN_FEET and not mover.ethereal and self.endangers(fight, mover) else 0

    def befalls(self, fight: Fight, casting: Casting, victim: Creature, moment: str) -> Flow[None]:
        if casting.caster.sheet.creature_type in ("fiend", "undead"):
            casting.spell = replace(casting.spell, damage_type="necrotic")
        return super().befalls(fight, casting, victim, moment)

    def began(self, fight: Fight, me: Creature) -> None:
        self._follow(fight, me)
        super().began(fight, me)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        if actor is me or happening != "step":
            self._follow(fight, me)
        return super().witness(fight, me, happening, actor)

    def _follow(self, fight: Fight, me: Creature) -> None:
        burst = SPELLS[self.spell].area
        assert burst is not None
        around = (burst.squares(fight.board, square, square, fight.closed, me.altitude) for square in me.squares)
        area = tuple(dict.fromkeys(square for squares in around for square in squares)) or (me.square,)
        if area != self.area:
            self.move_to(fight, area)


class Daybreak(Behaviour, name="daylight"):
    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        if casting.square == casting.caster.square:
            preview.notes.append(Text("On your own square, the light goes where you go."))

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me = casting.caster
        casting.leave_effect(fight, me, area=() if casting.square in (None, me.square) else (casting.square or (),))
        yield from ()


class Daylight(Effect, kind="daylight"):
    label = Text("Daylight")
    text = Text("Bright light for {feet}. Darkness from a spell of level 3 or less ends in it.", feet=Feet(60))
    glow = (60, 60)
    visible = stacks = True

    def began(self, fight: Fight, me: Creature) -> None:
        self._shine(fight, me)

    def witness(self, fight: Fight, me: Creature, happening: Happening, actor: Creature) -> Flow[None]:
        self._shine(fight, me)
        yield from ()

    def _shine(self, fight: Fight, me: Creature) -> None:
        if fight.glooms and (self.area or not me.absent):
            square, altitude = (self.area[0], 0) if self.area else (me.square, me.altitude)
            lit = fight.board.sight.clear_from(square, fight.closed, altitude, 0)
            dispel_darkness(
                fight, lit & fight.board.around(square, self.glow[0] // SQUARE_FEET), DISPELS_DARKNESS_UP_TO
            )
