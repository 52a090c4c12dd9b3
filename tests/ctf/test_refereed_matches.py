"""Seeded matches in which random rulings, moves taken back and changes of player come between the bots' answers."""

import os
from random import Random

import pytest

from invariants import brawl, check_replay, check_state, whole_state
from tischrunde.bots.guard import Guard
from tischrunde.bots.random_bot import RandomBot
from tischrunde.bots.rusher import Rusher
from tischrunde.core.decision import Answer, RefusedError
from tischrunde.core.dice import RecordedDice
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.take_back import TakeBack
from tischrunde.ctf.scenarios.scenario import load_scenario
from tischrunde.ctf.summary import summarise
from tischrunde.ctf.viewing.commons import public_facts
from tischrunde.fifth.decisions import ActionDecision
from tischrunde.fifth.terms import NPCS
from tischrunde.words.language import language
from tischrunde.words.narration import NOTICES, Narrator
from tischrunde.words.roll_labels import roll_label
from tischrunde.words.transcript import transcript

SAY = language("en").say
TABLES = [("example", "capture", 2), ("example", "ghost", 2), ("example", "hill", 3), ("example", "great-raid", 2)]
SEEDS = range(int(os.environ.get("REFEREED_MATCHES", "4")))


def random_ruling(match, random):
    """Filled in from its form alone, as a browser would."""
    view, form = match.full_view(), random.choice(match.ruling_offers())
    near = view.figures[match.decision.creature].square

    def value(field):
        options = {
            "creature": list(view.figures),
            "square": view.board.unmask(view.board.around(near, 4)),
            "portal": [portal.id for portal in view.board.portals],
            "number": range(field.least, min(field.most, 12) + 1),
            "text": ["3", "30", "2d6+1"],
            "choice": list(field.choices),
            "flag": [False, True],
        }
        return random.choice(options[field.kind] or [""])

    return Answer.from_data({"do": form.do, **{field.name: value(field) for field in form.fields}})


def what_the_decider_learnt(match):
    side = match.decision.side
    return match.view(side), sum(side in event.shown for event in match.events)


def what_the_decider_is_asked(match):
    return match.decision.number, repr(match.decision.offers())


def try_ruling(match, ruling):
    decision, state = match.decision, whole_state(match)
    if match.ruling_refusal(ruling):
        with pytest.raises(RefusedError):
            match.answer(ruling)
        assert (whole_state(match), match.decision) == (state, decision)
        return False
    before = decision.side != NPCS and (what_the_decider_learnt(match), what_the_decider_is_asked(match))
    match.answer(ruling)
    asked_again = match.decision and (match.decision.creature, match.decision.topic) == (decision.creature, "turn")
    if before and asked_again and what_the_decider_learnt(match) == before[0]:
        assert what_the_decider_is_asked(match) == before[1]
    return True


def check_offers(decision, random):
    """What a person is offered must be legal, and have words and a preview."""
    for offer in decision.offers():
        assert SAY(offer.label)
        if offer.refusal is None:
            filled = offer.aim.fill(offer.answer, random.choice(offer.aim.choices)) if offer.aim else offer.answer
            assert decision.refusal(filled) is None
            if isinstance(decision, ActionDecision):
                preview = decision.preview(filled)
                SAY(preview.notes + preview.warnings)


def check_public_view(match, known):
    """`known` collects what each team has known so far, since spectators can lag behind."""
    public = match.public_view()
    assert not public.own
    for team in match.hqs:
        view = match.view(team)
        assert not public.sight & ~view.sight
        for figure in public.figures.values():
            theirs = view.figures[figure.id]
            assert (figure.square, figure.health, figure.gear) == (theirs.square, theirs.health, theirs.gear)
            assert set(figure.conditions) <= set(theirs.conditions)
        assert all(set(getattr(public, part)) <= set(getattr(view, part)) for part in ("dropped", "zones"))
        assert set(view.treasures) <= set(public.treasures)
        assert set(public.last_seen) <= {*view.figures, *view.last_seen}
        known[team].update(enumerate(view.portals))
        assert set(enumerate(public.portals)) <= known[team]
        for flag in public.flags.values():
            assert flag.carrier in (None, view.flags[flag.id].carrier)
            if flag.square and (match.scenario.options.flags_visible or public.sight & view.board.bit[flag.square]):
                assert (flag.square, flag.holder) == (view.flags[flag.id].square, view.flags[flag.id].holder)
        assert match.may_update(team) or not match.may_update_public()


def check_public_log(match):
    narrator = Narrator({creature: name for creature, (name, _, _) in match.cast.items()})
    for event in match.events:
        if (facts := public_facts(event, match.hqs)) is not None:
            line = narrator.line(event.kind, facts)
            assert line is None or SAY(line.text)
            # Each viewer has notices of its own, which only mirror its view.
            for team in () if event.kind in NOTICES else match.hqs:
                assert all(value in (None, event.shown[team][key]) for key, value in facts.items())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refereed_match_holds_the_invariants_keeps_its_secrets_and_replays(seed):
    name, variant, teams = TABLES[(seed + seed // len(TABLES)) % len(TABLES)]
    scenario, random = load_scenario(name, variant=variant, teams=teams), Random(seed)
    match = brawl(scenario, seed, people=[team.id for team in scenario.teams])
    answers, saves, rolls, known = [], [], [], {team: set() for team in match.hqs}
    match.use_dice(lambda dice: RecordedDice(dice, rolls))
    match.start(lambda: saves.append((match.snapshot(), len(match.events), len(answers))))
    while decision := match.decision:
        check_state(match._contest, decision)
        check_public_view(match, known)
        if decision.side == NPCS:
            check_offers(decision, random)
        if random.random() < 0.3:
            answers.append(random_ruling(match, random))
            if not try_ruling(match, answers[-1]):
                answers.pop()
            continue
        bot = random.choice([RandomBot, RandomBot, Guard if decision.side == NPCS else Rusher])(seed)
        answers.append(bot.answer(match.deciders_view(), decision))
        if decision.policy:
            assert decision.policy in match.policies(decision.creature)
            answers[-1] = random.choice([answers[-1], decision.always(), decision.never()])
        elif not match.decision.refusal(TakeBack()) and random.random() < 0.5:
            answers[-1] = TakeBack()
        match.answer(answers[-1])

    check_replay(match, seed, saves, answers)
    check_public_log(match)
    assert list(transcript(match, language("de")))
    assert all(map(SAY, summarise(match.events, match.cast).highlights))
    assert [label for _, label, _, _ in rolls if roll_label(label).template == "{name}"] == []
    ended = Match.restore(match.scenario, seed, saves[-1][0])
    assert (ended.full_view(), ended.public_view()) == (match.full_view(), match.public_view())
    assert ended.events == []
