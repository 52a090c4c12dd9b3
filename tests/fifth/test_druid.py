"""The druid, the Circle of the Land and Wild Shape."""

import pytest

from arena import who
from covers import covers
from fifth.casting_classes import adept, offered
from fifth.support import has, hp, hurt
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.health import kill
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.wild_shape import LeaveShape, TakeShape
from tischrunde.fifth.content.spells.recurring import CallBolt
from tischrunde.fifth.terms import Life

GEAR = {"weapons": ["scimitar"], "armor": "leather-armor", "shield": "shield", "pack": {"potion-of-healing": 2}}


def druid(level, *features, **changes):
    return adept("druid", level, "wild-shape", *features, **changes)


def shaped(arena, beast="wolf", level=2, features=(), sketch="R B", **changes):
    match = arena(sketch, R=druid(level, *features, **changes))
    match.act("R", TakeShape(beast))
    return match.next_turn("R")


def gear_of(creature):
    return {place: getattr(creature, place) for place in GEAR}


@covers("features", "wild-shape")
def test_a_wild_shape_has_the_beasts_body_and_the_druids_mind(arena):
    match = shaped(arena, "panther", features=("darkvision",), saves=("wis",), skills={"nature": 1}, **GEAR)
    me = match.creature("R")
    assert (me.hp, me.max_hp, me.ac, me.speed, me.scores["dex"], me.scores["wis"]) == (13, 13, 12, 50, 15, 16)
    assert (me.sheet.saves, me.sheet.skills["nature"], me.sheet.skills["stealth"], me.senses) == (("wis",), 1, 2, {})
    assert (match.view("black").figures["R"].kind, match.view("black").figures["R"].gear) == ("panther", [])
    assert match.view("red").own["R"].hp == 13
    match.act("R", Attack("B", "panther-bite"), dice=[10, 3])
    assert hp(match, "B") == [15]


def test_a_bonus_action_brings_back_the_druids_hit_points_and_gear(arena):
    match = shaped(arena, hp=17, **GEAR)
    hurt(match, "R", 5)
    match.act("R", LeaveShape())
    assert (hp(match, "R"), gear_of(match.creature("R")), match.creature("R").ac) == ([17], GEAR, 13)
    assert match.creature("R").budget.action


@pytest.mark.parametrize(("damage", "left", "life"), [(11, 20, Life.UP), (15, 16, Life.UP), (31, 0, Life.DYING)])
def test_damage_beyond_the_beasts_hit_points_goes_to_the_druid(arena, damage, left, life):
    match = shaped(arena)
    hurt(match, "R", damage)
    assert (hp(match, "R"), match.creature("R").life, match.creature("R").sheet.kind) == ([left], life, "druid")


def test_sleep_and_death_end_the_shape(arena):
    match = shaped(arena, **GEAR)
    match.give("R", "asleep")
    assert (hp(match, "R"), match.creature("R").own_sheet, match.state.dropped[0].item) == ([20], None, "scimitar")
    match = shaped(arena)
    kill(match.fight, match.creature("R"))
    assert (hp(match, "R"), match.creature("R").own_sheet) == ([0], None)


def test_there_are_two_shapes_between_rests_and_a_long_rest_ends_the_shape(arena):
    match = shaped(arena, hp=3)
    match.act("R", TakeShape("panther"))
    assert "Not enough uses" in match.next_turn("R").refusal("R", TakeShape("wolf"))
    short_rest(match.fight, match.creature("R"))
    assert (match.refusal("R", TakeShape("wolf")), match.creature("R").own_sheet.kind) == (None, "druid")
    long_rest(match.fight, match.creature("R"))
    assert (hp(match, "R"), match.creature("R").sheet.kind) == ([20], "druid")


@pytest.mark.parametrize(
    ("beast", "least"), [("giant-frog", 4), ("black-bear", 4), ("owl", 8), ("brown-bear", 8), ("giant-eagle", 8)]
)
def test_the_druid_level_limits_challenge_swimming_and_flying(arena, beast, least):
    match = arena("R S", R={**druid(least - 1), "level": 20}, S=druid(least))
    assert "cannot take that shape" in match.refusal("R", TakeShape(beast))
    assert match.refusal("S", TakeShape(beast)) is None


@pytest.mark.parametrize("level", [2, 4, 8])
def test_a_few_shapes_are_offered_and_all_others_asked_for(arena, level):
    match = arena("R", R=druid(level))
    assert [match.refusal("R", shape) for shape in offered(match, "R", "wild-shape")] in ([None] * 6, [None] * 7)
    assert all(
        match.refusal("R", TakeShape(key)) for key in ("polar-bear", "swarm-of-rats", "reef-shark", "goblin", "nothing")
    )
    match.act("R", TakeShape())
    match.choose("R", "cat")
    assert hp(match, "R") == [2]


