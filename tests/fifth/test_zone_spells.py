import pytest

from arena import caster, who
from covers import covers
from fifth.spell_support import adept, zone
from fifth.support import has, hp, row
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.snares import TearFree
from tischrunde.fifth.content.spells.steered_zones import MoveMoonbeam, RollSphere, TurnGust
from tischrunde.fifth.content.traits.magic import ChangeForm
from tischrunde.fifth.surroundings.senses import dimly_lit


@covers("spells", "entangle")
def test_entangle_restrains_those_in_it_until_they_tear_free_and_stays_difficult(arena):
    match = arena("R . . B C . . .", R=caster("entangle"))
    match.act("R", Cast("entangle", square=(3, 0)), dice=[12, 13])
    assert (has(match, "B", "restrained"), has(match, "C", "restrained")) == (True, False)
    match.act("B", TearFree(), dice=[12])
    match.next_turn("B").act("B", TearFree(), dice=[13])
    match.act("B", Move((2, 0)))
    assert match.creature("B").movement_left == 20


@covers("spells", "web")
def test_web_takes_a_save_at_the_start_of_a_turn_and_holds_until_the_spell_ends(arena):
    match = arena("R . . B .", R=adept("web"))
    match.act("R", Cast("web", square=(3, 0)))
    assert not has(match, "B", "restrained")
    assert has(match.until("B", dice=[12]), "B", "restrained")
    match.next_turn("B").act("R", EndConcentration())
    assert not has(match, "B", "restrained")


def test_web_stops_whoever_walks_in_and_fails(arena):
    match = arena("R . . . . . . B", R=adept("web"))
    match.act("R", Cast("web", square=(3, 0)))
    match.act("B", Move((4, 0)), dice=[12])
    assert (match.creature("B").square, match.creature("B").speed) == ((5, 0), 0)
    match.act("B", TearFree(), dice=[13])
    assert match.creature("B").speed == 30


def test_being_pushed_out_of_a_web_frees(arena):
    match = arena("R . . . S B . .", R=adept("web"), S=caster("thunderwave"), order="RBS")
    match.act("R", Cast("web", square=(3, 0)))
    match.until("B", dice=[12]).until("S", dice=[13])
    match.act("S", Cast("thunderwave", square=(5, 0)), dice=[2, 1, 1])
    assert not has(match, "B", "restrained")


def test_fire_burns_a_web_away_and_whoever_starts_a_turn_in_it_for_a_round(arena):
    match = arena("R S . . B . .", R=adept("web"), S=caster("burning-hands"), order="RBS")
    match.act("R", Cast("web", square=(4, 0)))
    match.until("B", dice=[12]).act("S", Cast("burning-hands", square=(2, 0)), dice=[2, 2, 1, 1, 1])
    assert (zone(match, "webs"), zone(match, "burning-webs")) == ({(5, 0), (6, 0)}, {(3, 0), (4, 0)})
    assert not has(match, "B", "restrained")
    assert hp(match.until("R").until("B", dice=[2, 2]), "B") == [13]
    assert not zone(match.until("S"), "burning-webs")


def test_a_web_hampers_the_search_for_whoever_is_in_it(arena):
    match = arena("R . . . .", R=adept("web"))
    match.act("R", Cast("web", square=(3, 0)))
    assert [dimly_lit(match.fight, match.creature("R"), (x, 0)) for x in (1, 2)] == [False, True]


@covers("spells", "spike-growth")
def test_spike_growth_is_difficult_and_deals_2d4_a_square(arena):
    match = arena(row("R", 50, "B"), R=adept("spike-growth"))
    match.act("R", Cast("spike-growth", square=(5, 0)))
    match.act("B", Move((7, 0)), dice=[1, 2] * 3)
    assert (hp(match, "B"), match.creature("B").movement_left) == ([11], 0)


@pytest.mark.parametrize(("wisdom", "noticed"), [(14, False), (16, True)])
def test_spike_growth_that_nobody_saw_grow_is_found_by_passive_perception_or_the_hard_way(arena, wisdom, noticed):
    match = arena("R . . . . . . . ' B", R=adept("spike-growth"), B=who(wis=wisdom))
    match.act("R", Cast("spike-growth", square=(3, 0)))
    match.act("B", Open("door-1"))
    assert bool(zone(match, "spike-growth", "black")) == noticed
    match.act("B", Move((5, 0)), dice=[1, 1] * (3 if noticed else 1))
    assert match.creature("B").square == ((5, 0) if noticed else (7, 0))
    assert ("on noticing dangerous ground" in match.log("black")) != noticed
    assert zone(match, "spike-growth", "black")


@covers("spells", "flaming-sphere")
def test_flaming_sphere_burns_whoever_ends_a_turn_next_to_it(arena):
    match = arena("R . . B C", R=adept("flaming-sphere"))
    match.act("R", Cast("flaming-sphere", square=(2, 0), slot=3))
    match.end_turn("B", dice=[13, 3, 3, 3])
    match.end_turn("C")
    assert hp(match, "BC") == [16, 20]


