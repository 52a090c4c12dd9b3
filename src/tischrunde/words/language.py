"""One gettext catalogue serves pages, log and terminal. English is its source language."""

import unicodedata
from functools import cache, cached_property, lru_cache

from tischrunde.core.catalogue import translations
from tischrunde.core.dice import Formula
from tischrunde.core.text import Feet, Percent, Text

LANGUAGES = {"en": "English", "de": "Deutsch"}


class Language:
    def __init__(self, code: str) -> None:
        self.code, self._as_sentence = code, code.upper()
        self._plain_sentence = lru_cache(4096)(lambda template: _capitalised(self.say(Text(template))))

    @cached_property
    def catalogue(self) -> dict[str, str]:
        return translations(self.code)

    def say(self, value: object) -> str:
        """Only a `Text`'s template is translated and filled in; any other string stays as it is."""
        if isinstance(value, Text):
            said = value.said
            if said is None:
                said = value.said = {}
            elif self.code in said:
                return said[self.code]
            words = self.catalogue.get(value.template) or value.template.rpartition("::")[2]
            if value.values:
                parts = value.values.items()
                words = words.format_map({name: part if type(part) is str else self.say(part) for name, part in parts})
            said[self.code] = words
            return words
        if isinstance(value, str | int):
            return str(value)
        if isinstance(value, Feet):
            metres = self.say(value.amount * 3 / 10)
            return f"{metres}\N{NO-BREAK SPACE}m" if self.code == "de" else f"{value.amount}\N{NO-BREAK SPACE}ft"
        if isinstance(value, Percent):
            percent = float(100 * value.chance)
            number = self.say(percent if value.chance in (0, 1) else min(max(round(percent, 1), 0.1), 99.9))
            return f"{number}\N{NO-BREAK SPACE}%" if self.code == "de" else f"{number}%"
        if isinstance(value, float):
            return f"{value:g}".replace(".", "," if self.code == "de" else ".")
        if isinstance(value, Formula):
            dice = f"{value.count}{'W' if self.code == 'de' else 'd'}{value.sides}"
            return str(max(value.bonus, 0)) if not value.count else f"{dice}{value.bonus:+}" if value.bonus else dice
        if isinstance(value, list):
            return ", ".join(map(self.say, value))
        return str(value)

    def sentence(self, text: Text | str) -> str:
        if not isinstance(text, Text):
            return self.say(text)
        if not text.values:
            return self._plain_sentence(text.template)
        if text.said and self._as_sentence in text.said:
            return text.said[self._as_sentence]
        words = _capitalised(self.say(text))
        assert text.said is not None
        text.said[self._as_sentence] = words
        return words

    def gettext(self, template: str, /, **values: object) -> str:
        return self.say(Text(template, **values))


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


@cache
def language(code: str) -> Language:
    return Language(code)


def for_terminal(line: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return "".join("?" if unicodedata.category(char) == "Cc" else char for char in line)
