"""How monsters attack: routines, breaths, charges and tricks."""

import pytest

from arena import who
from covers import covers
from fifth.menagerie import STURDY, hit, lost, monster
from fifth.support import edges, has, roll_save, row
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.grapple import Shove
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.features.manoeuvres import QuickDeed
from tischrunde.fifth.content.traits.charging import FollowUp
from tischrunde.fifth.content.traits.powers import UsePower
from tischrunde.fifth.terms import Size


@covers("features", "multiattack")
def test_a_multiattack_allows_its_routines_and_nothing_else(arena):
    match = arena("N R", N=monster("brown-bear"))
    hit(match, "bite", 1)
    assert "Multiattacks" in match.refusal("N", Attack("R", "brown-bear-bite"))
    assert "Multiattacks" in match.refusal("N", Shove("R"))
    hit(match, "claws", 1, 1)
    assert "used up" in match.refusal("N", Attack("R", "brown-bear-claws"))


@covers("features", "follow-through", "flailing")
def test_a_gricks_beak_needs_a_hit_and_a_fungus_rolls_for_its_attacks(arena):
    match = arena("N R", N=monster("grick"))
    match.act("N", Attack("R", "grick-tentacles"), dice=[1])
    assert match.refusal("N", Attack("R", "grick-beak"))
    hit(match.next_turn("N"), "tentacles", 1, 1)
    assert match.refusal("N", Attack("R", "grick-beak")) is None
    match = arena("N R", N=monster("violet-fungus"))
    hit(match, "rotting-touch", 2, 1)
    assert match.creature("N").budget.attacks == 1


def test_a_breath_is_one_roll_halved_by_a_save_and_recharges_on_a_5(arena):
    match = arena("N R S", N=monster("brass-dragon-wyrmling"))
    breath = UsePower("fire-breath", square=(1, 0))
    match.act("N", breath, dice=[3, 3, 3, 3, 10, 20])
    assert (lost(match, "R"), lost(match, "S")) == (12, 6)
    assert match.next_turn("N", dice=[4]).refusal("N", UsePower("sleep-breath", square=(1, 0)))
    assert match.next_turn("N", dice=[5]).refusal("N", breath) is None


@pytest.mark.parametrize(
    "action",
    [UsePower("pack-tactics"), UsePower("nonsense"), UsePower("fire-breath"), UsePower("fire-breath", "R", (1, 0))],
)
def test_a_wrongly_given_power_is_refused(arena, action):
    assert arena("N R", N=monster("hell-hound")).refusal("N", action)


@covers("features", "inured")
def test_a_dragon_frightens_as_part_of_its_multiattack_but_each_victim_once(arena):
    match = arena("N R", N=monster("adult-white-dragon"))
    match.act("N", UsePower("frightful-presence"), dice=[20])
    assert match.creature("N").budget.attacks == 3
    match.next_turn("N").act("N", UsePower("frightful-presence"))
    assert len(match.events("save")) == 1


