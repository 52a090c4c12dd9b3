"""JSON whose shape differs between versions. What is absent, or of another type, reads as empty."""

import re
import unicodedata
from collections.abc import Iterator

from tischrunde.core.files import InvalidError
from tischrunde.core.text import Text

_NUMBER = re.compile(r"[+-]?[0-9]{1,15}([.,][0-9]{1,20})?")
_LONGEST_NAME = 80
_LONGEST_LIST = 2000


class Node:
    __slots__ = ("_groups", "place", "raw")

    def __init__(self, raw: object, place: str = "") -> None:
        self.raw, self.place = raw, place
        self._groups: dict[tuple[str, ...], dict[tuple[str, ...], list[Node]]] | None = None

    def __getitem__(self, path: str) -> "Node":
        """Keys, joined by dots. They match in any letter case, since `with_small_keys` has made the data."""
        raw = self.raw
        for key in path.lower().split("."):
            raw = raw.get(key) if isinstance(raw, dict) else None
        return Node(raw, f"{self.place}.{path}".lstrip("."))

    def __iter__(self) -> Iterator["Node"]:
        """The entries of a list, or the values of an object."""
        entries = list(self.raw.values()) if isinstance(self.raw, dict) else self.raw
        if not isinstance(entries, list):
            return iter(())
        if len(entries) > _LONGEST_LIST:
            raise self.fault(Text("This is too much; the limit is {limit}.", limit=_LONGEST_LIST))
        return (Node(entry, f"{self.place}[{index}]") for index, entry in enumerate(entries, 1))

    def having(self, path: str, **values: str) -> list["Node"]:
        """The entries of a list that have these values. It is gone through only once, however often one asks."""
        self._groups = self._groups or {}
        if (asked := (path, *values)) not in self._groups:
            groups: dict[tuple[str, ...], list[Node]] = {}
            for entry in self[path]:
                groups.setdefault(tuple(entry[key].text for key in values), []).append(entry)
            self._groups[asked] = groups
        return self._groups[asked].get(tuple(values.values()), [])

    def __bool__(self) -> bool:
        return bool(self.raw) and self.raw not in ("false", "0")

    @property
    def stated(self) -> bool:
        return self.raw is not None and self.raw != ""

    @property
    def keys(self) -> list[str]:
        return list(self.raw) if isinstance(self.raw, dict) else []

    @property
    def text(self) -> str:
        if isinstance(self.raw, float) and self.raw.is_integer():
            return str(int(self.raw))
        return str(self.raw).strip() if type(self.raw) in (str, int, float) else ""

    @property
    def name(self) -> str:
        return as_name(self.text)

    @property
    def words(self) -> list[str]:
        """Those of a list, or the keys of an object that are switched on."""
        return [key for key in self.keys if self[key]] if self.keys else [entry.text for entry in self if entry.text]

    @property
    def number(self) -> float | None:
        return float(self.text.replace(",", ".")) if _NUMBER.fullmatch(self.text) else None

    @property
    def whole(self) -> int:
        """0 if it is left out. Anything else but a number is refused, since it would falsify a figure."""
        if (number := self.number) is None and self.stated and self.raw is not False:
            expected, found = Text("a number"), as_name(str(self.raw)[:40])
            raise self.fault(Text("Expected {expected}, but found “{found}”.", expected=expected, found=found))
        return int(number or 0)

    def within(self, least: int, most: int) -> int:
        """For a figure that no character can do without."""
        if not self.stated:
            raise self.fault(Text("This entry is missing."))
        if self.whole < least:
            raise self.fault(Text("This is too little; the minimum is {limit}.", limit=least))
        if self.whole > most:
            raise self.fault(Text("This is too much; the limit is {limit}.", limit=most))
        return self.whole

    def fault(self, cause: Text) -> InvalidError:
        return InvalidError(Text("{place}: {cause}", place=self.place, cause=cause))


def with_small_keys(data: object) -> object:
    if isinstance(data, dict):
        return {key.strip().lower(): with_small_keys(value) for key, value in data.items()}
    return list(map(with_small_keys, data)) if isinstance(data, list) else data


def as_name(text: str) -> str:
    """One printable line that is short enough."""
    printable = "".join(char if char.isprintable() or char in "\u200c\u200d" else " " for char in text[:400])
    return " ".join(unicodedata.normalize("NFC", printable).split())[:_LONGEST_NAME].strip()
