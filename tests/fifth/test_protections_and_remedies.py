import pytest

from arena import caster, who
from covers import covers
from fifth.spell_support import adept
from fifth.support import edges, has, hp, hurt, roll_check, roll_save
from tischrunde.core.decision import Answer
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Jump
from tischrunde.fifth.content.spells.follow_ups import DismissSpell
from tischrunde.fifth.content.spells.remedies import EatBerry, ShareBerries
from tischrunde.fifth.effects.lasting import end_all
from tischrunde.fifth.terms import Life


@covers("spells", "barkskin")
@pytest.mark.parametrize(("dex", "ac"), [(10, 16), (24, 17)])
def test_barkskin_makes_ac_at_least_16(arena, dex, ac):
    match = arena("R B", R=adept("barkskin", dex=dex))
    assert "not willing" in match.refusal("R", Cast("barkskin", ("B",)))
    match.act("R", Cast("barkskin", ("R",)))
    assert match.creature("R").ac == ac


@covers("spells", "blur")
@pytest.mark.parametrize(("senses", "reasons"), [({}, ["blur"]), ({"blindsight": 10}, [])])
def test_blur_gives_disadvantage_to_attackers_that_rely_on_sight(arena, senses, reasons):
    match = arena("R B", R=adept("blur"), B=who(senses=senses))
    match.act("R", Cast("blur"))
    match.act("B", Attack("R", "longsword"), dice=[2] * (1 + len(reasons)))
    assert edges(match) == ([], reasons)


@covers("spells", "mirror-image")
def test_mirror_images_draw_attacks_on_6_8_and_11_and_fall_to_a_hit(arena):
    match = arena("R B", R=adept("mirror-image"), B=who(attacks=7))
    match.act("R", Cast("mirror-image"))
    for dice in ([15, 5, 1], [7, 6], [8, 6], [15, 7, 1], [15, 8], [15, 10, 1], [15, 11]):
        match.act("B", Attack("R", "longsword"), dice=dice)
    assert [event["count"] for event in match.events("image-destroyed")] == [2, 1, 0]
    assert (hp(match, "R"), has(match, "R", "mirror-image")) == ([17], False)


def test_mirror_images_do_not_fool_the_blind(arena):
    match = arena("R B", R=adept("mirror-image"))
    match.act("R", Cast("mirror-image"))
    match.give("B", "blinded")
    match.act("B", Attack("R", "longsword"), dice=[15, 15, 4])
    assert hp(match, "R") == [16]


@covers("spells", "protection-from-evil-and-good")
@pytest.mark.parametrize(("kind", "protected"), [("fiend", True), ("humanoid", False)])
def test_protection_from_evil_hinders_the_attacks_and_fear_of_the_otherworldly(arena, kind, protected):
    match = arena("R B", R=adept("protection-from-evil-and-good"), B=who(creature_type=kind))
    match.act("R", Cast("protection-from-evil-and-good", ("R",)))
    match.act("B", Attack("R", "longsword"), dice=[2] * (1 + protected))
    assert bool(edges(match)[1]) == protected
    match.give("R", "frightened", source="B")
    assert has(match, "R", "frightened") != protected


def test_protection_from_evil_helps_to_shake_off_an_earlier_fear(arena):
    match = arena("R . B", R=adept("protection-from-evil-and-good"), B=who(creature_type="undead"))
    match.give("R", "frightened", source="B")
    match.act("R", Cast("protection-from-evil-and-good", ("R",)))
    assert roll_save(match, "R", "wis", [2, 15], against=("frightened",))


def test_protection_from_evil_keeps_a_ghost_out(arena):
    match = arena("R B", R=adept("protection-from-evil-and-good"), B=who(monster="ghost"))
    match.act("R", Cast("protection-from-evil-and-good", ("R",)))
    match.act("B", Answer.from_data({"do": "possession", "target": "R"}))
    assert match.last("unaffected")["target"] == "R"


@covers("spells", "warding-bond")
def test_warding_bond_protects_an_ally_and_gives_the_caster_its_damage(arena):
    match = arena("R S", R=adept("warding-bond"))
    assert match.refusal("R", Cast("warding-bond", ("R",)))
    match.act("R", Cast("warding-bond", ("S",)))
    assert match.creature("S").ac == 11
    assert roll_save(match, "S", "wis", [9])
    hurt(match, "S", 9)
    assert hp(match, "RS") == [16, 16]


@pytest.mark.parametrize(
    "end",
    [
        lambda match: match.knock_down("R"),
        lambda match: match.act("S", Move((13, 0))),
        lambda match: match.next_turn("R").act("R", DismissSpell("bond-keeper")),
    ],
)
def test_warding_bond_ends_with_the_casters_fall_beyond_60_feet_or_at_will(arena, end):
    match = arena("R S" + " ." * 12, R=adept("warding-bond"), S=who(speed=60))
    match.act("R", Cast("warding-bond", ("S",)))
    end(match)
    assert not has(match, "S", "warding-bond")
    assert not has(match, "R", "bond-keeper")


