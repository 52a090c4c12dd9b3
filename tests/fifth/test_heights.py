import pytest

from arena import ENGLISH, caster, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.gear import Drink
from tischrunde.fifth.actions.grapple import Grapple, Release, Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb, Fly, Jump

ARCHER = who(weapons=["longbow"], pack={"arrows": 5})


def place(match, letter):
    creature = match.creature(letter)
    return creature.square, creature.height


def warnings(match, letter, action):
    return " ".join(map(ENGLISH.say, match.preview(letter, action).warnings)).replace("\xa0", " ")


def test_one_square_of_height_is_a_step_and_two_are_a_ledge(arena):
    match = arena("R 1 2 4")
    match.act("R", Move((2, 0)))
    assert (place(match, "R"), match.creature("R").movement_left) == (((2, 0), 10), 20)
    assert match.refusal("R", Move((3, 0)))


def test_a_move_never_steps_off_an_edge(arena):
    assert arena("R2 .").refusal("R", Move((1, 0)))


def test_climbing_costs_double_and_takes_an_athletics_check_against_dc_15(arena):
    match = arena("R 2")
    assert "DC 15" in warnings(match, "R", Climb((1, 0)))
    match.act("R", Climb((1, 0)), dice=[15])
    assert (place(match, "R"), match.creature("R").movement_left) == (((1, 0), 10), 10)


def test_failing_on_a_20_ft_wall_is_a_fall_from_halfway_for_1d6(arena):
    match = arena("R 4")
    match.act("R", Climb((1, 0)), dice=[14, 5])
    assert (place(match, "R"), match.creature("R").hp) == (((0, 0), 0), 15)
    assert "prone" in match.creature("R").conditions


def test_failing_on_a_10_ft_wall_does_no_damage(arena):
    match = arena("R 2")
    match.act("R", Climb((1, 0)), dice=[14])
    assert (place(match, "R"), match.creature("R").hp, match.creature("R").conditions & {"prone"}) == (
        ((0, 0), 0),
        20,
        set(),
    )


def test_a_climb_can_span_turns_with_one_check(arena):
    match = arena("R 4")
    match.act("R", Climb((1, 0)), dice=[15])
    assert place(match, "R") == ((0, 0), 15)
    assert "on a wall" in match.next_turn("R").refusal("R", Move((1, 0)))
    match.act("R", Climb((1, 0)))
    assert place(match, "R") == ((1, 0), 20)


def test_climbing_down_takes_the_check_too(arena):
    match = arena("R2 .")
    match.act("R", Climb((1, 0)), dice=[15])
    assert (place(match, "R"), match.creature("R").movement_left) == (((1, 0), 0), 5)


def test_a_free_standing_wall_is_climbed_up_and_down_and_one_without_a_top_not_at_all(arena):
    match = arena("R |2 .")
    match.act("R", Dash())
    match.act("R", Climb((1, 0)), dice=[15, 15])
    assert (place(match, "R"), match.creature("R").movement_left) == (((1, 0), 0), 20)
    assert arena("R | .").refusal("R", Climb((1, 0)))


def test_a_climb_speed_saves_movement_but_not_the_check(arena):
    match = arena("R 4", R=who(pack={"potion-of-climbing": 1}))
    match.act("R", Drink("potion-of-climbing"))
    match.act("R", Climb((1, 0)), dice=[2, 15])
    assert (place(match, "R"), match.creature("R").movement_left) == (((1, 0), 20), 10)


def test_spider_climb_waives_the_check(arena):
    match = arena("R 4", R=caster("spider-climb", slots=(0, 1)))
    match.act("R", Cast("spider-climb", ("R",)))
    match.act("R", Climb((1, 0)))
    assert place(match, "R") == ((1, 0), 20)


def test_a_carrier_can_climb_onto_a_roof_and_walk_there(arena):
    match = arena("R | _^ _^ | .", carrying={"R": "black"})
    match.act("R", Climb((1, 0, 1)), dice=[15])
    match.next_turn("R").act("R", Move((2, 0, 1)))
    assert (match.flag("black").square, match.creature("R").height) == ((2, 0, 1), 15)


def test_nobody_climbs_through_a_roof(arena):
    assert arena(". | R_^ _^ | .").refusal("R", Climb((2, 0, 1)))


def test_a_climber_who_is_knocked_out_falls(arena):
    match = arena("B . R 6", order="RB", R=who(hp=1), B=ARCHER)
    match.act("R", Climb((3, 0)), dice=[15])
    match.end_turn("R")
    match.act("B", Attack("R", "longbow"), dice=[15, 1, 3])
    assert (match.creature("R").height, match.creature("R").death_failures) == (0, 1)


