"""Writes a draft as a scenario file, and a character or a map as its own, that people can read and edit."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Trivia

from tischrunde.core.files import Document
from tischrunde.ctf.scenarios.draft import Draft
from tischrunde.ctf.scenarios.library import LEVEL_MARK, ready_made, ready_name, shipped_maps
from tischrunde.ctf.scenarios.maps import Map
from tischrunde.fifth.characters.character import Character

_LINE = 100


def name_or_data(document: Document, library: Mapping[str, Document]) -> str | dict[str, Any]:
    """Its shipped name, if it has one."""
    name = next((name for name, shipped in library.items() if shipped == document), None)
    return name or document.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def character_toml(character: Character) -> str:
    """Defaults are left out."""
    data = character.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    sections = {key: data.pop(key) for key in ("choices", "gear", "figures") if key in data}
    document = tomlkit.document()
    document.update(_table(data))
    document.update({key: _table(section) for key, section in sections.items()})
    return tomlkit.dumps(document)


def map_toml(game_map: Map) -> str:
    """Defaults are left out."""
    return tomlkit.dumps(_table(game_map.model_dump(mode="json", exclude_defaults=True)))


def to_toml(draft: Draft) -> str:
    """It names only shipped files, so it can be passed on alone. Defaults are left out."""
    data = draft.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"map", "teams"})
    document = tomlkit.document()
    document.update(
        _table({key: value for key, value in data.items() if key not in ("options", "terrain", "stat_blocks")})
    )
    game_map = name_or_data(draft.map, shipped_maps())
    document["map"] = game_map if isinstance(game_map, str) else _table(game_map)
    for key in ("options", "terrain"):
        if key in data:
            document[key] = data[key]
    if draft.stat_blocks:
        document["stat_blocks"] = [_table(block) for block in data["stat_blocks"]]
    teams: list[dict[str, Any]] = []
    for team in draft.teams:
        characters = [_shipped_name(character) for character in team.characters]
        if all(characters):
            teams.append({"id": team.id, "characters": characters})
        else:  # TOML cannot mix names into a list of sections.
            whole = [name_or_data(character, {}) for character in team.characters]
            teams.append({"id": team.id, "characters": [_table(one) for one in whole if isinstance(one, dict)]})
    document["teams"] = teams
    return tomlkit.dumps(document)


def _shipped_name(character: Character) -> str | None:
    name = ready_name(character)
    if name is None or character.name != ready_made(name).name:
        return None
    return name if character.level == 1 else f"{name}{LEVEL_MARK}{character.level}"


def _table(data: dict[str, Any]) -> dict[str, Item]:
    table = {}
    for key, value in data.items():
        if key == "name" and isinstance(value, dict) and value["en"] == value["de"]:
            table[key] = _inline(value["en"])
        elif key in ("terrain", "heights"):
            drawing = "".join(f"\n{' '.join(row)}" for row in value.split("\n"))
            table[key] = tomlkit.value(f'"""{drawing}\n"""')
        elif key == "picture":  # A literal string is read many times faster.
            lines = "".join(f"{value[start : start + _LINE]}\n" for start in range(0, len(value), _LINE))
            table[key] = tomlkit.string(f"\n{lines}", literal=True, multiline=True)
        else:
            table[key] = item = _inline(value)
            if isinstance(item, Array) and len(item.as_string()) > _LINE:
                item.multiline(True)
    return table


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(entry) for key, entry in value.items()})
        return table
    item: Item = _array(value) if isinstance(value, list) else tomlkit.item(value)
    return item


def _array(values: list[Any]) -> Array:
    """Made in one go, since each `append` takes longer than the last, and a map has thousands of walls."""
    items = [item for value in values for item in (tomlkit.ws(", "), _inline(value))]
    return Array(items[1:], Trivia())
