"""The PettingZoo environment."""

import re
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, seed_test

from arena import caster, who
from tischrunde import UserError, aec_env, load_scenario
from tischrunde.ctf.match import Match
from tischrunde.fifth.actions.cast import Cast
from tischrunde.fifth.actions.doors import Open
from tischrunde.rl import choosing as choosing_module
from tischrunde.rl.actions import DONE, FIRST_CREATURE, FIRST_OPTION, KINDS, MORE, Layout
from tischrunde.rl.choosing import Choosing


@pytest.fixture
def env_of(monkeypatch):
    """An environment whose match is an arena's."""

    def make(arena, **settings):
        env = aec_env(arena.match.scenario, **settings)
        with monkeypatch.context() as patch:
            patch.setattr(Match, "new", lambda *_: arena.match)
            patch.setattr(Match, "start", lambda match: match)
            env.reset()
        return env

    return make


def take(env, *names):
    for name in names:
        env.step(next(action for action, meaning in env.legal_actions().items() if meaning.startswith(name)))


def column(env, agent, part, name):
    return env.observe(agent)["observation"][part][..., env.columns[part].index(name)]


def answers_of(decision, layout, view, path=()):
    """Every answer that some sequence of allowed actions gives, each with that sequence."""
    choosing, pages = Choosing(decision, layout, view), []
    for action in path:
        if (answer := choosing.take(action)) is not None:
            yield answer, path
            return
    while (page := {key: choice for key, choice in choosing.choices.items() if key != MORE}) not in pages:
        for action in page:
            yield from answers_of(decision, layout, view, (*path, *[MORE] * len(pages), action))
        pages.append(page)
        if MORE in choosing.choices:
            choosing.take(MORE)


@pytest.mark.filterwarnings("ignore:We recommend agents to be named", "ignore:Action mask numpy array is all zeros")
def test_it_passes_the_api_test_of_pettingzoo(example):
    api_test(aec_env(example, max_steps=40), num_cycles=25)
    api_test(aec_env("duel", {"black": "rusher"}))


def test_it_passes_the_seed_test_of_pettingzoo(example):
    seed_test(partial(aec_env, example, {"black": "rusher"}), num_cycles=25)


@pytest.mark.parametrize(
    ("sketch", "among_them"),
    [
        ("R B C / . . ' . / . . D", Cast("acid-splash", ("B", "C"), slot=0)),
        ("R ' B . / # # # / . . .", Open("door-1")),
        ("R S # / . . # / # # B", Cast("magic-missile", ("S", "S"), slot=1)),
    ],
)
def test_the_mask_allows_every_legal_answer_and_no_other(arena, monkeypatch, sketch, among_them):
    monkeypatch.setattr(choosing_module, "OPTIONS", 1)
    wizard = caster("magic-missile", "acid-splash", "burning-hands", "fire-bolt", weapons=["dagger"])
    match = arena(sketch, R=wizard)
    decision, layout = match.decision, Layout(3, 7, 1, creatures=3)
    offers = decision.offers()
    monkeypatch.setattr(decision, "offers", lambda: offers)
    found = dict(answers_of(decision, layout, match.view("red")))

    targets, legal = [*match.state.creatures, "door-1"], set()
    for template in (offer.answer for offer in offers):
        aim = template.candidates(match.fight, match.creature("R"))
        picks = match.fight.board.squares if aim and aim.field == "square" else targets
        groups = (group for count in range(aim.most) for group in product(picks, repeat=count + 1)) if aim else ()
        tried = [aim.fill(template, *group) for group in groups] if aim else [template]
        legal.update(answer for answer in tried if decision.refusal(answer) is None)
    assert found.keys() == legal
    assert among_them in legal
    assert any(MORE in path for path in found.values())


def test_a_reaction_is_asked_of_its_team_and_hidden_from_the_other(arena, env_of):
    match = arena(". . R B")
    env = env_of(match)
    before = env.view("red")
    take(env, "move", "A1")
    assert env.agent_selection == "black"
    assert list(env.legal_actions().values()) == ["pass", "attack"]
    assert env.view("red") is before
    assert not env.observe("red")["action_mask"].any()
    take(env, "pass")
    assert env.agent_selection == "red"
    assert np.argwhere(column(env, "red", "map", "acting")).tolist() == [[0, 0]]


