"""The level-1 spells that harm or hinder. The caster has +5 to hit and DC 13."""

import pytest

from arena import caster, who
from covers import covers
from fifth.support import edges, has, hp, hurt, knows, roll_check, roll_save, row, skip_rounds
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import EndConcentration, Wake
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drop
from tischrunde.fifth.actions.move import Move, StandUp


@covers("spells", "bane")
def test_bane_takes_a_d4_off_attacks_and_saves_of_those_who_fail_a_charisma_save(arena):
    match = arena("R B C", R=caster("bane"))
    match.act("R", Cast("bane", ("B", "C")), dice=[12, 13])
    assert (match.last("save")["ability"], has(match, "C", "bane")) == ("cha", False)
    match.act("B", Attack("R", "longsword"), dice=[10, 3])
    assert match.last("attack")["roll"]["total"] == 9
    assert not roll_save(match, "B", "wis", [10, 1])
    assert roll_check(match, "B", "athletics", [10]) == 10


def test_a_spell_that_everyone_resists_needs_no_concentration(arena):
    match = arena("R B", R=caster("bane"))
    match.act("R", Cast("bane", ("B",)), dice=[13])
    assert match.creature("R").concentration is None


@covers("spells", "burning-hands")
def test_burning_hands_does_3d6_fire_and_half_on_a_dexterity_save(arena):
    match = arena("R . B . D / . . C . .", R=caster("burning-hands"))
    match.act("R", Cast("burning-hands", square=(1, 0)), dice=[12, 6, 2, 1, 13])
    assert (hp(match, "BCD"), match.last("damage")["type"], match.last("save")["ability"]) == (
        [11, 16, 20],
        "fire",
        "dex",
    )


@covers("spells", "charm-person")
def test_charm_person_is_saved_with_advantage_and_protects_the_caster(arena):
    match = arena("R B S", R=caster("charm-person"))
    match.act("R", Cast("charm-person", ("B",)), dice=[2, 12])
    assert (match.last("save")["ability"], edges(match, "save")) == ("wis", (["being-fought"], []))
    assert "charmed by" in match.refusal("B", Attack("R"))
    assert match.refusal("B", Attack("S")) is None


@pytest.mark.parametrize(("attacker", "charmed"), [("S", False), ("G", True)])
def test_charm_person_ends_when_the_casters_side_harms_the_target(arena, attacker, charmed):
    match = arena(f"R B {attacker}", R=caster("charm-person"))
    match.act("R", Cast("charm-person", ("B",)), dice=[2, 2])
    match.act(attacker, Attack("B"), dice=[15])
    assert has(match, "B", "charmed") == charmed


def test_charm_person_takes_only_humanoids(arena):
    match = arena("R B", R=caster("charm-person"), B=who(creature_type="beast"))
    assert "cannot be cast on" in match.refusal("R", Cast("charm-person", ("B",)))


@covers("spells", "color-spray")
def test_colour_spray_blinds_the_weakest_first_for_a_round_and_skips_the_blind(arena):
    match = arena("R B C D", R=caster("color-spray"), B=who(hp=9), C=who(hp=4), D=who(hp=3))
    match.give("D", "blinded")
    match.act("R", Cast("color-spray", square=(1, 0)), dice=[1] * 6)
    assert [has(match.until("D"), letter, "color-spray") for letter in "BCD"] == [False, True, False]
    assert has(match, "C", "blinded")
    assert not has(match.until("R"), "C", "blinded")


def commanded(arena, sketch, word, **settings):
    match = arena(sketch, R=caster("command"), **settings)
    match.act("R", Cast("command", ("B",), option=word), dice=[12])
    match.end_turn("R")
    return match


@covers("spells", "command")
@pytest.mark.parametrize(
    ("word", "column", "prone", "weapons"),
    [("halt", 4, False, 1), ("grovel", 4, True, 1), ("drop", 4, False, 0), ("approach", 1, False, 1)],
)
def test_command_takes_the_targets_next_turn_and_no_more(arena, word, column, prone, weapons):
    match = commanded(arena, "R . . . B .", word)
    target = match.creature("B")
    assert (target.square[0], has(match, "B", "prone"), len(target.weapons)) == (column, prone, weapons)
    assert (match.decision.creature, match.last("save")["ability"]) == ("R", "wis")
    assert match.until("B").decision.topic == "turn"


def test_command_to_flee_makes_the_target_dash_and_provoke(arena):
    match = commanded(arena, "R " + row("B", 75, "."), "flee")
    match.act("R", Attack("B"), dice=[2])
    assert match.creature("B").square == (13, 0)


def test_command_does_nothing_to_the_undead(arena):
    match = arena("R B", R=caster("command"), B=who(creature_type="undead"))
    match.act("R", Cast("command", ("B",), option="halt"))
    assert not has(match, "B", "command")


