"""Takes in someone else's spell: a dict with the keys of an entry in content/spells."""

from importlib import import_module

from pydantic import TypeAdapter, ValidationError

from tischrunde.core.files import explain, known
from tischrunde.core.plugins import add_translations
from tischrunde.core.text import Text, UserError
from tischrunde.fifth.effects.effect import KINDS
from tischrunde.fifth.magic.spell import Spell
from tischrunde.fifth.magic.spellwork import BEHAVIOURS
from tischrunde.fifth.terms import ABILITIES, DAMAGE_TYPES

_NEEDS = {
    "attack": ("attack",),
    "save": ("save",),
    "heal": ("dice",),
    "temp-hp": ("dice",),
    "boon": ("lasting",),
}


def installed_spell(name: str, found: object) -> Spell:
    """It is checked here, so that a typo does not wait for the spell to be cast."""
    if not isinstance(found, dict):
        raise UserError(Text("A spell must be a dict of its figures."))
    figures = {**found, "id": name}
    add_translations(figures.pop("translations", {}))
    try:
        spell = TypeAdapter(Spell).validate_python(figures)
    except ValidationError as error:
        cause, place = explain(error)
        raise UserError(Text("{place}: {cause}", place=place or name, cause=cause)) from None
    import_module("tischrunde.fifth.content")  # It registers the behaviours and effects.
    known(spell.does, BEHAVIOURS)
    known(str(spell.level), [str(level) for level in range(10)])
    effect = spell.lasting.effect if spell.lasting else None
    for word, words in ((spell.save, ABILITIES), (spell.damage_type, DAMAGE_TYPES), (effect, KINDS)):
        if word is not None:
            known(word, words)
    needs = (*_NEEDS.get(spell.does, ()), *["dice"] * bool(spell.damage_type), *["area"] * (spell.aim == "area"))
    if lacking := [key for key in needs if getattr(spell, key) is None]:
        raise UserError(Text("This spell also needs: {keys}.", keys=lacking))
    return spell
