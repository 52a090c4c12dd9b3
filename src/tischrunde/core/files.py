"""Reads the TOML and JSON files that people bring, however their editor saved them."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, from_json

from tischrunde.core.text import Text, UserError

MAX_FILE_BYTES = 8_000_000
"""Room for the largest map with its picture."""
MAX_EXPORT_BYTES = 100_000_000

M = TypeVar("M", bound=BaseModel)


class InvalidError(UserError, ValueError):
    """Raised inside a model's validator; the reader adds the file and the place."""


def slug(word: object) -> object:
    """'Fire Bolt', 'fire_bolt' and 'FIRE-BOLT' all name fire-bolt."""
    if not isinstance(word, str):
        return word
    return re.sub(r"[\s_]+", "-", re.sub(r"['’]", "", unicodedata.normalize("NFKC", word).strip().casefold()))


def _printable(name: str) -> str:
    # No-break spaces, joined emoji and emoji newer than this Python are harmless, though not "printable".
    odd = (char for char in name if not char.isprintable() and char not in "\u200c\u200d")
    if any(unicodedata.category(char) not in ("Zs", "Cn") for char in odd):
        raise InvalidError(Text("A name cannot contain control characters."))
    return name


Slug = Annotated[str, BeforeValidator(slug), Field(min_length=1, max_length=60), AfterValidator(_printable)]
Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_printable)]


def known(word: str, words: Collection[str]) -> str:
    """Pass a valid word through, or name the nearest one."""
    if word in words:
        return word
    if nearest := get_close_matches(word, words, n=1):
        raise InvalidError(Text("“{word}” is unknown. Did you mean “{nearest}”?", word=word, nearest=nearest[0]))
    raise InvalidError(Text("“{word}” is unknown. Possible are: {words}.", word=word, words=sorted(words)))


def one_of(words: Collection[str]) -> AfterValidator:
    return AfterValidator(lambda word: known(word, words))


class Section(BaseModel):
    """A table in a file. Keys match in any letter case, and an unknown key is an error, never ignored."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        matched = {known(str(slug(key)).replace("-", "_"), keys): value for key, value in data.items()}
        if len(matched) < len(data):
            raise InvalidError(Text("A key stands here twice, in different spellings."))
        return matched


class Document(Section):
    """A whole file, which says what it is and in which version."""

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int]

    format: Slug
    version: int = Field(ge=1)

    @classmethod
    def parse(cls, data: dict[str, Any], source: str) -> Self:
        version = {slug(key): value for key, value in data.items()}.get("version")
        if format_of(data) != cls.FORMAT:
            raise file_error(source, Text('This file should begin with format = "{format}".', format=cls.FORMAT))
        if isinstance(version, int) and version > cls.VERSION:
            newer = Text("Version {version} of this format needs a newer tischrunde.", version=version)
            raise file_error(source, newer)
        return validated(cls, data, source)


def format_of(data: object) -> object:
    """What a file says that it is, in any spelling."""
    return slug({slug(key): value for key, value in data.items()}.get("format")) if isinstance(data, dict) else None


def validated(model: type[M], data: object, source: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise file_error(source, *explain(error)) from None


def explain(error: ValidationError) -> tuple[Text, str]:
    """The first cause, and its place."""
    first = error.errors()[0]
    return _cause(first), _place(first)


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


def parse_toml(content: bytes, source: str) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise file_error(source, too_large(MAX_FILE_BYTES))
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", _decode(content)))
    except RecursionError:
        raise file_error(source, Text("The file is nested too deeply.")) from None
    except ValueError as error:
        raise file_error(source, Text("This is not valid TOML ({cause}).", cause=str(error))) from None


def parse_json(content: bytes, source: str, limit: int) -> object:
    if len(content) > limit:
        raise file_error(source, too_large(limit))
    if not content.strip():
        raise file_error(source, Text("The file is empty."))
    try:
        # Unlike the standard library's, this parser limits nesting and refuses text that could not be stored.
        return from_json(_decode(content), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise file_error(source, Text("The file is nested too deeply.")) from None
        raise file_error(
            source, Text("This is not valid JSON, or it is cut off ({cause}).", cause=str(error))
        ) from None


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252")


def _place(error: ErrorDetails) -> str:
    # Entries are counted from 1, as people count them. Pydantic's own labels of union members hold brackets.
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in error["loc"] if "[" not in str(part))
    return "".join(parts).lstrip(".")


def _cause(error: ErrorDetails) -> Text:
    context, kind = error.get("ctx", {}), error["type"]
    if isinstance(context.get("error"), UserError):
        text: Text = context["error"].text
        return text
    if kind == "missing":
        return Text("This entry is missing.")
    if error["input"] == "" and "min_length" in context:
        return Text("This must not be empty.")
    if kind in ("literal_error", "union_tag_invalid"):
        word, words = context.get("tag", error["input"]), context.get("expected") or context["expected_tags"]
        return Text(
            "“{word}” is unknown. Possible are: {words}.", word=str(word)[:40], words=words.replace(" or ", ", ")
        )
    if kind in ("extra_forbidden", "string_pattern_mismatch"):
        return Text("This entry is unknown.")
    for bound in ("ge", "min_length"):
        if bound in context:
            return Text("This is too little; the minimum is {limit}.", limit=context[bound])
    for bound in ("le", "max_length"):
        if bound in context:
            return Text("This is too much; the limit is {limit}.", limit=context[bound])
    expected = {
        "int": Text("a whole number"),
        "float": Text("a number"),
        "finite": Text("a number"),
        "bool": Text("true or false"),
        "string": Text("a text in quotes"),
        "list": Text("a list in square brackets"),
        "tuple": Text("a list in square brackets"),
    }.get(kind.split("_")[0], Text("a table of keys and values"))
    return Text("Expected {expected}, but found “{found}”.", expected=expected, found=str(error["input"])[:40])
