"""What all spells share: slots, components, concentration, durations and areas."""

import pytest

from arena import caster
from fifth.support import has, hp, hurt, row, skip_rounds
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rests import long_rest, short_rest

FIELD = " / ".join([" ".join("." * 9)] * 4 + [". . . . R . . . ."] + [" ".join("." * 9)] * 4)


def test_a_spell_spends_a_slot_that_only_a_long_rest_gives_back(arena):
    match = arena("R", R=caster("bless", "guidance", slots=(1,)))
    match.act("R", Cast("bless", ("R",)))
    short_rest(match.next_turn("R").fight, match.creature("R"))
    assert "No spell slot" in match.refusal("R", Cast("bless", ("R",)))
    assert match.refusal("R", Cast("guidance", ("R",))) is None
    long_rest(match.fight, match.creature("R"))
    assert match.refusal("R", Cast("bless", ("R",))) is None


@pytest.mark.parametrize(("spell", "slot"), [("bless", 0), ("bless", 2), ("bless", -1), ("guidance", 1)])
def test_the_slot_must_exist_and_fit_the_spell(arena, spell, slot):
    assert "No spell slot" in arena("R", R=caster(spell)).refusal("R", Cast(spell, ("R",), slot=slot))


@pytest.mark.parametrize("cast", [Cast("bless", ("R",)), Cast("wish"), Cast("command", ("B",), option="dance")])
def test_only_known_spells_and_their_options_can_be_cast(arena, cast):
    assert "cannot cast" in arena("R B", R=caster("command")).refusal("R", cast)


@pytest.mark.parametrize(
    ("spell", "dice", "change"),
    [
        ("burning-hands", [2, *[1] * 5], -5),
        ("thunderwave", [2, *[1] * 4], -4),
        ("guiding-bolt", [10, 10, *[1] * 6], -6),
        ("inflict-wounds", [10, *[1] * 5], -5),
        ("magic-missile", [1], -10),
        ("cure-wounds", [1] * 3, 6),
        ("healing-word", [1] * 3, 6),
    ],
)
def test_each_higher_slot_adds_a_die_or_dart(arena, spell, dice, change):
    match = arena("R B", R=caster(spell, slots=(1, 1, 1)), B={"hp": 12})
    match.act("R", Cast(spell, ("B",), (1, 0), slot=3), dice=dice)
    assert match.creature("B").hp == 12 + change
    assert [match.creature("R").left(f"slot-{level}") for level in (1, 2, 3)] == [1, 1, 0]


@pytest.mark.parametrize(("spell", "count"), [("sleep", 7), ("color-spray", 8)])
def test_a_higher_slot_adds_two_dice_to_a_pool(arena, spell, count):
    match = arena("R .", R=caster(spell, slots=(1, 1)))
    match.act("R", Cast(spell, square=(1, 0), slot=2), dice=[1] * count)
    assert match.last("pool")["amount"] == count


@pytest.mark.parametrize(
    ("spell", "most"), [("bless", 3), ("bane", 3), ("charm-person", 1), ("heroism", 1), ("longstrider", 1)]
)
def test_a_higher_slot_adds_a_target(arena, spell, most):
    match = arena("B R S / C D G", order="R", R=caster(spell, slots=(1, 1)))
    targets = ("R", "S") if spell == "heroism" else tuple("BCDG"[: most + 1])
    assert f"at most {most}" in match.refusal("R", Cast(spell, targets))
    assert match.refusal("R", Cast(spell, targets, slot=2)) is None


def test_one_creature_cannot_be_picked_twice(arena):
    assert "different targets" in arena("R B", R=caster("bane")).refusal("R", Cast("bane", ("B", "B")))


