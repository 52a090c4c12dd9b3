"""The figures in content/, as typed and frozen records. An entry costs nothing until it is first asked for."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, ConfigDict, TypeAdapter

from tischrunde.core.dice import Formula
from tischrunde.core.text import Text

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

DiceField = Annotated[Formula, BeforeValidator(lambda dice: Formula.parse(dice) if isinstance(dice, str) else dice)]

_CONTENT = Path(__file__).parent / "content"
_ENTRY = re.compile(r"^(?=\[([a-z0-9-]+)\]$)", re.MULTILINE)


class Table(Mapping[str, T_co], Generic[T_co]):
    """Going through the keys is quick; going through the values makes every record."""

    def __init__(self, makers: Mapping[str, Callable[[], T_co]]) -> None:
        self._makers = makers
        self._made: dict[str, T_co] = {}

    def __getitem__(self, key: str) -> T_co:
        try:
            return self._made[key]
        except KeyError:
            record = self._made[key] = self._makers[key]()
            return record

    def __contains__(self, key: object) -> bool:
        return key in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


def joined(*tables: Mapping[str, T]) -> Table[T]:
    return Table({key: partial(table.__getitem__, key) for table in tables for key in table})


def load_table(name: str, record: type[T]) -> Table[T]:
    """From content/NAME.toml, or from all files in content/NAME/. Each entry gets its key as `id`."""
    return Table({key: partial(_read_entry, record, key, source) for key, source in _sources(name).items()})


def load_labels(name: str) -> Table[Text]:
    """For a table whose entries begin with their `name`. A list of them all then makes no record."""
    return Table({key: partial(_read_label, source) for key, source in _sources(name).items()})


@cache
def _sources(name: str) -> dict[str, str]:
    sources: dict[str, str] = {}
    for path in sorted((_CONTENT / name).glob("*.toml")) or [_CONTENT / f"{name}.toml"]:
        _, *pieces = _ENTRY.split(path.read_text("utf-8"))
        for key, source in zip(pieces[::2], pieces[1::2], strict=True):
            assert key not in sources, f"{name} has {key} twice"
            sources[key] = source
    return sources


def _read_label(source: str) -> Text:
    return Text(tomllib.loads(source.split("\n", 2)[1])["name"])


def _read_entry(record: type[T], key: str, source: str) -> T:
    made: T = _adapter(record).validate_python({"id": key, **tomllib.loads(source)[key]})  # type: ignore[arg-type]
    return made


@cache
def _adapter(record: type) -> TypeAdapter[Any]:
    return TypeAdapter(record)


class Named:
    """A record whose English `name`, `text` and `missing` are keys of the catalogue."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    name: str

    @cached_property
    def label(self) -> Text:
        return Text(self.name)


def labels_of(table: Mapping[str, Named]) -> Table[Text]:
    def label(key: str) -> Text:
        return table[key].label

    return Table({key: partial(label, key) for key in table})
