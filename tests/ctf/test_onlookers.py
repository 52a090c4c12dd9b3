import pytest

from arena import who
from tischrunde.ctf.match import Match
from tischrunde.ctf.rulings import Heal
from tischrunde.ctf.viewing.commons import public_facts
from tischrunde.fifth.actions.attack import Attack, AttackSquare
from tischrunde.fifth.actions.doors import Open
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.terms import GAME_MASTER, PUBLIC, Life


def in_public(match):
    return "".join(sorted(match.match.public_view().figures))


def test_the_game_master_sees_everything(arena):
    match = arena("R $ | B + N", order="RB", flags_visible=False, carrying={"B": "red"})
    match.give("R", "hidden", value=20)
    view = match.match.full_view()
    assert set(view.figures) == set(view.own) == set(match.state.creatures)
    assert (view.figures["R"].conditions, view.portals, view.treasures) == (["hidden"], ["locked"], [(1, 0)])
    assert (view.flags["red"].carrier, view.turn, view.order) == ("B", "R", ["R", "B"])
    assert view.sight == view.board.everywhere


@pytest.mark.parametrize(("life", "bluff"), [(Life.DYING, False), (Life.STABLE, True), (Life.DEAD, True)])
def test_the_whole_truth_shows_a_bluff_as_one(arena, life, bluff):
    match = arena("R B")
    match.knock_down("B", life)
    match.choose("B", "roll", dice=[12])
    assert ["bluff" in match.log(viewer) for viewer in (GAME_MASTER, "red", PUBLIC)] == [bluff, False, False]


def test_the_whole_truth_shows_that_the_dead_only_seem_to_be_healed(arena):
    match = arena("R B")
    match.knock_down("B", Life.DEAD)
    match.rule(Heal("B", 5))
    assert ("but is dead" in match.log(GAME_MASTER), "dead" in match.log("red")) == (True, False)


def test_the_whole_truth_knows_that_a_square_was_empty(arena):
    match = arena("R . B")
    match.act("R", AttackSquare("longsword", (1, 0)), dice=[5, 5])
    assert "R attacks an empty square" in match.log(GAME_MASTER)


def test_spectators_see_those_who_face_each_other_but_none_of_their_secrets(arena):
    match = arena("R B | C")
    match.give("B", "bless")
    match.act("R", Attack("B", "longsword"), dice=[15, 4])
    view, log = match.match.public_view(), match.log(PUBLIC)
    assert (in_public(match), view.own, view.figures["B"].conditions) == ("BR", {}, [])
    assert "B takes 4 slashing damage" in log
    assert not any(secret in log for secret in ("AC", "HP", "Bless"))


def test_spectators_do_not_tell_a_hider_that_it_was_found(arena):
    """Nor do they tell the finder, by leaving it out, that it is hiding: cover alone keeps it out of their sight."""
    for stealth in (None, 1, 30):
        match = arena("R . * B")
        if stealth:
            match.give("B", "hidden", value=stealth)
        assert ("B" in match.view("red").figures, in_public(match)) == (stealth != 30, "")


def test_spectators_do_not_tell_the_invisible_that_they_are_heard(arena):
    match = arena("R . B .")
    match.give("B", "invisible")
    match.act("B", Move((3, 0)))
    assert ("B moves" in match.log("red"), "B moves" in match.log(PUBLIC), in_public(match)) == (True, False, "")


def test_spectators_do_not_tell_a_team_that_it_is_watched_from_the_dark(arena):
    match = arena(". R . . . . . . . Bk")
    match.act("R", Move((0, 0)))
    assert ("R moves" in match.log("black"), "R moves" in match.log(PUBLIC), in_public(match)) == (True, False, "")
    assert match.match.public_view().sight == 0


def test_an_attacker_outside_the_open_stays_nameless(arena):
    match = arena("R B . . . . . . . Ck", C=who(weapons=["longbow"], pack={"arrows": 1}))
    match.act("C", Attack("R", "longbow"), dice=[2, 2])
    assert "Someone unseen attacks R" in match.log(PUBLIC)


def test_an_npc_that_each_team_sees_on_its_own_is_no_common_knowledge(arena):
    match = arena("R . . N / # # # . / # # # . / # # # B")
    assert all("N" in match.view(team).figures for team in ("red", "black"))
    assert in_public(match) == ""
    assert (match.until("N").match.may_update("red"), match.match.may_update_public()) == (True, False)


def test_the_fallen_and_npcs_are_seen_while_both_teams_look_on(arena):
    match = arena("R B C N")
    match.knock_down("B")
    assert in_public(match) == "BCNR"


def test_a_third_team_that_sees_nothing_keeps_spectators_in_the_dark(arena):
    assert in_public(arena("R B | G")) == ""


def test_without_fog_spectators_see_all_but_the_hidden(arena):
    match = arena("R | B | C", fog=False)
    match.give("C", "hidden", value=30)
    assert {"R", "B", "C"} & set(match.match.public_view().figures) == {"R", "B"}


def test_spectators_know_a_door_as_both_teams_saw_it_together(arena):
    match = arena("B R ' . | S ' .")
    match.act("R", Open("door-1"))
    match.act("S", Open("door-2"))
    assert match.match.public_view().portals == ["open", "closed"]


@pytest.mark.parametrize("visible", [True, False])
def test_spectators_follow_a_flag_only_if_all_teams_do(arena, visible):
    match = arena("R b | B", flags_visible=visible, carrying={"R": "black"})
    flag = match.match.public_view().flags["black"]
    assert (flag.square, flag.holder, flag.carrier) == (((0, 0), "red", None) if visible else ((1, 0), None, None))


def test_spectators_wait_while_anyone_is_asked_discreetly(arena):
    match = arena("B R .", order="RB")
    assert match.match.may_update_public()
    match.act("R", Move((2, 0)))
    assert not match.match.may_update_public()


def test_a_match_that_nobody_watched_still_has_a_public_view_and_announcements(example):
    match = Match.new(example, 1).start()
    restored = Match.restore(example, 1, Match.new(example, 1).snapshot())
    assert restored.public_view() == Match.new(example, 1, watched=True).public_view()
    told = {event.kind for event in match.events if public_facts(event, match.hqs) is not None}
    assert told - {"roll-off"} == {"begin", "initiative", "round"}