@pytest.mark.parametrize(("level", "count"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_cantrips_gain_a_die_at_levels_5_11_and_17(arena, level, count):
    match = arena("R . B", R=caster("fire-bolt", level=level))
    match.act("R", Cast("fire-bolt", ("B",)), dice=[10, *[2] * count])
    assert match.creature("B").hp == 20 - 2 * count


@pytest.mark.parametrize(
    ("spell", "feet"), [("cure-wounds", 5), ("poison-spray", 10), ("bane", 30), ("fire-bolt", 120)]
)
def test_a_target_must_be_within_range(arena, spell, feet):
    match = arena(row("R", feet, "B C"), R=caster(spell))
    assert match.refusal("R", Cast(spell, ("B",))) is None
    assert "the range is" in match.refusal("R", Cast(spell, ("C",)))


def test_gestures_need_a_free_hand_and_words_do_not(arena):
    match = arena("R", R=caster("cure-wounds", "healing-word", weapons=["mace"], shield="shield"))
    assert "free hand" in match.refusal("R", Cast("cure-wounds", ("R",)))
    assert match.refusal("R", Cast("healing-word", ("R",))) is None


def test_a_two_handed_weapon_leaves_a_hand_for_casting(arena):
    assert arena("R", R=caster("bless", weapons=["maul"])).refusal("R", Cast("bless", ("R",))) is None


@pytest.mark.parametrize(("item", "works"), [("component-pouch", True), ("lute", True), ("holy-symbol", False)])
def test_materials_come_from_a_pouch_or_a_focus_of_the_casters_class(arena, item, works):
    match = arena("R", R=caster("bless", pack={item: 1}, focuses=("lute",)))
    assert (match.refusal("R", Cast("bless", ("R",))) is None) == works


def test_a_holy_symbol_on_the_shield_serves_only_spells_with_materials(arena):
    gear = {"weapons": ["mace"], "shield": "shield", "pack": {"holy-symbol": 1}, "focuses": ("holy-symbol",)}
    match = arena("R", R=caster("bless", "cure-wounds", **gear))
    assert match.refusal("R", Cast("bless", ("R",))) is None
    assert "free hand" in match.refusal("R", Cast("cure-wounds", ("R",)))


@pytest.mark.parametrize(("first", "allowed"), [("guidance", True), ("bless", False)])
def test_a_bonus_action_spell_can_follow_only_a_cantrip(arena, first, allowed):
    match = arena("R", R=caster(first, "healing-word"))
    match.act("R", Cast(first, ("R",)))
    assert (match.refusal("R", Cast("healing-word", ("R",))) is None) == allowed


def blessed(arena, **changes):
    match = arena("R S T", R=caster("bless", "guidance", "longstrider", **changes))
    match.act("R", Cast("bless", ("S", "T")))
    return match


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (23, 11)])
@pytest.mark.parametrize("kept", [True, False])
def test_damage_forces_a_constitution_save_against_10_or_half_of_it(arena, damage, dc, kept):
    match = blessed(arena, max_hp=40, con=14, saves=("con",))
    hurt(match, "R", damage, dice=[dc - 5 + kept])
    assert (has(match, "S", "bless"), has(match, "T", "bless")) == (kept, kept)


def test_no_damage_forces_no_save(arena):
    match = blessed(arena, immunities=("fire",))
    hurt(match, "R", 9, "fire")
    assert match.creature("R").concentration == "bless"


@pytest.mark.parametrize(("spell", "kept"), [("guidance", False), ("longstrider", True)])
def test_only_another_concentration_spell_ends_concentration(arena, spell, kept):
    match = blessed(arena).next_turn("R")
    match.act("R", Cast(spell, ("R",)))
    assert has(match, "S", "bless") == kept


@pytest.mark.parametrize(
    "end",
    [lambda m: m.act("R", EndConcentration()), lambda m: m.give("R", "stunned"), lambda m: hurt(m, "R", 20)],
    ids=["at will", "incapacitated", "down"],
)
def test_concentration_ends_without_a_save(arena, end):
    match = blessed(arena)
    end(match)
    assert (match.creature("R").concentration, has(match, "S", "bless")) == (None, False)


def test_a_spell_of_one_minute_lasts_ten_rounds(arena):
    match = blessed(arena)
    skip_rounds(match, "R", 9)
    assert has(match.until("T"), "T", "bless")
    assert (has(match.until("R"), "T", "bless"), match.creature("R").concentration) == (False, None)


def test_the_same_spell_twice_counts_once_and_the_other_stays_when_one_ends(arena):
    match = arena("R S", R=caster("shield-of-faith"), S=caster("shield-of-faith"))
    match.act("R", Cast("shield-of-faith", ("R",)))
    match.act("S", Cast("shield-of-faith", ("R",)))
    assert match.creature("R").ac == 12
    match.act("S", EndConcentration())
    assert match.creature("R").ac == 12


@pytest.mark.parametrize(
    ("spell", "aim", "columns", "rows"),
    [
        ("burning-hands", (5, 4), 3, 3),
        ("thunderwave", (5, 4), 3, 3),
        ("grease", (6, 4), 2, 2),
        ("faerie-fire", (6, 4), 4, 4),
        ("sleep", (4, 4), 9, 9),
    ],
)
def test_an_area_has_the_size_of_its_spell(arena, spell, aim, columns, rows):
    area = arena(FIELD, R=caster(spell)).preview("R", Cast(spell, square=aim)).area
    assert (len({x for x, _ in area}), len({y for _, y in area})) == (columns, rows)
    assert ((4, 4) in area) == (spell == "sleep")


def test_an_area_rolls_damage_once_for_friend_and_foe_and_stops_at_walls(arena):
    match = arena("R S B | C", R=caster("thunderwave"))
    match.act("R", Cast("thunderwave", square=(1, 0)), dice=[2, 4, 4, 2])
    assert hp(match, "RSBC") == [20, 12, 12, 20]


@pytest.mark.parametrize(("sketch", "square"), [("R | . .", (2, 0)), (row("R", 65, "."), (13, 0)), ("R .", None)])
def test_an_areas_origin_must_be_in_range_along_a_clear_line(arena, sketch, square):
    assert "Pick a square" in arena(sketch, R=caster("grease")).refusal("R", Cast("grease", square=square))


def test_an_area_catches_a_hidden_creature_that_its_preview_does_not_show(arena):
    match = arena("R . B", R=caster("burning-hands"))
    match.give("B", "invisible")
    match.give("B", "hidden", value=25)
    assert match.preview("R", Cast("burning-hands", square=(1, 0))).affected == []
    match.act("R", Cast("burning-hands", square=(1, 0)), dice=[2, 1, 1, 1])
    assert match.creature("B").hp == 17
