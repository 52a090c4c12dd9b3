"""Brings the German catalogue in line with the source: python tools/catalogue.py

New texts get an empty translation to fill in, and texts that are gone are removed.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent.parent / "src" / "tischrunde"
GERMAN = PACKAGE / "locale" / "de.po"
_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = dict.fromkeys(("Text", "gettext", "help_text", "t", "_"), (1,))


def source_texts() -> dict[str, str]:
    """Each English text, with the first file that uses it."""
    texts: dict[str, str] = {}
    for path in sorted(PACKAGE.rglob("*")):
        for text in _texts_in(path):
            texts.setdefault(text, path.relative_to(PACKAGE).as_posix())
    return texts


def _texts_in(path: Path) -> Iterator[str]:
    if path.suffix in _EXTRACTORS:
        options = {"parse_template_string": True, "silent": "false"}
        for _, text, _, _ in extract_from_file(_EXTRACTORS[path.suffix], path, _KEYWORDS, options=options):
            yield text if isinstance(text, str) else text[0]
    elif path.suffix == ".toml" and "content" in path.relative_to(PACKAGE).parts:
        prefix = "dsa::" if "schips" in path.relative_to(PACKAGE).parts else ""
        yield from _texts_of(tomllib.loads(path.read_text("utf-8")), prefix)


def _texts_of(value: object, prefix: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            if key in ("name", "text", "missing") and isinstance(part, str):
                yield prefix + part
            elif key == "missing" and isinstance(part, list):
                yield from part
            elif key == "options" and isinstance(part, list):
                yield from (option[1] for option in part if isinstance(option, list))
            else:
                yield from _texts_of(part, prefix)
    elif isinstance(value, list):
        for part in value:
            yield from _texts_of(part, prefix)


def main() -> None:
    with GERMAN.open("rb") as file:
        old = read_po(file)
    new = Catalog(locale="de", project="tischrunde", fuzzy=False)
    for text, path in source_texts().items():
        new.add(text, old[text].string if text in old else "", locations=[(path, None)]).flags.clear()
    with GERMAN.open("wb") as file:
        file.write(b'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, new, width=120, omit_header=True)
    print(f"{len(new)} texts, {sum(not message.string for message in new if message.id)} without a translation")


if __name__ == "__main__":
    main()
