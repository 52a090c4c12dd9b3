import pytest

from arena import caster
from tischrunde.bots.random_bot import RandomBot
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.ctf.rulings import AddNpc, DealDamage
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready
from tischrunde.fifth.decisions import Pass


def offered(match):
    legal = match.decision.refusal(TakeBack()) is None
    assert legal == (TakeBack() in [offer.answer for offer in match.decision.offers()])
    return legal


def test_moves_are_taken_back_one_by_one_with_their_cost(arena):
    match = arena("R = . . . B", carrying={"R": "black"}, fog=False)
    assert not offered(match)
    match.act("R", Move((1, 0)))
    match.act("R", Move((3, 0)))
    for square, left in (((1, 0), 20), ((0, 0), 30)):
        assert offered(match)
        match.act("R", TakeBack())
        assert (match.creature("R").square, match.creature("R").movement_left) == (square, left)
        assert match.flag("black").square == square
    assert match.refusal("R", TakeBack()) == "There is no move that can be taken back."
    assert "R takes the move back and is on A1 again." in match.log("black")


def test_who_did_not_see_the_move_is_not_told(arena):
    match = arena("R . | B")
    match.act("R", Move((1, 0)))
    match.act("R", TakeBack())
    assert match.events("taken-back", seen_by="black") == []


@pytest.mark.parametrize("then", [Dash(), Pass()])
def test_anything_else_makes_a_move_final(arena, then):
    match = arena("R . . B")
    match.act("R", Move((1, 0)))
    match.act("R", then)
    assert not offered(match.until("R"))


def test_a_look_round_a_corner_is_final_but_a_second_one_in_that_turn_is_not(arena):
    match = arena("R . . . / # # # . / # # # . / # # # .")
    match.act("R", Move((3, 0)))
    assert not offered(match)
    match.act("R", Move((2, 0)))
    match.act("R", Move((3, 0)))
    assert offered(match)


def test_hearing_someone_new_is_final(arena):
    match = arena("R . . . . . . B")
    match.give("B", "invisible")
    match.act("R", Move((1, 0)))
    assert not offered(match)


def test_a_move_through_lava_is_final(arena):
    match = arena("R ! .")
    match.act("R", Move((2, 0)))
    assert not offered(match)


def test_a_move_with_an_own_prompt_is_final(arena):
    match = arena("R b .")
    match.act("R", Move((2, 0)))
    match.choose("R", "no")
    assert not offered(match)


@pytest.mark.parametrize("asked", [True, False])
def test_leaving_a_known_enemys_reach_is_final_whether_or_not_it_was_asked(arena, asked):
    match = arena("B R .", order="RB")
    match.creature("B").reaction = asked
    match.act("R", Move((2, 0)))
    if asked:
        match.act("B", Pass())
    assert not offered(match)


def test_a_hidden_enemy_that_lets_the_mover_go_is_not_given_away(arena):
    match = arena("B R .", order="RB")
    match.give("B", "invisible")
    match.give("B", "hidden", value=30)
    match.act("R", Move((2, 0)))
    assert match.decision.topic == "opportunity-attack"
    match.act("B", Pass())
    assert offered(match)


def test_moving_before_a_readied_enemy_is_final(arena):
    match = arena("B . . . R .", B=caster("fire-bolt"))
    match.act("B", Ready("fire-bolt", "open"))
    match.act("R", Move((5, 0)))
    assert not offered(match)


def test_a_ruling_that_the_team_sees_makes_a_move_final(arena):
    match = arena("R . . B")
    match.act("R", Move((1, 0)))
    match.rule(DealDamage("R", 1, "fire"))
    assert not offered(match)


def test_a_square_that_was_taken_unseen_is_not_shared(arena):
    match = arena("Rk .k .k .k")
    match.give("R", "deafened")
    match.act("R", Move((1, 0)))
    match.act("R", Move((0, 0)))
    match.act("R", Move((1, 0)))
    match.rule(AddNpc("bandit", (0, 0)), dice=[1])
    match.act("R", TakeBack())
    assert match.creature("R").square != (0, 0)


def test_bots_never_take_a_move_back(arena):
    match = arena("R . . B")
    match.act("R", Move((1, 0)))
    assert all(RandomBot(seed).answer(match.view("red"), match.decision) != TakeBack() for seed in range(60))