@covers("spells", "faerie-fire")
def test_faerie_fire_gives_advantage_and_undoes_invisibility(arena):
    match = arena("R . . B S / . . . . . / . . . C .", R=caster("faerie-fire"))
    match.give("B", "invisible")
    match.act("R", Cast("faerie-fire", square=(2, 0)), dice=[12, 13, 13])
    assert [has(match, letter, "faerie-fire") for letter in "BSC"] == [True, False, False]
    match.act("S", Attack("B"), dice=[2, 3])
    assert edges(match) == (["faerie-fire"], [])


def test_faerie_fire_does_not_help_an_attacker_that_cannot_see(arena):
    match = arena("R B")
    match.give("B", "faerie-fire")
    match.give("R", "blinded")
    match.act("R", Attack("B"), dice=[19, 2])
    assert edges(match) == ([], ["unseen-target"])


@covers("spells", "fog-cloud")
def test_fog_cloud_blocks_sight_while_the_caster_concentrates(arena):
    match = arena(row("R", 60, "B"), R=caster("fog-cloud"))
    match.act("R", Cast("fog-cloud", square=(6, 0)))
    assert (knows(match, "red", "B"), knows(match, "black", "R")) == (False, False)
    match.act("R", EndConcentration())
    assert knows(match, "red", "B")


def test_inside_a_fog_cloud_everyone_fights_blind(arena):
    match = arena("R B", R=caster("fog-cloud"))
    match.act("R", Cast("fog-cloud", square=(0, 0)))
    match.act("B", Attack("R"), dice=[2])
    assert edges(match) == (["unseen-attacker"], ["unseen-target"])


def test_a_higher_slot_widens_a_fog_cloud_by_20_feet(arena):
    match = arena(row("R", 60, "."), R=caster("fog-cloud", slots=(1, 1)))
    assert [max(match.preview("R", Cast("fog-cloud", square=(0, 0), slot=s)).area)[0] for s in (1, 2)] == [4, 8]


@covers("spells", "grease")
def test_grease_trips_those_in_it_when_it_appears_and_when_their_turn_ends(arena):
    match = arena("R . B C", R=caster("grease"))
    match.act("R", Cast("grease", square=(2, 0)), dice=[12, 13])
    assert (has(match, "B", "prone"), has(match, "C", "prone")) == (True, False)
    match.end_turn("C", dice=[12])
    assert (has(match, "C", "prone"), match.last("save")["ability"]) == (True, "dex")


@pytest.mark.parametrize(("roll", "column", "left"), [(12, 3, 20), (13, 1, 5)])
def test_grease_is_difficult_terrain_and_takes_one_save_to_enter(arena, roll, column, left):
    match = arena("R . . . B", R=caster("grease"))
    match.act("R", Cast("grease", square=(2, 0)))
    match.act("B", Move((1, 0)), dice=[roll])
    assert (match.creature("B").square[0], match.creature("B").movement_left) == (column, left)


def test_grease_lasts_a_minute_without_concentration(arena):
    match = arena("R . . .", R=caster("grease"))
    match.act("R", Cast("grease", square=(2, 0)))
    skip_rounds(match, "R", 9)
    assert (len(match.view("red").zones), match.creature("R").concentration) == (1, None)
    assert match.next_turn("R").view("red").zones == []


@covers("spells", "guiding-bolt")
def test_guiding_bolt_does_4d6_radiant_and_gives_the_next_attack_advantage(arena):
    match = arena("R . B S", R=caster("guiding-bolt"), S=who(attacks=2))
    match.act("R", Cast("guiding-bolt", ("B",)), dice=[5, 6, 1, 1, 1])
    assert (match.creature("B").hp, match.last("damage")["type"]) == (11, "radiant")
    for dice, reasons in (([2, 3], ["guiding-bolt"]), ([2], [])):
        match.act("S", Attack("B"), dice=dice)
        assert edges(match) == (reasons, [])


def test_guiding_bolt_glows_until_the_end_of_the_casters_next_turn(arena):
    match = arena("R . B", R=caster("guiding-bolt"))
    match.act("R", Cast("guiding-bolt", ("B",)), dice=[5, 1, 1, 1, 1])
    assert has(match.next_turn("R"), "B", "guiding-bolt")
    assert not has(match.until("B"), "B", "guiding-bolt")


def laughing(arena):
    match = arena("R . B .", R=caster("hideous-laughter"))
    match.act("R", Cast("hideous-laughter", ("B",)), dice=[12])
    return match


@covers("spells", "hideous-laughter")
def test_hideous_laughter_keeps_the_target_down_until_it_saves_at_a_turns_end(arena):
    match = laughing(arena)
    assert "cannot stand" in match.refusal("B", StandUp())
    match.end_turn("B", dice=[12])
    assert (has(match, "B", "incapacitated"), match.last("save")["ability"]) == (True, "wis")
    match.end_turn("B", dice=[13])
    assert (match.creature("B").able, has(match, "B", "prone"), match.creature("R").concentration) == (True, True, None)


