"""A character from a file, whichever program wrote it."""

from tischrunde.core.files import InvalidError, file_error, format_of, is_toml, parse_json, parse_toml, too_large
from tischrunde.core.text import Text
from tischrunde.core.vocabulary import spellings
from tischrunde.fifth.characters.character import Character
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.magic.spell import SPELLS
from tischrunde.formats.assembly import Imported, assemble
from tischrunde.formats.beyond.character import read_beyond
from tischrunde.formats.findings import Findings
from tischrunde.formats.foundry.character import read_foundry
from tischrunde.formats.loose import Node, with_small_keys

__all__ = ["MAX_IMPORT_BYTES", "Imported", "import_character"]

MAX_IMPORT_BYTES = 20_000_000


def import_character(content: bytes, source: str) -> Imported:
    """From a Foundry dnd5e actor, D&D Beyond's JSON, or a character file of our own. `source` is named in errors."""
    if len(content) > MAX_IMPORT_BYTES:
        raise file_error(source, too_large(MAX_IMPORT_BYTES))
    if content.startswith((b"%PDF", b"PK\x03\x04")):
        raise file_error(source, Text("A PDF or an archive cannot be imported. Export the character as JSON."))
    if is_toml(content, source):
        return _own(Character.parse(parse_toml(content, source), source))
    data = parse_json(content, source, MAX_IMPORT_BYTES)
    if isinstance(data, dict) and format_of(data) == Character.FORMAT:
        return _own(Character.parse(data, source))
    try:
        return assemble(_read(Node(with_small_keys(data))), source)
    except InvalidError as error:
        raise file_error(source, error.text) from None


def _read(file: Node) -> Findings:
    alone = file.raw[0] if isinstance(file.raw, list) and len(file.raw) == 1 else None
    for root in (file, file["actor"], file["data"], file["character"], file["data.character"], Node(alone)):
        if root["system.abilities"] or root["data.abilities"]:
            return read_foundry(root)
        if root["stats"] and root["classes"].stated:
            return read_beyond(root)
    if file["success"].raw is False:
        raise InvalidError(Text("D&D Beyond sent no character. Set its privacy to public, and fetch it again."))
    raise InvalidError(Text("This is neither a Foundry dnd5e actor nor a D&D Beyond character."))


def _own(character: Character) -> Imported:
    spells = (SPELLS[key] for key in character.sheet().spells)
    items = (ITEMS[key] for key in character.gear.belongings if ITEMS[key].rarity)
    labels = [spell.label for spell in spells if spell.ruled] + [item.label for item in items if item.ruled]
    ruled = [spellings(label)[0] for label in labels]
    return Imported(character, [*character.not_enforced, *ruled], [])
