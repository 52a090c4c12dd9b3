"""Seats, bots, standing answers, the clock, real dice and the game master, at a table without a server."""

import json

import pytest

from evening import ANNA, BEN, CARA, MASTER, SPECTATORS, ask, asked, log, on_joining, play, reopened, seated, step
from tischrunde.core.decision import RefusedError
from tischrunde.core.text import UserError
from tischrunde.ctf.rulings import RULINGS, AskSave
from tischrunde.server.ctf import clock
from tischrunde.server.ctf.arrivals import join, send_away
from tischrunde.server.ctf.replay import Replay
from tischrunde.server.ctf.table import Table
from tischrunde.server.ctf.timeline import turns_of
from tischrunde.server.live import PausedError, StaleError
from tischrunde.words.language import language


@pytest.fixture
def table(store, example):
    """It is the turn of Ben's Liora."""
    opened = seated(store, example)
    assert (asked(opened), opened.match.decision.topic) == (BEN, "turn")
    return opened


def decide(table, seat, do, **fields):
    ask(table, seat, do, table.match.decision.number, **fields)


def configure(table, **settings):
    ask(table, MASTER, "configure", settings=settings)


def chat(table, seat):
    return [line["text"] for line in on_joining(table, seat)["chat"]["lines"] if line["kind"] == "say"]


def test_a_match_waits_until_all_are_seated_or_someone_starts_it_and_bots_play_the_rest(store, example):
    table = Table.open(store, example, [], 1)
    join(table, "Anna", ["red-pippa"])
    table.present = {ANNA}
    assert table.due() is None
    ask(table, ANNA, "start-match")
    play(table, until=lambda: asked(table))
    assert table.match.decision.creature == "red-pippa"
    assert table.match.turns > 1


@pytest.mark.parametrize(
    ("name", "characters"),
    [
        ("Ben", ["red-pippa"]),
        ("Ben", ["red-liora", "black-gorva"]),
        ("Ben", []),
        ("Ben", ["bandit-1"]),
        (" ", ["red-liora"]),
        ("anna", ["red-liora"]),
        ("Spielleitung", ["red-liora"]),
    ],
)
def test_nobody_joins_without_a_name_and_free_characters_of_one_team(store, example, name, characters):
    table = Table.open(store, example, [], 1)
    join(table, "Anna", ["red-pippa"])
    with pytest.raises(UserError):
        join(table, name, characters)
    assert list(table.seating.players) == [ANNA]


def test_no_seat_acts_for_another(table):
    before = len(table.play.events), table.seating
    for seat in (ANNA, CARA, SPECTATORS, MASTER):
        with pytest.raises(StaleError):
            decide(table, seat, "dodge")
    wishes = [
        ("set-policy", {"creature": "red-liora", "key": "inspiration", "policy": "never"}),
        ("stand-in", {"creature": "red-liora", "bot": True}),
        ("claim", {"creature": "red-liora", "mine": False}),
        ("pause", {"paused": True}),
        ("configure", {"settings": {"spectators_see_all": True}}),
        ("rewind", {"turn": 0}),
        *((ruling.do, {"target": "red-liora", "amount": "5"}) for ruling in RULINGS),
    ]
    for seat in (ANNA, CARA, SPECTATORS):
        for do, fields in wishes:
            with pytest.raises(RefusedError):
                ask(table, seat, do, **fields)
    for seat in (CARA, SPECTATORS):
        with pytest.raises(RefusedError):
            ask(table, seat, "say", text="psst", to="red")
    with pytest.raises(RefusedError):
        decide(table, BEN, "rule-heal", target="red-liora", amount="5")
    assert (len(table.play.events), table.seating) == before


def test_a_bot_takes_over_for_an_absent_teammate_and_hands_back(table):
    table.present = {ANNA, CARA}
    ask(table, ANNA, "stand-in", creature="red-liora", bot=True)
    assert (table.decision_of(BEN), table.due()) == (None, 0)
    table.tick()
    ask(table, BEN, "stand-in", creature="red-liora", bot=False)
    assert table.decision_of(BEN).creature == "red-liora"


