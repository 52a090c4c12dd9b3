"""What other packages add through entry points, and how their faults are told."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from functools import cached_property
from string import Formatter
from traceback import walk_tb
from typing import TYPE_CHECKING, TypeVar

from tischrunde.core.catalogue import translations
from tischrunde.core.files import known, slug
from tischrunde.core.text import Text, UserError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

T = TypeVar("T")

_log = logging.getLogger(__name__)


class PluginError(UserError):
    """Someone else's bot, variant or spell cannot be loaded, or has failed."""


class Registry(MutableMapping[str, T]):
    """The shipped entries, then those of an entry point group, which is searched only when another name comes up.

    Asking for a broken plug-in raises `PluginError`. Going through the names leaves it out.
    """

    def __init__(self, group: str, shipped: Mapping[str, T], accept: Callable[[str, object], T]) -> None:
        """`accept` makes an entry of a name and what its entry point leads to, or raises."""
        self.shipped = shipped
        self._group, self._accept = group, accept
        self._names = dict.fromkeys(shipped)
        self._loaded: dict[str, T] = {}
        self._reported: set[str] = set()

    def __getitem__(self, name: str) -> T:
        try:
            return self._loaded[name]
        except KeyError:
            pass
        entry = self._loaded[name] = self.shipped[name] if name in self.shipped else self._load(name)
        return entry

    def __setitem__(self, name: str, entry: T) -> None:
        self._names[name], self._loaded[name] = None, entry

    def __delitem__(self, name: str) -> None:
        del self._names[name], self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names or name in self._installed

    def __iter__(self) -> Iterator[str]:
        yield from self._names
        yield from filter(self._works, self._installed)

    def __len__(self) -> int:
        return len(self._names) + sum(map(self._works, self._installed))

    @cached_property
    def _installed(self) -> dict[str, list["EntryPoint"]]:
        from importlib.metadata import entry_points

        found: dict[str, list[EntryPoint]] = {}
        for point in sorted(entry_points(group=self._group), key=lambda point: (point.name, point.value)):
            if (name := str(slug(point.name))) in self._names:
                _log.warning("The plug-in %s is ignored, because tischrunde ships the name %s.", point.value, name)
            else:
                found.setdefault(name, []).append(point)
        return found

    def _load(self, name: str) -> T:
        points = self._installed[name]
        sources = [point.value for point in points]
        try:
            if len(points) > 1:
                raise UserError(Text("Several packages use this name."))
            return self._accept(name, points[0].load())
        except Exception as error:
            text = Text(
                "The plug-in “{name}” ({source}) cannot be loaded: {cause}",
                name=name,
                source=sources,
                cause=cause_of(error),
            )
            raise PluginError(text) from error

    def _works(self, name: str) -> bool:
        if name not in self._reported:
            try:
                self[name]
            except PluginError as error:
                self._reported.add(name)
                _log.warning("%s", error)
        return name in self._loaded


def add_translations(given: object) -> None:
    """A plug-in's own, by language and English text. They cannot change a text that tischrunde ships."""
    if not (isinstance(given, Mapping) and all(isinstance(texts, Mapping) for texts in given.values())):
        raise UserError(Text("Write translations like {example}.", example='{"de": {"Hill": "Hügel"}}'))
    for code, texts in given.items():
        catalogue = translations(known(str(code), ["de"]))
        for english, translated in texts.items():
            if unfilled := _placeholders(translated) - _placeholders(english):
                raise UserError(Text("“{text}” has no placeholder {names}.", text=english, names=sorted(unfilled)))
            catalogue.setdefault(english, translated)


def _placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def cause_of(error: Exception) -> Text:
    """One line for a plug-in's author: what was raised, and the last place in their code that it passed."""
    raised = f"{type(error).__name__}: {error}"
    cause = error.text if isinstance(error, UserError) else Text("{text}", text=raised)
    places = [
        (package, frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if (package := frame.f_globals.get("__name__", "").partition(".")[0]) not in ("tischrunde", "pydantic")
        if package not in sys.stdlib_module_names
    ]
    for package, file, line in reversed(places):
        if package == places[0][0] or "site-packages" not in file:  # Else it is a library that they have called.
            return Text("{cause} ({file}, line {line})", cause=cause, file=file, line=line)
    return cause
