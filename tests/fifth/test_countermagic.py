"""Counterspell and Dispel Magic. The casters have a modifier of +3."""

import pytest

from covers import covers
from fifth.great_casters import FAIL, mage
from fifth.support import has, hp, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Force

HEAL = Cast("cure-wounds", ("R",))


def offered(match):
    return [offer.answer.option for offer in match.decision.offers()]


@covers("spells", "counterspell")
def test_counterspell_stops_a_spell_of_its_level_and_both_slots_are_gone(arena):
    match = arena("R B", R=mage("cure-wounds", hp=1), B=mage("counterspell"))
    match.act("R", Cast("cure-wounds", ("R",), slot=3))
    match.choose("B", "counterspell")
    assert (hp(match, "R"), match.creature("R").spent, match.creature("B").spent) == ([1], {"slot-3": 1}, {"slot-3": 1})
    assert "R’s Cure Wounds fails." in match.log("red")


@covers("spells", "counterspell")
@pytest.mark.parametrize(
    ("option", "dice", "left"),
    [("counterspell", [11], 1), ("counterspell", [10, 1, 1, 1, 1], 8), ("counterspell/1", [], 1)],
)
def test_a_higher_spell_takes_a_check_or_a_higher_slot(arena, option, dice, left):
    match = arena("R B", R=mage("cure-wounds", hp=1), B=mage("counterspell"))
    match.act("R", Cast("cure-wounds", ("R",), slot=4))
    match.choose("B", option, dice=dice)
    assert hp(match, "R") == [left]


@covers("spells", "counterspell")
def test_the_question_does_not_tell_the_slot(arena):
    asked = []
    for slot in (1, 9):
        match = arena("R B", R=mage("cure-wounds"), B=mage("counterspell"))
        match.act("R", Cast("cure-wounds", ("R",), slot=slot))
        asked.append((match.decision.question, offered(match), match.log("black")))
    assert repr(asked[0]) == repr(asked[1])


@covers("spells", "counterspell")
@pytest.mark.parametrize(("sketch", "condition"), [(row("R", 65, "B"), None), ("R | B", None), ("R B", "blinded")])
def test_nobody_is_asked_who_does_not_see_the_caster_within_60_ft(arena, sketch, condition):
    match = arena(sketch, R=mage("cure-wounds"), B=mage("counterspell"))
    if condition:
        match.give("B", condition)
    match.act("R", HEAL, dice=[1])
    assert match.decision.creature == "R"


@covers("spells", "counterspell")
def test_a_counterspell_can_be_countered(arena):
    match = arena("R B", R=mage("cure-wounds", "counterspell", hp=1), B=mage("counterspell"))
    match.act("R", HEAL)
    match.choose("B", "counterspell")
    match.choose("R", "counterspell", dice=[5])
    assert hp(match, "R") == [9]


@covers("spells", "counterspell")
def test_a_shield_can_be_countered(arena):
    match = arena("R B", R=mage("counterspell"), B=mage("shield"))
    match.act("R", Attack("B"), dice=[10])
    match.choose("B", "shield")
    match.choose("R", "counterspell")
    assert hp(match, "B") == [19]


@covers("spells", "dispel-magic")
def test_dispel_magic_ends_each_spell_on_a_creature_and_checks_for_higher_ones(arena):
    match = arena("B R", R=mage("dispel-magic"), B=mage("stoneskin", "longstrider"))
    match.act("B", Cast("longstrider", ("B",)))
    match.next_turn("B").act("B", Cast("stoneskin", ("B",)))
    match.give("B", "climber")
    match.act("R", Cast("dispel-magic", square=(0, 0)), dice=[10])
    assert [has(match, "B", kind) for kind in ("longstrider", "stoneskin", "climber")] == [False, True, True]
    match.next_turn("R").act("R", Cast("dispel-magic", square=(0, 0), slot=4))
    assert (has(match, "B", "stoneskin"), match.creature("B").concentration) == (False, None)


@covers("spells", "dispel-magic")
def test_the_caster_is_not_told_beforehand_whether_there_is_a_spell(arena):
    previews = []
    for enchanted in (False, True):
        match = arena("R B", R=mage("dispel-magic"))
        if enchanted:
            match.give("B", "bless", source="B", spell="bless", slot=1)
        previews.append(match.preview("R", Cast("dispel-magic", square=(1, 0))))
        match.act("R", Cast("dispel-magic", square=(1, 0)))
        assert ("no spell to dispel" in match.log("red")) != enchanted
    assert repr(previews[0]) == repr(previews[1])


@covers("spells", "dispel-magic")
def test_a_zone_is_dispelled_where_it_lies_and_not_on_its_caster(arena):
    match = arena("B . . . . . R . .", R=mage("dispel-magic"), B=mage("grease"))
    match.act("B", Cast("grease", square=(2, 0)))
    assert match.refusal("R", Cast("dispel-magic", square=(8, 0)))
    match.act("R", Cast("dispel-magic", square=(0, 0)))
    assert len(match.fight.zones) == 1
    match.next_turn("R").act("R", Cast("dispel-magic", square=(2, 0)))
    assert match.fight.zones == []


@covers("spells", "dispel-magic")
def test_a_mark_is_dispelled_on_its_target_and_one_victim_is_freed_at_a_time(arena):
    match = arena("B C R S T", R=mage("dispel-magic"), B=mage("hunters-mark"), C=mage("bane"))
    match.act("B", Cast("hunters-mark", ("S",)))
    match.act("C", Cast("bane", ("S", "T")), dice=[FAIL, FAIL])
    match.act("R", Cast("dispel-magic", square=(3, 0)))
    assert (match.creature("B").concentration, has(match, "S", "bane"), has(match, "T", "bane")) == (None, False, True)


@covers("spells", "dispel-magic", "arcane-lock")
def test_an_arcane_lock_that_was_found_out_is_dispelled_from_the_other_side(arena):
    match = arena("B ' R", R=mage("dispel-magic"), B=mage("arcane-lock"))
    match.act("B", Cast("arcane-lock", (match.fight.board.portals[0].id,)))
    match.act("R", Force("door-1"), dice=[1])
    match.next_turn("R").act("R", Cast("dispel-magic", square=(1, 0)))
    match.choose("R", offered(match)[-1])
    assert match.state.portals[0].wardens == []
