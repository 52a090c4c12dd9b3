"""Spells whose effect the game master decides. The referee does the paying, and keeps the concentration."""

from tischrunde.core.decision import Flow
from tischrunde.core.text import Text
from tischrunde.fifth.action import Preview
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effects.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.magic.casting import spell_strike
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import Behaviour, Casting
from tischrunde.fifth.names import LINES
from tischrunde.fifth.terms import Life

AWAITED = "awaited"
"""The `ruling` of the event that calls on the game master."""

LINES["ruled-spell-ended"] = Text("{actor}’s {spell} is over.")


class Ruled(Behaviour, name="ruling"):
    def offered(self, fight: Fight, me: Creature) -> bool:
        return fight.state.mastered

    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return None if fight.state.mastered else Text("This spell needs a game master at the table.")

    def preview(self, fight: Fight, casting: Casting, preview: Preview) -> None:
        if target := _pointed_at(fight, casting):
            preview.affected = [target.id]
        preview.notes.append(Text("Play waits until the game master has ruled."))
        if casting.spell.minutes:
            rounds = Text(
                "Casting it takes {rounds} rounds. It is paid for now, and the game master says if and when it works.",
                rounds=10 * casting.spell.minutes,
            )
            preview.warnings.append(rounds)

    def run(self, fight: Fight, casting: Casting) -> Flow[None]:
        me, spell, target = casting.caster, casting.spell, _pointed_at(fight, casting)
        if effect := casting.leave_effect(fight, me):
            # Only the game master knows what it lies on, so Dispel Magic must not find it on the caster.
            effect.spell, effect.subject = spell.id if spell.aim == "self" else "", spell.id
        fight.tell_only(
            [me.side],
            "ruling",
            ruling=AWAITED,
            actor=me.id,
            target=target and target.id,
            square=None if spell.aim == "self" else casting.square,
            spell=spell.id,
            slot=casting.slot,
            dc=casting.dc,
            bonus=spell_strike(fight, me, spell, 0, grant=casting.grant).roll.total,
        )
        yield from ()


def _pointed_at(fight: Fight, casting: Casting) -> Creature | None:
    """As far as the caster knows, and the living before a body."""
    if casting.spell.aim == "self":
        return None
    there = (other for other in fight.known_to(casting.caster) if casting.square in other.squares and not other.absent)
    return min(there, key=lambda other: other.life is Life.OUT, default=None)


class RuledSpell(Effect, kind="ruled-spell"):
    """Holds the concentration. `subject` is the spell."""

    label = Text("Spell by ruling")
    quiet = True

    def ended(self, fight: Fight, me: Creature) -> None:
        fight.tell_only([me.side], "ruled-spell-ended", actor=me.id, spell=self.subject)