def test_damage_gives_a_save_with_advantage_against_hideous_laughter(arena):
    match = laughing(arena)
    hurt(match, "B", 1, dice=[2, 13])
    assert match.creature("B").able


def test_each_casting_of_hideous_laughter_is_saved_against(arena):
    match = laughing(arena)
    match.give("B", "hideous-laughter", value=13)
    match.end_turn("B", dice=[13, 13])
    assert match.creature("B").able


def test_hideous_laughter_needs_an_intelligence_of_5(arena):
    match = arena("R B", R=caster("hideous-laughter"), B=who(int=4))
    match.act("R", Cast("hideous-laughter", ("B",)))
    assert match.creature("B").able


@covers("spells", "inflict-wounds")
def test_inflict_wounds_is_a_melee_attack_for_3d10_necrotic(arena):
    match = arena("R B", R=caster("inflict-wounds"))
    match.act("R", Cast("inflict-wounds", ("B",)), dice=[5, 10, 2, 1])
    assert (match.creature("B").hp, match.last("damage")["type"], edges(match)) == (7, "necrotic", ([], []))


@covers("spells", "magic-missile")
@pytest.mark.parametrize(("targets", "left"), [("B", [5, 20]), ("BCC", [15, 10])])
def test_magic_missile_has_three_darts_of_1d4_plus_1_that_never_miss(arena, targets, left):
    match = arena("R * B C", R=caster("magic-missile"))
    match.act("R", Cast("magic-missile", tuple(targets)), dice=[4])
    assert (hp(match, "BC"), match.last("damage")["type"]) == (left, "force")


def sleeping(arena, **descriptions):
    """A pool of 12 hit points."""
    weak = {"B": who(hp=7), "C": who(hp=8), "S": who(hp=5)}
    match = arena("R . . . . B C S", R=caster("sleep"), **{**weak, **descriptions})
    match.act("R", Cast("sleep", square=(6, 0)), dice=[8, 1, 1, 1, 1])
    return match


def asleep(match):
    return "".join(letter for letter in "BCS" if not match.creature(letter).conscious)


@covers("spells", "sleep")
def test_sleep_takes_the_weakest_first_while_its_5d8_last(arena):
    match = sleeping(arena)
    assert (asleep(match), has(match, "B", "prone"), match.creature("B").weapons) == ("BS", True, [])


@pytest.mark.parametrize("nature", [{"creature_type": "undead"}, {"immunities": ("charmed",)}])
def test_sleep_passes_over_the_undead_and_those_immune_to_charm(arena, nature):
    assert asleep(sleeping(arena, S=who(hp=6, **nature))) == "B"


def test_sleep_says_whom_it_spares_but_not_why(arena):
    spared = sleeping(arena, S=who(hp=6, creature_type="undead")).events("unaffected", seen_by="red")
    assert sorted(spared, key=str) == [{"actor": None, "target": "C"}, {"actor": None, "target": "S"}]


def test_damage_or_an_action_wakes_a_sleeper(arena):
    match = sleeping(arena)
    hurt(match, "S", 1)
    assert asleep(match) == "B"
    match.act("C", Wake("B"))
    assert (asleep(match), has(match, "B", "prone")) == ("", True)


def test_sleep_lasts_a_minute(arena):
    match = sleeping(arena)
    skip_rounds(match, "R", 9)
    assert asleep(match) == "BS"
    assert asleep(match.next_turn("R")) == ""


@covers("spells", "thunderwave")
@pytest.mark.parametrize(("roll", "left", "column"), [(12, 11, 3), (13, 16, 1)])
def test_thunderwave_does_2d8_and_pushes_10_feet_unless_a_constitution_save_halves_it(arena, roll, left, column):
    match = arena("R B . . .", R=caster("thunderwave"))
    match.act("R", Cast("thunderwave", square=(1, 0)), dice=[roll, 8, 1])
    assert (match.creature("B").hp, match.creature("B").square[0]) == (left, column)
    assert (match.last("save")["ability"], match.last("damage")["type"]) == ("con", "thunder")


def test_thunderwave_pushes_a_whole_row_and_loose_things(arena):
    match = arena("R C B . .", order="BRC", R=caster("thunderwave"))
    match.act("B", Drop("longsword"))
    match.act("R", Cast("thunderwave", square=(1, 0)), dice=[2, 1, 1, 2])
    assert [match.creature(letter).square for letter in "CB"] == [(3, 0), (4, 0)]
    assert match.state.dropped[0].square == (4, 0)


def test_command_is_lost_on_a_creature_that_understands_no_word(arena):
    match = arena("R B", R=caster("command"), B=who(int=3))
    match.act("R", Cast("command", ("B",), option="halt"))
    assert match.last("unaffected")["target"] == "B"
