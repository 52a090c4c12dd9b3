"""The tactician plays the objective as a team."""

import pytest

from arena import who
from drill import ARCHER, STURDY, Drill, did, won
from tischrunde.core.text import Text
from tischrunde.ctf.rules.flags import KnockFlag
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.ctf.variants import Errand, Variant
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.terms import Life


@pytest.mark.parametrize(
    ("variant", "sketch"),
    [
        ("capture", "r R . . . . b"),
        ("raise", "r R . . . . b"),
        ("hill", "r R . h h . b"),
        ("small-raid", "r R . n . . b"),
        ("great-raid", "r R . n n n . n n . . b"),
    ],
)
def test_it_wins_by_the_objective(variant, sketch):
    assert Drill(sketch, variant=variant).play(won).match.rounds <= 5


def test_it_plays_a_variant_that_it_has_never_seen(monkeypatch):
    class Delivery(Variant):
        label = goal = rule = Text("Delivery")

        def winner(self, contest):
            flag = contest.state.flags["black"]
            return "red" if flag.square == (8, 0) and flag.carrier is None else None

        def errands(self, view):
            return [Errand("black", frozenset({(7, 0), (8, 0)}), hold=False)]

    monkeypatch.setattr("tischrunde.ctf.match.variants", lambda: {"capture": Delivery()})
    monkeypatch.setattr("tischrunde.bots.tactician.race.variants", lambda: {"capture": Delivery()})
    assert Drill("r R . b . . . . .").play(won).flag("black").square == (8, 0)


def test_the_one_whom_a_flag_hampers_least_runs():
    match = Drill(". R . . h / r S . . h", variant="hill", R=who("paladin"), S=who("bard"))
    assert match.play(lambda _: match.flag("red").carrier).flag("red").carrier == "S"


def test_runners_share_the_flags_out():
    sketch = "n n n . . . . . R S . . . . . n n / . . . . . . . . r . . . . . . . ."
    match = Drill(sketch, variant="great-raid")
    match.turn("R")
    match.turn("S")
    assert [taken["flag"] for taken in match.events("flag-taken")] == ["neutral-3", "neutral-4"]


def test_whoever_can_stands_on_a_flag_in_the_open_before_the_others_get_there():
    match = Drill("r R" + " ." * 11 + " n . . . . . . B . b", variant="small-raid", R=ARCHER)
    match.turn()
    assert match.square() == match.flag("neutral-1").square


def test_an_escort_keeps_with_the_carrier():
    match = Drill("r . . . . . . S . . . . . . R / " + ". " * 15, carrying={"R": "black"})
    match.turn("S")
    assert match.square("S")[0] == 13


def test_a_defender_turns_back_for_an_intruder_while_the_runner_goes_on():
    row = "r B" + " ." * 9 + " S R" + " ." * 9 + " b"
    match = Drill(row, B=STURDY, order="SR", reserves=False)
    match.turn("S")
    match.turn("R")
    assert match.square("S")[0] < 11
    assert match.square("R")[0] > 12


def test_it_takes_a_flag_from_under_the_fallen_in_passing():
    match = Drill("r R . Bb .", order="R")
    match.knock_down("B")
    assert match.play(won).flag("black").carrier == "R"


def test_it_brings_its_own_flag_home():
    match = Drill("r . . . R . . . . . . . . . . . b")
    match.flag("red").square = (5, 0)
    match.fight.look()
    match.play(lambda _: match.flag("red").carrier == "R").play(lambda _: match.flag("red").carrier is None)
    assert match.flag("red").square in match.fight.hqs["red"]


def test_it_goes_for_the_carrier_of_its_flag_before_a_nearer_enemy():
    sketch = "r R . C . . B" + " ." * 30 + " b"
    match = Drill(sketch, carrying={"B": "red"}, R=ARCHER)
    match.turn()
    assert match.targets() == ["B"]


def test_it_knocks_the_flag_from_a_carrier_who_is_about_to_win_and_has_it_land_near_itself():
    match = Drill("r . R . . B . b", carrying={"B": "red"}, R={**ARCHER, "proficiency": 20}, order="BR")
    assert did(match.turn(), KnockFlag)
    assert match.events("flag-dropped")[0]["square"] == (4, 0)


def test_it_strikes_a_carrier_down_if_that_is_as_easy():
    match = Drill("r . R . . B . b", carrying={"B": "red"}, R=ARCHER, B=who("wizard", hp=1), order="BR")
    assert not did(match.turn(), KnockFlag)
    assert match.targets() == ["B"]


def test_it_takes_away_a_flag_that_another_team_needs():
    match = Drill("r . . . S . R . . . . . . . h b", variant="hill", carrying={"R": "red"})
    match.flag("black").square = (5, 0)
    match.fight.look()
    match.turn("S")
    assert match.flag("black").carrier == "S"


def test_it_ignores_a_raider_who_is_still_flags_short_and_fetches_its_own():
    sketch = "n n r . . R . . n . . . . . . . B . b n n"
    match = Drill(sketch, variant="great-raid", carrying={"B": "neutral-4"}, R=ARCHER)
    match.turn()
    assert match.events("flag-taken")[-1]["actor"] == "R"


def test_the_king_of_the_hill_stays_on_it():
    match = Drill("r . Rh h . . B", variant="hill", carrying={"R": "red"}, B=STURDY)
    assert match.play(won).match.rounds <= 4


def test_an_escort_takes_a_treasure_by_the_way_but_not_one_far_off():
    sketch = " / ".join(["r S . . R . . . . . . . . . b", ". . . $" + " ." * 11, *[". " * 15] * 6, "$" + " ." * 14])
    match = Drill(sketch, treasure="potion-of-healing", order="SR")
    assert did(match.turn("S"), TakeTreasure)
    assert [treasure.taken for treasure in match.play(won).state.treasures] == [True, False]


def test_it_rests_when_it_is_bloodied_near_home_and_then_goes_on():
    match = Drill("r . . . R" + " ." * 20 + " b", R=who(hp=3))
    match.turn()
    assert match.turn() == [Pass()]
    assert match.creature("R").hp == 20
    match.play(won)


def test_it_does_not_rest_with_a_rival_in_sight():
    match = Drill("r R . . . B b", R=who(hp=3))
    match.turn()
    assert match.targets() == ["B"]


def test_it_walks_to_a_dying_friend_and_heals_it():
    match = Drill("S" + " ." * 9 + " R . . b", R=who("paladin"), order="R")
    match.knock_down("S")
    assert match.play(lambda _: match.creature("S").hp).match.rounds == 2


def test_it_spends_no_healing_on_the_dead():
    match = Drill("r S R . . b", R=who("cleric"), order="R")
    match.knock_down("S", Life.DEAD)
    assert not match.play(won).events("healed")


@pytest.mark.parametrize(
    ("variant", "friend", "life", "answer"),
    [
        ("capture", "rogue", Life.DEAD, "roll"),
        ("ghost", "rogue", Life.DYING, "concede"),
        ("ghost", "cleric", Life.DYING, "roll"),
        ("ghost", "cleric", Life.DEAD, "concede"),
    ],
)
def test_the_fallen_bluff_on_unless_an_undead_would_serve_better(variant, friend, life, answer):
    match = Drill("B . . R S", variant=variant, S=who(friend))
    match.knock_down("R", life)
    assert match.turn()[0] == Choose(answer)


def test_its_undead_fight_on():
    match = Drill("B . . R", variant="ghost", B=STURDY)
    match.knock_down("R", Life.DEAD)
    assert match.play(lambda _: match.events("attack")).last("attack")["actor"].startswith("zombie")
