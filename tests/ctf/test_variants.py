from collections import Counter
from functools import cache

import pytest

from arena import ENGLISH, who
from tischrunde.bots import play_out, seat_bots
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.flags import DropFlag, PickUpFlag
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move


def progress(match, team):
    view = match.view(team)
    return " ".join(ENGLISH.say(text) for _, text in variants()[view.variant].progress(view))


def test_raise_is_won_by_holding_the_own_flag_in_an_enemy_hq_until_the_end_of_the_following_turn(arena):
    match = arena("R . . b . . B", variant="raise", carrying={"R": "red"})
    match.act("R", Move((2, 0)))
    match.end_turn("R")
    assert match.result is None
    assert "about to win" in progress(match, "black")
    match.end_turn("R")
    assert match.result == ("red", "objective")


def test_in_raise_being_pushed_out_breaks_the_hold(arena):
    match = arena(". R . Bb .", variant="raise", carrying={"R": "red"})
    match.act("R", Move((2, 0)))
    match.act("B", Shove("R", "away"), dice=[15, 5])
    match.act("R", Move((2, 0)))
    match.end_turn("R")
    assert match.result is None


def test_in_raise_an_enemy_flag_wins_nothing(arena):
    match = arena("r R . . . B", variant="raise", carrying={"R": "black"})
    for _ in range(3):
        match.act("R", Dodge())
        match.end_turn("R")
    assert match.result is None


def test_the_small_raid_is_won_at_once_when_the_neutral_flag_enters_the_hq(arena):
    match = arena("r . . Rn . B", variant="small-raid")
    match.act("R", PickUpFlag("neutral-1"))
    assert "0 of 1 at home, 1 on the way" in progress(match, "black")
    match.act("R", Move((0, 0)))
    assert (match.result, match.creature("R").square) == (("red", "objective"), (1, 0))


def test_a_raid_needs_the_own_flag_at_home_too(arena):
    match = arena("r R n S . B", variant="small-raid", carrying={"S": "red", "R": "neutral-1"})
    match.act("R", DropFlag("neutral-1", (0, 0)))
    assert "own flag is missing" in progress(match, "red")
    match.act("R", Move((2, 0)))
    match.act("S", Move((1, 0)))
    assert match.result == ("red", "objective")


def test_a_flag_in_an_opponents_hand_does_not_count_until_it_falls(arena):
    match = arena("r B R n", variant="small-raid", carrying={"B": "neutral-1"}, B=who(hp=1))
    assert match.result is None
    match.act("R", Attack("B", "longsword"), dice=[15, 1])
    assert match.result == ("red", "objective")


def test_the_great_raid_takes_three_of_five_and_flags_can_be_stolen_back_out(arena):
    match = arena("rn Bn . Rn n n", variant="great-raid")
    assert sum(flag.startswith("neutral") for flag in match.state.flags) == 5
    assert "Team Red: 2 of 3 at home" in progress(match, "red")
    match.act("B", PickUpFlag("neutral-2"))
    assert "Team Red: 1 of 3 at home" in progress(match, "red")
    match.act("R", PickUpFlag("neutral-3"))
    match.act("R", DropFlag("neutral-3", (2, 0)))
    assert match.result is None


def test_the_third_flag_wins_the_great_raid(arena):
    match = arena("rn n Rn n n B", variant="great-raid")
    match.act("R", PickUpFlag("neutral-3"))
    match.act("R", DropFlag("neutral-3", (1, 0)))
    assert match.result == ("red", "objective")


@pytest.mark.parametrize("variant", ["deathmatch", "ghost"])
def test_in_a_deathmatch_flags_only_mark_where_a_team_rests(arena, variant):
    match = arena("r R . B", variant=variant, carrying={"R": "black"}, R=who(hp=1))
    for _ in range(3):
        match.end_turn("R", dice=[1])
    assert (match.result, match.creature("R").hp) == (None, 20)


@pytest.mark.parametrize("variant", variants())
def test_the_last_team_standing_wins_in_every_variant(arena, variant):
    match = arena("R B", variant=variant, reserves=False)
    match.knock_down("B")
    match.end_turn("R")
    assert match.result == ("red", "last_standing")


