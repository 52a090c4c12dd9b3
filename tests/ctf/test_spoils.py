import pytest

from arena import who
from covers import covers
from tischrunde.ctf.rules.spoils import Loot, TakeTreasure
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Attune, Drink, EndAttunement
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.equipment.items import ITEMS
from tischrunde.fifth.equipment.treasure_tables import DEFAULT_TREASURES, RARITIES, treasures_for, treasures_of
from tischrunde.fifth.terms import Life


def test_taking_a_treasure_is_an_object_interaction_on_its_square(arena):
    match = arena("R $", treasure="potion-of-healing")
    assert match.refusal("R", TakeTreasure())
    match.act("R", Move((1, 0)))
    match.act("R", TakeTreasure())
    pc = match.creature("R")
    assert (pc.pack, pc.budget.interaction, pc.budget.action) == ({"potion-of-healing": 1}, False, True)
    assert match.refusal("R", TakeTreasure())


@pytest.mark.parametrize("roll", range(1, 13))
def test_a_treasure_is_rolled_on_the_table_of_twelve_potions_when_found(arena, roll):
    match = arena("R$ B")
    match.act("R", TakeTreasure(), dice=[roll])
    assert len(DEFAULT_TREASURES) == 12
    assert match.creature("R").pack == {DEFAULT_TREASURES[roll - 1]: 1}
    assert match.events("treasure", seen_by="black") == [{"actor": "R", "target": None}]


def test_a_treasure_needs_no_identifying(arena):
    match = arena("R$ .", treasure="potion-of-healing", R=who(hp=1))
    match.act("R", TakeTreasure())
    match.act("R", Drink("potion-of-healing"), dice=[1, 1])
    assert match.creature("R").hp == 5


def test_a_treasure_stays_marked_for_a_team_until_it_sees_the_empty_place(arena):
    match = arena("R$ t B / . . .", treasure="dagger")
    match.act("R", TakeTreasure())
    assert (match.view("red").treasures, match.view("black").treasures) == ([], [(0, 0)])
    match.act("B", Move((0, 1)))
    assert match.view("black").treasures == []


@pytest.mark.parametrize("life", [Life.DYING, Life.STABLE, Life.DEAD])
def test_looting_takes_one_item_from_an_unconscious_creature_as_an_action(arena, life):
    match = arena("R B", B=who(pack={"dagger": 2, "arrows": 20}))
    assert "not unconscious" in match.refusal("R", Loot("B"))
    match.knock_down("B", life)
    match.act("R", Loot("B"))
    match.choose("R", "dagger")
    assert (match.creature("R").pack, match.creature("B").pack) == ({"dagger": 1}, {"dagger": 1, "arrows": 20})
    assert "used up" in match.refusal("R", Loot("B"))


def test_looting_needs_reach(arena):
    match = arena("R . B")
    match.knock_down("B")
    assert "away" in match.refusal("R", Loot("B"))


def test_a_dead_npc_is_looted_alike_and_ammunition_comes_as_a_bundle(arena):
    match = arena("R N", N=who(hp=1, pack={"bolts": 17}))
    match.act("R", Attack("N", "longsword"), dice=[15, 1])
    match.next_turn("R").act("R", Loot("N"))
    match.choose("R", "bolts")
    assert match.creature("R").pack == {"bolts": 17}


@pytest.mark.parametrize(
    ("slot", "item", "actions"),
    [("shield", "shield", 1), ("armor", "leather-armor", 10), ("armor", "scale-mail", 10), ("armor", "chain-mail", 50)],
)
def test_worn_armour_must_come_off_first_and_progress_is_kept(arena, slot, item, actions):
    match = arena("R N S", N=who(**{slot: item}))
    match.knock_down("N")
    for count in range(actions):
        assert getattr(match.creature("N"), slot) == item
        match.act("RS"[count % 2], Loot("N"))
        match.choose("RS"[count % 2], f"worn:{item}")
    match.next_turn("R").act("R", Loot("N"))
    match.choose("R", item)
    assert (match.creature("R").pack, match.creature("N").ac) == ({item: 1}, 10)


@covers("items", "cloak-of-protection", "ring-of-protection", "gauntlets-of-ogre-power", "headband-of-intellect")
def test_attunement_takes_no_rest_and_the_limit_of_three_stays(arena):
    *three, fourth = "cloak-of-protection", "ring-of-protection", "gauntlets-of-ogre-power", "headband-of-intellect"
    match = arena("R . B", R=who(pack=dict.fromkeys((*three, fourth), 1)))
    pc = match.creature("R")
    assert pc.ac == 10
    for item in three:
        match.next_turn("R").act("R", Attune(item))
    assert (pc.ac, pc.scores["str"], pc.budget.action) == (12, 19, True)
    assert "three items" in match.refusal("R", Attune(fourth))
    match.next_turn("R").act("R", EndAttunement("gauntlets-of-ogre-power"))
    match.act("R", Attune(fourth))
    assert (pc.scores["str"], pc.scores["int"]) == (10, 19)


def test_a_ring_of_protection_adds_to_saves_until_it_is_looted(arena):
    match = arena("B R", B=who(pack={"ring-of-protection": 1}, attuned=["ring-of-protection"]), order="RB")
    match.knock_down("B")
    match.choose("B", "roll", dice=[9])
    match.act("R", Loot("B"))
    match.choose("R", "ring-of-protection")
    match.choose("B", "roll", dice=[9])
    assert (match.creature("B").death_successes, match.creature("B").death_failures) == (1, 1)


def test_a_treasure_of_a_rarity_is_rolled_on_that_table_and_attuned_to_at_once(arena):
    match = arena("R$ B", treasure="rare")
    match.act("R", TakeTreasure(), dice=[treasures_of("rare").index("ring-of-protection") + 1])
    assert (match.creature("R").attuned, match.creature("R").ac) == (["ring-of-protection"], 11)


@pytest.mark.parametrize("rarity", RARITIES)
def test_the_table_of_a_rarity_holds_only_what_is_enforced(rarity):
    assert len(treasures_of(rarity)) > 3
    assert {(ITEMS[key].rarity, ITEMS[key].ruled) for key in treasures_of(rarity)} == {(rarity, False)}


def test_treasures_grow_rarer_with_the_level():
    assert treasures_for(1) == DEFAULT_TREASURES
    assert [treasures_for(level)[-1] for level in (3, 5, 11, 20)] == ["uncommon", "rare", "very-rare", "legendary"]


@pytest.mark.parametrize(("wands", "spent", "left"), [(1, 5, 2), (2, 5, 7), (2, 9, 5)])
def test_a_looted_wand_keeps_its_charges(arena, wands, spent, left):
    wand = "wand-of-magic-missiles"
    match = arena("R N", R=who(weapons=[]), N=who(pack={wand: wands}, spent={wand: spent}))
    match.knock_down("N")
    match.act("R", Loot("N"))
    match.choose("R", wand)
    assert (match.creature("R").left(wand), match.creature("N").left(wand)) == (left, 7 * wands - spent - left)
    refusal = match.next_turn("R").refusal("R", Cast("magic-missile", ("R",), slot=3, via=wand))
    assert ("Not enough uses" in (refusal or "")) == (left < 3)
