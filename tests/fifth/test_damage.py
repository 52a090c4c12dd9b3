"""Damage, healing, and what happens at 0 hit points."""

import pytest

from arena import caster, who
from fifth.great_casters import mage
from fifth.menagerie import hit, monster
from fifth.support import has, hurt
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Stabilise
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.terms import Life


def tally(match, letter):
    creature = match.creature(letter)
    return creature.life, creature.death_successes, creature.death_failures


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        ({"resistances": ("cold",)}, 7),
        ({"resistances": ("fire",)}, 3),
        ({"resistances": ("fire", "nonmagical")}, 3),
        ({"vulnerabilities": ("fire",)}, 14),
        ({"resistances": ("fire",), "vulnerabilities": ("fire",)}, 6),
        ({"immunities": ("fire",), "vulnerabilities": ("fire",)}, 0),
    ],
)
def test_resistance_halves_once_then_vulnerability_doubles_and_immunity_stops_all(arena, defences, taken):
    match = arena("R B", B=who(**defences))
    hurt(match, "B", 7, "fire")
    assert match.creature("B").hp == 20 - taken


def test_resistance_comes_after_the_half_for_a_save(arena):
    match = arena("R B", R=caster("burning-hands"), B=who(resistances=("fire",)))
    match.act("R", Cast("burning-hands", square=(1, 0)), dice=[18, 5, 5, 5])
    assert match.creature("B").hp == 17


@pytest.mark.parametrize(("immunities", "taken"), [((), 5), (("bludgeoning",), 3), (("cold",), 1)])
def test_a_save_halves_damage_of_two_types_as_a_whole(arena, immunities, taken):
    match = arena("R . . . . . B .", R=mage("ice-storm"), B=who(immunities=immunities))
    bludgeoning, cold = [1, 2], [1, 2, 2, 2]
    match.act("R", Cast("ice-storm", square=(6, 0)), dice=[20, *bludgeoning, *cold])
    assert match.creature("B").hp == 20 - taken


def test_a_smite_is_magical_even_on_a_plain_weapon(arena):
    match = arena("R B", R=who(features=("divine-smite",), slots=(2,)), B=who(resistances=("nonmagical",)))
    match.act("R", Attack("B", "longsword"), dice=[10, 6])
    match.choose("R", "1", dice=[4, 4])
    assert [(damage["type"], damage["amount"]) for damage in match.events("damage")] == [
        ("slashing", 3),
        ("radiant", 8),
    ]


def test_a_spell_on_a_plain_weapon_is_magical(arena):
    match = arena("R B", B=who(immunities=("nonmagical",)))
    match.give("R", "divine-favor")
    match.act("R", Attack("B", "longsword"), dice=[10, 6, 4])
    assert match.creature("B").hp == 16


def test_the_acid_of_a_bite_is_not_magical(arena):
    match = arena("N R", N=monster("ankheg"), R=who(resistances=("nonmagical",)))
    hit(match, "bite", 1, 1, 6)
    assert (match.last("damage")["type"], match.last("damage")["amount"]) == ("acid", 3)


@pytest.mark.parametrize(("weapon", "kind"), [("mace", "bludgeoning"), ("rapier", "piercing"), ("sickle", "slashing")])
def test_a_weapon_does_damage_of_its_type(arena, weapon, kind):
    match = arena("R B", R=who(weapons=[weapon]), B=who(vulnerabilities=(kind,)))
    match.act("R", Attack("B", weapon), dice=[10, 4])
    assert match.creature("B").hp == 12


def test_temporary_hit_points_are_lost_first(arena):
    match = arena("R B", B=who(temp_hp=5))
    hurt(match, "B", 7)
    assert (match.creature("B").temp_hp, match.creature("B").hp) == (0, 18)


@pytest.mark.parametrize(("before", "after"), [(3, 6), (9, 9)])
def test_temporary_hit_points_do_not_add_up(arena, before, after):
    match = arena("R", R=caster("false-life", temp_hp=before))
    match.act("R", Cast("false-life"), dice=[2])
    assert match.creature("R").temp_hp == after


def test_healing_stops_at_the_maximum(arena):
    match = arena("R", R=caster("cure-wounds", hp=18))
    match.act("R", Cast("cure-wounds", ("R",)), dice=[8])
    assert (match.creature("R").hp, match.creature("R").temp_hp) == (20, 0)


def test_at_0_hit_points_a_pc_is_dying_unconscious_prone_and_empty_handed(arena):
    match = arena("R B")
    hurt(match, "B", 20)
    assert tally(match, "B") == (Life.DYING, 0, 0)
    assert (has(match, "B", "unconscious"), has(match, "B", "prone"), match.creature("B").weapons) == (True, True, [])


