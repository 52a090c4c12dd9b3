"""Where spells, features, items and flags meet."""

import pytest

from arena import who
from fifth.casting_classes import adept, topic
from fifth.great_casters import FAIL, mage
from fifth.support import edges, has, roll_save, row
from fifth.warriors import warrior
from tischrunde.ctf.rules.flags import PickUpFlag
from tischrunde.ctf.rules.spoils import TakeTreasure
from tischrunde.fifth.actions.attack import Attack
from tischrunde.fifth.actions.basic import Dash, EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.gear import Drink
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.actions.ready import Ready, Unleash
from tischrunde.fifth.content.features.cleric import Censure
from tischrunde.fifth.content.features.fighter import Surge
from tischrunde.fifth.content.features.metamagic import PickMetamagic
from tischrunde.fifth.content.features.wild_shape import LeaveShape, TakeShape
from tischrunde.fifth.content.spells.conjured_weapons import StrikeWithWeapon
from tischrunde.fifth.content.spells.levitation import Hoist
from tischrunde.fifth.content.spells.slow import FinishSpell
from tischrunde.fifth.content.spells.steered_zones import MoveMoonbeam
from tischrunde.fifth.content.traits.undead_powers import Possess


def test_an_aura_suspends_a_trance_and_leaving_it_drops_the_flag(arena):
    paladin = warrior("paladin", 7, "aura-of-devotion")
    match = arena("R . . Sb . . B", R=paladin, S=who(weapons=[]), order="RSB")
    match.give("S", "hypnotic-pattern", source="B")
    match.act("R", Move((1, 0)))
    match.act("S", PickUpFlag("black"))
    match.act("S", Move((4, 0)), dice=[1])
    assert (match.creature("S").able, match.flag("black").carrier) == (False, None)


@pytest.mark.parametrize("compulsion", [{"kind": "fear"}, {"kind": "command", "subject": "flee"}, {"kind": "turned"}])
class TestFlight:
    def test_whoever_must_flee_does_not_stop_for_a_flag(self, arena, compulsion):
        match = arena("R . B r" + " ." * 12, B=who(weapons=[]))
        match.give("B", source="R", **compulsion)
        match.end_turn("R")
        assert (topic(match), match.creature("B").square) == ("turn", (14, 0))

    def test_whoever_must_flee_stops_short_of_a_hazard(self, arena, compulsion):
        match = arena("R . B . . . .")
        match.give("R", "wall-of-fire-heat", source="R", spell="wall-of-fire", slot=4, area=((5, 0), (6, 0)))
        match.give("B", source="R", **compulsion)
        match.end_turn("R")
        assert match.creature("B").square == (4, 0)

    def test_whoever_has_lost_the_action_flees_without_a_dash(self, arena, compulsion):
        match = arena("R . B" + " ." * 12)
        match.give("B", "cursed-will", source="R", spell="bestow-curse", value=13)
        match.give("B", source="R", **compulsion)
        match.end_turn("R", dice=[FAIL])
        assert match.creature("B").square == (8, 0)

    def test_nobody_flees_while_hurled_through_hell(self, arena, compulsion):
        match = arena("R . B . . .")
        match.give("B", source="R", **compulsion)
        match.give("B", "hurled", source="R")
        match.end_turn("R", dice=[FAIL] * (compulsion["kind"] == "fear"))
        assert match.creature("B").square == (2, 0)


def test_mist_drops_nothing_on_command(arena):
    match = arena("R . B")
    match.give("B", "gaseous-form")
    match.give("B", "command", source="R", subject="drop")
    match.end_turn("R")
    assert match.creature("B").weapons == ["longsword"]


def test_mist_cannot_speak_cutting_words(arena):
    match = arena("B R S", S=adept("bard", 3, "bardic-inspiration", "cutting-words"))
    match.give("S", "gaseous-form")
    match.act("B", Attack("R", "longsword"), dice=[9, 1])
    assert topic(match) == "turn"


def test_mist_still_steers_a_moonbeam(arena):
    match = arena("R . . . . . B", R=mage("moonbeam"))
    match.act("R", Cast("moonbeam", square=(3, 0)))
    match.give("R", "gaseous-form")
    assert match.next_turn("R").refusal("R", MoveMoonbeam((2, 0))) is None


def test_a_ghost_cannot_steer_the_spells_of_its_host(arena):
    match = arena("R B . . S", R=mage("spiritual-weapon"), B=who(monster="ghost"))
    match.act("R", Cast("spiritual-weapon", square=(3, 0)))
    match.act("B", Possess("R"), dice=[FAIL])
    match.end_turn("S")
    assert "does not have" in match.refusal("R", StrikeWithWeapon("S"))


def test_action_surge_does_not_shake_off_the_lethargy_after_haste(arena):
    match = arena("R . B", R=mage("haste", features=("action-surge",), classes={"fighter": 2}))
    match.act("R", Cast("haste", ("R",)))
    match.act("R", EndConcentration())
    assert "Cannot move or act" in match.refusal("R", Surge())


