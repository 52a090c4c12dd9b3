"""Seeded matches of bots, checked at every decision."""

import pytest

from invariants import brawl, check_replay, check_state, whole_state
from tischrunde.bots import play_out, seat_bots
from tischrunde.bots.random_bot import RandomBot
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.event import digest
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenarios.draft import Options
from tischrunde.ctf.scenarios.library import shipped
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.variants import variants
from tischrunde.fifth.decisions import TurnDecision
from tischrunde.fifth.prompts import Choose
from tischrunde.words.language import language
from tischrunde.words.transcript import transcript

RUSHERS = {"red": "rusher", "black": "rusher"}


def plain(scenario, seed):
    return Match.new(scenario.model_copy(update={"options": Options(round_limit=12)}), seed)


RANDOM_MATCHES = [
    *((brawl, "example", None, None, seed) for seed in range(6)),
    *((plain, "example", None, None, seed) for seed in range(2)),
    *((brawl, "example", variant, teams, teams) for variant in variants() for teams in (2, 3, 4)),
    *((brawl, name, "ghost", None, 1) for name in shipped("scenarios")),
]


def check_illegal_answers(match, past_answers):
    decision, before, events = match.decision, whole_state(match), len(match.events)
    if isinstance(decision, TurnDecision):  # The bot need not list them again.
        decision.templates = [*decision.templates()].copy
    refused = [offer.answer for offer in decision.offers() if offer.refusal]
    for answer in (Choose("nonsense"), *refused[:2], *filter(decision.refusal, past_answers[-4:])):
        with pytest.raises(RefusedError):
            match.answer(answer)
    assert (whole_state(match), len(match.events), match.decision) == (before, events, decision)


@pytest.mark.parametrize(("start", "name", "variant", "teams", "seed"), RANDOM_MATCHES)
def test_random_matches_hold_the_invariants_at_every_decision(start, name, variant, teams, seed):
    match = start(load_scenario(name, variant=variant, teams=teams), seed)
    bot, answers, saves = RandomBot(seed), [], []
    match.start(lambda: saves.append((match.snapshot(), len(match.events), len(answers))))
    while decision := match.decision:
        check_state(match._contest, decision)
        check_illegal_answers(match, answers)
        answers.append(Answer.from_data(bot.answer(match.deciders_view(), decision).to_data()))
        match.answer(answers[-1])

    check_replay(match, seed, saves, answers)
    assert all(list(transcript(match, language(code))) for code in ("de", "en"))


def test_bots_carry_on_the_same_way_from_a_save(example):
    match, saves = Match.new(example, 3), []
    match.start(lambda: saves.append((match.snapshot(), len(match.events))))
    play_out(match, seat_bots(RUSHERS, 3))
    snapshot, events = saves[len(saves) // 2]
    loaded = Match.restore(example, 3, snapshot).start()
    play_out(loaded, seat_bots(RUSHERS, 3))
    assert digest(loaded.events) == digest(match.events[events:])
