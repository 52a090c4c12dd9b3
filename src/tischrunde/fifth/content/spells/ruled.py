"""Spells whose effect the game master decides."""

from tischrunde.core.text import Text
from tischrunde.fifth.creature import Creature
from tischrunde.fifth.effect import Effect
from tischrunde.fifth.fight import Fight
from tischrunde.fifth.spell import Spell
from tischrunde.fifth.spellwork import Behaviour


class Ruled(Behaviour, name="ruling"):
    def offered(self, fight: Fight, me: Creature) -> bool:
        return False

    def unavailable(self, fight: Fight, me: Creature, spell: Spell, option: str) -> Text | None:
        return Text("This spell needs a game master.")


class RuledSpell(Effect, kind="ruled-spell"):
    label = Text("Spell by ruling")
    quiet = True
