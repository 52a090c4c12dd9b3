import re
from pathlib import Path

from tischrunde.words.language import LANGUAGES


def test_the_rule_pages_have_the_same_parts_and_rulings_in_both_languages():
    pages = [
        (Path(__file__).parents[2] / f"docs/rules/spezial-schips.{code}.md").read_text("utf-8") for code in LANGUAGES
    ]
    assert len({tuple(re.findall(r"^(?:#+|\||-)(?= )", page, re.MULTILINE)) for page in pages}) == 1
    assert len({len(re.findall(r"\*\*(Ruling|Auslegung):", page)) for page in pages}) == 1
    assert all("Ulisses Spiele" in " ".join(page.split()) for page in pages)
