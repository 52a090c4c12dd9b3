"""Reads the TOML and JSON files that people bring, however their editor saved them."""

import codecs
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from tischrunde.core import toml_text
from tischrunde.core.causes import cause_of, place_of, shown
from tischrunde.core.text import Text, UserError
from tischrunde.core.vocabulary import Vocabulary

MAX_FILE_BYTES = 8_000_000
"""Room for the largest map with its picture."""
MAX_EXPORT_BYTES = 100_000_000
MAX_NAME = 80
_MOST_KEYS = 2_000
_BEYOND_ANY_NAME = 400
"""Longer texts are not normalised, which can take quadratic time."""

_FORMAT_LINE = re.compile(rb"""(?i)(?:^|[\r\n])[^\w\r\n]{0,8}format["']?[ \t]*=""")

M = TypeVar("M", bound=BaseModel)


class InvalidError(UserError, ValueError):
    """Raised inside a model's validator; the reader adds the file and the place."""


def slug(word: object) -> object:
    """'Fire Bolt', 'fire_bolt' and 'FIRE-BOLT' all name fire-bolt."""
    if not isinstance(word, str):
        return word
    plain = unicodedata.normalize("NFKC", word.strip()[:_BEYOND_ANY_NAME]).strip().casefold()
    return re.sub(r"[\s_]+", "-", re.sub(r"['’]", "", plain))


def _printable(name: str) -> str:
    # No-break spaces, joined emoji and emoji newer than this Python are harmless, though not "printable".
    odd = (char for char in name if not char.isprintable() and char not in "\u200c\u200d")
    if any(unicodedata.category(char) not in ("Zs", "Cn") for char in odd):
        raise InvalidError(Text("A name cannot contain control characters."))
    return name


def _composed(name: object) -> object:
    """macOS can store an umlaut as two characters."""
    return unicodedata.normalize("NFC", name.strip()[:_BEYOND_ANY_NAME]) if isinstance(name, str) else name


Slug = Annotated[str, BeforeValidator(slug), Field(min_length=1, max_length=60), AfterValidator(_printable)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_printable), BeforeValidator(_composed)]


class _UnknownWordError(InvalidError):
    """Looks for the nearest word only if it is shown, which of a file's many mistakes only the first is."""

    def __init__(self, word: str, vocabulary: Vocabulary) -> None:
        self._word, self._vocabulary = word, vocabulary

    @cached_property
    def text(self) -> Text:  # type: ignore[override]
        return self._vocabulary.objection(self._word)


def known(word: str, words: Collection[str]) -> str:
    """Pass a valid word through, or name the nearest one."""
    if word in words:
        return word
    raise InvalidError(Vocabulary(list(words)).objection(word))


def id_of(word: str, vocabulary: Vocabulary) -> str:
    """Like `known`, for a word that may be a name or another spelling."""
    if (key := vocabulary.find(word)) is None:
        raise _UnknownWordError(word, vocabulary)
    return key


def one_of(ids: Collection[str], aliases: Mapping[str, str] | None = None) -> AfterValidator:
    vocabulary = Vocabulary(ids, aliases)
    return AfterValidator(lambda word: word if word in ids else id_of(word, vocabulary))


class Section(BaseModel):
    """A table in a file. Keys match in any letter case, and an unknown key is an error, never ignored."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    @model_validator(mode="wrap")
    @classmethod
    def _match_keys(cls, data: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, dict):
            return validate(data)
        fields, keys = _keys_of(cls)
        matched = {key if key in fields else id_of(str(key).lower(), keys): value for key, value in data.items()}
        sizes = {key: len(value) for key, value in matched.items() if type(value) is dict}
        if len(matched) < len(data):
            raise InvalidError(_TWICE)
        _require_few_keys(sizes)
        section = validate(matched)
        for key, size in sizes.items():
            if type(table := getattr(section, fields[key])) is dict and len(table) < size:
                raise _within(key, _TWICE)
        return section


_TWICE = Text("A key stands here twice, in different spellings.")


def _within(key: str, cause: Text) -> InvalidError:
    return InvalidError(Text("{place}: {cause}", place=key, cause=cause))


def _require_few_keys(sizes: dict[str, int]) -> None:
    """Pydantic would note a mistake for each key before it counts them. Long lists are `FailFast` for that reason."""
    for key, size in sizes.items():
        if size > _MOST_KEYS:
            raise _within(key, Text("This is too much; the limit is {limit}.", limit=_MOST_KEYS))


@cache
def _keys_of(section: type[Section]) -> tuple[dict[str, str], Vocabulary]:
    fields = {field.alias or name: name for name, field in section.model_fields.items()}
    return fields, Vocabulary(fields)


class Foreign(BaseModel):
    """A part of another program's file. Keys match in any letter case, others are ignored, and null is left out."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        given = {key.strip().casefold(): value for key, value in data.items() if value is not None}
        _require_few_keys({key: len(value) for key, value in given.items() if type(value) is dict})
        return given