def test_jumping_off_an_edge_warns_and_does_1d6_for_each_full_10_ft(arena):
    match = arena("R5 .")
    assert "A fall of 25 ft: 2d6" in warnings(match, "R", Jump((1, 0)))
    match.act("R", Jump((1, 0)), dice=[2, 3])
    assert (place(match, "R"), match.creature("R").hp) == (((1, 0), 0), 15)


def test_a_long_jump_clears_the_strength_score_in_feet_after_a_run_up_and_half_of_it_from_a_stand(arena):
    match = arena("2 2 R2 . . 2")
    assert match.refusal("R", Jump((5, 0)))
    match.act("R", Move((0, 0)))
    match.next_turn("R").act("R", Move((2, 0)))
    match.act("R", Jump((5, 0)))
    assert (place(match, "R"), match.creature("R").movement_left) == (((5, 0), 10), 5)


def test_a_jump_leads_from_roof_to_roof(arena):
    match = arena("R_^ | . | _^", R=who(square=(0, 0, 1)))
    match.act("R", Jump((2, 0, 1)))
    assert place(match, "R") == ((2, 0, 1), 15)


def test_landing_in_difficult_terrain_takes_acrobatics_against_dc_10(arena):
    match = arena("R = =")
    match.act("R", Jump((2, 0)), dice=[9])
    assert "prone" in match.creature("R").conditions


@pytest.mark.parametrize(("sketch", "landing"), [("R2 B2 .", (2, 0)), ("R2 2 . / 2 B2 . / . . .", (2, 2))])
def test_a_shove_sends_a_creature_off_an_edge(arena, sketch, landing):
    match = arena(sketch)
    assert "A fall of 10" in ENGLISH.say(match.preview("R", Shove("B", "away")).notes).replace("\xa0", " ")
    match.act("R", Shove("B", "away"), dice=[15, 5, 4])
    assert (place(match, "B"), match.creature("B").hp) == ((landing, 0), 16)


def test_nobody_is_shoved_up_a_ledge(arena):
    match = arena("R B 2")
    match.act("R", Shove("B", "away"), dice=[15, 5])
    assert place(match, "B") == ((1, 0), 0)


def test_height_counts_in_reach_and_range(arena):
    match = arena("R B2", R=who(weapons=["longsword", "whip"]))
    assert "10\xa0ft away" in match.refusal("R", Attack("B", "longsword"))
    assert match.refusal("R", Attack("B", "whip")) is None


def test_leaving_reach_upwards_provokes(arena):
    match = arena("B R 4", order="RB")
    match.act("R", Climb((2, 0)), dice=[15])
    assert (match.decision.topic, match.creature("R").height) == ("opportunity-attack", 5)


def test_whoever_stands_at_an_edge_sees_down_and_is_seen_but_not_one_step_back(arena):
    assert "B" in arena("R B3").view("red").figures
    assert "B" not in arena("R 3 B3").view("red").figures
    assert "B" in arena("R . . . . 3 B3").view("red").figures


def test_a_wall_hides_what_a_higher_viewer_sees(arena):
    assert "B" not in arena("R . |2 . . B").view("red").figures
    assert "B" in arena("R4 . |2 . . B").view("red").figures


def test_a_roof_hides_those_above_it_from_those_beneath(arena):
    for column in (0, 1, 2):
        assert "B" not in arena("R_^ _^ B_^", B=who(square=(column, 0, 1))).view("red").figures


def test_a_roof_hides_the_room_from_a_tower_but_an_open_door_does_not_from_the_street(arena):
    assert "B" not in arena("R8 . ' _^ B_^").view("red").figures
    street = arena(". R ' _^ B_^")
    street.act("R", Open("door-1"))
    assert "B" in street.view("red").figures


def test_an_edge_covers_whoever_stands_on_it_from_below_but_not_the_other_way(arena):
    match = arena("R . . B3", R=ARCHER, B=ARCHER)
    match.act("R", Attack("B", "longbow"), dice=[2])
    match.act("B", Attack("R", "longbow"), dice=[2])
    assert [attack["cover"] for attack in match.events("attack")] == ["half-cover", None]


def test_a_low_wall_or_a_creature_covers_on_the_level_but_not_from_high_above(arena):
    for between in ("|1 .", "S"):
        for start, cover in (("R", "half-cover"), ("R8", None)):
            match = arena(f"{start} . {between} . B", R=ARCHER)
            match.act("R", Attack("B", "longbow"), dice=[2])
            assert match.last("attack")["cover"] == cover


