"""A game as a PettingZoo AEC environment. Chance moves inside `step`, from the seed of `reset`."""

import json
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from rich.console import Console

from alehouse.adapters.codec import codec_of, payoffs
from alehouse.core.errors import IllegalMove, unknown
from alehouse.core.events import Voice
from alehouse.core.game import Game
from alehouse.core.match import Match
from alehouse.drawing.terminal import Terminal

RENDER_MODES = ("ansi", "human")


class Environment(AECEnv):  # type: ignore[misc]
    """Agents are `player_0` and up. `moves[action]` is an action's move, and `match` the game."""

    def __init__(self, game: Game, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise unknown("render mode", render_mode, RENDER_MODES)
        self.metadata = {
            "name": f"alehouse_{game.name}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.match, self._max_moves, self._rng = Match(game), max_moves, Random()
        self._codec = codec_of(game)
        self.moves = self._codec.actions.moves
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(len(self.moves)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._codec.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.match = Match(self.match.game)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._let_chance_move()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.match.state.view(self.possible_agents.index(agent))
        mask = np.zeros(len(self.moves), np.int8)
        mask[self._codec.legal(view.moves())] = 1
        return {"observation": self._codec.observe(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMove(f"{self.agent_selection} is still in the game, and must act")
        self.match.play(self._codec.actions.move(action))
        self._let_chance_move()

    def _let_chance_move(self) -> None:
        match = self.match.run([None] * self.match.game.players, self._rng, self._max_moves)
        if isinstance(match.state.actor, int):
            self.agent_selection = self.possible_agents[match.state.actor]
        cut_off = not match.over and len(match.moves) >= self._max_moves
        self.terminations = dict.fromkeys(self.agents, match.over)
        self.truncations = dict.fromkeys(self.agents, cut_off)
        self.rewards = dict(zip(self.agents, payoffs(match.state), strict=True))
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """A spectator's view: `ansi` gives it as JSON, and `human` prints the terminal's board."""
        view = self.match.state.view(None)
        if self.render_mode == "human":
            Console().print(Terminal.of(view.game).draw(view, Voice()))
        return json.dumps(view.to_json()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""
