import pytest

from arena import ENGLISH, caster, who
from covers import covers
from fifth.great_casters import mage
from fifth.spell_support import adept, zone
from fifth.support import hp, skip_rounds
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Close, Force, Open, PickLock, Smash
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
    assert match.refusal("B", Open("door-1")) == "The door is locked."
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
    assert "will not open" in match.refusal("B", Open("window-1"))
    assert "no lock" in match.refusal("B", PickLock("window-1"))


def known_zones(match, team):
    return [kind for kind, _ in match.view(team).zones]


def test_an_arcane_lock_that_was_cast_unseen_tells_no_more_than_a_locked_door(arena):
    def shown(match):
        offers = [(offer.answer, repr(offer.refusal)) for offer in match.until("B").decision.offers()]
        previews = [repr(match.preview("B", action)) for action in (PickLock("door-1"), Force("door-1"))]
        view = match.view("black")
        return view.portals, view.zones, match.match.public_view().zones, offers, previews, match.log("black")

    sealed, locked = (arena(sketch, R=adept("arcane-lock"), B=THIEF) for sketch in ("R ' B", "R + B"))
    sealed.act("R", Cast("arcane-lock", DOOR))
    assert shown(sealed) == shown(locked)
    assert known_zones(sealed, "red") == ["arcane-lock"]


def test_whoever_watches_the_casting_knows_of_an_arcane_lock(arena):
    match = arena("B R ' G", R=adept("arcane-lock"))
    match.act("R", Cast("arcane-lock", DOOR))
    assert (known_zones(match, "black"), known_zones(match, "green")) == (["arcane-lock"], [])


def test_a_failed_check_finds_an_arcane_lock_out(arena):
    match = arena("R ' B", R=adept("arcane-lock"))
    match.act("R", Cast("arcane-lock", DOOR))
    match.act("B", Force("door-1"), dice=[20])
    assert known_zones(match, "black") == ["arcane-lock"]
    assert ENGLISH.say(match.next_turn("B").preview("B", Force("door-1")).notes[0]) == "+0 against DC 25."


def test_knock_shows_an_arcane_lock_to_its_caster_alone(arena):
    match = arena("R ' B G", R=adept("arcane-lock"), B=adept("knock"))
    match.act("R", Cast("arcane-lock", DOOR))
    match.act("B", Cast("knock", DOOR))
    both = ["arcane-lock", "knock"]
    assert [known_zones(match, team) for team in ("red", "black", "green")] == [both, both, []]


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


@pytest.mark.parametrize(("using", "topic"), [("fire-bolt", "reaction-spell"), ("dagger", "turn")])
def test_only_a_spell_at_a_door_invites_a_counterspell(arena, using, topic):
    match = arena("B R + .", R=caster("fire-bolt", weapons=["dagger"]), B=mage("counterspell"))
    match.act("R", Smash("door-1", using), dice=[1] * (using == "dagger"))
    assert match.decision.topic == topic


def test_a_countered_cantrip_leaves_the_door_whole_and_the_action_spent(arena):
    match = arena("B R + .", R=caster("fire-bolt"), B=mage("counterspell"))
    match.act("R", Smash("door-1", "fire-bolt"))
    match.choose("B", "counterspell")
    assert (match.state.portals[0].hp, match.creature("R").budget.action) == (15, False)
    assert "R’s Fire Bolt fails." in match.log("red")
