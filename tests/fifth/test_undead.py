import pytest

from arena import caster, who
from covers import covers
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dodge
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.rests import long_rest
from tischrunde.fifth.content.traits.undead_powers import ChangePlane, LeaveBody, Possess, RaiseSpecter, ShowVisage
from tischrunde.fifth.terms import Life

ZOMBIE, SPECTER, WIGHT, GHOST, WRAITH = (
    who(monster=kind) for kind in ("zombie", "specter", "wight", "ghost", "wraith")
)


@pytest.mark.parametrize(
    ("monster", "ac", "hp", "weapon", "bonus", "dice", "damage"),
    [
        (ZOMBIE, 8, 22, "slam", 3, 1, 2),
        (SPECTER, 12, 22, "specter-life-drain", 4, 3, 3),
        (WIGHT, 14, 45, "wight-life-drain", 4, 1, 3),
        (GHOST, 11, 45, "withering-touch", 5, 4, 7),
        (WRAITH, 13, 67, "wraith-life-drain", 6, 4, 7),
    ],
)
def test_the_stat_blocks(arena, monster, ac, hp, weapon, bonus, dice, damage):
    match = arena("Rd Bd", R=monster)
    match.act("R", Attack("B", weapon), dice=[10, *[1] * dice, *[20] * ("drain" in weapon)])
    assert (match.creature("R").ac, match.creature("R").hp) == (ac, hp)
    assert (match.last("attack")["roll"]["total"], match.last("damage")["amount"]) == (10 + bonus, damage)


def test_nobody_else_has_their_weapons_or_powers(arena):
    match = arena("R B")
    for action in (Attack("B", "slam"), Possess("B"), ShowVisage(), ChangePlane(), LeaveBody(), RaiseSpecter("B")):
        assert match.refusal("R", action)


@pytest.mark.parametrize(("roll", "hp"), [(8, 1), (7, 0)])
def test_undead_fortitude_is_a_constitution_save_against_5_plus_the_damage(arena, roll, hp):
    match = arena("R N", N={**ZOMBIE, "hp": 3})
    match.act("R", Attack("N", "longsword"), dice=[15, 6, roll])
    assert match.creature("N").hp == hp


@covers("features", "undead-fortitude")
def test_undead_fortitude_fails_against_criticals_and_radiant_damage(arena):
    match = arena(
        "M R N", order="RMN", R=caster("sacred-flame", weapons=["dagger"]), N={**ZOMBIE, "hp": 1}, M={**ZOMBIE, "hp": 1}
    )
    match.act("R", Attack("N", "dagger"), dice=[20, 1, 1])
    match.next_turn("R")
    match.act("R", Cast("sacred-flame", ("M",)), dice=[1, 1])
    assert (match.creature("N").life, match.creature("M").life) == (Life.OUT, Life.OUT)


def test_life_drain_lowers_the_maximum_by_the_damage_until_a_long_rest(arena):
    match = arena("Rd Bd", R=SPECTER)
    match.act("R", Attack("B", "specter-life-drain"), dice=[15, 2, 2, 2, 9])
    assert (match.creature("B").hp, match.creature("B").max_hp) == (14, 14)
    long_rest(match.fight, match.creature("B"))
    assert match.creature("B").hp == 20


@covers("features", "life-drain")
def test_life_drain_kills_at_a_maximum_of_0(arena):
    match = arena("Rd Bd", R=SPECTER, B=who(max_hp=6))
    match.act("R", Attack("B", "specter-life-drain"), dice=[15, 2, 2, 2, 9])
    assert match.creature("B").life is Life.DEAD


def test_the_incorporeal_resist_weapons_without_magic_but_not_radiance(arena):
    match = arena("R N S", order="RSN", N=SPECTER, S=caster("sacred-flame"))
    match.act("R", Attack("N", "longsword"), dice=[15, 9])
    match.act("S", Cast("sacred-flame", ("N",)), dice=[1, 8])
    assert [damage["amount"] for damage in match.events("damage")] == [4, 8]