def test_an_observation_does_not_change_with_what_the_team_cannot_know(arena, env_of):
    def observations(sketch="R . . B / . . . . / # # # # / C $ # N", lurking=False, **settings):
        match = arena(sketch, **{"B": who(hp=15), "order": "RBC", **settings})
        if lurking:
            match.give("C", "invisible")
            match.give("C", "hidden", value=30)
            match.fight.place(match.creature("C"), (1, 1))
        env, seen = env_of(match, render_mode="ansi"), []
        for name in ("move", "A2", "attack-square"):
            seen.append((env.observe("red"), env.render(), str(env.observation_space("red"))))
            take(env, name)
        return seen

    usual = observations()
    assert data_equivalence(usual, observations("R . . B / . . . . / # # # # / . C$ # ."))
    assert data_equivalence(usual, observations(B=who(hp=12, dex=18, pack={"potion-of-healing": 1})))
    assert data_equivalence(usual, observations(C=caster("shield", hp=1), treasure="potion-of-speed"))
    assert data_equivalence(usual, observations(lurking=True))
    assert not data_equivalence(usual, observations("R . . B / . C . . / # # # # / . $ # N"))
    assert not data_equivalence(usual, observations(B=who(hp=5)))


def test_the_winner_gets_1_and_the_loser_minus_1(arena, env_of):
    match = arena("R B", B=who(hp=1), reserves=False, dice=[15, 5])
    env = env_of(match, render_mode="ansi")
    assert column(env, "red", "creatures", "hp")[:2].tolist() == [1, 0]
    take(env, "attack")
    env.step(FIRST_OPTION)
    env.step(FIRST_CREATURE + 1)
    take(env, "pass")
    assert "Winner: red (last_standing)" in env.render()
    ends = {}
    for agent in env.agent_iter():
        ends[agent] = env.last()[1:4]
        env.step(None)
    assert ends == {"red": (1, True, False), "black": (-1, True, False)}


@pytest.mark.parametrize(
    ("limits", "max_steps", "ending"),
    [({}, 1, (False, True)), ({}, 99, (False, True)), ({"round_limit": 2}, 99, (True, False))],
)
def test_only_a_limit_of_the_scenario_is_an_end_of_the_game(monkeypatch, limits, max_steps, ending):
    for module in ("ctf.rules.rounds", "rl.env"):
        monkeypatch.setattr(f"tischrunde.{module}.BOTS_ROUND_LIMIT", 2)
    duel = load_scenario("duel")
    env = aec_env(duel.model_copy(update={"options": duel.options.model_copy(update=limits)}), max_steps=max_steps)
    env.reset(seed=1)
    while env.legal_actions():
        take(env, "pass")
    assert env.last()[1:4] == (0, *ending)


def test_a_seed_fixes_the_later_matches_too():
    def orders(env):
        return [env.reset(seed=seed) or env.view("red").order for seed in (5, None, None)]

    first, second = orders(aec_env("duel")), orders(aec_env("duel"))
    assert first == second
    assert first[0] != first[1] != first[2]


def test_an_action_outside_the_mask_changes_nothing(arena, env_of):
    env = env_of(arena("R . B"))
    before = env.observe("red")
    for action in (KINDS.index("cast"), -1, 10**9, None):
        with pytest.raises(UserError, match="mask does not allow"):
            env.step(action)
    assert data_equivalence(before, env.observe("red"))


def test_the_docs_give_the_numbers_and_shapes_that_agents_are_trained_on():
    page, env = (Path(__file__).parent.parent / "docs/extending.md").read_text("utf-8"), aec_env("duel")
    assert all(KINDS[int(number)] == kind for number, kind in re.findall(r"(\d+),? `([a-z]+)`", page))
    assert (DONE, MORE, FIRST_OPTION, FIRST_CREATURE) == (43, 44, 45, 77)
    for part, names in env.columns.items():
        assert re.search(rf"\| `{part}` \|[^|]* {len(names)} \|", page)
        assert len(set(names)) == len(names)
