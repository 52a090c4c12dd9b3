"""The findings as CSV: one figure a row."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any

from tischrunde.lab.figures import full_data
from tischrunde.lab.findings import Findings
from tischrunde.words.language import Language

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel misreads umlauts."""


def spreadsheet(findings: Findings, language: Language) -> str:
    """A German spreadsheet expects semicolons and decimal commas."""
    german, out = language.code == "de", io.StringIO()
    writer = csv.writer(out, delimiter=";" if german else ",")
    writer.writerow(("section", "subject", "figure", "value", "low", "high"))
    for row in _rows(full_data(findings, language)):
        writer.writerow(_cell(cell, german) for cell in (*row, None, None)[:6])
    return _BYTE_ORDER_MARK + out.getvalue()


def _rows(data: Mapping[str, Any]) -> Iterator[tuple[object, ...]]:
    for key, value in data.items():
        if key == "teams":
            subjects = value
        elif key == "creatures":
            subjects = {one.pop("id"): one for one in value}
        elif isinstance(value, list):
            subjects = dict(enumerate(value, 1))
        else:
            whole = isinstance(value, dict) and key != "going_first"
            yield from _figures(key if whole else "run", "", value if whole else {key: value})
            continue
        for subject, figures in subjects.items():
            yield from _figures(key, subject, figures)


def _figures(section: str, subject: object, figures: Mapping[str, Any]) -> Iterator[tuple[object, ...]]:
    for name, value in figures.items():
        if isinstance(value, list):
            yield from _figures(section, subject, {f"{name}_{number}": one for number, one in enumerate(value, 1)})
        elif isinstance(value, dict):
            yield section, subject, name, value["share"], value["low"], value["high"]
        else:
            yield section, subject, name, value


def _cell(value: object, german: bool) -> object:
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", "," if german else ".")
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")):
        return f"'{value}"  # A name must not become a formula.
    return value
