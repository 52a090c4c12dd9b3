"""Rules that other engines get wrong."""

from arena import caster, who
from fifth.support import hurt
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.terms import Life


def test_damage_absorbed_by_temporary_hit_points_forces_a_concentration_save_that_bless_adds_to(arena):
    match = arena("B R", B=caster("bless", temp_hp=10))
    match.act("B", Cast("bless", ("B",)))
    match.act("R", Attack("B", "longsword"), dice=[15, 4, 7, 3])
    assert (match.creature("B").hp, match.creature("B").temp_hp) == (20, 6)
    save = match.last("save")
    assert (save["purpose"], save["dc"], save["roll"]["total"]) == ("concentration", 10, 7 + 3)
    assert match.creature("B").concentration == "bless"


def test_three_death_save_successes_leave_a_pc_stable_at_0_hit_points(arena):
    match = arena("R B")
    match.knock_down("B")
    for roll in (10, 15, 19):
        match.choose("B", "roll", dice=[roll])
    assert (match.creature("B").life, match.creature("B").hp) == (Life.STABLE, 0)
    assert not match.creature("B").conscious


def test_healing_clears_both_tallies_and_leaves_the_pc_prone(arena):
    match = arena("B C", B=caster("cure-wounds"))
    match.knock_down("C")
    match.choose("C", "roll", dice=[12])
    match.choose("C", "roll", dice=[5])
    match.act("B", Cast("cure-wounds", ("C",)), dice=[4])
    healed = match.creature("C")
    assert (healed.hp, healed.death_successes, healed.death_failures) == (7, 0, 0)
    assert healed.conscious
    assert "prone" in healed.conditions


def test_an_unseen_creature_provokes_no_opportunity_attack(arena):
    match = arena("B R . .", order="RB")
    match.give("R", "invisible")
    match.act("R", Move((3, 0)))
    assert match.creature("R").square == (3, 0)
    assert match.creature("B").reaction


def test_a_seen_creature_is_attacked_before_it_leaves_reach(arena):
    match = arena("B R . .", order="RB", R=who(hp=3))
    match.act("R", Move((3, 0)))
    assert match.decision.topic == "opportunity-attack"
    match.act("B", Attack("R", "longsword"), dice=[15, 5])
    assert (match.creature("R").hp, match.creature("R").square) == (0, (1, 0))


def test_a_thrown_weapon_at_a_distant_prone_target_has_disadvantage(arena):
    match = arena("R . . B", R=who(weapons=["javelin"]))
    match.give("B", "prone")
    match.act("R", Attack("B", "javelin"), dice=[19, 2])
    roll = match.last("attack")["roll"]
    assert (roll["disadvantage"], roll["advantage"], roll["natural"]) == (["prone"], [], 2)


def test_after_a_bonus_action_spell_only_an_action_cantrip_can_be_cast(arena):
    match = arena("R . B", R=caster("healing-word", "guiding-bolt", "fire-bolt"))
    match.act("R", Cast("healing-word", ("R",)), dice=[1])
    assert "only a cantrip" in match.refusal("R", Cast("guiding-bolt", ("B",)))
    assert match.refusal("R", Cast("fire-bolt", ("B",))) is None


def test_shield_against_magic_missile_means_no_damage_and_no_concentration_save(arena):
    match = arena("B . R", B=caster("shield", "shield-of-faith"), R=caster("magic-missile"))
    match.act("B", Cast("shield-of-faith", ("B",)))
    match.act("R", Cast("magic-missile", ("B",)))
    match.choose("B", "shield")
    assert (match.creature("B").hp, match.creature("B").concentration) == (20, "shield-of-faith")
    assert match.events("save") == []


def test_an_open_door_gives_no_cover(arena):
    match = arena(". | . . / R ' . B / . | . .", R=who(weapons=["longbow"], pack={"arrows": 1}))
    match.act("R", Open("door-1"))
    match.act("R", Attack("B", "longbow"), dice=[8, 1])
    assert (match.last("attack")["cover"], match.last("attack")["hit"]) == (None, True)


def test_a_wall_behind_the_target_gives_no_cover(arena):
    match = arena("R . . | . / . . B | . / . . . | .", R=who(weapons=["longbow"], pack={"arrows": 1}))
    match.act("R", Attack("B", "longbow"), dice=[8, 1])
    assert (match.last("attack")["cover"], match.last("attack")["hit"]) == (None, True)


def test_resistant_and_vulnerable_at_once_halves_rounds_down_and_then_doubles(arena):
    match = arena("R", R=who(resistances=("fire",), vulnerabilities=("fire",)))
    hurt(match, "R", 7, "fire")
    assert match.last("damage")["amount"] == 6


def test_a_halfling_with_two_1s_on_advantage_rerolls_only_one(arena):
    match = arena("R B", R=who(features=("lucky",)))
    match.give("B", "prone")
    match.act("R", Attack("B"), dice=[1, 1, 5])
    assert match.last("attack")["roll"]["dice"] == [5, 1]


def test_a_ranged_spell_attack_that_hits_a_paralysed_target_from_5_feet_is_critical(arena):
    match = arena("R B", R=caster("fire-bolt"))
    match.give("B", "paralyzed")
    match.act("R", Cast("fire-bolt", ("B",)), dice=[2, 10, 3, 4])
    assert (match.last("attack")["critical"], match.creature("B").hp) == (True, 13)


def test_a_hit_die_with_negative_constitution_heals_at_least_0(arena):
    match = arena("r R . B", R=who(level=3, hp=5, con=4))
    match.end_turn("R", dice=[1])
    assert (match.creature("R").hp, match.last("healed")["amount"]) == (5, 0)
