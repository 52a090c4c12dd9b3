"""Seeded matches of bots, checked at every decision."""

from collections import Counter
from itertools import pairwise

import pytest

from tischrunde.bots import play_out, seat_bots
from tischrunde.bots.random_bot import RandomBot
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.event import digest
from tischrunde.ctf.flags import flags_of
from tischrunde.ctf.match import Match
from tischrunde.ctf.scenario import Options
from tischrunde.fifth.items import POTIONS
from tischrunde.fifth.prompts import Choose
from tischrunde.fifth.spell import SPELLS
from tischrunde.fifth.terms import Life
from tischrunde.words.language import language
from tischrunde.words.transcript import transcript

RUSHERS = {"red": "rusher", "black": "rusher"}


def brawl(example, seed):
    """Random bots seldom find each other, so these start together, with every spell and potion among them."""
    scenario = example.model_copy(update={"options": Options(round_limit=8, flags_visible=seed % 2 == 0)})
    match = Match.new(scenario, seed)
    contest = match._contest
    squares = [(12, 12), (13, 11), (11, 13), (13, 13), (12, 10), (10, 12)]
    for index, (pc, square) in enumerate(zip(contest.pcs, squares, strict=True)):
        pc.square = square
        pc.pack.update(dict.fromkeys(list(POTIONS)[(seed + index) % 4 :: 4], 1))
        if pc.sheet.slots:
            object.__setattr__(pc.sheet, "spells", tuple(SPELLS)[(seed + index) % 3 :: 3])
            object.__setattr__(pc.sheet, "slots", (6, 2))
        pc.refresh()
    contest.state.flags["red"].square, contest.state.flags["black"].square = squares[3], squares[0]
    contest.look()
    return match


def plain(example, seed):
    return Match.new(example.model_copy(update={"options": Options(round_limit=12)}), seed)


def check_state(contest, decision):
    creatures = contest.creatures.values()
    for flag in contest.state.flags.values():
        holders = [creature for creature in creatures if flag.id in flags_of(creature)]
        assert [holder.id for holder in holders] == ([flag.carrier] if flag.carrier else [])
        assert all(holder.square == flag.square and holder.able for holder in holders)
        assert contest.board.terrain[flag.square].walkable
    for creature in creatures:
        assert 0 <= creature.hp <= creature.max_hp
        assert (creature.hp > 0) == (creature.life is Life.UP)
        assert min(creature.temp_hp, creature.free_hands, creature.budget.attacks, creature.budget.moved) >= 0
        assert all(0 <= creature.left(resource) <= most for resource, most in creature.resources.items())
        assert set(creature.spent) <= set(creature.resources)
        assert all(count > 0 for count in creature.pack.values())
        assert creature.able or creature.concentration is None
    if decision.topic == "turn":
        squares = [creature.square for creature in creatures if creature.life is not Life.OUT]
        assert len(squares) == len(set(squares))


def check_illegal_answers(match, past_answers):
    decision, before, events = match.decision, match.snapshot(), len(match.events)
    refused = [offer.answer for offer in decision.offers() if offer.refusal]
    for answer in (Choose("nonsense"), *refused[:2], *filter(decision.refusal, past_answers[-4:])):
        with pytest.raises(RefusedError):
            match.answer(answer)
    assert (match.snapshot(), len(match.events), match.decision) == (before, events, decision)


@pytest.mark.parametrize(
    ("start", "seed"), [*((brawl, seed) for seed in range(12)), *((plain, seed) for seed in range(3))]
)
def test_random_matches_hold_the_invariants_at_every_decision(example, start, seed):
    match, bot, answers, saves = start(example, seed), RandomBot(seed), [], []
    match.start(lambda: saves.append((match.snapshot(), len(match.events), len(answers))))
    while decision := match.decision:
        check_state(match._contest, decision)
        check_illegal_answers(match, answers)
        answers.append(Answer.from_data(bot.answer(match.deciders_view(), decision).to_data()))
        match.answer(answers[-1])

    # Each save, loaded and given that turn's answers, must lead to the same events and to the next save.
    for (snapshot, events, given), (following, next_events, next_given) in pairwise(saves):
        loaded, reached = Match.restore(match.scenario, seed, snapshot), []
        loaded.start(lambda loaded=loaded, reached=reached: reached.append((loaded.snapshot(), len(loaded.events))))
        for answer in answers[given:next_given]:
            loaded.answer(answer)
        assert reached[1][0] == following
        assert digest(loaded.events[: reached[1][1]]) == digest(match.events[events:next_events])
    assert all(list(transcript(match, language(code))) for code in ("de", "en"))


def test_bots_carry_on_the_same_way_from_a_save(example):
    match, saves = Match.new(example, 3), []
    match.start(lambda: saves.append((match.snapshot(), len(match.events))))
    play_out(match, seat_bots(RUSHERS, 3))
    snapshot, events = saves[len(saves) // 2]
    loaded = Match.restore(example, 3, snapshot).start()
    play_out(loaded, seat_bots(RUSHERS, 3))
    assert digest(loaded.events) == digest(match.events[events:])


def test_200_rusher_matches_all_end_with_few_draws_and_both_kinds_of_win(example):
    reasons = Counter()
    for seed in range(200):
        match = Match.new(example, seed).start()
        play_out(match, seat_bots(RUSHERS, seed))
        reasons[match.result.reason] += 1
    assert reasons["draw"] < 20
    assert reasons["objective"] > 0
    assert reasons["last_standing"] > 0
