from collections import Counter

import pytest

from tischrunde.core.dice import Formula, ScriptedDice, SeededDice


def rolls(dice, count, stream="a"):
    return [dice.roll(20, stream, "test") for _ in range(count)]


def test_every_face_comes_up_about_equally_often():
    faces = Counter(rolls(SeededDice(7), 20_000))
    assert sorted(faces) == list(range(1, 21))
    assert all(880 < count < 1_120 for count in faces.values())


def test_rolls_on_one_stream_do_not_shift_another():
    disturbed = SeededDice(1)
    rolls(disturbed, 5, "secret")
    assert rolls(disturbed, 10) == rolls(SeededDice(1), 10) != rolls(SeededDice(2), 10)


def test_scripted_dice_refuse_unexpected_rolls_and_impossible_results():
    with pytest.raises(LookupError):
        rolls(ScriptedDice([4]), 2)
    with pytest.raises(ValueError, match="cannot show 21"):
        rolls(ScriptedDice([21]), 1)


def test_dice_notation_in_both_languages():
    assert Formula.parse("2d4+2") == Formula.parse("2W4 + 2") == Formula(2, 4, 2)
    with pytest.raises(ValueError, match="not dice notation"):
        Formula.parse("2d0")