def test_a_player_who_is_sent_away_loses_the_link_and_a_teammate_can_claim_the_character(table):
    token = table.record.seats[BEN]
    send_away(table, BEN)
    assert table.store.seat(token) is None
    with pytest.raises(RefusedError):
        ask(table, CARA, "claim", creature="red-liora")
    ask(table, ANNA, "claim", creature="red-liora")
    assert asked(table) == ANNA


def test_team_chat_and_pings_stay_in_the_team_and_chat_outlasts_a_restart(table):
    live = {seat: table.presenter(seat, language("en")) for seat in (BEN, CARA, SPECTATORS)}
    for presenter in live.values():
        presenter.news()
    ask(table, ANNA, "say", text="Left  flank", to="red")
    ask(table, ANNA, "ping", square=[3, 4])
    assert [line["text"] for line in live[BEN].news()[0]["lines"]] == ["Left flank", "Anna points at D5."]
    assert live[CARA].news() == live[SPECTATORS].news() == []
    ask(table, CARA, "say", text="Good luck")
    table = reopened(table)
    assert chat(table, BEN) == chat(table, MASTER) == ["Left flank", "Good luck"]
    assert chat(table, CARA) == chat(table, SPECTATORS) == ["Good luck"]


def test_chat_has_a_limit_of_length_and_of_rate(table):
    with pytest.raises(RefusedError):
        ask(table, ANNA, "say", text="x" * 501)
    for _ in range(20):
        ask(table, ANNA, "say", text="x" * 500)
    with pytest.raises(RefusedError, match="At most"):
        ask(table, ANNA, "say", text="more")
    ask(table, BEN, "say", text="Quiet, Anna")


@pytest.mark.parametrize("policy", ["always", "never"])
def test_a_standing_answer_is_given_at_once_and_its_player_is_never_asked(store, example, policy):
    table = seated(store, example, seed=2)
    for creature, seat in table.seating.claims.items():
        for key in table.match.policies(creature):
            ask(table, seat, "set-policy", creature=creature, key=key, policy=policy)
    settled = 0
    while decision := table.match.decision:
        if decision.policy and decision.creature in table.seating.claims:
            assert (asked(table), table.due()) == (None, 0)
            table.tick()
            assert store.steps(table.record.id)[-1].answer == getattr(decision, policy)().to_data()
            settled += 1
        else:
            step(table)
    assert settled


def test_the_clock_runs_through_a_turn_stops_in_a_pause_and_ends_the_turn(table, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock.time, "monotonic", lambda: now[0])
    configure(table, clock=60)
    assert on_joining(table, BEN)["update"]["seconds"] == 60
    now[0] += 20
    decide(table, BEN, "dodge")
    ask(table, MASTER, "pause", paused=True)
    assert table.due() is None
    now[0] += 500
    ask(table, MASTER, "pause", paused=False)
    assert table.due() == 40
    now[0] += 40
    step(table)
    assert table.match.decision.creature != "red-liora"
    assert table.due() == 60


def test_a_real_die_is_asked_of_the_roller_alone_and_outlasts_a_restart(table):
    configure(table, real_dice=True)
    ask(table, MASTER, "rule-save", target="black-selwyn", ability="dex", dc=10)
    table = reopened(table)
    die = on_joining(table, CARA)["update"]["die"]
    assert (die["sides"], asked(table), on_joining(table, BEN)["update"]["die"]) == (20, None, None)
    for seat, face in ((BEN, 17), (CARA, 21)):
        with pytest.raises(RefusedError):
            ask(table, seat, "die", creature="black-selwyn", roll=die["roll"], face=face)
    ask(table, CARA, "die", creature="black-selwyn", roll=die["roll"], face=17)
    with pytest.raises(StaleError):
        ask(table, CARA, "die", creature="black-selwyn", roll=die["roll"], face=17)
    assert "d20 [17]" in on_joining(reopened(table), CARA)["update"]["events"][-1]["detail"]
    assert asked(table) == BEN