@covers("features", "charge")
@pytest.mark.parametrize(("feet", "dice", "damage"), [(25, [1, 6, 1], 8), (20, [1], 2)])
def test_a_boar_charges_after_20_feet_straight(arena, feet, dice, damage):
    match = arena(row("N", feet, "R"), N=monster("boar"))
    match.act("N", Move((feet // 5 - 1, 0)))
    hit(match, "tusk", *dice)
    assert (lost(match, "R"), has(match, "R", "prone")) == (damage, feet == 25)


@covers("features", "pounce", "trampling-charge")
@pytest.mark.parametrize(
    ("kind", "first", "second", "dice"), [("panther", "claw", "bite", 1), ("warhorse", "hooves", "hooves", 2)]
)
def test_a_pounce_that_knocks_prone_earns_one_bonus_attack(arena, kind, first, second, dice):
    match, bonus = arena(row("N", 25, "R"), N=monster(kind)), FollowUp("R", f"{kind}-{second}")
    match.act("N", Move((4, 0)))
    assert match.refusal("N", bonus)
    hit(match, first, *[1] * dice, 1)
    match.act("N", bonus, dice=[1, 1])
    assert match.refusal("N", bonus)


@covers("features", "rampage", "rampaging")
def test_a_gnoll_that_fells_someone_moves_on_and_bites(arena):
    match = arena("R N S", N=monster("gnoll"), R=who(hp=1), order="N")
    hit(match, "bite", 1)
    assert match.creature("N").movement_left == 45
    match.act("N", FollowUp("S", "gnoll-bite"), dice=[19, 1])
    assert lost(match, "S") == 3


@covers("features", "aggressive")
def test_an_orc_rushes_at_an_enemy_as_a_bonus_action(arena):
    match = arena(row("N", 50, "R"), N=monster("orc"))
    match.act("N", UsePower("aggressive", "R"))
    assert (match.creature("N").square, match.creature("N").movement_left) == ((6, 0), 30)


@covers("features", "pack-tactics", "blood-frenzy")
@pytest.mark.parametrize(
    ("sketch", "kind", "hp", "reasons"),
    [
        ("N R M", "jackal", 20, ["pack-tactics"]),
        ("N R . M", "jackal", 20, []),
        ("N R", "sahuagin", 19, ["blood-frenzy"]),
        ("N R", "sahuagin", 20, []),
    ],
)
def test_what_gives_a_monster_advantage(arena, sketch, kind, hp, reasons):
    match = arena(sketch, N=monster(kind), R=who(hp=hp))
    match.act("N", Attack("R", f"{kind}-bite"), dice=[1] * (1 + len(reasons)))
    assert edges(match) == (reasons, [])


@covers("features", "martial-advantage", "backstab", "brute")
@pytest.mark.parametrize(
    ("kind", "weapon", "dice", "damage"),
    [("hobgoblin", "longsword", 3, 4), ("spy", "shortsword", 3, 5), ("bugbear", "morningstar", 2, 4)],
)
def test_what_gives_a_monster_more_dice(arena, kind, weapon, dice, damage):
    match = arena("N R M", N=monster(kind))
    match.act("N", Attack("R", weapon), dice=[19, *[1] * dice])
    assert lost(match, "R") == damage


@covers("features", "surprise-attack", "assassinate")
def test_surprise_counts_against_the_unseeing_on_the_first_turn_only(arena):
    match = arena("N R", N=monster("bugbear"), R=STURDY)
    match.give("R", "blinded")
    match.act("N", Attack("R", "morningstar"), dice=[19, 1, 1, 1, 6, 6])
    match.next_turn("N").act("N", Attack("R", "morningstar"), dice=[19, 1, 1, 1])
    assert lost(match, "R") == 4 + 12 + 4
    match = arena("N R", N=monster("assassin"), R=STURDY)
    match.give("R", "blinded")
    hit(match, "shortsword", *[1] * (1 + 2 + 8 + 1 + 7))
    assert match.last("attack")["critical"]


@covers("features", "nimble-escape", "shadow-stealth")
def test_goblins_and_shadows_slip_away_as_a_bonus_action(arena):
    match = arena("N R", N=monster("goblin"))
    match.act("N", QuickDeed("nimble-escape", "disengage"))
    assert (match.creature("N").budget.disengaged, match.creature("N").budget.action) == (True, True)
    hide = QuickDeed("shadow-stealth", "hide")
    assert arena("N | R", N=monster("shadow")).refusal("N", hide)
    match = arena("N_k | R", N=monster("shadow"))
    match.act("N", hide, dice=[10])
    assert match.creature("N").hiding.value == 16


@covers("features", "swarm")
def test_a_swarm_passes_through_others_and_bites_less_when_bloodied(arena):
    match = arena("N R .", N=monster("swarm-of-rats", hp=12))
    match.act("N", Move((2, 0)))
    hit(match, "bites", 3)
    assert lost(match, "R") == 3


@covers("features", "swell", "swollen", "turn-invisible")
def test_a_duergar_vanishes_and_enlarging_ends_that_and_doubles_its_dice(arena):
    match = arena("Nd d Rd / d d d", N=monster("duergar"))
    match.act("N", UsePower("turn-invisible"))
    assert has(match, "N", "invisible")
    match.next_turn("N").act("N", UsePower("swell"))
    match.next_turn("N").act("N", Attack("R", "war-pick"), dice=[19, 4, 4])
    assert (has(match, "N", "invisible"), match.creature("N").size, lost(match, "R")) == (False, Size.LARGE, 10)


@covers("features", "leadership", "leading")
def test_a_knights_leadership_adds_a_d4_for_its_allies(arena):
    match = arena("N M R", N=monster("knight"))
    match.act("N", UsePower("leadership"))
    assert (roll_save(match, "M", "wis", [8, 2]), roll_save(match, "R", "wis", [8])) == (True, False)
