"""The findings as a page, as JSON and as CSV."""

import json

from tischrunde.lab.figures import full_data
from tischrunde.lab.findings import Findings
from tischrunde.lab.report.page import page
from tischrunde.lab.report.spreadsheet import spreadsheet
from tischrunde.words.language import Language

__all__ = ["FORMATS", "report"]


def _json(findings: Findings, language: Language) -> str:
    return json.dumps(full_data(findings, language), indent=1) + "\n"


FORMATS = {"html": page, "json": _json, "csv": spreadsheet}


def report(findings: Findings, language: Language, kind: str = "html") -> str:
    """The content of a file in one of the `FORMATS`, to be written as UTF-8 with its line ends as they are."""
    return FORMATS[kind](findings, language)