def test_a_whole_match_is_played_on_real_dice(table):
    configure(table, real_dice=True)
    typed, presenters = [], {seat: table.presenter(seat, language("de")) for seat in (ANNA, BEN, CARA)}
    while table.match.decision:
        if die := table.die:
            seat = next(seat for seat in table.record.seats if table.die_of(seat))
            assert presenters[seat].update()["die"]["question"]
            typed.append((die.stream, die.number, len(typed) * 7 % die.sides + 1))
            ask(table, seat, "die", creature=die.creature, roll=die.number, face=typed[-1][2])
        else:
            step(table)
    stored = {(roll[0], roll[4], roll[3]) for each in table.store.steps(table.record.id) for roll in each.rolls}
    assert len(typed) > 20
    assert set(typed) <= stored


def test_a_prompt_is_still_settled_in_a_pause(table):
    play(table, until=lambda: asked(table) and table.match.decision.discreet)
    seat, prompt = asked(table), table.match.decision
    ask(table, MASTER, "pause", paused=True)
    assert on_joining(table, seat)["update"]["decision"]["outlastsPause"]
    table.answer(seat, prompt.number, prompt.offers()[-1].answer)
    assert table.match.decision is not prompt


def test_a_pause_stops_players_and_bots(table):
    ask(table, MASTER, "pause", paused=True)
    assert not on_joining(table, BEN)["update"]["decision"]["outlastsPause"]
    with pytest.raises(PausedError):
        decide(table, BEN, "dodge")
    ask(table, MASTER, "stand-in", creature="red-liora", bot=True)
    assert reopened(table).due() is None


def test_the_game_master_plays_the_npcs_or_leaves_them_to_bots(table):
    configure(table, master_plays_npcs=True)
    play(table, until=lambda: asked(table) == MASTER)
    assert on_joining(table, MASTER)["update"]["decision"]["offers"]
    assert table.match.decision.side == "npcs"
    configure(table)
    assert (asked(table), table.due()) == (None, 0)


def test_a_ruling_is_logged_for_those_who_see_it_sends_the_others_nothing_and_is_not_repeated(table):
    red, spectators = (table.presenter(seat, language("en")) for seat in (BEN, SPECTATORS))
    red.news(), spectators.news()
    ask(table, MASTER, "rule-damage", 0, target="black-selwyn", amount="3", type="fire")
    with pytest.raises(StaleError):
        ask(table, MASTER, "rule-damage", 0, target="black-selwyn", amount="3", type="fire")
    assert red.news() == spectators.news() == []
    assert log(table, CARA)[-1] == log(table, MASTER)[-1] == "Selwyn takes 3 fire damage."
    decide(table, BEN, "dodge")


def test_spectators_see_more_only_while_the_host_allows_it(table):
    presenter = table.presenter(SPECTATORS, language("en"))
    for allowed, figures in ((False, 0), (True, 16), (False, 0)):
        configure(table, spectators_see_all=allowed)
        [update] = (message for message in presenter.news() if message["type"] == "update")
        assert len(update["view"]["figures"]) == len(update["sheets"]) == figures


def test_rewinding_brings_back_an_earlier_turn_and_drops_what_came_after(table):
    play(table, until=lambda: table.match.rounds == 2)
    before, turn = on_joining(table, MASTER)["update"], turns_of(table.play.events, table.play.marks)[-1]
    ask(table, MASTER, "rule-npc", monster="zombie", square=[12, 7])
    play(table, 80)
    live, numbers = table.presenter(CARA, language("en")), dict(table.match._contest.state.asked)
    live.news()
    ask(table, MASTER, "rewind", turn=turn.snapshot)
    assert [message["type"] for message in live.news()][:3] == ["welcome", "table", "update"]
    for version in (table, reopened(table)):
        after = on_joining(version, MASTER)["update"]
        assert (after["view"], after["sheets"]) == (before["view"], before["sheets"])
        assert "Zombie" not in json.dumps(after["events"])
        assert "The game master rewinds the match to a turn of round 2." in log(version, CARA)
    assert table.match.decision.number > numbers[table.match.decision.side]
    ask(table, MASTER, "pause", paused=False)
    play(table)
    Replay(table).check()


