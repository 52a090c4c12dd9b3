import pytest

from arena import who
from covers import covers
from fifth.spell_support import adept, zone
from fifth.support import hp, skip_rounds
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Close, Force, Open, PickLock
from tischrunde.fifth.actions.move import Move

DOOR, WINDOW = ("door-1",), ("window-1",)
THIEF = who(pack={"thieves-tools": 1})


@covers("spells", "knock")
def test_knock_unlocks_a_door_from_afar_and_everyone_hears_it(arena):
    match = arena("R . . + B", R=adept("knock"))
    match.act("R", Cast("knock", DOOR))
    assert match.view("red").portals == ["closed"]
    assert match.events("loud-knock", "black") == [{"square": (2, 0)}]
    assert match.next_turn("R").refusal("R", Cast("knock", DOOR))


def test_knock_throws_shutters_open_from_outside(arena):
    match = arena("R . % _", R=adept("knock"))
    match.act("R", Cast("knock", WINDOW))
    assert match.view("red").portals == ["open"]


def test_knock_needs_sight_of_the_door(arena):
    assert arena("R k + .", R=adept("knock")).refusal("R", Cast("knock", DOOR))


@covers("spells", "arcane-lock")
def test_arcane_lock_opens_only_for_the_casters_team_and_holds_again_when_closed(arena):
    match = arena("R ' B", R=adept("arcane-lock"))
    match.act("R", Cast("arcane-lock", DOOR))
    match.act("R", Open("door-1"))
    match.act("B", Close("door-1"))
    assert match.refusal("B", Open("door-1")) == "Magic holds it shut."
    assert match.view("black").portals == ["locked"]


def test_arcane_lock_takes_a_closed_door_within_touch(arena):
    match = arena("R . ' .", R=adept("arcane-lock"))
    assert match.refusal("R", Cast("arcane-lock", DOOR))
    match.act("R", Move((1, 0)))
    match.act("R", Open("door-1"))
    assert match.refusal("R", Cast("arcane-lock", DOOR))


@pytest.mark.parametrize(
    ("action", "enough", "look"), [(PickLock("door-1"), 10, "closed"), (Force("door-1"), 15, "broken")]
)
def test_arcane_lock_adds_10_to_picking_and_forcing_which_end_it(arena, action, enough, look):
    match = arena("R ' B", R=adept("arcane-lock"), B=who(pack={"thieves-tools": 1}, str=30, dex=30))
    match.act("R", Cast("arcane-lock", DOOR))
    match.act("B", action, dice=[enough - 1])
    assert match.view("black").portals == ["locked"]
    match.next_turn("B").act("B", action, dice=[enough])
    assert (match.view("black").portals, zone(match, "arcane-lock")) == ([look], set())


def test_arcane_lock_keeps_shutters_closed_even_from_inside(arena):
    match = arena("R % B_", R=adept("arcane-lock"), B=THIEF)
    match.act("R", Cast("arcane-lock", WINDOW))
    assert "Magic" in match.refusal("B", Open("window-1"))
    assert "no lock" in match.refusal("B", PickLock("window-1"))


def test_knock_suspends_an_arcane_lock_for_100_rounds(arena):
    match = arena("R ' B", R=adept("arcane-lock"), B=adept("knock"))
    match.act("R", Cast("arcane-lock", DOOR))
    match.act("B", Cast("knock", DOOR))
    skip_rounds(match, "B", 99)
    assert match.refusal("B", Open("door-1")) is None
    assert match.next_turn("B").refusal("B", Open("door-1"))


@covers("spells", "shatter")
def test_shatter_deals_one_roll_to_creatures_and_closed_doors_and_is_hard_on_constructs(arena):
    match = arena("R . . B C + D", R=adept("shatter"), C=who(creature_type="construct"))
    match.act("R", Cast("shatter", square=(4, 0)), dice=[13, 5, 5, 5, 20, 2])
    assert (hp(match, "BCD"), match.view("red").portals) == ([13, 5, 20], ["broken"])