def test_a_warding_bond_on_the_caster_of_another_ends_that_one(arena):
    match = arena("R S", R=adept("warding-bond"), S=adept("warding-bond"))
    match.act("R", Cast("warding-bond", ("S",)))
    match.act("S", Cast("warding-bond", ("R",)))
    hurt(match, "S", 4)
    assert hp(match, "RS") == [20, 16]


@covers("spells", "aid")
def test_aid_raises_hit_points_and_their_maximum_and_only_the_strongest_counts(arena):
    match = arena("R S", R=adept("aid"))
    match.knock_down("S")
    match.act("R", Cast("aid", ("R", "S"), slot=3))
    assert (hp(match, "RS"), match.creature("S").max_hp, match.creature("S").life) == ([30, 10], 30, Life.UP)
    match.next_turn("R").act("R", Cast("aid", ("R", "S")))
    assert (hp(match, "RS"), match.creature("R").max_hp) == ([30, 10], 30)
    end_all(match.fight, match.creature("R"), "aid")
    assert hp(match, "R") == [20]


@covers("spells", "lesser-restoration")
def test_lesser_restoration_ends_one_ailment_and_asks_which_if_there_are_two(arena):
    match = arena("R S", R=adept("lesser-restoration"), order="R")
    assert "nothing" in match.refusal("R", Cast("lesser-restoration", ("S",)))
    match.give("S", "held")
    match.give("S", "poisoned")
    match.act("R", Cast("lesser-restoration", ("S",)))
    match.choose("R", "paralyzed")
    assert (has(match, "S", "paralyzed"), has(match, "S", "poisoned")) == (False, True)
    match.next_turn("R").act("R", Cast("lesser-restoration", ("S",)))
    assert not has(match, "S", "poisoned")


@pytest.mark.parametrize("disease", ["fevered", "sickly"])
def test_lesser_restoration_cures_a_disease(arena, disease):
    match = arena("R S", R=adept("lesser-restoration"))
    match.give("S", disease)
    match.act("R", Cast("lesser-restoration", ("S",)))
    assert not has(match, "S", disease)


@covers("spells", "protection-from-poison")
def test_protection_from_poison_cures_resists_and_helps_to_save(arena):
    match = arena("R S", R=adept("protection-from-poison"))
    match.give("S", "poisoned")
    match.act("R", Cast("protection-from-poison", ("S",)))
    hurt(match, "S", 9, "poison")
    assert (has(match, "S", "poisoned"), hp(match, "S")) == (False, [16])
    assert roll_save(match, "S", "con", [2, 15], against=("poisoned",))


@covers("spells", "goodberry")
def test_goodberry_gives_ten_berries_that_heal_1_each_and_can_be_shared(arena):
    match = arena("R S T", R=caster("goodberry", hp=5), order="RS")
    match.knock_down("T")
    match.act("R", Cast("goodberry"))
    match.act("R", ShareBerries("S"))
    match.act("S", EatBerry("T"))
    assert (hp(match, "T"), match.creature("T").life) == ([1], Life.UP)
    for _ in range(5):
        match.act("R", EatBerry("R"))
        match.next_turn("R")
    assert hp(match, "R") == [10]
    assert match.refusal("R", EatBerry("R"))


@covers("spells", "enhance-ability")
def test_enhance_ability_gives_advantage_on_one_abilitys_checks(arena):
    match = arena("R S", R=adept("enhance-ability"))
    match.act("R", Cast("enhance-ability", ("R", "S"), slot=3, option="str"))
    assert roll_check(match, "S", "athletics", [3, 17]) == 17
    assert roll_check(match, "S", "stealth", [3]) == 3


def test_enhanced_constitution_gives_temporary_hit_points_while_it_lasts(arena):
    match = arena("R", R=adept("enhance-ability"))
    match.act("R", Cast("enhance-ability", ("R",), option="con"), dice=[3, 4])
    assert match.creature("R").temp_hp == 7
    match.act("R", EndConcentration())
    assert match.creature("R").temp_hp == 0


@pytest.mark.parametrize(("height", "dice"), [(4, []), (5, [1, 1])])
def test_enhanced_dexterity_makes_a_fall_of_up_to_20_feet_harmless(arena, height, dice):
    match = arena(f"R{height} S{height} 0", R=adept("enhance-ability"))
    match.act("R", Cast("enhance-ability", ("S",), option="dex"))
    match.act("S", Jump((2, 0)), dice=dice)
    assert hp(match, "S") == [20 - sum(dice)]


@covers("spells", "pass-without-trace")
def test_pass_without_trace_adds_10_to_the_stealth_of_allies_within_30_feet(arena):
    match = arena("R B . . . . S T", R=adept("pass-without-trace"))
    match.act("R", Cast("pass-without-trace"))
    assert [roll_check(match, letter, "stealth", [5]) for letter in "RSTB"] == [15, 15, 5, 5]
