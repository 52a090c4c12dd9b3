"""Spells on doors and shutters. Their effects are zones in front of the portal, which is their `subject`."""

from collections.abc import Iterable

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.actions.doors import batter
from tischrunde.fifth.combat.rolls import Amount
from tischrunde.fifth.content.spells.countermagic import Aftermath
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.effects.lasting import announce
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spell_behaviours import SavingThrow
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.portal_spells import onlookers, reveal, spells_on
from tischrunde.fifth.surroundings.senses import sight_of
from tischrunde.grid.squares import SQUARE_FEET, feet_between

_EARSHOT_FEET = 300
_OF_STONE_OR_METAL = ("earth-elemental", "gargoyle", "xorn")
_CONSTRUCTS_OF_FLESH = ("flesh-golem", "homunculus")


def _lay_on_portal(fight: Fight, casting: Casting) -> Effect | None:
    assert casting.portal is not None
    board = fight.board
    return casting.leave_effect(
        fight, casting.caster, board.portals[casting.portal].id, tuple(board.beside[casting.portal])
    )


class _OnPortal(Effect):
    """Nothing shows on the portal itself, so the `notes` are the minds that have found it out."""

    stacks = disguised = True

    def began(self, fight: Fight, me: Creature) -> None:
        spells = spells_on(fight, self.subject)
        sides = [fight.creatures[zone.source or ""].team for zone in spells]
        suppressed = any(isinstance(zone, Knocked) for zone in spells)
        fight.state.portals[fight.board.portal_index[self.subject]].wardens = [] if suppressed else sides
        fight.changed()

    ended = began


class ArcaneLock(Behaviour, name="arcane-lock"):
    def portals(self, fight: Fight, me: Creature, spell: Spell) -> Iterable[int]:
        at_hand = (index for index, squares in enumerate(fight.board.beside) if fight.board.mask(squares) & me.mask)
        mine = [effect.subject for effect in me.effects if effect.kind == "arcane-lock"]
        shut = (index for index in at_hand if fight.closed >> index & 1 and not me.altitude)
        return [index for index in shut if fight.board.portals[index].id not in mine]

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        if lock := _lay_on_portal(fight, casting):
            lock.turns = None
            witnesses = onlookers(fight, casting.caster) if casting.spell.components else [casting.caster.mind]
            reveal(lock, witnesses)
        yield from ()


class Sealed(_OnPortal, kind="arcane-lock"):
    label = Text("Arcane Lock")
    text = Text("Opens only for the caster’s team. Picking and breaking in are harder by 10.")


class Knocked(Aftermath, _OnPortal, kind="knock"):
    label = Text("Knock")
    text = Text("An Arcane Lock here does nothing for the time being.")


class Knock(Behaviour, name="knock"):
    def portals(self, fight: Fight, me: Creature, spell: Spell) -> Iterable[int]:
        board, seen = fight.board, sight_of(fight, me) & fight.in_range(me, spell.range - SQUARE_FEET)
        for index, look in enumerate(fight.knowledge(me).portals):
            barred = look == "locked" or (look == "closed" and board.portals[index].is_window)
            if barred and seen & board.beside_mask[index]:
                yield index

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        assert casting.portal is not None
        board, portal = fight.board, fight.state.portals[casting.portal]
        self._resound(fight, casting.portal)
        if portal.wardens:
            _lay_on_portal(fight, casting)
            spells = spells_on(fight, board.portals[casting.portal].id)
            minds = [casting.caster.mind, *(mind for spell in spells for mind in spell.notes)]
            for spell in spells:
                reveal(spell, minds if isinstance(spell, Knocked) else minds[:1])
            return
        portal.locked = False
        swings_open = board.portals[casting.portal].is_window and portal.position == "closed"
        if swings_open:
            portal.position = "open"
        fight.changed()
        if swings_open:
            yield from announce(fight, "open", casting.caster)

    def _resound(self, fight: Fight, index: int) -> None:
        def hears(creature: Creature) -> bool:
            deaf = "deafened" in creature.conditions or "unaware" in creature.abilities or fight.silenced(creature)
            return not deaf and feet_between(creature.square, square) <= _EARSHOT_FEET

        if audible := fight.board.unmask(fight.board.beside_mask[index] & ~fight.hush):
            square = audible[0]
            teams = [team for team, members in fight.members.items() if any(map(hears, members))]
            fight.tell_only(teams, "loud-knock", square=square)


LINES["loud-knock"] = Text("A loud knock rings out at {square}.")


class Shatter(SavingThrow, name="shatter"):
    def saves(self, fight: Fight, casting: Casting, target: Creature) -> Flow[bool]:
        kind = target.sheet.kind
        made = target.sheet.creature_type == "construct" and kind not in _CONSTRUCTS_OF_FLESH
        return casting.saves(fight, target, casting.spell.id if made or kind in _OF_STONE_OR_METAL else None)

    def afterwards(self, fight: Fight, casting: Casting, damage: Amount | None) -> Flow[None]:
        noise, closed = fight.board.mask(casting.area) & ~fight.hush, fight.closed
        for index, beside in enumerate(fight.board.beside_mask):
            if closed >> index & 1 and beside & noise:
                damage = damage or (yield from casting.damage(fight))
                yield from batter(fight, casting.caster, index, damage, "thunder")
