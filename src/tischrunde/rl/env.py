"""A scenario as a PettingZoo AEC environment, in which each team without a bot is one agent."""

import operator
import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from tischrunde.bots import Bot, play_out, seat_bots
from tischrunde.core.decision import RefusedError
from tischrunde.core.files import known
from tischrunde.core.text import Text, UserError
from tischrunde.ctf.match import Match
from tischrunde.ctf.rules.rounds import BOTS_ROUND_LIMIT
from tischrunde.ctf.scenarios.scenario import Scenario
from tischrunde.ctf.viewing.views import View
from tischrunde.rl.actions import STRANGERS, Layout
from tischrunde.rl.choosing import Choosing
from tischrunde.rl.observation import COLUMNS, Observer
from tischrunde.rl.rendering import render

__all__ = ["MatchEnv", "OrderEnforcingWrapper"]


class MatchEnv(AECEnv):  # type: ignore[misc]
    metadata = {"name": "tischrunde_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
    """The number in the name goes up whenever an action or a column changes its meaning."""
    columns: Mapping[str, tuple[str, ...]] = COLUMNS
    """For each part of an observation, the names along its last axis."""
    agents: list[str]
    agent_selection: str

    def __init__(
        self, scenario: Scenario, bots: Mapping[str, str | type[Bot]], max_steps: int, render_mode: str | None
    ) -> None:
        super().__init__()
        teams, board = [team.id for team in scenario.teams], scenario.map.board
        self._scenario, self._bot_of, self._max_steps = scenario, bots, max_steps
        seat_bots(self._bot_of, 0)  # A wrong name is refused now, not at the first reset.
        self.render_mode = render_mode and known(render_mode, ("ansi", "human"))
        self.possible_agents = [team for team in teams if team not in bots]
        if not self.possible_agents:
            raise UserError(Text("At least one team must be left without a bot."))
        rows = sum(len(team.characters) for team in scenario.teams) + STRANGERS
        self._layout = Layout(board.width, board.height, 2 if board.roofs else 1, rows)
        self._observer = Observer(board, self._layout)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._layout.size) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = random.Random()
        self._choosing: Choosing | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this match and those of later resets without one."""
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds.seed(seed := operator.index(seed))
        self._match, self._bots, self._steps = Match.new(self._scenario, seed), seat_bots(self._bot_of, seed), 0
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._views = {agent: self._match.view(agent) for agent in self.agents}
        self._match.start()
        self._go_on()
        self._accumulate_rewards()

    def step(self, action: SupportsIndex | None) -> None:
        """Raises `RefusedError`, and changes nothing, for an action that the mask does not allow."""
        if self._choosing is None:
            self._was_dead_step(action)
            return
        if action is None or (number := operator.index(action)) not in self._choosing.choices:
            raise RefusedError(Text("The action mask does not allow the action {action}.", action=str(action)))
        self._steps += 1
        if (answer := self._choosing.take(number)) is not None:
            self._match.answer(answer)
            self._go_on()
        if self._choosing and self._steps >= self._max_steps:
            self._end(self.truncations)
        self._accumulate_rewards()  # They are 0 until the end, so there are none to clear.
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        choosing = self._choosing if agent == self.agent_selection else None
        mask = np.zeros(self._layout.size, np.int8)
        mask[list(choosing.choices) if choosing else []] = 1
        return {"observation": self._observer.observe(self._views[agent], choosing), "action_mask": mask}

    def view(self, agent: str) -> View:
        """What its observation is made from, for features and rewards of one's own."""
        return self._views[agent]

    def legal_actions(self) -> dict[int, str]:
        """Those of the selected agent, each with its meaning in English."""
        choosing = self._choosing
        return {action: choosing.describe(action) for action in sorted(choosing.choices)} if choosing else {}

    def render(self) -> str | None:
        """What the selected agent knows."""
        if self.render_mode is None:
            return None
        view = self._views[self.agent_selection]
        text = render(view, self._layout.rows(view), self._choosing)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _new_observation_space(self) -> spaces.Dict:
        parts = spaces.Dict({part: spaces.Box(0, 1, shape) for part, shape in self._observer.shapes.items()})
        return spaces.Dict({"observation": parts, "action_mask": spaces.Box(0, 1, (self._layout.size,), np.int8)})

    def _go_on(self) -> None:
        """To the next decision of an agent, or to the end."""
        match = self._match
        play_out(match, self._bots)
        # As at a table, news is held back from a team that would learn from it that another is being prompted.
        self._views |= {agent: match.view(agent) for agent in self.agents if match.may_update(agent)}
        if decision := match.decision:
            self.agent_selection = decision.side
            self._choosing = Choosing(decision, self._layout, self._views[decision.side])
            return
        assert match.result is not None
        winner = match.result.winner
        for agent in self.agents:
            self.rewards[agent] = 0.0 if winner is None else 1.0 if winner == agent else -1.0
            self.infos[agent] = {"winner": winner, "reason": match.result.reason}
        called_off = winner is None and self._scenario.options.round_limit is None and match.rounds >= BOTS_ROUND_LIMIT
        self._end(self.truncations if called_off else self.terminations)

    def _end(self, endings: dict[str, bool]) -> None:
        endings.update(dict.fromkeys(self.agents, True))
        self._choosing, self.agent_selection = None, self.agents[0]
