import pytest

from arena import caster
from covers import covers
from fifth.spell_support import adept, zone
from fifth.support import edges, has, hp, hurt, knows, row
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.content.spells.follow_ups import DismissSpell
from tischrunde.fifth.content.spells.light_and_sound import HoldFlame


@covers("spells", "light")
def test_light_shows_what_is_within_40_feet_until_it_is_cast_again_or_put_out(arena):
    match = arena("Rk Sk" + " k" * 6 + " Bk Ck", R=caster("light"))
    assert not knows(match, "red", "B")
    match.act("R", Cast("light", ("R",)))
    assert (knows(match, "red", "B"), knows(match, "red", "C")) == (True, False)
    match.next_turn("R").act("R", Cast("light", ("S",)))
    assert (has(match, "R", "light"), knows(match, "red", "C")) == (False, True)
    match.act("S", DismissSpell("light"))
    assert not knows(match, "red", "B")


@pytest.mark.parametrize(("roll", "lit"), [(12, True), (13, False)])
def test_an_enemy_can_dodge_light(arena, roll, lit):
    match = arena("R B", R=caster("light"))
    match.act("R", Cast("light", ("B",)), dice=[roll])
    assert has(match, "B", "light") == lit


@covers("spells", "produce-flame")
def test_produce_flame_is_a_light_until_it_is_hurled_for_1d8(arena):
    match = arena("Rk k k k Bk", R=caster("produce-flame"))
    assert HoldFlame("produce-flame") in [offer.answer for offer in match.decision.offers() if not offer.refusal]
    match.act("R", HoldFlame("produce-flame"))
    assert match.view("red").sight & match.creature("B").mask
    match.next_turn("R").act("R", Cast("produce-flame", ("B",)), dice=[15, 6])
    assert (hp(match, "B"), has(match, "R", "produce-flame")) == ([14], False)


@covers("spells", "darkvision")
def test_darkvision_reaches_60_feet(arena):
    match = arena("Rk" + " k" * 11 + " Bk Ck", R=adept("darkvision"))
    match.act("R", Cast("darkvision", ("R",)))
    assert (knows(match, "red", "B"), knows(match, "red", "C")) == (True, False)


@covers("spells", "darkness")
@pytest.mark.parametrize(("sense", "seen"), [("darkvision", False), ("devils-sight", True)])
def test_darkness_blocks_darkvision_but_not_devils_sight(arena, sense, seen):
    match = arena(row("R", 50, "B"), R=adept("darkness", senses={sense: 120}))
    match.act("R", Cast("darkness", square=(5, 0)))
    assert (knows(match, "red", "B"), knows(match, "black", "R")) == (seen, False)


@pytest.mark.parametrize("spell", ["darkness", "fog-cloud"])
def test_darkness_and_fog_go_round_corners_but_not_through_walls(arena, spell):
    match = arena("R . | . / # . | . / . . | .", R=adept(spell))
    match.act("R", Cast(spell, square=(1, 0)))
    assert zone(match, spell) >= {(0, 2)}
    assert not any(x == 2 for x, _ in zone(match, spell))


def test_darkness_on_the_casters_own_square_moves_with_it(arena):
    match = arena("R" + " ." * 10, R=adept("darkness"))
    match.act("R", Cast("darkness", square=(0, 0)))
    match.act("R", Move((6, 0)))
    assert zone(match, "darkness") == {(x, 0) for x in range(3, 10)}
    assert match.refusal("R", TakeBack())


def test_darkness_dispels_a_light_that_reaches_it(arena):
    match = arena("B" + " ." * 13 + " R", B=caster("light"), R=adept("darkness"))
    match.act("B", Cast("light", ("B",)))
    match.act("R", Cast("darkness", square=(12, 0)))
    assert has(match, "B", "light")
    match.act("B", Move((1, 0)))
    assert not has(match, "B", "light")


@covers("spells", "invisibility")
def test_invisibility_lasts_for_each_target_until_it_attacks_or_casts(arena):
    match = arena("R S" + " ." * 7 + " B", R=adept("invisibility"), S=caster("fire-bolt"))
    match.act("R", Cast("invisibility", ("R", "S"), slot=3))
    assert not knows(match, "black", "S")
    match.act("S", Cast("fire-bolt", ("B",)), dice=[2, 2])
    assert edges(match) == (["unseen-attacker"], [])
    assert (knows(match, "black", "R"), knows(match, "black", "S")) == (False, True)


def test_an_invisible_carriers_flag_stays_visible(arena):
    match = arena(row("R", 50, "B"), R=adept("invisibility"), carrying={"R": "black"}, flags_visible=False)
    match.act("R", Cast("invisibility", ("R",)))
    match.act("R", Move((2, 0)))
    assert match.view("black").flags["black"].square == (2, 0)


@covers("spells", "see-invisibility")
def test_see_invisibility_shows_the_invisible(arena):
    match = arena(row("R", 50, "B"), R=adept("see-invisibility", "fire-bolt"))
    match.give("B", "invisible")
    assert not knows(match, "red", "B")
    match.act("R", Cast("see-invisibility"))
    match.next_turn("R").act("R", Cast("fire-bolt", ("B",)), dice=[2])
    assert edges(match) == ([], [])


@covers("spells", "silence")
def test_silence_stops_spoken_spells_thunder_and_hearing(arena):
    match = arena("R . . . . B", R=adept("silence"), B=caster("fire-bolt", "true-strike"))
    match.act("R", Cast("silence", square=(5, 0)))
    assert "No word" in match.refusal("B", Cast("fire-bolt", ("R",)))
    assert match.refusal("B", Cast("true-strike", ("R",))) is None
    hurt(match, "B", 5, "thunder")
    match.give("B", "invisible")
    assert (hp(match, "B"), knows(match, "red", "B")) == ([20], False)