def test_flaming_sphere_rolls_30_feet_and_stops_at_whom_it_rams(arena):
    match = arena(". . . . . . . . R . . . B .", R=adept("flaming-sphere"))
    match.act("R", Cast("flaming-sphere", square=(7, 0)))
    assert match.refusal("R", RollSphere((0, 0)))
    assert match.refusal("R", RollSphere((1, 0))) is None
    assert match.refusal("R", RollSphere((9, 0)))
    match.act("R", Move((9, 0)))
    match.act("R", RollSphere((9, 0)), dice=[12, 3, 3, 15])
    assert (hp(match, "R"), zone(match, "flaming-sphere")) == ([14], {(8, 0)})


@pytest.mark.parametrize(("pit", "crosses"), [("0 0", True), ("0 0 0", False)])
def test_flaming_sphere_leaps_a_pit_of_10_feet(arena, pit, crosses):
    match = arena(f"R3 3 3 {pit} 3", R=adept("flaming-sphere"))
    match.act("R", Cast("flaming-sphere", square=(2, 0)))
    assert (match.refusal("R", RollSphere((3 + len(pit.split()), 0))) is None) == crosses


def test_flaming_sphere_sets_the_webs_on_its_way_alight(arena):
    match = arena("S R . . . . . .", S=adept("web"), R=adept("flaming-sphere"))
    match.act("S", Cast("web", square=(4, 0)))
    match.act("R", Cast("flaming-sphere", square=(2, 0)))
    match.act("R", RollSphere((7, 0)))
    assert (zone(match, "webs"), match.creature("S").concentration) == (set(), None)


@covers("spells", "moonbeam")
def test_moonbeam_sears_at_the_start_of_a_turn_and_on_entering_but_not_when_it_is_moved(arena):
    match = arena("R . . B . C . . .", R=adept("moonbeam"))
    match.act("R", Cast("moonbeam", square=(3, 0)))
    match.until("B", dice=[12, 3, 3])
    match.act("C", Move((4, 0)), dice=[13, 3, 3])
    assert hp(match, "BC") == [14, 17]
    match.act("R", MoveMoonbeam((7, 0)))
    assert zone(match.next_turn("R"), "moonbeam") == {(6, 0), (7, 0), (8, 0)}
    match.act("R", MoveMoonbeam((4, 0)))
    assert hp(match, "BC") == [14, 17]


def test_moonbeam_forces_a_shapechanger_into_its_own_form_until_it_leaves(arena):
    match = arena("R . . B . .", R=adept("moonbeam"), B=who(monster="werewolf-wolf"))
    match.act("R", Cast("moonbeam", square=(3, 0)))
    match.until("B", dice=[20, 2, 1, 1])
    assert not has(match, "B", "handless")
    assert "shape" in match.refusal("B", ChangeForm("werewolf-wolf"))
    match.act("B", Move((5, 0)))
    assert match.refusal("B", ChangeForm("werewolf-wolf")) is None


def test_a_web_does_not_hold_a_spider(arena):
    match = arena("R . . B .", R=adept("web"), B=who(monster="giant-wolf-spider"))
    match.act("R", Cast("web", square=(3, 0)))
    assert not has(match.until("B"), "B", "restrained")


@covers("spells", "gust-of-wind")
def test_gust_of_wind_pushes_at_the_start_of_a_turn_and_doubles_the_way_back(arena):
    match = arena("R . B . . . .", R=adept("gust-of-wind"))
    match.act("R", Cast("gust-of-wind", square=(1, 0)))
    assert match.until("B", dice=[12]).creature("B").square == (5, 0)
    match.act("B", Move((6, 0)))
    match.act("B", Move((4, 0)))
    assert match.creature("B").movement_left == 5


def test_gust_of_wind_goes_with_its_caster_and_turns_for_a_bonus_action(arena):
    match = arena(". . R . . .", R=adept("gust-of-wind"))
    match.act("R", Cast("gust-of-wind", square=(3, 0)))
    match.act("R", Move((3, 0)))
    assert zone(match, "gust-of-wind") == {(3, 0), (4, 0), (5, 0)}
    match.act("R", TurnGust((0, 0)))
    assert zone(match, "gust-of-wind") == {(0, 0), (1, 0), (2, 0), (3, 0)}


def test_gust_of_wind_blows_fog_away(arena):
    match = arena("S R . . . . . .", S=caster("fog-cloud"), R=adept("gust-of-wind"))
    match.act("S", Cast("fog-cloud", square=(7, 0)))
    match.act("R", Cast("gust-of-wind", square=(2, 0)))
    assert (zone(match, "fog-cloud"), match.creature("S").concentration) == (set(), None)
