from arena import caster, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.doors import Close, Force, Open, PickLock, Smash
from tischrunde.fifth.actions.move import Move

THIEF = who(pack={"thieves-tools": 1}, skills={"thieves-tools": 1})


def test_an_outer_door_is_locked_from_both_sides_and_stops_movement_and_sight(arena):
    match = arena("R + B")
    assert match.refusal("R", Open("door-1")) == match.refusal("B", Open("door-1")) == "The door is locked."
    assert match.refusal("R", Move((1, 0)))
    assert "B" not in match.view("red").figures


def test_an_inner_door_opens_with_an_object_interaction_and_a_second_costs_the_action(arena):
    match = arena("R ' . .")
    match.act("R", Open("door-1"))
    match.act("R", Move((1, 0)))
    assert match.creature("R").budget.action
    match.act("R", Close("door-1"))
    assert not match.creature("R").budget.action


def test_a_door_is_used_from_right_in_front_of_it(arena):
    assert "right in front" in arena("R . ' .").refusal("R", Open("door-1"))


def test_thieves_tools_against_dc_10_unlock_a_door_for_good(arena):
    match = arena("R + B", R=THIEF)
    assert "thieves’ tools" in match.refusal("B", PickLock("door-1"))
    match.act("R", PickLock("door-1"), dice=[7])
    assert match.refusal("R", Open("door-1"))
    match.next_turn("R").act("R", PickLock("door-1"), dice=[8])
    match.act("R", Open("door-1"))
    match.act("B", Close("door-1"))
    assert match.refusal("B", Open("door-1")) is None


def test_strength_against_dc_15_kicks_a_door_in_and_it_never_closes_again(arena):
    match = arena("R + .", R=who(str=14))
    match.act("R", Force("door-1"), dice=[12])
    match.next_turn("R").act("R", Force("door-1"), dice=[13])
    match.act("R", Move((1, 0)))
    assert "broken" in match.refusal("R", Close("door-1"))


def test_a_door_has_ac_15_and_15_hit_points(arena):
    match = arena("R + .")
    for dice in ([12], [13, 10], [13, 4]):
        match.act("R", Smash("door-1", "longsword"), dice=dice)
        match.next_turn("R")
    assert match.view("red").portals == ["locked"]
    match.act("R", Smash("door-1", "longsword"), dice=[13, 1])
    assert match.view("red").portals == ["broken"]


def test_only_a_spell_that_can_target_objects_hits_a_door_from_afar(arena):
    match = arena("R . . + .", R=caster("fire-bolt", "ray-of-frost"))
    assert match.refusal("R", Smash("door-1", "ray-of-frost"))
    assert match.refusal("R", Smash("door-1", "unarmed-strike"))
    match.act("R", Smash("door-1", "fire-bolt"), dice=[20, 10, 5])
    assert match.view("red").portals == ["broken"]


def test_the_doors_of_its_own_hq_are_unlocked_for_a_team_only(arena):
    match = arena("B + Rr")
    assert match.refusal("B", Open("door-1")) == "The door is locked."
    match.act("R", Open("door-1"))
    match.act("R", Close("door-1"))
    assert match.refusal("B", Open("door-1")) == "The door is locked."


def test_shutters_open_and_close_from_inside_only(arena):
    match = arena("B % R_")
    assert "inside only" in match.refusal("B", Open("window-1"))
    match.act("R", Open("window-1"))
    assert "inside only" in match.refusal("B", Close("window-1"))
    assert match.refusal("R", Close("window-1")) is None


def test_from_outside_strength_against_dc_15_smashes_shutters_for_good(arena):
    match = arena("R % B_")
    match.act("R", Force("window-1"), dice=[14])
    match.next_turn("R").act("R", Force("window-1"), dice=[15])
    assert "broken" in match.refusal("B", Close("window-1"))


def test_shutters_have_ac_15_and_10_hit_points(arena):
    match = arena("R % _")
    match.act("R", Smash("window-1", "longsword"), dice=[12])
    match.next_turn("R").act("R", Smash("window-1", "longsword"), dice=[13, 10])
    assert match.view("red").portals == ["broken"]


def test_an_open_window_passes_sight_and_gives_half_cover(arena):
    match = arena("R_ % . B", R=who(weapons=["longbow"], pack={"arrows": 1}))
    match.act("R", Open("window-1"))
    match.act("R", Attack("B", "longbow"), dice=[9])
    assert (match.last("attack")["cover"], match.last("attack")["hit"]) == ("half-cover", False)


def test_climbing_through_a_window_costs_one_extra_square(arena):
    match = arena("R_ % . .")
    match.act("R", Open("window-1"))
    match.act("R", Move((1, 0)))
    assert match.creature("R").movement_left == 20


def test_every_figure_is_a_scenario_setting(arena):
    figures = {"door_pick_dc": 5, "door_force_dc": 6, "door_ac": 7, "door_hp": 1}
    for action, dice in ((PickLock("door-1"), [3]), (Force("door-1"), [6]), (Smash("door-1", "longsword"), [5, 1])):
        match = arena("R + .", R=THIEF, terrain=figures)
        match.act("R", action, dice=dice)
        assert match.view("red").portals != ["locked"]
    figures = {"window_force_dc": 2, "window_ac": 4, "window_hp": 2}
    for action, dice in ((Force("window-1"), [2]), (Smash("window-1", "longsword"), [2, 2])):
        match = arena("R % _", terrain=figures)
        match.act("R", action, dice=dice)
        assert match.view("red").portals == ["broken"]