@covers("features", "incorporeal-movement")
def test_incorporeal_movement_passes_creatures_walls_and_doors_as_difficult_terrain(arena):
    match = arena("R B | . + .", R=SPECTER)
    match.give("B", "shocking-grasp")
    match.act("R", Move((3, 0)))
    assert (match.creature("R").square, match.creature("R").movement_left) == ((3, 0), 20)


def test_ending_a_turn_inside_an_object_does_1d10_force_damage(arena):
    match = arena("R t", R=SPECTER)
    match.act("R", Move((1, 0)))
    match.end_turn("R", dice=[7])
    assert match.creature("R").hp == 15


def test_a_flag_does_not_pass_through_walls_with_its_carrier(arena):
    assert arena("R | .", R=SPECTER, carrying={"R": "black"}).refusal("R", Move((1, 0)))


@pytest.mark.parametrize(("sketch", "dice"), [("R B", [2, 3]), ("R_^ B_^", [2]), ("Rd B", [2])])
@covers("features", "sunlight-sensitivity")
def test_sunlight_sensitivity_gives_disadvantage_in_sunlight_only(arena, sketch, dice):
    match = arena(sketch, R=WIGHT)
    match.act("R", Attack("B", "longsword"), dice=dice)
    assert match.last("attack")["roll"]["disadvantage"] == ["sunlight-sensitivity"] * (len(dice) - 1)


def test_a_wight_attacks_twice_and_can_replace_one_sword_attack_with_life_drain(arena):
    match = arena("Rd Bd", R=WIGHT)
    match.act("R", Attack("B", "wight-life-drain"), dice=[2])
    assert match.refusal("R", Attack("B", "wight-life-drain"))
    match.act("R", Attack("B", "longsword"), dice=[2])
    assert "used up" in match.refusal("R", Attack("B", "longsword"))


@covers("features", "etherealness")
def test_an_ethereal_ghost_is_seen_but_neither_affects_nor_is_affected_and_leaves_the_flag(arena):
    match = arena("R B", R=GHOST, carrying={"R": "black"}, B=caster("thunderwave", weapons=["dagger"]))
    match.act("R", ChangePlane())
    assert "other plane" in match.refusal("R", PickUpFlag("black"))
    assert "other plane" in match.refusal("B", Attack("R", "dagger"))
    match.act("B", Cast("thunderwave", square=(0, 0)))
    assert "other plane" in match.refusal("R", Attack("B", "withering-touch"))
    assert (match.creature("R").hp, match.flag("black").carrier) == (45, None)
    match.act("R", ChangePlane())
    assert match.refusal("B", Attack("R", "dagger")) is None


@covers("features", "horrifying-visage")
def test_horrifying_visage_frightens_the_living_who_see_it_and_fail_against_dc_13(arena):
    match = arena("R B C N | D", R=GHOST, N=ZOMBIE)
    match.act("R", ShowVisage(), dice=[12, 13])
    assert ["frightened" in match.creature(letter).conditions for letter in "BCND"] == [True, False, False, False]


def test_a_save_at_the_end_of_a_turn_ends_the_fright_and_either_way_one_is_immune_afterwards(arena):
    match = arena("R B C", R=GHOST)
    match.act("R", ShowVisage(), dice=[12, 13])
    match.end_turn("B", dice=[13])
    match.act("R", ShowVisage())
    assert not any("frightened" in match.creature(letter).conditions for letter in "BC")


def possessed(arena, sketch="R B C", **settings):
    match = arena(sketch, R=GHOST, **settings)
    match.act("R", Possess("B"), dice=[1])
    return match


@covers("features", "possession")
def test_a_possessed_body_acts_for_the_ghost_on_its_turn_without_proficiency_and_loses_its_own(arena):
    match = possessed(arena)
    assert match.decision.creature == "C"
    assert "R" not in match.view("black").figures
    match.end_turn("C")
    assert (match.decision.side, match.decision.creature) == ("red", "B")
    match.act("B", Attack("C", "longsword"), dice=[10, 4])
    assert (match.last("attack")["roll"]["total"], match.creature("C").hp) == (10, 16)


def test_the_ghost_keeps_its_mind_and_learns_no_spells_or_class_features(arena):
    match = possessed(arena, B=who("cleric"))
    insight = match.view("red").own["B"]
    assert (insight.scores["cha"], insight.scores["str"], insight.sheet.spells) == (17, 14, ())
    assert "disciple-of-life" not in insight.sheet.features
    assert "B" in match.view("black").figures


