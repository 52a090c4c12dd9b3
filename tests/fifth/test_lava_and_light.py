from arena import ENGLISH, who
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Search
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Jump

TOUGH = who(max_hp=200)
NIGHT_EYED = who(features=("darkvision",))


def test_walking_through_lava_does_10d10_at_the_end_of_the_turn_even_after_leaving_it(arena):
    match = arena("R ! ! .", R=TOUGH)
    match.act("R", Move((3, 0)))
    assert match.creature("R").hp == 200
    match.next_turn("R", dice=[5] * 10)
    match.end_turn("R")
    assert (match.creature("R").hp, match.last("damage")["type"]) == (150, "fire")


def test_deep_lava_does_18d10_and_only_the_higher_counts(arena):
    match = arena("R ! @ .", R=TOUGH)
    match.act("R", Move((3, 0)))
    match.end_turn("R", dice=[1] * 18)
    assert match.creature("R").hp == 182


def test_standing_in_lava_burns_every_turn(arena):
    match = arena("R! .", R=TOUGH)
    for _ in range(2):
        match.end_turn("R", dice=[1] * 10)
    assert match.creature("R").hp == 180


def test_a_creature_shoved_into_lava_burns_at_the_end_of_its_own_turn(arena):
    match = arena("R B ! .", B=TOUGH)
    match.act("R", Shove("B", "away"), dice=[15, 5])
    match.act("B", Move((3, 0)))
    assert match.creature("B").hp == 200
    match.end_turn("B", dice=[1] * 10)
    assert match.creature("B").hp == 190


def test_a_move_goes_round_lava_if_it_can_and_warns_if_it_cannot(arena):
    around = arena("R ! . / . ! . / . . .").preview("R", Move((2, 0)))
    assert (around.path, around.warnings) == ([(0, 1), (1, 2), (2, 1), (2, 0)], [])
    assert "Lava! 10d10" in ENGLISH.say(arena("R ! .").preview("R", Move((2, 0))).warnings)


def test_a_jump_clears_lava(arena):
    match = arena("R ! .")
    assert match.preview("R", Jump((2, 0))).warnings == []
    match.act("R", Jump((2, 0)))
    match.end_turn("R")
    assert (match.creature("R").square, match.creature("R").hp) == ((2, 0), 20)


def test_a_flag_never_comes_to_rest_in_lava(arena):
    match = arena("! R! ! ! .", carrying={"R": "black"})
    match.knock_down("R")
    assert match.flag("black").square == (4, 0)


def test_lava_damage_is_a_scenario_setting(arena):
    match = arena("R! S@", terrain={"shallow_lava_damage": "1d4", "deep_lava_damage": "2d4"})
    match.end_turn("R", dice=[3])
    match.end_turn("S", dice=[3, 3])
    assert (match.creature("R").hp, match.creature("S").hp) == (17, 14)


def test_a_creature_in_darkness_is_unseen_but_sees_into_the_light(arena):
    match = arena("R k k k k k k Bk")
    assert "B" not in match.view("red").figures
    assert "R" in match.view("black").figures


def test_in_darkness_an_enemy_is_heard_and_attacked_with_disadvantage(arena):
    match = arena("R Bk")
    match.act("R", Attack("B", "longsword"), dice=[19, 2])
    match.act("B", Attack("R", "longsword"), dice=[2, 3])
    assert [(a["roll"]["disadvantage"], a["roll"]["advantage"]) for a in match.events("attack")] == [
        (["unseen-target"], []),
        ([], ["unseen-attacker"]),
    ]


def test_darkvision_reaches_60_ft(arena):
    assert "B" in arena("R" + " ." * 11 + " Bk", R=NIGHT_EYED).view("red").figures
    assert "B" not in arena("R" + " ." * 12 + " Bk", R=NIGHT_EYED).view("red").figures


def test_dim_light_gives_disadvantage_on_perception_unless_one_has_darkvision(arena):
    match = arena("Rd Sd Tk", S=NIGHT_EYED, T=NIGHT_EYED)
    for letter, dice in (("R", [1, 2]), ("S", [1]), ("T", [1, 2])):
        match.act(letter, Search(), dice=dice)
    assert [check["roll"]["disadvantage"] for check in match.events("check")] == [["dim-light"], [], ["dim-light"]]


def test_dim_light_takes_5_from_passive_perception(arena):
    for square, found in (("B", True), ("Bd", False)):
        match = arena(f"R . * {square}")
        match.give("B", "hidden", value=6)
        assert ("B" in match.view("red").figures) == found
