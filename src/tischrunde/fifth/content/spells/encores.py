"""Call Lightning and Vampiric Touch, which strike when cast and again for an action while they last."""

from abc import abstractmethod
from collections.abc import Iterator
from math import inf

from tischrunde.core.decision import Flow, answer
from tischrunde.core.text import Text
from tischrunde.fifth.action import Action, Preview
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.health import heal
from tischrunde.fifth.lasting import announce
from tischrunde.fifth.rolls import Amount
from tischrunde.fifth.spell import SPELLS, Spell
from tischrunde.fifth.spell_aim import caught
from tischrunde.fifth.spellwork import BEHAVIOURS, Behaviour, Casting
from tischrunde.fifth.terms import Cost
from tischrunde.grid.board import Board
from tischrunde.grid.squares import Square


class Recurring(Behaviour):
    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        casting.leave_effect(fight, casting.caster)
        yield from self.strike(fight, casting)

    @abstractmethod
    def strike(self, fight: Fight, casting: Casting) -> Flow[None]: ...


def _under_the_sky(board: Board, square: Square) -> bool:
    return board.ceiling(square) == inf and not board.terrain[square].indoors


class CallLightning(Recurring, name="call-lightning"):
    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return None if _under_the_sky(fight.board, me.square) else Text("This spell needs the open sky above you.")

    def aim_mask(self, fight: Fight, me: Creature, spell: Spell, usual: int) -> int:
        board = fight.board
        return board.mask(square for square in board.unmask(usual) if _under_the_sky(board, square))

    def strike(self, fight: Fight, casting: Casting) -> Flow[None]:
        damage = None
        for target in casting.targets:
            saved = yield from casting.saves(fight, target)
            damage = damage or (yield from casting.damage(fight))
            yield from casting.hurt(fight, target, damage, saved)


class VampiricTouch(Recurring, name="vampiric-touch"):
    def strike(self, fight: Fight, casting: Casting) -> Flow[None]:
        for target in casting.targets:
            taken = (yield from casting.strike(fight, target)) or 0
            if taken // 2 and casting.caster.conscious:
                heal(fight, casting.caster, Amount([(casting.spell.id, taken // 2, 0, ())]))


class Sustained(Effect):
    """Its kind is its spell."""

    visible = True

    def actions(self, fight: Fight, me: Creature) -> Iterator[Action]:
        yield Encore(self.kind)


class StormCloud(Sustained, kind="call-lightning"):
    label = Text("Call Lightning")
    text = Text("Can call down another bolt as an action.")


class DrainingHand(Sustained, kind="vampiric-touch"):
    label = Text("Vampiric Touch")
    text = Text("Can make the draining attack again as an action.")


@answer("encore")
class Encore(Cast):
    """Aimed like the spell, but no casting: it needs no slot or components, and cannot be countered."""

    def level(self, me: Creature) -> int:
        return self._effect(me).slot

    def cost(self, fight: Fight, me: Creature) -> Cost:
        return Cost.ACTION

    def section(self, fight: Fight, me: Creature) -> Text:
        return Text("Ongoing spells")

    def variant(self, fight: Fight, me: Creature) -> None:
        return None

    def title(self, fight: Fight, me: Creature) -> Text:
        return Text("{spell} again", spell=SPELLS[self.spell].label)

    def unavailable(self, fight: Fight, me: Creature) -> Text | None:
        plain = not (self.option or self.via) and isinstance(me.effect(self.spell), Sustained)
        return None if plain else Text("{name} does not have that.", name=me.label)

    def preview(self, fight: Fight, me: Creature) -> Preview:
        preview = super().preview(fight, me)
        preview.warnings.pop()  # That of ending the concentration, which this does not.
        return preview

    def perform(self, fight: Fight, me: Creature) -> Flow[None]:
        casting = self._casting(fight, me, fight.closed)
        fight.tell("feature", me, feature=self.spell)
        if casting.area:
            casting.targets = caught(fight, casting, fight.creatures.values())
            for team in fight.members:
                if seen := fight.sight[team] & fight.board.mask(casting.area):
                    fight.tell_only([team], "area", spell=self.spell, squares=fight.board.unmask(seen))
            for target in casting.targets:
                fight.fought(me, target)
        elif casting.spell.aim == "creature":
            casting.targets = yield from self._settle_targets(fight, me, casting.spell)
        behaviour = BEHAVIOURS[casting.spell.does]
        assert isinstance(behaviour, Recurring)
        yield from behaviour.strike(fight, casting)
        yield from announce(fight, "attack", me)

    def _effect(self, me: Creature) -> Effect:
        effect = me.effect(self.spell)
        assert effect is not None
        return effect

    def _aimed(self, me: Creature) -> Spell:
        return SPELLS[self.spell]

    def _casting(self, fight: Fight, me: Creature, closed: int) -> Casting:
        casting = super()._casting(fight, me, closed)
        casting.dc = self._effect(me).value
        return casting
