"""The spells of level 3 and up that deal damage or kill. The caster has +5 to hit and DC 13."""

import pytest

from arena import who
from covers import covers
from fifth.great_casters import FAIL, PASS, mage, tough
from fifth.support import has, hp, row
from tischrunde.fifth.actions.basic import EndConcentration
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.recurring import CallBolt, DrainLife
from tischrunde.fifth.terms import Life


@covers("spells", "fireball", "lightning-bolt", "cone-of-cold", "circle-of-death")
@pytest.mark.parametrize(
    ("spell", "slot", "count", "sides", "ability", "damage_type"),
    [
        ("fireball", 3, 8, 6, "dex", "fire"),
        ("fireball", 5, 10, 6, "dex", "fire"),
        ("lightning-bolt", 4, 9, 6, "dex", "lightning"),
        ("cone-of-cold", 6, 9, 8, "con", "cold"),
        ("circle-of-death", 7, 10, 6, "con", "necrotic"),
    ],
)
def test_a_blast_rolls_once_for_all_and_a_save_halves_it(arena, spell, slot, count, sides, ability, damage_type):
    feet = 70 if spell == "circle-of-death" else 30
    match = arena(row("R", feet, "B C"), R=mage(spell), B=tough(), C=tough())
    match.act("R", Cast(spell, square=(feet // 5, 0), slot=slot), dice=[FAIL, *[sides] * count, PASS])
    assert hp(match, "BC") == [200 - count * sides, 200 - count * sides // 2]
    assert (match.last("save")["ability"], match.last("damage")["type"]) == (ability, damage_type)


@covers("spells", "fireball")
def test_a_fireball_goes_round_a_corner_but_not_through_a_door(arena):
    match = arena("R . . . . . . . ' C / # # # # # # . # # / # # # # B . . # #", R=mage("fireball"))
    match.act("R", Cast("fireball", square=(6, 0)), dice=[FAIL, *[1] * 8])
    assert hp(match, "BC") == [12, 20]


@covers("spells", "blight")
@pytest.mark.parametrize(
    ("kind", "dice", "left"),
    [("beast", [FAIL, *[1] * 8], 192), ("plant", [PASS, FAIL, *[1] * 8], 136), ("undead", [], 200)],
)
def test_blight_is_worst_for_plants_and_spares_undead(arena, kind, dice, left):
    match = arena("R B", R=mage("blight"), B=tough(creature_type=kind))
    match.act("R", Cast("blight", ("B",)), dice=dice)
    assert hp(match, "B") == [left]


@covers("spells", "chain-lightning")
def test_chain_lightning_leaps_30_ft_from_its_first_target(arena):
    match = arena("R C . . . . . B . . . . . D", R=mage("chain-lightning"))
    assert "of the first" in match.refusal("R", Cast("chain-lightning", ("C", "B", "D")))
    match.act("R", Cast("chain-lightning", ("B", "C", "D")), dice=[FAIL, *[1] * 10, PASS, FAIL])
    assert hp(match, "BCD") == [10, 15, 10]


@covers("spells", "chain-lightning")
def test_chain_lightning_can_strike_a_door(arena):
    match = arena("R . + B", R=mage("chain-lightning"))
    match.act("R", Cast("chain-lightning", (match.fight.board.portals[0].id,), option="door"), dice=[1] * 10)
    assert (match.state.portals[0].hp, hp(match, "B")) == (5, [20])


@covers("spells", "flame-strike")
def test_a_higher_flame_strike_adds_to_the_damage_that_its_caster_picks(arena):
    match = arena("R . . B", R=mage("flame-strike"))
    match.act("R", Cast("flame-strike", square=(3, 0), slot=6))
    match.choose("R", "radiant", dice=[FAIL, *[1] * 9])
    assert {e["type"]: e["amount"] for e in match.events("damage")} == {"radiant": 5, "fire": 4}


@covers("spells", "ice-storm")
def test_ice_storm_leaves_difficult_terrain_until_the_end_of_the_casters_next_turn(arena):
    match = arena("R . . . . . B .", R=mage("ice-storm"))
    match.act("R", Cast("ice-storm", square=(6, 0)), dice=[FAIL, 2, 2, 1, 1, 1, 1])
    assert {e["type"]: e["amount"] for e in match.events("damage")} == {"bludgeoning": 4, "cold": 4}
    match.act("B", Move((7, 0)))
    assert match.creature("B").movement_left == 20
    match.end_turn("R")
    assert match.view("red").zones == []


@covers("spells", "sunburst")
def test_sunburst_blinds_until_a_save_hampers_undead_and_ends_darkness(arena):
    match = arena(row("R", 70, "B C"), R=mage("sunburst"), B=who(creature_type="undead"))
    match.give("C", "darkness", source="C", area=((13, 0),), spell="darkness", slot=9)
    match.act("R", Cast("sunburst", square=(14, 0)), dice=[PASS, FAIL, *[1] * 12, PASS])
    assert (hp(match, "BC"), has(match, "B", "blinded"), has(match, "C", "blinded")) == ([8, 14], True, False)
    assert match.fight.zones == []
    match.end_turn("B", dice=[PASS])
    assert not has(match, "B", "blinded")


@covers("spells", "meteor-swarm")
def test_meteors_fall_at_several_points_hurt_each_creature_once_and_wreck_doors(arena):
    match = arena(row("R", 60, row("B", 100, "C + .")), R=mage("meteor-swarm"), B=tough(), C=tough())
    match.act("R", Cast("meteor-swarm", square=(11, 0)))
    match.choose("R", square=(13, 0))
    match.choose("R", square=(31, 0))
    match.choose("R", square=(31, 0), dice=[FAIL, *[1] * 40, PASS])
    assert (hp(match, "RBC"), match.state.portals[0].position) == ([20, 160, 180], "broken")


@covers("spells", "fire-storm")
def test_a_fire_storm_runs_cube_by_cube_round_a_friend(arena):
    match = arena("R . B . . . D / . . . . . . . / . . . . S . C", R=mage("fire-storm"))
    match.act("R", Cast("fire-storm", square=(2, 0)))
    match.choose("R", square=(6, 0))
    match.choose("R", square=(6, 2))
    match.choose("R", square=(2, 0), dice=[FAIL, *[1] * 7, FAIL, PASS])
    assert hp(match, "BDCS") == [13, 13, 17, 20]


@covers("spells", "fire-storm")
def test_a_fire_storm_has_ten_cubes(arena):
    match = arena(row("R", 105, "B C"), R=mage("fire-storm"))
    match.act("R", Cast("fire-storm", square=(2, 0)))
    match.choose("R", square=(22, 0), dice=[FAIL, *[1] * 7])
    assert hp(match, "BC") == [13, 20]


@covers("spells", "call-lightning")
def test_call_lightning_strikes_again_for_an_action_and_no_slot(arena):
    match = arena("R . . B C", R=mage("call-lightning"))
    match.act("R", Cast("call-lightning", square=(2, 0), slot=4), dice=[FAIL, 1, 1, 1, 1])
    match.next_turn("R")
    assert match.preview("R", CallBolt((4, 0))).warnings == []
    match.act("R", CallBolt((4, 0)), dice=[PASS, 2, 2, 2, 2, FAIL])
    assert (hp(match, "BC"), match.creature("R").spent) == ([12, 12], {"slot-4": 1})
    match.act("R", EndConcentration())
    assert "does not have" in match.refusal("R", CallBolt((4, 0)))


@covers("spells", "call-lightning")
def test_call_lightning_needs_the_open_sky(arena):
    match = arena("R . B_ S_", R=mage("call-lightning"), S=mage("call-lightning"))
    assert match.refusal("R", Cast("call-lightning", square=(2, 0)))
    assert "open sky" in match.refusal("S", Cast("call-lightning", square=(1, 0)))


@covers("spells", "vampiric-touch")
def test_vampiric_touch_heals_half_of_what_it_deals_and_can_be_repeated(arena):
    match = arena("R B", R=mage("vampiric-touch", hp=5), B=tough(resistances=("necrotic",)))
    match.act("R", Cast("vampiric-touch", ("B",)), dice=[2])
    match.next_turn("R").act("R", DrainLife("B"), dice=[15, 6, 6, 6])
    assert hp(match, "RB") == [9, 191]


@covers("spells", "disintegrate")
def test_disintegrate_eliminates_at_0_hit_points_and_leaves_only_the_flag_and_magic_items(arena):
    victim = who(max_hp=50, armor="chain-mail", pack={"potion-of-healing": 1, "dagger": 1})
    match = arena("R B . r", R=mage("disintegrate"), B=victim, carrying={"B": "red"})
    match.act("R", Cast("disintegrate", ("B",)), dice=[FAIL, *[1] * 10])
    dust = match.creature("B")
    assert (dust.life, dust.belongings, match.state.dropped) == (Life.OUT, ["potion-of-healing"], [])
    assert (match.flag("red").carrier, match.view("red").eliminated) == (None, ["B"])


@covers("spells", "disintegrate")
def test_a_save_avoids_disintegrate_and_a_door_gets_none(arena):
    match = arena("B R . + .", R=mage("disintegrate"), order="RB")
    match.act("R", Cast("disintegrate", ("B",)), dice=[PASS])
    match.next_turn("R").act("R", Cast("disintegrate", (match.fight.board.portals[0].id,), option="door"))
    assert (hp(match, "B"), match.state.portals[0].position) == ([20], "broken")


@covers("spells", "disintegrate")
def test_in_the_ghost_game_the_disintegrated_rise_too(arena):
    match = arena("R B", R=mage("disintegrate"), variant="ghost")
    match.act("R", Cast("disintegrate", ("B",)), dice=[FAIL, *[1] * 10])
    assert match.creature("zombie-1").team == "black"


@covers("spells", "finger-of-death")
@pytest.mark.parametrize(("max_hp", "rises"), [(18, True), (19, False)])
def test_whom_finger_of_death_kills_rises_as_the_casters_zombie(arena, max_hp, rises):
    match = arena("R B", R=mage("finger-of-death"), B=who(max_hp=max_hp))
    match.act("R", Cast("finger-of-death", ("B",)), dice=[FAIL, *[1] * 7])
    assert match.view("red").figures["B"].health == "down"
    match.choose("B", "concede" if max_hp == 19 else "roll", dice=[10] * rises)
    assert [c.team for c in match.state.creatures.values() if c.sheet.kind == "zombie"] == ["red"] * rises
    assert match.creature("B").life is Life.OUT


@covers("spells", "harm")
def test_harm_lowers_the_maximum_unless_saved_and_never_takes_the_last_hit_point(arena):
    match = arena("R B C", R=mage("harm"), B=tough(), C=who(hp=10))
    match.act("R", Cast("harm", ("B",)), dice=[FAIL, *[2] * 14])
    match.next_turn("R").act("R", Cast("harm", ("C",)), dice=[PASS, *[6] * 14])
    assert [(c.hp, c.max_hp) for c in map(match.creature, "BC")] == [(172, 172), (1, 20)]


@covers("spells", "power-word-kill")
@pytest.mark.parametrize(("left", "life"), [(100, Life.DEAD), (101, Life.UP)])
def test_power_word_kill_takes_100_hit_points_and_tells_nothing_beforehand(arena, left, life):
    match = arena("R B", R=mage("power-word-kill"), B=tough(hp=left))
    preview = match.preview("R", Cast("power-word-kill", ("B",)))
    assert (preview.notes, preview.warnings) == ([], [])
    match.act("R", Cast("power-word-kill", ("B",)))
    assert match.creature("B").life is life


@covers("spells", "power-word-stun")
def test_power_word_stun_takes_150_hit_points_and_lasts_until_a_save(arena):
    match = arena("R B C", R=mage("power-word-stun"), B=tough(hp=150), C=tough(hp=151))
    match.act("R", Cast("power-word-stun", ("C",)))
    match.next_turn("R").act("R", Cast("power-word-stun", ("B",)))
    assert (has(match, "B", "stunned"), has(match, "C", "stunned")) == (True, False)
    match.end_turn("R", dice=[PASS])
    assert not has(match, "B", "stunned")