def test_at_0_hit_points_an_npc_dies(arena):
    match = arena("R N")
    hurt(match, "N", 20)
    assert match.creature("N").life is Life.OUT


@pytest.mark.parametrize(("damage", "life"), [(26, Life.DYING), (27, Life.DEAD)])
def test_damage_left_over_that_reaches_the_maximum_kills_outright(arena, damage, life):
    match = arena("R B", B=who(hp=5, temp_hp=2))
    hurt(match, "B", damage)
    assert match.creature("B").life is life


@pytest.mark.parametrize(
    ("rolls", "outcome"),
    [
        ([10], (Life.DYING, 1, 0)),
        ([9], (Life.DYING, 0, 1)),
        ([1], (Life.DYING, 0, 2)),
        ([9, 1], (Life.DEAD, 0, 3)),
        ([9, 10, 9, 10, 9], (Life.DEAD, 2, 3)),
        ([9, 10, 9, 10, 10], (Life.STABLE, 0, 0)),
    ],
)
def test_death_saves_succeed_on_10_without_modifiers_and_a_1_counts_twice(arena, rolls, outcome):
    match = arena("R B", B=who(con=20, saves=("con",)))
    match.knock_down("B")
    for roll in rolls:
        match.choose("B", "roll", dice=[roll])
    assert tally(match, "B") == outcome


def test_a_20_on_a_death_save_gives_1_hit_point_and_the_turn(arena):
    match = arena("R B")
    match.knock_down("B")
    match.choose("B", "roll", dice=[20])
    assert (match.creature("B").hp, match.decision.creature, match.decision.topic) == (1, "B", "turn")


def test_bless_adds_to_a_death_save(arena):
    match = arena("R B")
    match.knock_down("B")
    match.give("B", "bless")
    match.choose("B", "roll", dice=[8, 2])
    assert tally(match, "B") == (Life.DYING, 1, 0)


@pytest.mark.parametrize("life", [Life.DYING, Life.STABLE])
@pytest.mark.parametrize(("damage", "outcome"), [(19, (Life.DYING, 0, 1)), (20, (Life.DEAD, 0, 3))])
def test_damage_at_0_hit_points_is_a_failure_or_if_massive_death(arena, life, damage, outcome):
    match = arena("R B")
    match.knock_down("B", life)
    hurt(match, "B", damage)
    assert tally(match, "B") == outcome


def test_a_hit_from_close_by_on_the_dying_is_two_failures(arena):
    match = arena("R B")
    match.knock_down("B")
    match.act("R", Attack("B", "longsword"), dice=[2, 10, 1, 1])
    assert tally(match, "B") == (Life.DYING, 0, 2)


@pytest.mark.parametrize(("roll", "outcome"), [(7, (Life.DYING, 0, 1)), (8, (Life.STABLE, 0, 0))])
def test_medicine_against_dc_10_stabilises(arena, roll, outcome):
    match = arena("R S", R=who(skills={"medicine": 1}))
    match.knock_down("S")
    hurt(match, "S", 1)
    match.act("R", Stabilise("S"), dice=[roll])
    assert tally(match, "S") == outcome


def test_the_dead_are_neither_stabilised_nor_healed(arena):
    match = arena("R S", R=caster("healing-word"))
    match.knock_down("S", Life.DEAD)
    match.act("R", Stabilise("S"), dice=[20])
    match.act("R", Cast("healing-word", ("S",)), dice=[4])
    assert (match.creature("S").life, match.creature("S").hp, match.creature("R").left("slot-1")) == (Life.DEAD, 0, 3)


@pytest.mark.parametrize("life", [Life.STABLE, Life.DEAD])
def test_opponents_get_the_same_offers_and_events_for_dying_stable_and_dead(arena, life):
    def observed(state):
        match = arena("R B", R=caster("spare-the-dying", "sacred-flame", "sleep", "cure-wounds"))
        match.knock_down("B", state)
        offers = [(o.answer, repr(o.refusal), o.aim and list(o.aim.choices)) for o in match.decision.offers()]
        for action, dice in (
            (Cast("spare-the-dying", ("B",)), []),
            (Cast("sacred-flame", ("B",)), [3]),
            (Stabilise("B"), [15]),
        ):
            match.act("R", action, dice=dice)
            match.choose("B", "roll", dice=[12])
        return offers, match.log("red")

    assert observed(life) == observed(Life.DYING)