def test_a_beast_leaves_the_flag_behind_and_has_no_hand_for_it(arena):
    match = arena("R", R=druid(2), carrying={"R": "black"})
    match.act("R", TakeShape("wolf"))
    assert (match.flag("black").carrier, match.flag("black").square) == (None, (0, 0))
    assert "free hand" in match.refusal("R", PickUpFlag("black"))


def test_a_beast_casts_nothing_but_keeps_concentrating(arena):
    match = arena("R", R=druid(2, spells=("bless",)))
    match.act("R", Cast("bless", ("R",)))
    match.next_turn("R").act("R", TakeShape("wolf"))
    assert (has(match, "R", "bless"), offered(match.next_turn("R"), "R", "cast")) == (True, [])


def test_a_beast_goes_on_using_a_spell_that_the_druid_has_cast(arena):
    match = arena("R . . B", R=druid(5, spells=("call-lightning",)))
    match.act("R", Cast("call-lightning", square=(3, 0)), dice=[1] * 4)
    match.next_turn("R").act("R", TakeShape("wolf"))
    match.next_turn("R").act("R", CallBolt((3, 0)), dice=[1] * 4)
    assert hp(match, "B") == [14]


def test_a_beasts_further_attacks_and_its_prey_go_with_its_shape(arena):
    match = shaped(arena, "black-bear", 4)
    match.act("R", Attack("B", "black-bear-bite"), dice=[2])
    match.act("R", LeaveShape())
    assert "action is used up" in match.refusal("R", Attack("B"))
    match = shaped(arena, "giant-frog", 4)
    match.give("B", "swallowed", source="R")
    match.act("R", TakeShape("wolf"))
    assert (has(match, "B", "swallowed"), has(match, "B", "prone")) == (False, True)


def test_a_beasts_spent_power_is_forgotten_with_its_shape(arena):
    match = shaped(arena, "giant-spider", 8, sketch="R . / . .")
    me = match.creature("R")
    (web,) = set(me.resources) - {"wild-shape", "hit-dice", "slot-1", "slot-2", "slot-3"}
    me.spend(web)
    match.act("R", LeaveShape())
    assert me.spent == {"wild-shape": 1}


def test_a_large_shape_takes_its_space_and_survives_a_snapshot(arena):
    match = shaped(arena, "brown-bear", 8, sketch="R . B / . . .", **GEAR)
    loaded = Match.restore(match.match.scenario, 1, match.match.snapshot())._contest
    bear = loaded.creatures["R"]
    assert (len(bear.squares), bear.hp) == (4, 34)
    LeaveShape().apply(loaded, bear)
    assert (bear.squares, bear.hp, gear_of(bear)) == ([(0, 0)], 20, GEAR)


@covers("features", "beast-spells")
def test_beast_spells_allows_those_without_materials(arena):
    match = shaped(arena, level=18, features=("beast-spells",), spells=("cure-wounds", "longstrider"))
    assert match.refusal("R", Cast("cure-wounds", ("R",))) is None
    assert match.refusal("R", Cast("longstrider", ("R",)))


@covers("features", "archdruid")
def test_an_archdruid_changes_without_limit_and_needs_no_components(arena):
    match = shaped(arena, level=20, features=("beast-spells", "archdruid"), spells=("longstrider",), pack={})
    for _ in range(2):
        match.act("R", TakeShape("wolf"))
        match.next_turn("R")
    match.act("R", Cast("longstrider", ("R",)))
    assert match.creature("R").speed == 50


@covers("features", "natures-ward")
def test_natures_ward_keeps_off_poison_and_the_charms_of_fey_and_elementals(arena):
    match = arena("R N B", R=druid(10, "natures-ward"), N=who(creature_type="fey"))
    hurt(match, "R", 5, "poison")
    for kind, source in ("poisoned", "B"), ("charmed", "N"), ("frightened", "B"):
        match.give("R", kind, source=source)
    assert (hp(match, "R"), [effect.kind for effect in match.creature("R").effects]) == ([20], ["frightened"])


@covers("features", "natures-sanctuary")
def test_a_beast_must_pass_one_save_to_attack_in_natures_sanctuary(arena):
    match = arena("N R B", R=druid(14, "natures-sanctuary"), N=who(creature_type="beast", attacks=3), order="NB")
    match.act("N", Attack("R", "longsword"), dice=[12])
    assert not match.events("attack")
    match.act("N", Attack("R", "longsword"), dice=[13, 2])
    match.act("N", Attack("R", "longsword"), dice=[2])
    match.act("B", Attack("R", "longsword"), dice=[2])
    assert len(match.events("attack")) == 3
