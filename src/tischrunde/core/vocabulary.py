"""Finds an id by whatever people call it: in English or German, in any letter case, with or without umlauts."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from tischrunde.core.catalogue import translations
from tischrunde.core.text import Text

_LONGEST_WORD = 80
_MOST_LISTED = 30

_Index = dict[str, dict[str, str]]
"""For a folded name, each id that has it, with the proper spelling."""


def folded(word: str) -> str:
    """The same for "Höhlen-Bär", "hoehlenbaer" and "HOHLEN BAR"."""
    plain = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", word).casefold())
    return re.sub("([aou])e+", r"\1", plain)


def spellings(label: Text) -> tuple[str, str]:
    """In English and in German."""
    return _spelt(label, {}), _spelt(label, translations("de"))


def _spelt(value: object, catalogue: Mapping[str, str]) -> str:
    if not isinstance(value, Text):
        return str(value)
    template = catalogue.get(value.template) or value.template.rpartition("::")[2]
    return template.format_map({name: _spelt(part, catalogue) for name, part in value.values.items()})


def _indexed(names: Iterable[tuple[str, str]]) -> _Index:
    index: _Index = {}
    for key, name in names:
        if form := folded(name):
            index.setdefault(form, {}).setdefault(key, name)
    return index


class Vocabulary:
    """Some ids. Those of a mapping also go by their values, if these are a `Text` or have one as their `label`.

    `aliases` gives further names, separated by commas. Nothing is read or translated until a word is no id.
    """

    def __init__(self, ids: Collection[str], aliases: Mapping[str, str] | None = None) -> None:
        self.ids, self._aliases = ids, aliases or {}
        self._indexes: dict[int, _Index] = {}

    def find(self, word: str) -> str | None:
        if word in self.ids:
            return word
        meanings = self._meanings(word)
        return meanings[0] if len(meanings) == 1 else None

    def objection(self, word: str) -> Text:
        """Names the nearest word, in the language that was tried."""
        if len(meanings := self._meanings(word)) > 1:
            return Text("“{word}” can mean several things. Write one of these: {words}.", word=word, words=meanings)
        indexes = reversed([*self._cheapest_first()])
        names = {form: name for index in indexes for form, spelt in index.items() for name in spelt.values()}
        word = word[:_LONGEST_WORD]
        nearest = [names[form] for form in get_close_matches(folded(word), names, 1, 0.7)]
        if not nearest:
            nearest = get_close_matches(word, self.ids, 1)
        if nearest and nearest[0] != word:
            return Text("“{word}” is unknown. Did you mean “{nearest}”?", word=word, nearest=nearest[0])
        if len(self.ids) > _MOST_LISTED:
            nearest = [names[form] for form in get_close_matches(folded(word), names, 3, 0)]
            return Text("“{word}” is unknown. The nearest are: {words}.", word=word, words=nearest)
        possible = [self._labels.get(key, key) for key in sorted(self.ids)]
        return Text("“{word}” is unknown. Possible are: {words}.", word=word, words=possible)

    def _meanings(self, word: str) -> list[str]:
        wanted = folded(word[: 2 * _LONGEST_WORD])
        return next((list(index[wanted]) for index in self._cheapest_first() if wanted in index), [])

    def _cheapest_first(self) -> Iterator[_Index]:
        sources: tuple[Callable[[], Iterable[tuple[str, str]]], ...] = (
            lambda: ((key, key) for key in self.ids),
            lambda: ((key, _spelt(label, {})) for key, label in self._labels.items()),
            lambda: ((key, name.strip()) for key, names in self._aliases.items() for name in names.split(",")),
            lambda: ((key, spellings(label)[1]) for key, label in self._labels.items()),
            # "Rot (Feuer)" is also just "Rot".
            lambda: (
                (key, name.partition(" (")[0]) for key, label in self._labels.items() for name in spellings(label)
            ),
        )
        for number, source in enumerate(sources):
            if number not in self._indexes:
                self._indexes[number] = _indexed(source())
            yield self._indexes[number]

    @cached_property
    def _labels(self) -> dict[str, Text]:
        entries = self.ids.items() if isinstance(self.ids, Mapping) else ()
        labels = {key: getattr(entry, "label", entry) for key, entry in entries}
        return {key: label for key, label in labels.items() if isinstance(label, Text)}
