"""The tactician picks its targets and its ground."""

import pytest

from arena import who
from drill import ARCHER, STURDY, Drill, did
from tischrunde.fifth.actions.basic import Dash, Wake
from tischrunde.fifth.actions.gear import Drop, PickUp
from tischrunde.fifth.actions.grapple import Shove


def fight(sketch, **settings):
    return Drill(sketch, variant="deathmatch", **settings)


def test_it_finishes_off_the_wounded_before_the_nearest():
    match = fight("R . . B . C", R=ARCHER, B=who("fighter"), C=who("fighter", hp=2))
    match.turn()
    assert match.targets() == ["C"]


def test_it_steps_round_a_corner_for_a_shot():
    match = fight("R | . . . B / . . . . .", R=ARCHER, fog=False)
    match.turn()
    assert match.targets() == ["B"]


def test_an_archer_shoots_and_backs_out_of_a_swordsmans_reach():
    match = fight(". . . . . . R . . . B", R=ARCHER, B=STURDY)
    match.turn()
    assert match.targets() == ["B"]
    assert match.square()[0] <= 2


def test_an_archer_does_not_run_into_an_opportunity_attack():
    match = fight(". . . . . . R B", R=ARCHER, B=STURDY)
    match.turn()
    assert not match.events("opportunity")


def test_a_swordsman_closes_in_where_only_its_target_can_strike_back():
    match = fight(". . . C . / R . . B . / . . . . .", B=who(hp=2), C=STURDY)
    match.turn()
    assert match.targets() == ["B"]
    assert match.events("step")[1]["square"] == (2, 2)


@pytest.mark.parametrize("sketch", ["R B !", "R4 B4 ."])
def test_it_shoves_an_enemy_into_lava_or_off_an_edge(sketch):
    assert did(fight(sketch, R=who(str=16)).turn(), Shove)


def test_it_wakes_a_sleeping_friend():
    match = fight("S . . R" + " ." * 12 + " B", order="R")
    match.give("S", "asleep")
    assert did(match.turn(), Wake)


def test_it_lets_a_sleeping_npc_lie():
    match = Drill("r R . . . b / . . N . . .", R=ARCHER)
    match.give("N", "asleep")
    match.turn()
    assert not match.targets()


def test_it_lets_the_last_enemy_sleep_and_so_wins():
    match = fight("R B", reserves=False)
    match.give("B", "asleep")
    match.turn()
    assert match.result == ("red", "last_standing")
    assert not match.targets()


def test_it_leaves_an_npc_to_the_rival_that_it_goes_for():
    match = fight("R . . . . . N B", R=ARCHER, N=who(monster="bandit", hp=1), B=who("fighter"))
    match.turn()
    assert match.targets() == ["B"]


def test_it_spends_no_spell_slot_on_a_commoner():
    match = Drill("r R . N . . b", R=who("wizard"), N=who(monster="commoner"))
    match.turn()
    assert match.targets() == ["N"]
    assert match.creature("R").left("slot-1") == 2


def test_a_rogue_disengages_for_a_bonus_action_and_shoots():
    match = fight(". . . . . . R B", R={**ARCHER, "features": ("cunning-action",)}, B=STURDY)
    match.turn()
    assert not match.events("opportunity")
    assert match.last("attack")["roll"]["disadvantage"] == []
    assert match.square()[0] < 6


@pytest.mark.parametrize(("rival", "dashes"), [(ARCHER, True), (who(), False)])
def test_a_swordsman_dashes_up_to_an_archer_but_lets_a_swordsman_come(rival, dashes):
    assert did(fight("R" + " ." * 11 + " B", B=rival).turn(), Dash) == dashes


@pytest.mark.parametrize(("guard", "target"), [("commoner", "B"), ("ogre", "N")])
def test_only_a_dangerous_enemy_holds_it_back_from_a_better_target(guard, target):
    match = fight("N . R . . . B / . . . . . . .", N=who(monster=guard), B=who(hp=2), order="RN")
    match.fight.place(match.creature("R"), (match.creature("N").span, 0))
    match.turn()
    assert match.targets() == [target]


def test_it_picks_its_weapon_up_again():
    match = fight("R B", R=who("bard"), B=STURDY)
    match.act("R", Drop("rapier"))
    match.end_turn("R")
    assert match.turn()[0] == PickUp("rapier")


def test_it_fights_an_npc_that_stands_in_its_way():
    match = Drill("r R . N . . b", N=STURDY)
    match.turn()
    assert match.targets() == ["N"]
