"""The characters that a server keeps: plain character files in one folder."""

import hashlib
import re
import secrets
import threading
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from tischrunde.core.files import read_toml
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.scenarios.writing import character_toml
from tischrunde.fifth.characters.character import Character
from tischrunde.server.folders import stem_for, toml_files, write_whole

MOST_KEPT = 300
MOST_HANDED_IN = 100
MOST_FROM_A_TABLE = 24
"""Guests have limits of their own, so that they cannot use up the host's room."""

_HANDED_IN = re.compile(r"handed-in-([0-9a-f]{8})-[0-9a-f]{16}")
"""A digest of the table's id, and a secret with which the guest can hand in a better version."""


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    """The file's name without .toml."""
    character: Character

    @property
    def handed_in(self) -> bool:
        return _is_handed_in(self.key)


class Library:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._changing = threading.RLock()
        self._parsed: dict[Path, tuple[tuple[int, ...], Character]] = {}

    def waiting(self) -> int:
        """How many have been handed in, and are not yet accepted."""
        return sum(map(_is_handed_in, self._files()))

    def entries(self) -> tuple[list[Entry], list[Text]]:
        """By name, and what is wrong with each file that cannot be read."""
        entries, problems = [], []
        for key, path in self._files().items():
            try:
                entries.append(Entry(key, self._read(path)))
            except UserError as error:
                problems.append(error.text)
        return sorted(entries, key=lambda entry: entry.character.name.casefold()), problems

    def get(self, key: str) -> Character:
        if path := self._files().get(key):
            return self._read(path)
        raise UserError(Text("This character is no longer in the library."))

    def save(self, character: Character, key: str = "") -> str:
        """In place of `key` if that is still there, else as a new one. Saving one that was handed in accepts it."""
        with self._changing:
            files = self._files()
            if key in files and not _is_handed_in(key):
                return self._write(files[key], character)
            if sum(not _is_handed_in(other) for other in files) >= MOST_KEPT:
                raise UserError(Text("The library already holds {count} characters. Delete some.", count=MOST_KEPT))
            stem, taken = file_stem(character), {other.casefold() for other in files}
            stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            free = next(other for other in stems if other not in taken)
            self._write(self._folder / f"{free}.toml", character)
            self.delete(key)
            return free

    def hand_in(self, character: Character, table_id: str, receipt: str = "") -> str:
        """Gives a receipt. With that, the guest replaces the character for as long as the host has not accepted it."""
        table = hashlib.sha256(table_id.encode()).hexdigest()[:8]
        with self._changing:
            waiting = {key: found[1] for key in self._files() if (found := _HANDED_IN.fullmatch(key))}
            if waiting.get(receipt) != table:
                if len(waiting) >= MOST_HANDED_IN or list(waiting.values()).count(table) >= MOST_FROM_A_TABLE:
                    raise UserError(Text("Too many characters are waiting for the host. Download yours instead."))
                receipt = f"handed-in-{table}-{secrets.token_hex(8)}"
            return self._write(self._folder / f"{receipt}.toml", character)

    def delete(self, key: str) -> None:
        with self._changing:
            if path := self._files().get(key):
                self._parsed.pop(path, None)
                try:
                    path.unlink(missing_ok=True)
                except OSError as error:
                    raise _unchanged(error) from None

    def _files(self) -> dict[str, Path]:
        """Keys are only ever looked up here, so none can name a file elsewhere."""
        return {path.stem: path for path in toml_files(self._folder)}

    def _read(self, path: Path) -> Character:
        """Checking a character against the rules takes a while, so it is done once for each state of its file."""
        try:
            status = path.stat()
            stamp: tuple[int, ...] = (status.st_mtime_ns, status.st_size, status.st_ino)
        except OSError:
            stamp = ()
        known = self._parsed.get(path)
        if known is None or known[0] != stamp:
            known = self._parsed[path] = (stamp, Character.parse(read_toml(path), str(path)))
        return known[1]

    def _write(self, path: Path, character: Character) -> str:
        try:
            write_whole(path, character_toml(character))
        except OSError as error:
            raise _unchanged(error) from None
        self._parsed.pop(path, None)
        return path.stem


def file_stem(character: Character) -> str:
    """From the character's name, and valid on every system."""
    stem = stem_for(character.name, "character")
    return f"character-{stem}" if stem.startswith("handed-in-") else stem


def _is_handed_in(key: str) -> bool:
    return _HANDED_IN.fullmatch(key) is not None


def _unchanged(error: OSError) -> UserError:
    return UserError(Text("The library cannot be changed ({cause}).", cause=error.strerror))