class Document(Section):
    """A whole file, which says what it is and in which version."""

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int]

    format: Slug
    version: int = Field(ge=1)

    @classmethod
    def parse(cls, data: dict[str, Any], source: str) -> Self:
        version = entry_of(data, "version")
        if format_of(data) != cls.FORMAT:
            raise file_error(source, Text('This file should begin with format = "{format}".', format=cls.FORMAT))
        if isinstance(version, int) and version > cls.VERSION:
            newer = Text("Version {version} of this format needs a newer tischrunde.", version=shown(version))
            raise file_error(source, newer)
        return validated(cls, data, source)


def range_of(model: type[BaseModel], field: str) -> range:
    """The whole numbers that a field takes, for a form to offer."""
    rules = model.model_fields[field].metadata
    least, most = (next(getattr(rule, end) for rule in rules if hasattr(rule, end)) for end in ("ge", "le"))
    return range(least, most + 1)


def entry_of(data: object, key: str) -> object:
    """Under that key in any letter case, or None."""
    entries = data.items() if isinstance(data, dict) else ()
    return next((value for given, value in entries if given.strip().casefold() == key), None)


def format_of(data: object) -> object:
    """What a file says that it is, in any spelling."""
    return slug(entry_of(data, "format"))


def validated(model: type[M], data: object, source: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise file_error(source, *explain(error)) from None


def explain(error: ValidationError) -> tuple[Text, str]:
    """The first cause, and its place."""
    first = error.errors(include_url=False)[0]
    return cause_of(first), place_of(first)


def file_error(source: str, cause: Text, place: str = "") -> UserError:
    return UserError(Text("{place}: {cause}", place=[source, place] if place else source, cause=cause))


def too_large(limit: int) -> Text:
    return Text("The file is larger than the limit of {limit} MB.", limit=limit // 1_000_000)


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit, which is enough for the parser to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise file_error(str(path), Text("There is no such file.")) from None
    except (OSError, ValueError) as error:
        raise file_error(str(path), Text("The file cannot be read ({cause}).", cause=str(error))) from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_file(path, MAX_FILE_BYTES), str(path))


def is_toml(content: bytes, source: str) -> bool:
    """Tells a file of ours from JSON, by its name or its first lines."""
    return source.lower().endswith(".toml") or bool(_FORMAT_LINE.search(content[:20_000].replace(b"\0", b"")))


def parse_toml(content: bytes, source: str) -> dict[str, Any]:
    text = _text_of(content, source, MAX_FILE_BYTES)
    try:
        return toml_text.loads(text)
    except UserError as error:
        raise file_error(source, error.text) from None


def parse_json(content: bytes, source: str, limit: int) -> object:
    text = _text_of(content, source, limit)
    try:
        # Unlike the standard library's, this parser limits nesting and refuses text that could not be stored.
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise file_error(source, toml_text.TOO_DEEP) from None
        line, column = re.findall(r"\d+", f"1 1 {error}")[-2:]
        fault = Text(
            "This is not valid JSON, or it is cut off (line {line}, column {column}).", line=line, column=column
        )
        raise file_error(source, fault) from None


def _text_of(content: bytes, source: str, limit: int) -> str:
    if len(content) > limit:
        raise file_error(source, too_large(limit))
    try:
        text = _decode(content)
    except UnicodeDecodeError:
        raise file_error(source, Text("This is not a text file, or it is cut off.")) from None
    if not text or text.isspace():
        raise file_error(source, Text("The file is empty."))
    return text


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252")
