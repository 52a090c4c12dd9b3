"""How monsters perceive, lurk and get about."""

import pytest

from arena import who
from covers import covers
from fifth.menagerie import hit, lost, monster
from fifth.support import has, knows, roll_check, row
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.vertical import Jump
from tischrunde.fifth.content.traits.lurking import lie_in_wait
from tischrunde.fifth.content.traits.powers import UsePower


@covers("features", "sharp-senses", "stone-camouflage")
def test_keen_senses_and_stone_camouflage_give_advantage(arena):
    match = arena("N, . . M . R", N=monster("grimlock"), M=monster("grimlock"))
    assert roll_check(match, "N", "perception", [1, 10]) == 13
    assert roll_check(match, "N", "stealth", [1, 10]) == 13


@covers("features", "short-sighted", "echolocation", "infernal-sight", "always-invisible")
def test_unusual_senses(arena):
    match = arena(
        row("B", 35, "R") + " C D", B=monster("grimlock"), C=monster("lemure"), D=monster("invisible-stalker")
    )
    assert (match.creature("C").senses["devils-sight"], has(match, "D", "invisible")) == (120, True)
    match = arena(row("B", 35, "R"), B=monster("grimlock"))
    assert not knows(match, "black", "R")
    match = arena("B R", B=monster("grimlock"))
    match.give("B", "deafened")
    assert not knows(match, "black", "R")


@covers("features", "iron-scent")
@pytest.mark.parametrize(("weapon", "found"), [("longsword", True), ("club", False)])
def test_a_rust_monster_smells_hidden_metal(arena, weapon, found):
    match = arena("S . R | N", N=monster("rust-monster"), R=who(weapons=[weapon]), order="SN")
    match.give("R", "hidden", value=30)
    assert ("N" in match.until("N").creature("R").hiding.notes) == found


@covers("features", "false-appearance", "motionless", "transparent", "shriek")
@pytest.mark.parametrize(
    ("kind", "wisdom", "noticed"),
    [("gargoyle", 20, False), ("gelatinous-cube", 18, False), ("gelatinous-cube", 20, True)],
)
def test_a_lurker_is_not_noticed_and_stirs_when_an_enemy_comes_close(arena, kind, wisdom, noticed):
    match = arena(row("R", 30, "N"), N=monster(kind), R=who(wis=wisdom))
    lie_in_wait(match.creature("N"))
    match.fight.changed()
    assert knows(match, "red", "N") == noticed
    match.next_turn("R")
    assert knows(match, "red", "N")


def test_a_shrieker_gives_itself_away(arena):
    match = arena(row("R", 30, "N"), N=monster("shrieker"))
    lie_in_wait(match.creature("N"))
    match.fight.changed()
    assert match.until("N").events("feature", "red")[0]["feature"] == "shriek"


@covers("features", "illumination", "variable-illumination", "dimmed", "handless")
def test_a_wisp_glows_until_it_dims_and_holds_nothing(arena):
    match = arena("Nk k Rk", N=monster("will-o-wisp"))
    assert (bool(match.fight.dark & match.creature("R").mask), match.creature("N").free_hands) == (False, 0)
    match.act("N", UsePower("variable-illumination"))
    assert match.fight.dark & match.creature("R").mask


@covers("features", "amorphous", "fluid-form", "swim-speed", "waterbound", "free-moving", "flyby")
@pytest.mark.parametrize(
    ("kind", "sketch", "x", "cost"),
    [
        ("gray-ooze", "N + . . R", 1, 5),
        ("water-elemental", "N + R .", 2, 15),
        ("lizardfolk", "N ~ ~ . R", 2, 10),
        ("reef-shark", "N~ ~ . R", 1, 5),
        ("reef-shark", "N~ ~ . R", 2, None),
        ("kraken", "N = . . R", 1, 5),
        ("owl", ". . N R", 0, 10),
    ],
)
def test_ways_of_moving(arena, kind, sketch, x, cost):
    match = arena(sketch, N=monster(kind))
    if cost is None:
        assert match.refusal("N", Move((x, 0)))
    else:
        match.act("N", Move((x, 0)))
        assert (match.creature("N").square, match.creature("N").budget.moved) == ((x, 0), cost)


@covers("features", "winged", "climb-speed", "web-walker")
def test_wings_claws_and_spider_feet(arena):
    match = arena("R N M", N=monster("eagle"), M=monster("giant-wolf-spider"))
    assert match.creature("N").flies
    match.give("N", "prone")
    match.give("M", "webbed")
    assert (match.creature("N").flies, has(match, "M", "restrained")) == (False, False)
    assert "climber" in arena("N R", N=monster("ape")).creature("N").abilities


@covers("features", "standing-leap", "running-leap")
def test_leaps(arena):
    assert arena("N ! ! ! ! . R", N=monster("giant-frog")).refusal("N", Jump((5, 0))) is None
    match = arena("N . . ! ! ! ! ! . . R", N=monster("lion"))
    match.act("N", Move((2, 0)))
    assert match.refusal("N", Jump((8, 0))) is None


@covers("features", "blink-away", "tree-stride")
def test_a_blink_dog_teleports_and_bites_and_a_dryad_steps_through_trees(arena):
    match = arena(row("N", 45, "R"), N=monster("blink-dog"))
    match.act("N", UsePower("blink-away", square=(8, 0)))
    hit(match, "bite", 1)
    assert lost(match, "R") == 2
    match = arena("N t . . t . R", N=monster("dryad"))
    assert match.refusal("N", UsePower("tree-stride", square=(6, 0)))
    match.act("N", UsePower("tree-stride", square=(5, 0)))
    assert (match.creature("N").square, match.creature("N").movement_left) == ((5, 0), 20)
