"""Random bots play all twelve classes at low and high levels."""

from dataclasses import replace

import pytest

from invariants import check_replay, check_secrecy, check_state, check_views, gather, melee, twelve_classes
from tischrunde.bots import play_out, seat_bots
from tischrunde.bots.guard import Guard
from tischrunde.bots.random_bot import RandomBot
from tischrunde.core.decision import Answer
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.fifth.combat.health import fall
from tischrunde.fifth.prompts import Choose
from tischrunde.server.connection import encode
from tischrunde.server.ctf.table import Table
from tischrunde.store import Store
from tischrunde.words.language import language
from tischrunde.words.transcript import transcript

LEVELS = (1, 3, 5, 11, 17, 20)
REACTIONS = ("shield", "hellish-rebuke", "counterspell", "feather-fall")


def play_checked(match, seed):
    bot, answers, saves = RandomBot(seed), [], []
    match.start(lambda: saves.append((match.snapshot(), len(match.events), len(answers))))
    while decision := match.decision:
        check_state(match._contest, decision)
        if len(answers) % 3 == 0 or decision.topic != "turn":
            check_secrecy(match._contest, decision)
            check_views(match)
        answers.append(Answer.from_data(bot.answer(match.deciders_view(), decision).to_data()))
        match.answer(answers[-1])
    check_replay(match, seed, saves, answers)
    assert all(list(transcript(match, language(code))) for code in ("de", "en"))


@pytest.mark.parametrize("level", LEVELS)
def test_random_matches_hold_the_invariants_at_every_decision(level):
    play_checked(melee(level, seed=level), seed=level)


def sent_to_red(folder, level, seed, script, reactions, decisions=60):
    """Black answers as the `script` has it, or at random while it is being written. It casts no reaction spell."""
    store = Store(folder / "levels.sqlite3")
    table = Table.open(store, twelve_classes(level), ["red", "black"], seed)
    contest, scripted = table.match._contest, iter(list(script))
    for pc in (pc for pc in contest.pcs if pc.team == "black"):
        spells = (*(spell for spell in pc.sheet.spells if spell not in REACTIONS), *reactions)
        pc.sheet = replace(pc.sheet, spells=spells)
        pc.refresh()
    gather(contest, seed)
    seat, sent, declined = table.presenter("red", language("en")), [], 0
    while (decision := table.match.decision) and decisions:
        view = table.match.deciders_view()
        if decision.side == "black" and decision.topic == "reaction-spell":
            answer, declined = Choose("no"), declined + 1
        else:
            decisions -= 1
            answer = next(scripted, None) if decision.side == "black" else None
            if answer is None:
                answer = (RandomBot if decision.side in contest.members else Guard)(seed).answer(view, decision)
                script += [answer] if decision.side == "black" else []
        table._try(answer)
        sent += [encode(update)] if (update := seat.update()) else []
    store.close()
    return sent, declined


@pytest.mark.parametrize("level", LEVELS)
def test_prepared_spells_and_declined_reactions_change_no_byte_that_opponents_get(tmp_path, level):
    script, seed = [], level if level > 1 else 4  # One on which Black is asked about a reaction.
    without, fewer = sent_to_red(tmp_path, level, seed, script, ())
    with_them, more = sent_to_red(tmp_path, level, seed, script, REACTIONS)
    shared = min(len(without), len(with_them))
    assert shared > 30
    assert without[:shared] == with_them[:shared]
    assert more > fewer


@pytest.mark.parametrize(
    ("levels", "undead"),
    [((1, 2), "zombie"), ((3, 4), "specter"), ((5, 10), "wight"), ((11, 16), "ghost"), ((17, 20), "wraith")],
)
def test_the_ghost_game_gives_the_undead_of_the_level(levels, undead):
    for level in levels:
        match = Match.new(load_scenario("ghost", level=level), seed=1).start()
        contest = match._contest
        fall(contest, contest.pcs[0], outright=True)
        bots = seat_bots(dict.fromkeys(match.hqs, "rusher"), 1)
        while not (risen := [c for c in contest.creatures.values() if not c.is_pc and c.team in match.hqs]):
            match.answer(bots[match.decision.side].answer(match.deciders_view(), match.decision))
        assert risen[0].sheet.kind == undead


@pytest.mark.parametrize("level", [5, 20])
def test_rushers_bring_a_match_of_all_classes_to_an_end(level):
    match = Match.new(twelve_classes(level), seed=level).start()
    play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, level))
    assert match.result.winner is not None


def test_rushers_use_the_features_that_add_to_a_fight():
    match = melee(5, seed=0, rounds=4).start()
    play_out(match, seat_bots({"red": "rusher", "black": "rusher"}, 0))
    used = {event.facts["feature"] for event in match.events if event.kind == "feature"}
    assert used >= {"rage", "flurry-of-blows", "action-surge"}
