"""What monsters withstand, and what they do to those around them."""

import pytest

from arena import who
from covers import covers
from fifth.menagerie import lost, monster
from fifth.support import edges, has, hurt, knows, roll_check, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.grapple import Grapple
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.terms import Size

SWORD = Attack("N", "longsword")


@covers("features", "parry", "reactive")
def test_a_parry_turns_a_narrow_hit_once_a_round_or_for_a_marilith_once_a_turn(arena):
    match = arena("R N S", N=monster("noble"), order="RSN")
    match.act("R", SWORD, dice=[14])
    match.act("S", SWORD, dice=[14, 1])
    assert [attack["hit"] for attack in match.events("attack")] == [False, True]
    match = arena("R N S", N=monster("marilith"), order="RSN")
    match.act("R", SWORD, dice=[19])
    match.act("S", SWORD, dice=[19])
    assert [attack["hit"] for attack in match.events("attack")] == [False, False]


SAVES = [
    ("satyr", "magic-resistance", {"magical": True}),
    ("duergar", "duergar-resilience", {"against": ("paralyzed",)}),
    ("cultist", "dark-devotion", {"against": ("frightened",)}),
    ("goat", "sure-footing", {"against": ("prone",)}),
    ("death-dog", "two-headed", {"against": ("stunned",)}),
    ("lich", "turn-resistance", {"against": ("turned",)}),
    ("ghast", "turning-defiance", {"against": ("turned",)}),
]


@covers("features", *(trait for _, trait, _ in SAVES))
@pytest.mark.parametrize(("kind", "trait", "threat"), SAVES)
def test_advantage_on_some_saves(arena, kind, trait, threat):
    match = arena("N . R", N=monster(kind))
    roll_save(match, "N", "wis", [20, 1], **threat)
    assert edges(match, "save") == ([trait], [])
    assert roll_save(match, "N", "wis", [20])


def test_a_ghast_shares_its_defiance_with_ghouls(arena):
    match = arena("N M . R", N=monster("ghast"), M=monster("ghoul"))
    assert roll_save(match, "M", "wis", [1, 20], against=("turned",))


@covers("features", "legendary-resistance")
def test_legendary_resistance_turns_three_failures(arena):
    match = arena("N R", N=monster("adult-red-dragon"))
    assert [roll_save(match, "N", "int", [1]) for _ in range(4)] == [True, True, True, False]


@covers("features", "relentless")
@pytest.mark.parametrize(("wounds", "hp"), [([7], 1), ([8], 0), ([7, 1], 0)])
def test_a_boar_survives_one_small_wound(arena, wounds, hp):
    match = arena("R N", N=monster("boar", hp=2))
    for wound in wounds:
        hurt(match, "N", wound)
    assert match.creature("N").hp == hp


@covers("features", "regeneration")
@pytest.mark.parametrize(("damage_type", "left"), [("slashing", 5), ("fire", 15)])
def test_a_troll_regenerates_unless_it_was_burnt(arena, damage_type, left):
    match = arena("R N", N=monster("troll"))
    hurt(match, "N", 15, damage_type)
    assert lost(match.until("N"), "N") == left
    assert lost(match.next_turn("N"), "N") == max(left - 10, 0)


@covers("features", "sunburn", "sunlight-weakness")
def test_sunlight_burns_vampires_and_weakens_shadows(arena):
    match = arena("N M R", N=monster("vampire-spawn"), M=monster("shadow"))
    assert lost(match, "N") == 20
    assert not roll_save(match, "M", "wis", [20, 1])


@covers("features", "absorption", "aversion-of-fire", "singed", "immutable-form")
def test_lightning_heals_a_flesh_golem_fire_rattles_it_and_nothing_shrinks_it(arena):
    match = arena("R N", N=monster("flesh-golem", hp=50))
    hurt(match, "N", 10, "lightning")
    hurt(match, "N", 1, "fire")
    match.give("N", "reduced")
    assert (match.creature("N").hp, match.creature("N").size) == (59, Size.MEDIUM)
    assert roll_check(match, "N", "wis", [20, 1]) == 1