def test_the_ghost_leaves_as_a_bonus_action_and_the_body_is_immune_afterwards(arena):
    match = possessed(arena, "R B . C", B=who("cleric"))
    match.act("B", LeaveBody())
    assert (match.decision.side, match.decision.creature) == ("black", "B")
    assert "bless" in match.creature("B").sheet.spells
    assert match.creature("R").feet_to(match.creature("B")) == 5
    assert "recharged" in match.until("R", dice=[5]).refusal("R", Possess("B"))
    match.next_turn("R", dice=[6]).act("R", Possess("B"))
    assert match.creature("B").side == "black"


def test_the_ghost_reappears_when_the_body_drops_and_does_not_learn_whether_it_died(arena):
    match = possessed(arena, B=who(hp=1))
    match.knock_down("B")
    assert (match.creature("R").life, match.creature("B").side) == (Life.UP, "black")
    assert "life" not in match.events("down", seen_by="red")[0]


def test_a_charisma_save_against_dc_13_keeps_the_ghost_out_and_only_humanoids_can_be_possessed(arena):
    match = arena("N R B", order="RBN", R=GHOST, N=ZOMBIE)
    assert match.refusal("R", Possess("N"))
    match.act("R", Possess("B"), dice=[13])
    assert (match.creature("B").side, match.creature("R").host) == ("black", None)


@covers("features", "create-specter")
def test_a_wraith_raises_a_fresh_corpse_once_as_a_specter_of_its_side(arena):
    match = arena("R . N B", R=WRAITH)
    match.knock_down("N")
    match.act("R", RaiseSpecter("N"))
    match.end_turn("R")
    specter = match.creature("specter-1")
    assert (specter.side, specter.square, match.decision.creature) == ("red", (2, 0), "specter-1")
    assert match.refusal("R", RaiseSpecter("N"))


def test_a_secretly_dead_pc_is_no_corpse_until_it_is_eliminated(arena):
    match = arena("R B C", R=WRAITH)
    match.knock_down("B", Life.DEAD)
    assert match.refusal("R", RaiseSpecter("B"))
    match.choose("B", "concede")
    assert match.refusal("R", RaiseSpecter("B")) is None


def test_a_corpse_is_too_old_after_a_minute(arena):
    match = arena("R N B", R=WRAITH)
    match.knock_down("N")
    for _ in range(10):
        assert match.refusal("R", RaiseSpecter("N")) is None
        match.next_turn("R")
    assert match.refusal("R", RaiseSpecter("N"))


def test_a_wraith_has_at_most_seven_specters(arena):
    match = arena("R N . . . / . . . . .", R=WRAITH)
    match.knock_down("N")
    for _ in range(7):
        match.act("R", RaiseSpecter("N"))
        match.give("N", "fresh-corpse")
        match.next_turn("R")
    assert "seven" in match.refusal("R", RaiseSpecter("N"))


def test_what_is_timed_by_a_possessed_bodys_turns_goes_by_the_ghosts(arena):
    match = possessed(arena)
    match.act("B", Dodge())
    assert match.until("C").creature("B").effect("dodging")
    assert not match.until("B").creature("B").effect("dodging")


def test_a_ghost_inside_a_body_frightens_nobody_away_from_its_old_square(arena):
    match = arena("R B . . C / . . . . .", R=GHOST)
    match.act("R", ShowVisage(), dice=[1, 1])
    match.dice.results.extend([1, 1])
    match.next_turn("R").act("R", Possess("B"), dice=[1])
    match.act("C", Move((2, 1)))
    assert match.creature("C").square == (2, 1)


def test_a_ghost_cannot_possess_a_team_mate(arena):
    assert arena("R S B", R=GHOST).refusal("R", Possess("S"))


def test_possessing_an_undiscovered_npc_brings_it_into_the_turn_order(arena):
    match = arena("R N | B", order="RB", R=GHOST)
    match.act("R", Possess("N"), dice=[1, 10])
    assert "N" in match.state.order
