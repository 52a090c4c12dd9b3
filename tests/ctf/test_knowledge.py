import pytest

from arena import caster, who
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move


def test_a_team_sees_what_any_conscious_member_perceives(arena):
    match = arena("R | S B")
    assert "B" in match.view("red").figures
    match.knock_down("S")
    assert "B" not in match.view("red").figures
    assert match.view("red").last_seen["B"] == ((2, 0), "unhurt")


def test_without_fog_a_team_sees_everyone_but_npcs_still_wait_to_be_discovered(arena):
    match = arena("R | N | B", fog=False, order="RB")
    assert {"B", "N"} <= set(match.view("red").figures)
    assert not match.creature("N").alert


def test_doors_are_known_as_last_seen(arena):
    match = arena("B ' . t R / . | . . .")
    match.act("B", Open("door-1"))
    assert (match.view("black").portals, match.view("red").portals) == (["open"], ["closed"])
    match.act("R", Move((2, 1)))
    assert match.view("red").portals == ["open"]


def test_flag_positions_are_public_but_an_unseen_carrier_is_not(arena):
    match = arena("Br . . . | . R")
    match.act("B", PickUpFlag("red"))
    match.act("B", Move((2, 0)))
    sighting = match.view("red").flags["red"]
    assert (sighting.square, sighting.holder, sighting.carrier) == ((2, 0), "black", None)
    assert "Team Black has picked up the flag of Team Red." in match.log("red")


def test_without_flags_visible_a_flag_is_known_as_last_seen(arena):
    match = arena("Br . . . | . R", flags_visible=False)
    match.act("B", PickUpFlag("red"))
    match.act("B", Move((2, 0)))
    assert (match.view("red").flags["red"].square, match.view("red").flags["red"].holder) == ((0, 0), None)


@pytest.mark.parametrize(("hp", "health"), [(20, "unhurt"), (19, "hurt"), (11, "hurt"), (10, "bloodied")])
def test_of_an_opponent_a_team_sees_only_the_outside(arena, hp, health):
    match = arena("R B", B=caster("shield", hp=hp, weapons=["dagger"], armor="leather-armor"))
    match.give("B", "prone")
    match.give("B", "sanctuary", source="B")
    view = match.view("red")
    figure = view.figures["B"]
    assert (figure.health, figure.gear, figure.conditions) == (health, ["dagger", "leather-armor"], ["prone"])
    assert "B" not in view.own


def test_the_log_shows_an_opponents_hit_points_and_armour_class_to_its_own_team_only(arena):
    match = arena("R B", B=who(temp_hp=2))
    match.act("R", Attack("B", "longsword"), dice=[15, 7])
    for secret in ("now 15 HP", "AC 10", "temporary"):
        assert secret in match.log("black")
        assert secret not in match.log("red")


def test_the_turn_order_lists_only_the_npcs_that_a_team_has_met(arena):
    match = arena("R N | B")
    assert (match.view("red").order, match.view("black").order) == (list("RNB"), list("RB"))
    match.until("N")
    assert (match.view("red").turn, match.view("black").turn) == ("N", "R")


def test_a_move_into_something_unseen_stops_there_and_the_offers_do_not_give_it_away(arena):
    offers = []
    for sketch in ("R . . . . / # # # # # / B . . . .", "R . . B . / # # # # # / . . . . ."):
        match = arena(sketch)
        match.give("B", "invisible")
        match.give("B", "hidden", value=30)
        offers.append(repr(match.decision.offers()))
    assert offers[0] == offers[1]
    match.act("R", Move((4, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((2, 0), 20)
    assert "R runs into B." in match.log("red")


def test_naming_an_unseen_creature_is_refused_like_naming_nobody(arena):
    match = arena("R | B")
    assert match.refusal("R", Attack("B", "longsword")) == match.refusal("R", Attack("nobody", "longsword"))


def test_a_missed_guess_at_a_square_reads_the_same_whoever_lies_there(arena):
    logs = set()
    for sketch in ("R . / # # / B .", "R B / # # / . ."):
        match = arena(sketch)
        for kind in ("prone", "invisible"):
            match.give("B", kind)
        match.give("B", "hidden", value=30)
        match.act("R", AttackSquare("longsword", (1, 0)), dice=[2, 3])
        logs.add(match.log("red").split("R attacks")[1])
    assert len(logs) == 1