@covers("features", "split")
def test_slashing_splits_a_jelly_in_two(arena):
    match = arena("R N . / . . .", N=who(monster="ochre-jelly"))
    match.act("R", SWORD, dice=[19, 5])
    jellies = [c for c in match.state.creatures.values() if c.sheet.kind == "ochre-jelly"]
    assert [(c.hp, c.size, c.id in match.state.order) for c in jellies] == [(22, Size.MEDIUM, True)] * 2


@covers("features", "heated-body", "corrosive-form", "fire-aura")
@pytest.mark.parametrize(("kind", "dice"), [("azer", 1), ("black-pudding", 1), ("balor", 3)])
def test_hitting_some_monsters_hurts(arena, kind, dice):
    match = arena("R N", N=monster(kind), R=who(weapons=["club"]))
    match.act("R", Attack("N", "club"), dice=[19, 1, *[2] * dice])
    assert lost(match, "R") == 2 * dice


@covers("features", "barbed-hide")
def test_a_barbed_devil_wounds_its_grappler(arena):
    match = arena("R N", N=monster("barbed-devil"))
    match.act("R", Grapple("N"), dice=[20, 1])
    assert lost(match.until("N", dice=[7]), "R") == 7


@covers("features", "death-burst")
def test_a_mephit_bursts_when_it_dies(arena):
    match = arena("R N . S", N=monster("magma-mephit", hp=1))
    match.act("R", SWORD, dice=[19, 1, 4, 4, 11])
    assert (lost(match, "R"), lost(match, "S")) == (4, 0)


@covers("features", "stench", "fear-aura")
@pytest.mark.parametrize(("kind", "condition"), [("ghast", "poisoned"), ("pit-fiend", "frightened")])
def test_an_aura_lasts_a_round_and_one_success_inures(arena, kind, condition):
    match = arena("N R", N=monster(kind), R=who(con=12, wis=12))
    assert has(match.until("R", dice=[1]), "R", condition)
    assert not has(match.next_turn("R", dice=[20]).next_turn("R"), "R", condition)


@covers("features", "petrifying-gaze")
def test_a_medusa_petrifies_at_once_who_looks_and_fails_by_5(arena):
    match = arena("N R S", N=monster("medusa"))
    match.choose("R", "no", dice=[9, 20])
    assert has(match, "R", "petrified")


@covers("features", "gibbering", "bewildered", "aberrant-ground", "doughy-ground", "mired")
def test_a_mouther_mires_and_bewilders(arena):
    match = arena("N . R S", N=monster("gibbering-mouther"), order="NR")
    match.end_turn("N", dice=[9, 10])
    assert match.creature("R").speed == 0
    match.end_turn("R")
    match.end_turn("N", dice=[10, 9, 7, 19, 4])
    match.end_turn("N", dice=[10, 10])
    assert lost(match, "S") == 4
    assert match.preview("R", Move((1, 0))).notes[0].values["cost"].amount == 10


@covers("features", "darkness-aura", "gloom")
def test_a_darkmantles_darkness_goes_along(arena):
    match = arena(row("N", 60, "R"), N=monster("darkmantle"))
    match.act("N", UsePower("darkness-aura"))
    match.act("N", Move((4, 0)))
    assert (max(match.fight.glooms[0]), knows(match, "red", "N")) == ((7, 0), False)


@covers("features", "fumes")
def test_a_dretchs_cloud_sickens_those_who_start_a_turn_in_it(arena):
    match = arena("N . R S", N=monster("dretch"))
    match.act("N", UsePower("fetid-cloud"))
    match.until("S", dice=[10])
    assert (has(match, "R", "poisoned"), has(match, "S", "poisoned")) == (True, False)
