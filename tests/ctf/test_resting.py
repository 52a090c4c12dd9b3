import pytest

from arena import caster, who
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.ctf.rules.resting import Rest
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move


def test_an_idle_turn_by_the_own_flag_earns_a_hit_die_plus_constitution(arena):
    match = arena("r R . B", R=who(level=3, hp=5, con=14))
    match.end_turn("R", dice=[4])
    assert (match.creature("R").hp, match.creature("R").left("hit-dice")) == (11, 2)


def test_a_multiclassed_pc_rolls_its_largest_hit_dice_first(arena):
    match = arena("r R . B", R=who(level=3, hit_dice=(12, 6, 6)))
    for _ in range(4):
        match.act("R", Rest(), dice=[1])
    assert [healed["parts"][0][2] for healed in match.events("healed")] == [12, 6, 6, 12]


@pytest.mark.parametrize(("level", "short"), [(2, 1), (5, 3), (10, 5), (20, 10)])
def test_half_the_hit_dice_give_back_pact_slots_and_all_of_them_the_other_slots(arena, level, short):
    match = arena("r R . B", R=caster(level=level, pact_slots=(2, 1), spent={"pact-slot": 2, "slot-1": 4}))
    left = []
    for _ in range(level):
        match.act("R", Rest(), dice=[1])
        left.append((match.creature("R").left("pact-slot"), match.creature("R").left("slot-1")))
    assert left == [(0, 0)] * (short - 1) + [(2, 0)] * (level - short) + [(2, 4)]


def test_at_level_1_one_idle_turn_is_a_long_rest(arena):
    match = arena("r R . B", R=caster("shield", hp=1, spent={"slot-1": 4}))
    match.end_turn("R", dice=[1])
    pc = match.creature("R")
    assert (pc.hp, pc.left("slot-1"), pc.left("hit-dice")) == (20, 4, 1)


def test_at_level_3_the_second_die_is_a_short_rest_and_the_third_a_long_one_also_at_full_hit_points(arena):
    match = arena("r R . B", R=who(level=3))
    rests = []
    for _ in range(6):
        match.next_turn("R", dice=[1])
        rests.append((len(match.events("short-rest")), len(match.events("long-rest"))))
    assert rests == [(0, 0), (1, 0), (1, 1), (1, 1), (2, 1), (2, 2)]


@pytest.mark.parametrize("deed", [Move((1, 1)), Dodge(), Cast("shield-of-faith", ("R",))])
def test_movement_an_action_or_a_bonus_action_spoils_the_rest(arena, deed):
    match = arena("r R . B / . . . .", R=caster("shield-of-faith", hp=1))
    match.act("R", deed)
    assert "whole turn" in match.refusal("R", Rest())
    match.end_turn("R")
    assert match.creature("R").hp == 1


def test_reactions_and_damage_do_not_interrupt_resting(arena):
    match = arena("r R B . .", order="BR", R=who(level=3))
    match.act("B", Attack("R", "longsword"), dice=[15, 9])
    match.act("B", Move((4, 0)))
    match.act("R", Attack("B", "longsword"), dice=[2])
    match.end_turn("R", dice=[3])
    assert match.creature("R").hp == 20 - 9 + 3


def test_a_pc_rests_only_in_its_hq_next_to_its_flag(arena):
    match = arena("r . R . B", R=who(hp=1))
    assert "next to your own flag" in match.refusal("R", Rest())
    match.end_turn("R")
    assert match.creature("R").hp == 1


def test_a_team_whose_flag_is_stolen_cannot_rest(arena):
    match = arena(". . . Br R", order="BR", R=who(hp=1))
    match.give("R", "shocking-grasp")
    match.act("B", PickUpFlag("red"))
    match.act("B", Move((0, 0)))
    match.end_turn("R")
    assert match.creature("R").hp == 1


def test_only_a_conscious_pc_rests(arena):
    match = arena("r R . B", order="BR")
    match.give("R", "asleep")
    match.next_turn("B")
    assert match.events("rest") == []