def fallen(arena, level=1, **settings):
    match = arena("R B C", variant="ghost", B=who(level=level), **settings)
    match.knock_down("B")
    match.choose("B", "concede")
    return match


@pytest.mark.parametrize(
    ("levels", "undead"),
    [((1, 2), "zombie"), ((3, 4), "specter"), ((5, 10), "wight"), ((11, 16), "ghost"), ((17, 20), "wraith")],
)
def test_an_eliminated_pc_is_replaced_by_the_undead_of_its_level_on_its_square_and_in_its_place(arena, levels, undead):
    for level in levels:
        match = fallen(arena, level)
        assert match.decision.creature == "C"
        match.end_turn("R")
        assert (match.decision.side, match.decision.creature) == ("black", f"{undead}-1")
        assert match.creature(f"{undead}-1").square == (1, 0)


def test_the_undead_does_not_keep_its_team_in_the_game(arena):
    match = fallen(arena, reserves=False)
    match.knock_down("C")
    match.end_turn("C")
    match.end_turn("R")
    assert match.result == ("red", "last_standing")


def test_the_undead_is_not_replaced(arena):
    match = fallen(arena)
    match.knock_down("zombie-1")
    match.end_turn("R")
    assert match.decision.creature == "C"


def test_the_undead_neither_earns_nor_spoils_inspiration(arena):
    match = arena("R N B", variant="ghost")
    match.knock_down("B")
    match.choose("B", "concede")
    match.act("R", Attack("N", "longsword"), dice=[2])
    match.act("zombie-1", Attack("N", "slam"), dice=[2])
    match.next_turn("R")
    assert [bool(match.creature(name).effect("inspiration")) for name in ("R", "zombie-1")] == [True, False]


def test_the_hill_is_won_at_the_end_of_the_third_turn_after_the_one_in_which_the_hold_began(arena):
    match = arena("R h h . B", variant="hill", carrying={"R": "red"})
    match.act("R", Move((1, 0)))
    for rounds in range(3):
        match.end_turn("R")
        assert f"holds the hill: {rounds} of 3" in progress(match, "black")
        match.act("R", Move((2 - rounds % 2, 0)))
    match.end_turn("R")
    assert match.result == ("red", "objective")


@pytest.mark.parametrize(
    "interruption",
    [[Move((0, 0)), Move((1, 0))], [DropFlag("red", (2, 0)), Move((2, 0)), PickUpFlag("red")]],
)
def test_leaving_or_dropping_starts_the_count_on_the_hill_again(arena, interruption):
    match = arena(". Rh h . B", variant="hill", carrying={"R": "red"})
    for _ in range(2):
        match.end_turn("R")
    for action in interruption:
        match.act("R", action)
    match.end_turn("R")
    assert "0 of 3" in progress(match, "red")


def test_handing_over_starts_the_count_on_the_hill_again(arena):
    match = arena("Rh h Sh . B", variant="hill", carrying={"R": "red"})
    match.next_turn("R").next_turn("R").act("R", DropFlag("red", (1, 0)))
    match.act("S", Move((1, 0)))
    match.act("S", PickUpFlag("red"))
    match.end_turn("S")
    assert "0 of 3" in progress(match, "red")


@cache
def endings_of_rusher_matches(variant):
    scenario, reasons = load_scenario("example", variant=variant), []
    for seed in range(200 if variant == "capture" else 40):
        match = Match.new(scenario, seed).start()
        play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, seed))
        reasons.append(match.result.reason)
    return reasons


@pytest.mark.parametrize("variant", variants())
def test_of_40_rusher_matches_few_are_draws_and_some_end_by_the_objective(variant):
    reasons = Counter(endings_of_rusher_matches(variant)[:40])
    assert reasons["draw"] <= 8
    assert (reasons["objective"] > 0) == (variant not in ("deathmatch", "ghost"))


def test_200_rusher_matches_all_end_with_few_draws_and_both_kinds_of_win(example):
    assert load_scenario("example", variant="capture").to_data() == example.to_data()
    reasons = Counter(endings_of_rusher_matches("capture"))
    assert reasons["draw"] < 20
    assert reasons["objective"] > 0
    assert reasons["last_standing"] > 0