def test_a_second_haste_gives_no_second_extra_action(arena):
    match = arena("R . B", R=who(pack={"potion-of-speed": 1}))
    match.give("R", "haste")
    match.act("R", Dash())
    match.act("R", Drink("potion-of-speed"))
    assert "used up" in match.refusal("R", Dash())


def test_a_treasure_that_a_beast_takes_does_not_make_a_fourth_attunement(arena):
    worn = ["cloak-of-protection", "ring-of-protection", "stone-of-good-luck"]
    druid = adept("druid", 2, "wild-shape", pack=dict.fromkeys(worn, 1), attuned=list(worn))
    match = arena("R$ . B", R=druid, treasure="ring-of-warmth")
    match.act("R", TakeShape("wolf"))
    match.act("R", TakeTreasure())
    match.act("R", LeaveShape())
    assert (match.creature("R").attuned, match.creature("R").count("ring-of-warmth")) == (worn, 1)


def sorcerer(option, spell):
    return adept("sorcerer", 5, "font-of-magic", option, spells=(spell,))


def test_distant_spell_does_not_lengthen_misty_step(arena):
    match = arena(row("R", 50, "B"), R=sorcerer("distant-spell", "misty-step"))
    match.act("R", PickMetamagic("distant-spell"))
    assert match.refusal("R", Cast("misty-step", square=(7, 0)))


def test_both_targets_of_a_twinned_levitate_can_be_raised(arena):
    match = arena("R S T . B", R=sorcerer("twinned-spell", "levitate"))
    match.act("R", PickMetamagic("twinned-spell"))
    match.act("R", Cast("levitate", ("S", "T")))
    match.next_turn("R").act("R", Hoist(30, "T"))
    assert [match.creature(letter).altitude for letter in "ST"] == [20, 30]


def test_careful_spell_keeps_an_ally_upright_in_grease(arena):
    match = arena("R . S . . B", R=sorcerer("careful-spell", "grease"))
    match.act("R", PickMetamagic("careful-spell"))
    match.act("R", Cast("grease", square=(2, 0)))
    match.end_turn("S")
    assert not has(match, "S", "prone")


def test_dispel_magic_leaves_what_an_instantaneous_spell_has_left(arena):
    match = arena("B . R", B=mage("goodberry"), R=mage("dispel-magic"))
    match.act("B", Cast("goodberry"))
    match.act("R", Cast("dispel-magic", square=(0, 0)))
    assert has(match, "B", "goodberry")


@pytest.mark.parametrize("cover", ["swallowed", "hooded"])
def test_lesser_restoration_frees_nobody_from_what_covers_the_eyes(arena, cover):
    match = arena("R N", R=mage("lesser-restoration"), N=who(monster="giant-toad"))
    match.give("R", cover, source="N")
    assert "nothing that this spell cures" in match.refusal("R", Cast("lesser-restoration", ("R",)))


def test_a_vampiric_touch_that_a_ward_turns_away_still_ends_invisibility(arena):
    match = arena("R B", R=mage("vampiric-touch"))
    match.give("R", "invisibility")
    match.give("B", "sanctuary", value=13)
    match.act("R", Cast("vampiric-touch", ("B",)), dice=[FAIL])
    assert not has(match, "R", "invisible")


def test_the_prayer_that_turns_undead_ends_hiding(arena):
    match = arena("R | B", R=adept("cleric", 2, "channel-divinity", "turn-undead"))
    match.give("R", "hidden", value=20)
    match.act("R", Censure())
    assert not has(match, "R", "hidden")


def test_nobody_sees_that_an_opponent_is_deaf(arena):
    match = arena("R . B . G", R=mage("blindness-deafness"))
    match.act("R", Cast("blindness-deafness", ("B",), option="deaf"), dice=[FAIL])
    assert [match.view(team).figures["B"].conditions for team in ("red", "green")] == [["struck-deaf"], []]


def test_metamagic_that_is_picked_after_readying_a_spell_does_not_change_it(arena):
    match = arena("R . . B C", R=sorcerer("twinned-spell", "hold-person"))
    match.act("R", Ready("hold-person/2", "step"))
    match.act("R", PickMetamagic("twinned-spell"))
    match.act("B", Move((2, 0)))
    assert "at most 1" in match.refusal("R", Unleash("hold-person", ("B", "C"), slot=2))


def test_metamagic_does_not_change_a_spell_that_slow_has_held_up(arena):
    match = arena("R . . B C", R=sorcerer("twinned-spell", "hold-person"))
    match.give("R", "slow", source="B", value=13)
    match.act("R", Cast("hold-person", ("B",)), dice=[11])
    match.next_turn("R", dice=[FAIL]).act("R", PickMetamagic("twinned-spell"))
    assert "at most 1" in match.refusal("R", FinishSpell("hold-person", ("B", "C"), slot=2))


def test_a_mantle_of_spell_resistance_does_not_help_against_other_magic(arena):
    mantle = "mantle-of-spell-resistance"
    match = arena("R . B", R=who(pack={mantle: 1}, attuned=[mantle]))
    roll_save(match, "R", "wis", [10], magical=True)
    assert edges(match, "save") == ([], [])
