"""The wizard and the School of Evocation."""

import pytest

from arena import who
from covers import covers
from fifth.casting_classes import adept
from fifth.support import has, hp
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.combat.rests import long_rest, short_rest
from tischrunde.fifth.content.features.wizard import ToggleOverchannel

HANDS = Cast("burning-hands", square=(1, 0))


@covers("features", "arcane-recovery", "natural-recovery")
@pytest.mark.parametrize(("job", "feature"), [("wizard", "arcane-recovery"), ("druid", "natural-recovery")])
def test_a_recovery_gives_slots_up_to_level_5_worth_half_the_class_level_once(arena, job, feature):
    match = arena("R", R={**adept(job, 11, feature, slots=(4, 3, 3, 3, 2, 1)), "level": 20})
    me = match.creature("R")
    me.spent = {"slot-6": 1, "slot-5": 2, "slot-1": 2}
    for _ in range(2):
        short_rest(match.fight, me)
        assert me.spent == {"slot-6": 1, "slot-5": 1, "slot-1": 1, feature: 1}


@covers("features", "sculpt-spells")
def test_sculpt_spells_spares_one_ally_and_one_more_for_each_level_but_never_the_caster(arena):
    match = arena("R S T B", R=adept("wizard", 5, "sculpt-spells", spells=("fireball",)))
    match.act("R", Cast("fireball", square=(1, 0)), dice=[1, *[1] * 8, 1])
    assert hp(match, "RSTB") == [12, 20, 20, 12]


def test_sculpt_spells_picks_the_weakest_allies(arena):
    wizard = adept("wizard", 2, "sculpt-spells", spells=("burning-hands",))
    match = arena("R S T B", R=wizard, T=who(hp=9), B=who(team="red", hp=8))
    assert match.preview("R", HANDS).affected == ["S"]
    match.act("R", HANDS, dice=[1, 1, 1, 1])
    assert hp(match, "STB") == [17, 9, 8]


@covers("features", "potent-cantrip")
def test_a_potent_cantrip_deals_half_its_damage_and_nothing_else_after_a_save(arena):
    match = arena("R B", R=adept("wizard", 6, "potent-cantrip", spells=("vicious-mockery",)))
    match.act("R", Cast("vicious-mockery", ("B",)), dice=[20, 4, 3])
    assert (hp(match, "B"), has(match, "B", "vicious-mockery")) == ([17], False)


@covers("features", "empowered-evocation")
@pytest.mark.parametrize(("spell", "dice", "damage"), [("fire-bolt", [15], 5), ("poison-spray", [1], 2)])
def test_empowered_evocation_adds_intelligence_to_each_evocation(arena, spell, dice, damage):
    match = arena("R . B", R=adept("wizard", 10, "empowered-evocation", spells=(spell,)))
    for _ in range(2):
        match.act("R", Cast(spell, ("B",)), dice=[*dice, 1, 1])
        assert match.next_turn("R").last("damage")["amount"] == damage


def test_empowered_evocation_adds_to_one_roll_of_a_wizard_spell_only(arena):
    spells, choices = ("scorching-ray", "fire-bolt"), {"wizard-spells": ("scorching-ray",)}
    match = arena("R . B", R=adept("wizard", 10, "empowered-evocation", spells=spells, choices=choices))
    match.act("R", Cast("scorching-ray", ("B",)), dice=[15, 1, 1] * 3)
    match.next_turn("R").act("R", Cast("fire-bolt", ("B",)), dice=[15, 1, 1])
    assert [damage["amount"] for damage in match.events("damage")] == [5, 2, 2, 2]


@covers("features", "overchannel")
def test_overchannel_deals_the_most_and_hurts_more_with_each_use_despite_immunity(arena):
    wizard = adept("wizard", 14, "overchannel", spells=("burning-hands",), immunities=("necrotic",))
    match = arena("R B", R=wizard, B=who(max_hp=100))
    for backlash in (0, 2, 3):
        match.act("R", ToggleOverchannel())
        match.act("R", HANDS, dice=[1, 1, 1, 1, *[1] * backlash])
        match.next_turn("R")
    assert hp(match, "RB") == [15, 100 - 3 * 18]
    long_rest(match.fight, match.creature("R"))
    match.act("R", ToggleOverchannel())
    match.act("R", HANDS, dice=[1, 1, 1, 1])
    assert hp(match, "RB") == [20, 100 - 4 * 18]


@pytest.mark.parametrize(("toggles", "slot"), [(2, 1), (1, 6)])
def test_overchannel_can_be_called_off_and_ends_at_level_5(arena, toggles, slot):
    match = arena("R B", R=adept("wizard", 14, "overchannel", spells=("burning-hands",), slots=(1,) * 6))
    for _ in range(toggles):
        match.act("R", ToggleOverchannel())
    match.act("R", Cast("burning-hands", square=(1, 0), slot=slot), dice=[1] * (3 + slot))
    assert hp(match, "B") == [18 - slot]


@covers("features", "spell-mastery")
def test_a_mastered_spell_takes_no_slot_at_its_lowest_level(arena):
    choices = {"spell-mastery": ("burning-hands",)}
    match = arena("R B", R=adept("wizard", 18, "spell-mastery", spells=("burning-hands",), choices=choices, slots=()))
    match.act("R", Cast("burning-hands", square=(1, 0), via="spell-mastery"), dice=[1] * 4)
    match.next_turn("R")
    assert hp(match, "B") == [17]
    assert match.refusal("R", Cast("burning-hands", square=(1, 0), via="spell-mastery")) is None
    assert match.refusal("R", Cast("burning-hands", square=(1, 0), slot=2, via="spell-mastery"))


@covers("features", "signature-spells")
def test_each_signature_spell_is_free_once_between_short_rests(arena):
    match = arena("R B", R=adept("wizard", 20, "signature-spells", choices={"signature-spells": ("haste", "fireball")}))
    haste = Cast("haste", ("R",), via="signature-spells")
    match.act("R", haste)
    assert "Not enough uses" in match.next_turn("R").refusal("R", haste)
    assert match.refusal("R", Cast("fireball", square=(1, 0), via="signature-spells")) is None
    short_rest(match.fight, match.creature("R"))
    assert (match.refusal("R", haste), match.creature("R").left("slot-3")) == (None, 3)