def test_the_replay_has_each_viewers_whole_log_and_ends_on_their_last_view(table):
    play(table)
    replay, english = Replay(table), language("en")
    for seat, viewer in ((ANNA, "red"), (CARA, "black"), (MASTER, MASTER), (SPECTATORS, "public")):
        live = table.presenter(seat, english).update()
        assert [event for frame in replay.timeline(viewer, english)["frames"] for event in frame["events"]] == live[
            "events"
        ]
        assert replay.frame(viewer, replay.length - 1, english)["view"] == live["view"]


def test_a_match_is_exported_and_imported_in_the_middle_of_a_turn_and_plays_on(table):
    play(table, until=lambda: table.match.rounds > 1 and any(table.store.history(table.record.id).rolls[1:]))
    play(table, until=lambda: asked(table) and table.match.decision.topic == "turn")
    export = table.export()
    copy = Table.imported(table.store, export.encode("utf-16"), "match.json", seed=99)
    assert not any(token in export or token in copy.record.seats.values() for token in table.record.seats.values())
    for seat in (ANNA, CARA, MASTER):
        assert on_joining(copy, seat)["update"] == on_joining(table, seat)["update"]
    copy.present = table.present
    play(copy)
    assert copy.match.result


@pytest.mark.parametrize(
    "damage",
    [
        lambda export: export["steps"][0]["events"][0].__setitem__(0, "no-such-event"),
        lambda export: export["steps"][0]["snapshots"][0][1].pop("creatures"),
        lambda export: export["steps"][0]["snapshots"].clear(),
        lambda export: export["seating"]["players"].update({MASTER: {"name": "Eve", "team": "red"}}),
        lambda export: export.update(version=2),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_no_table(table, damage):
    export = json.loads(table.export())
    damage(export)
    with pytest.raises(UserError, match=r"match\.json"):
        Table.imported(table.store, json.dumps(export).encode(), "match.json", 1)
    assert len(table.store.tables()) == 1


def test_a_rematch_swaps_the_sides_and_is_announced_at_the_old_table(table):
    again = table.rematch(seed=5)
    assert again.match.hqs == {"red": table.match.hqs["black"], "black": table.match.hqs["red"]}
    assert again.seating.claims == table.seating.claims
    assert on_joining(table, ANNA)["table"]["rematch"] is True
    table.store.delete(again.record.id)
    assert on_joining(table, ANNA)["table"]["rematch"] is False


def test_the_clock_is_shown_when_it_starts_and_waits_for_someone_who_has_not_arrived(store, example):
    table = seated(store, example)
    table.present = {SPECTATORS}
    configure(table, clock=60)
    assert table.due() is None
    table.present, live = {BEN}, table.presenter(BEN, language("en"))
    assert live.update()["seconds"] == 60
    for paused in (True, False):
        ask(table, MASTER, "pause", paused=paused)
        assert (live.update()["seconds"] is None) == paused


def test_bots_that_stand_in_for_everyone_take_their_time(table):
    for pc in table.seating.claims:
        ask(table, MASTER, "stand-in", creature=pc, bot=True)
    table.tick()
    assert table.due() > 1


def test_a_hidden_creatures_real_die_is_shown_to_the_game_master_and_sends_the_other_team_nothing(table):
    configure(table, real_dice=True)
    red = table.presenter(BEN, language("en"))
    red.news()
    ask(table, MASTER, "rule-save", target="black-gorva", ability="dex", dc=10)
    assert on_joining(table, MASTER)["update"]["waitingFor"] == "black-gorva"
    assert red.news() == []
    ask(table, CARA, "die", creature="black-gorva", roll=table.die.number, face=3)
    assert red.news() == []


def test_an_answer_that_fails_after_its_real_die_does_not_lock_the_table(table, monkeypatch):
    configure(table, real_dice=True)
    ask(table, MASTER, "rule-save", target="black-gorva", ability="dex", dc=10)
    monkeypatch.setattr(AskSave, "perform", lambda *_: 1 / 0)
    table = reopened(table)
    assert table.trouble
    assert asked(table) == BEN


def test_one_teams_talk_does_not_push_out_the_others(table):
    ask(table, CARA, "say", text="Hold the door", to="black")
    for _ in range(400):
        table.chat.notice("ping", "red", seat=ANNA, square=[1, 1])
    assert chat(table, CARA) == ["Hold the door"]
