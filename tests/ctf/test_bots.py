"""The rusher and the NPCs cope with every kind of terrain."""

import pytest

from arena import Arena, who
from tischrunde.bots import Bot, play_out, seat_bots
from tischrunde.core.dice import SeededDice
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.decisions import Pass


def played(sketch, until, **settings):
    """Bots play, on seeded dice, until the condition holds. Black's reserve keeps the match going."""
    match = Arena(sketch, round_limit=40, **settings)
    match.fight.dice, bots = SeededDice(1), seat_bots({"red": "rusher", "black": "rusher"}, 1)
    while not until(match):
        assert match.decision is not None, "the match ended first"
        match.match.answer(bots[match.decision.side].answer(match.match.deciders_view(), match.decision))
    return match


def won(match):
    return match.result == ("red", "objective")


@pytest.mark.parametrize(
    "way",
    [". ' . + .", ". % _", ". 2 2 .", ". |2 .", ". | _^ _^ | .", ". ! ."],
    ids=["doors", "window", "ledge", "wall", "roof", "lava"],
)
def test_the_rusher_fetches_the_flag_across(way):
    match = played(f"r R {way} . b .", won, R=who(str=18, max_hp=60, skills={"athletics": 1}))
    assert not any(damage["type"] == "fire" for damage in match.events("damage"))


def test_the_rusher_walks_round_lava_and_finds_its_way_in_the_dark():
    match = played("r R ! ! k bk / . . ! ! k k / . . k k k k", won)
    assert match.creature("R").hp == 20


def test_the_rusher_takes_a_flag_from_under_a_friend_in_passing():
    assert played("r R . Sb .", won, order="R").flag("black").carrier == "R"


@pytest.mark.parametrize("sketch", ["R B !", "R4 B4 ."])
def test_the_rusher_shoves_an_enemy_into_lava_or_off_an_edge(sketch):
    match = played(sketch, lambda match: match.events("pushed"), order="R", variant="deathmatch")
    assert match.creature("B").square == (2, 0)


def test_a_bot_in_lava_gets_out_first():
    match = played("N! ! . . R", lambda match: match.events("moved"), N=who(max_hp=200))
    assert match.creature("N").square == (2, 0)


def test_an_npc_goes_for_the_nearest_pc_and_leaves_the_fallen_alone():
    match = played(
        "N . R . . B", lambda match: len(match.events("attack")) > 8, order="N", R=who(hp=1), B=who(max_hp=200)
    )
    targets = [attack["target"] for attack in match.events("attack") if attack["actor"] == "N"]
    assert targets[0] == "R"
    assert targets[-1] == "B"
    assert match.creature("R").death_failures == 0


def test_a_bot_that_is_held_up_by_someone_it_cannot_make_out_gives_up():
    match = Arena("N M R")
    for condition in ("blinded", "deafened"):
        match.give("N", condition)
    match.next_turn("N")
    move = Move(path=((1, 0), (2, 0)))
    for _ in range(5):
        match.act("N", move)
    assert match.creature("N").square == (0, 0)
    assert match.refusal("N", move)


def test_the_rusher_flies_a_specter_over_lava_and_a_wall_to_its_prey():
    match = played(
        "R ! ! ! |2 . Bb", lambda match: match.events("attack"), order="R", R=who(monster="specter"), fog=False
    )
    assert (match.creature("R").square, match.creature("R").hp) == ((4, 0), 22)


def test_someone_elses_bot_can_keep_its_views_and_cannot_change_the_match_through_them():
    kept = []

    class Careless(Bot):
        def answer(self, view, decision):
            kept.append((view, view.round))
            view.own[decision.creature].weapons.clear()
            view.own[decision.creature].budget.action = False
            view.figures.clear()
            return Pass() if decision.refusal(Dodge()) else Dodge()

    match = Match.new(load_scenario("duel"), 1).start()
    bots = seat_bots({"red": Careless}, 1)
    while match.rounds < 3:
        match.answer(Pass())
        play_out(match, bots)
    view = match.view("red")
    assert [view.round for view, _ in kept] == [then for _, then in kept]
    assert [own.weapons for own in view.own.values()] == [["longsword"]] * 3
    assert all("dodging" in view.figures[pc].conditions for pc in view.own)
