"""Two tables differ in one secret of Black's. Red must be sent the very same bytes at both."""

from dataclasses import replace

import pytest

from tischrunde.bots.guard import Guard
from tischrunde.bots.random_bot import RandomBot
from tischrunde.bots.rusher import Rusher
from tischrunde.fifth.actions.move import Move
from tischrunde.fifth.combat.health import fall
from tischrunde.fifth.decisions import Pass
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.terms import Life
from tischrunde.server.connection import encode
from tischrunde.server.ctf.table import Table
from tischrunde.server.live import Request
from tischrunde.store import Store
from tischrunde.words.language import language

WIZARD = "black-selwyn"
IN_THE_OPEN = {"red-pippa": (6, 2), "red-aldric": (6, 1), "red-liora": (5, 1), WIZARD: (7, 1)}


def passive(view, decision):
    """Black rolls its death saves, lets the wizard pace about, and declines all else."""
    wishes = [Choose("roll"), Choose("no"), Pass()]
    if decision.creature == WIZARD and decision.topic == "turn" and not view.own[WIZARD].budget.moved:
        x, y = view.figures[WIZARD].square
        wishes.insert(0, Move((x, y + (1 if view.round % 2 else -1))))
    return next(wish for wish in wishes if decision.refusal(wish) is None)


def sent_to_red(tmp_path, scenario, seed, secret, red, places, decisions=150):
    """Red's live messages, previews and what a reload would bring, until the secret comes out by the rules."""
    store = Store(tmp_path / "secrecy.sqlite3")
    table = Table.open(store, scenario, ["red", "black"], seed)
    contest = table.match._contest
    for creature, square in places.items():
        contest.place(contest.creatures[creature], square)
    secret(contest, contest.creatures[WIZARD])
    contest.changed(contest.creatures[WIZARD])
    live, messages, topics = table.presenter("red", language("en")), [], set()
    messages.append(live.update())
    players = {"red": red(seed).answer, "black": passive, "npcs": Guard(seed).answer}
    while (decision := table.match.decision) and len(messages) < decisions:
        answer = players[decision.side](table.match.deciders_view(), decision)
        topics.add(decision.topic)
        if decision.side == "red":
            messages.append(live.preview(Request(type="preview", number=decision.number, answer=answer.to_data())))
        table._try(answer)
        if any(event.kind in ("revived", "end") for event in table.match.events):
            break
        if update := live.update():
            messages.append(update)
            reloaded = table.presenter("red", language("en"))
            messages.append(reloaded.welcome())
            messages.append(reloaded.update())
    store.close()
    return [encode(message).encode() for message in messages], topics


def assert_same(first, second):
    shared = min(len(first), len(second))
    assert shared > 20
    assert first[:shared] == second[:shared]


def down(life):
    def secret(contest, wizard):
        fall(contest, wizard, outright=life is Life.DEAD)
        wizard.life = life

    return secret


@pytest.mark.parametrize("seed", [0, 2, 3, 4])  # On seed 1 the first death save is a 20, which ends the bluff.
def test_dying_stable_and_dead_look_the_same(tmp_path, example, seed):
    dying, stable, dead = (
        sent_to_red(tmp_path, example, seed, down(life), RandomBot, IN_THE_OPEN)[0]
        for life in (Life.DYING, Life.STABLE, Life.DEAD)
    )
    assert_same(dying, dead)
    assert_same(stable, dead)
    assert any(b"rolls a death save in secret" in message for message in dead)


@pytest.mark.parametrize("seed", range(3))
def test_an_unseen_position_shows_nowhere(tmp_path, example, seed):
    at_home, in_a_cottage = (
        sent_to_red(tmp_path, example, seed, lambda *_: None, RandomBot, {WIZARD: square})[0]
        for square in ((25, 11), (20, 2))
    )
    assert len(at_home) == len(in_a_cottage)
    assert_same(at_home, in_a_cottage)


def prepares(*spells):
    def secret(contest, wizard):
        wizard.sheet = replace(wizard.sheet, spells=spells, max_hp=60)
        wizard.hp = 60

    return secret


@pytest.mark.parametrize("seed", range(3))
def test_prepared_spells_and_the_prompt_for_shield_show_nowhere(tmp_path, example, seed):
    with_shield, topics = sent_to_red(tmp_path, example, seed, prepares("shield", "sleep"), Rusher, IN_THE_OPEN)
    without, _ = sent_to_red(tmp_path, example, seed, prepares("grease"), Rusher, IN_THE_OPEN)
    assert "reaction-spell" in topics
    assert len(with_shield) == len(without)
    assert_same(with_shield, without)


def test_the_comparison_notices_what_red_may_know(tmp_path, example):
    upright = sent_to_red(tmp_path, example, 1, lambda *_: None, RandomBot, IN_THE_OPEN, decisions=5)[0]
    fallen = sent_to_red(tmp_path, example, 1, down(Life.DEAD), RandomBot, IN_THE_OPEN, decisions=5)[0]
    assert upright != fallen


def test_a_reload_during_the_opponents_prompt_brings_nothing_new(tmp_path, example):
    store = Store(tmp_path / "reload.sqlite3")
    table, bot, prompts = Table.open(store, example, ["red", "black"], 2), Rusher(0), 0

    def reload():
        return {**table.presenter("red", language("en")).update(), "decision": None}

    while decision := table.match.decision:
        before = reload()
        if decision.side == "npcs":
            table.tick()
        else:
            table.answer(decision.side, decision.number, bot.answer(table.match.deciders_view(), decision))
        if table.decision_of("black") and table.match.decision.discreet:
            prompts += 1
            assert reload() == before
    store.close()
    assert prompts
