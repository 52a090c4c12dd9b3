import pytest

from tischrunde.fifth.terms import Life
from tischrunde.server.ctf.sheets import SheetWriter
from tischrunde.words.language import language


@pytest.mark.parametrize(
    ("life", "words"), [(Life.STABLE, "stable"), (Life.DEAD, "dead"), (Life.OUT, "out of the game")]
)
def test_a_sheet_says_how_a_character_that_is_down_fares(arena, life, words):
    match = arena("R S B")
    match.knock_down("S", life)
    assert SheetWriter(language("en")).sheet(match.view("red").own["S"])["down"] == words
