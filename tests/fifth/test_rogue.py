"""The rogue above level 1, and the Thief."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, knows, roll_check, row
from fifth.warriors import topic, warrior
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, Hide
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Force, Open
from tischrunde.fifth.actions.gear import Stow
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Climb
from tischrunde.fifth.combat.rests import short_rest
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.features.rogue import HandleQuickly, PickQuickly
from tischrunde.fifth.equipment.attunement import cannot_attune


def rogue(*features, **changes):
    return warrior("rogue", 20, *features, **changes)


@covers("features", "cunning-action")
def test_cunning_action_dashes_on_top_of_the_action(arena):
    match = arena("R", R=rogue("cunning-action"))
    match.act("R", Dash())
    match.act("R", QuickDeed("cunning-action", "dash"))
    assert match.creature("R").movement_left == 90
    assert "used up" in match.refusal("R", QuickDeed("cunning-action", "disengage"))


@pytest.mark.parametrize(
    "action",
    [QuickDeed("cunning-action", "dodge"), QuickDeed("flag-rules"), QuickDeed("vanish", "hide"), QuickDeed("nonsense")],
)
def test_a_quick_deed_needs_a_feature_that_gives_it(arena, action):
    assert "does not have" in arena("R", R=rogue("cunning-action")).refusal("R", action)


def test_a_flag_carrier_cannot_hide_by_cunning_action_either(arena):
    match = arena("R", R=rogue("cunning-action"), carrying={"R": "black"})
    assert "gives you away" in match.refusal("R", QuickDeed("cunning-action", "hide"))


@covers("features", "fast-hands")
def test_fast_hands_pick_a_lock_as_a_bonus_action(arena):
    match = arena("R + .", R=rogue("fast-hands", pack={"thieves-tools": 1}))
    match.act("R", PickQuickly("door-1"), dice=[10])
    match.act("R", Open("door-1"))
    assert match.creature("R").budget.action


def test_fast_hands_buy_an_object_interaction_but_a_flag_still_costs_half_the_speed(arena):
    match = arena("Rb", R=rogue("fast-hands", weapons=["dagger", "shortsword"]))
    match.act("R", Stow("dagger"))
    match.act("R", HandleQuickly())
    match.act("R", Stow("shortsword"))
    match.act("R", PickUpFlag("black"))
    assert (match.creature("R").budget.action, match.creature("R").movement_left) == (True, 15)


@covers("features", "second-story-work")
def test_second_storey_work_climbs_at_full_speed_and_jumps_further(arena):
    match = arena("R 2", R=rogue("second-story-work", dex=18))
    match.act("R", Climb((1, 0)), dice=[15])
    assert (match.creature("R").budget.moved, match.creature("R").leap) == (10, 4)


@covers("features", "uncanny-dodge")
def test_uncanny_dodge_halves_one_hit(arena):
    match = arena("B R", B=who(attacks=2), R=rogue("uncanny-dodge"))
    match.act("B", Attack("R", "longsword"), dice=[15, 9])
    match.choose("R", "yes")
    match.act("B", Attack("R", "longsword"), dice=[15, 9])
    assert match.creature("R").hp == 20 - 4 - 9


def test_uncanny_dodge_needs_sight_of_the_attacker(arena):
    match = arena("B R", R=rogue("uncanny-dodge"))
    match.give("B", "invisible")
    match.act("B", Attack("R", "longsword"), dice=[15, 15, 9])
    assert match.creature("R").hp == 11


@covers("features", "evasion")
@pytest.mark.parametrize(("die", "left"), [(13, 20), (12, 16)])
def test_evasion_takes_nothing_or_half(arena, die, left):
    match = arena("B R", B=caster("burning-hands"), R=rogue("evasion"))
    match.act("B", Cast("burning-hands", square=(1, 0)), dice=[die, 3, 3, 3])
    assert match.creature("R").hp == left


@covers("features", "supreme-sneak")
def test_supreme_sneak_holds_only_up_to_half_the_speed(arena):
    match = arena("R . . . .", R=rogue("supreme-sneak"))
    match.act("R", Hide(), dice=[4, 18])
    match.act("R", Move((3, 0)))
    assert match.creature("R").hiding.value == 18
    match.act("R", Move((4, 0)))
    assert match.creature("R").hiding.value == 4
    assert roll_check(match, "R", "stealth", [7]) == 7


@covers("features", "reliable-talent")
def test_reliable_talent_counts_a_low_die_as_10_where_proficient(arena):
    match = arena("R", R=rogue("reliable-talent", skills={"stealth": 1}))
    assert [roll_check(match, "R", skill, [3]) for skill in ("stealth", "athletics")] == [12, 3]


@covers("features", "use-magic-device")
def test_use_magic_device_attunes_to_a_spellcasters_wand(arena):
    match = arena("R S", R=rogue("use-magic-device"), S=rogue())
    assert [cannot_attune(match.creature(letter), "wand-of-fireballs") is None for letter in "RS"] == [True, False]


@covers("features", "blindsense")
@pytest.mark.parametrize(("feet", "deaf", "found"), [(10, False, True), (15, False, False), (10, True, False)])
def test_blindsense_hears_the_hidden_within_10_feet(arena, feet, deaf, found):
    match = arena(row("R", feet, "B"), R=rogue("blindsense"))
    if deaf:
        match.give("R", "deafened")
    match.give("B", "invisible")
    match.give("B", "hidden", value=30)
    assert knows(match, "red", "B") == found


@covers("features", "thiefs-reflexes")
def test_a_thief_takes_a_second_turn_at_the_end_of_the_first_round_only(arena):
    match = arena("R B", R=rogue("thiefs-reflexes"))
    for _ in range(6):
        match.end_turn(match.decision.creature)
    assert "".join(turn["actor"] for turn in match.events("turn")) == "RBRRBRB"


@covers("features", "elusive")
def test_nobody_has_advantage_against_the_elusive_until_they_are_incapacitated(arena):
    match = arena("B R", B=who(attacks=2), R=rogue("elusive"))
    match.give("R", "restrained")
    match.act("B", Attack("R"), dice=[2])
    assert edges(match) == ([], [])
    match.give("R", "incapacitated")
    match.act("B", Attack("R"), dice=[2, 2])
    assert edges(match) == (["restrained"], [])


@covers("features", "stroke-of-luck")
def test_a_stroke_of_luck_turns_a_miss_or_a_failed_check_once_between_rests(arena):
    match = arena("B R + .", order="R", R=rogue("stroke-of-luck", attacks=2))
    match.act("R", Attack("B"), dice=[1])
    match.choose("R", "yes")
    match.act("R", Attack("B"), dice=[1])
    assert (match.creature("B").hp, topic(match)) == (19, "turn")
    short_rest(match.fight, match.creature("R"))
    match.next_turn("R").act("R", Force("door-1"), dice=[2])
    match.choose("R", "yes")
    assert match.state.portals[0].position == "broken"
