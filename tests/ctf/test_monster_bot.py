"""What the NPC bot does with the gifts of monsters."""

import pytest

from arena import who
from fifth.menagerie import STURDY, LoadedDice, monster
from fifth.support import row
from tischrunde.bots.guard import Guard


def deeds(match):
    """The weapons, powers and spells of N's turn."""
    match.fight.dice, done, turn = LoadedDice(), [], match.state.turn
    while match.state.turn == turn:
        answer = Guard(0).answer(match.match.deciders_view(), match.decision)
        done += [getattr(answer, field) for field in ("weapon", "power", "spell") if hasattr(answer, field)]
        match.match.answer(answer)
    return done


@pytest.mark.parametrize(
    ("kind", "feet", "expected"),
    [
        ("brown-bear", 15, ["brown-bear-claws", "brown-bear-bite"]),
        ("hill-giant", 20, ["hill-giant-greatclub"] * 2),
        ("hill-giant", 60, ["hill-giant-rock"]),
        ("guard", 15, ["spear"]),
        ("orc", 60, ["aggressive", "greataxe"]),
        ("panther", 25, ["panther-claw", "panther-bite"]),
        ("red-dragon-wyrmling", 10, ["fire-breath"]),
        ("giant-spider", 30, ["shoot-web"]),
        ("mummy", 5, ["dreadful-glare", "mummy-rotting-fist"]),
        ("mage", 100, ["fireball"]),
    ],
)
def test_it_picks_what_does_most(arena, kind, feet, expected):
    match = arena(row("N", feet, "R"), N=monster(kind), R=STURDY)
    assert deeds(match) == expected
    assert match.state.dropped == []


@pytest.mark.parametrize(("kind", "sketch"), [("red-dragon-wyrmling", "N R M"), ("mage", "N . . . . . . . M R")])
def test_it_never_catches_its_own_side_in_an_area(arena, kind, sketch):
    match = arena(sketch, N=monster(kind), R=STURDY, order="NRM")
    assert deeds(match)
    assert (match.creature("M").health, match.creature("R").health) == ("unhurt", "hurt")


def test_it_heals_a_bloodied_ally(arena):
    match = arena("N M . . R", N=monster("acolyte"), M=who(hp=5))
    assert deeds(match) == ["cure-wounds"]


@pytest.mark.parametrize("first_row", ["N . . . . . . . R", "R . . . . . N . ."])
def test_a_huge_monster_walks_up_and_strikes(arena, first_row):
    match = arena(
        first_row + " / . . . . . . . . ." * 3, N=who(monster="awakened-tree", speed=30), R=STURDY, order="NR"
    )
    assert deeds(match) == ["awakened-tree-slam"]
    assert match.creature("N").span == 3


def test_between_two_teams_that_are_equally_near_it_favours_neither(arena):
    match = arena("R N B", order="NRB")
    targets = [Guard(seed).answer(match.match.deciders_view(), match.decision).target for seed in range(200)]
    assert 80 < targets.count("R") == 200 - targets.count("B") < 120
