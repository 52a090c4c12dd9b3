"""Call Lightning and Vampiric Touch, which strike when cast and again for an action while they last."""

from dataclasses import replace
from math import inf

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.actions.cast import forecast, show_area
from tischrunde.fifth.combat.health import heal
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.spells.follow_ups import AtSquare, Ongoing, SpellBlow
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_aim import caught
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square


def _under_the_sky(board: Board, square: Square) -> bool:
    return board.ceiling(square) == inf and not board.terrain[square].indoors


class CallLightning(Behaviour, name="call-lightning"):
    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return None if _under_the_sky(fight.board, me.square) else Text("This spell needs the open sky above you.")

    def aim_mask(self, fight: Fight, me: Creature, spell: Spell, usual: int) -> int:
        board = fight.board
        return board.mask(square for square in board.unmask(usual) if _under_the_sky(board, square))

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.leave_effect(fight, casting.caster)
        return SavingThrow().run(fight, _without_lasting(casting))


def _without_lasting(casting: Casting) -> Casting:
    """The cloud stays with the caster, and nothing with those whom a bolt strikes."""
    return replace(casting, spell=replace(casting.spell, lasting=None))


@answer("call-bolt")
class CallBolt(AtSquare):
    hint = Text("Can call down another bolt as an action.")
    of = "call-lightning"

    def preview(self, fight: Fight, me: Creature) -> Preview:
        preview = Preview()
        forecast(fight, self.aimed(fight, me, believed=True), preview)
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        casting = self.aimed(fight, me)
        casting.targets = caught(fight, casting, fight.creatures.values())
        fight.tell("feature", me, feature=self.of)
        show_area(fight, self.of, casting.area)
        for target in casting.targets:
            fight.fought(me, target)
        yield from SavingThrow().run(fight, _without_lasting(casting))
        yield from announce(fight, "attack", me)


class StormCloud(Ongoing, kind="call-lightning"):
    label = Text("Call Lightning")
    text = CallBolt.hint
    visible = True
    follow_ups = (CallBolt(),)


@answer("drain-life")
class DrainLife(SpellBlow):
    hint = Text("Can make the draining attack again as an action.")
    of = "vampiric-touch"

    def strike(self, fight: Fight, casting: Casting, target: Creature) -> Flow[None]:
        taken = (yield from casting.strike(fight, target)) or 0
        if taken // 2 and casting.caster.conscious:
            heal(fight, casting.caster, Amount([(casting.spell.id, taken // 2, 0, ())]))


class VampiricTouch(Behaviour, name="vampiric-touch"):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.leave_effect(fight, casting.caster)
        for target in casting.targets:
            yield from DrainLife().strike(fight, casting, target)


class DrainingHand(Ongoing, kind="vampiric-touch"):
    label = Text("Vampiric Touch")
    text = DrainLife.hint
    visible = True
    follow_ups = (DrainLife(),)