def test_an_area_reaches_no_higher_than_its_size(arena):
    match = arena("R B4 / C .", R=caster("burning-hands"))
    assert match.preview("R", Cast("burning-hands", square=(1, 0))).affected == []
    assert match.preview("R", Cast("burning-hands", square=(0, 1))).affected == ["C"]


def flier(arena, sketch, **settings):
    match = arena(sketch, R=who(pack={"potion-of-flying": 1}, weapons=[]), **settings)
    match.act("R", Drink("potion-of-flying"))
    return match


def test_a_flier_crosses_lava_and_walls_and_pays_for_the_height(arena):
    match = flier(arena, "R ! |2 .")
    match.act("R", Move((2, 0)))
    assert (place(match, "R"), match.creature("R").movement_left) == (((2, 0), 0), 5)
    match.end_turn("R")
    assert match.creature("R").hp == 20


def test_a_flier_is_out_of_reach_up_high_and_looks_over_walls(arena):
    match = flier(arena, "R . B |2 . . . C")
    assert "C" not in match.view("red").figures
    match.act("R", Fly(20))
    assert "C" in match.view("red").figures
    match.act("B", Move((1, 0)))
    assert "20\xa0ft away" in match.refusal("B", Attack("R", "longsword"))


def test_a_ceiling_limits_flight(arena):
    match = flier(arena, "R_^ _^")
    assert match.refusal("R", Fly(15))
    assert match.refusal("R", Fly(10)) is None


def test_a_flier_who_falls_unconscious_falls_and_the_flag_with_it(arena):
    match = flier(arena, "R . B", carrying={"R": "black"}, B=caster("sleep"))
    match.act("R", Fly(10))
    match.act("B", Cast("sleep", square=(0, 0)), dice=[8, 8, 8, 1, 1, 2])
    assert (place(match, "R"), match.flag("black").square, match.creature("R").hp) == (((0, 0), 0), (1, 0), 18)


def test_the_figures_of_climbing_and_falling_are_scenario_settings(arena):
    match = arena("R 4 / . .", terrain={"climb_dc": 20, "fall_damage": "2W4+1"})
    match.act("R", Climb((1, 0)), dice=[19, 4, 4])
    assert match.creature("R").hp == 11
    match = arena("R9 . =", terrain={"fall_most_times": 2})
    match.act("R", Jump((1, 0)), dice=[1, 1])
    assert match.creature("R").hp == 18
    match = arena("R = =", terrain={"landing_dc": 5})
    match.act("R", Jump((2, 0)), dice=[5])
    assert "prone" not in match.creature("R").conditions


def test_a_climber_who_is_dragged_off_the_wall_is_on_the_ground_again(arena):
    match = arena(". . B R 6", order="RB", R=who(speed=10))
    match.act("R", Climb((4, 0)))
    match.act("B", Grapple("R"), dice=[15, 5])
    match.act("B", Move((0, 0)))
    match.act("B", Release("R"))
    assert match.refusal("R", Move((2, 0))) is None


@pytest.mark.parametrize(
    ("sketch", "action", "dice"), [("R B2k", Climb, [15]), ("R2 Bk", Climb, []), ("R2 Bk", Jump, [])]
)
def test_climbing_or_jumping_into_a_hidden_creature_finds_it_and_costs_a_step(arena, sketch, action, dice):
    match = arena(sketch)
    match.give("B", "hidden", value=30)
    match.act("R", action((1, 0)), dice=dice)
    assert "R runs into B." in match.log("red")
    assert (match.creature("R").square, match.creature("R").movement_left < 30) == ((0, 0), True)


def test_the_check_halfway_cannot_be_got_round_by_changing_walls(arena):
    match = arena("8 R 4")
    match.act("R", Climb((0, 0)))
    assert match.next_turn("R").refusal("R", Climb((2, 0)))


def test_a_jump_through_an_enemys_reach_provokes(arena):
    match = arena("R = = = . / . . B . .", R=who(str=30))
    assert match.preview("R", Jump((4, 0))).threats == ["B"]
    match.act("R", Jump((4, 0)))
    assert match.decision.topic == "opportunity-attack"
    match.act("B", Attack("R", "longsword"), dice=[2])
    assert place(match, "R") == ((4, 0), 0)


def test_a_flier_drags_nobody_over_a_wall(arena):
    match = flier(arena, "B R |1 .", order="RB")
    match.next_turn("R").act("R", Grapple("B"), dice=[15, 5])
    assert match.refusal("R", Move((2, 0)))


def test_a_flier_above_its_hq_neither_rests_nor_wins(arena):
    match = flier(arena, "Rr . . B", carrying={"R": "black"})
    match.act("R", Fly(30))
    match.next_turn("R").next_turn("R")
    assert (match.result, match.events("rest")) == (None, [])
