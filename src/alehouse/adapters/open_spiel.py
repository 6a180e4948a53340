"""Each game as a registered OpenSpiel game, whose parameters are its house rules."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random
from typing import Any, ClassVar, Self

import numpy as np
import pyspiel
from msgspec import Struct

from alehouse.adapters import MAX_MOVES
from alehouse.adapters.codec import codec_of, payoffs
from alehouse.core.catalogue import find, game_names, load
from alehouse.core.errors import InputError
from alehouse.core.game import CHANCE, Game, Move, State, Step, View
from alehouse.core.rules import spell
from alehouse.core.text import quoted


class Memory(Struct, frozen=True):
    """A state, with all that each seat has seen on the way to it."""

    state: State
    plies: int
    seen: tuple[str, ...]
    untold: tuple[Step, ...] = ()
    """Steps that are not yet in `seen`: a playout never asks, so they are written late."""

    def after(self, move: Move) -> "Memory":
        step = self.state.step(move)
        return Memory(step.after, self.plies + 1, self.seen, (*self.untold, step))

    def written(self) -> "Memory":
        seen = tuple(
            text + "".join(_line(step, seat) for step in self.untold)
            for seat, text in enumerate(self.seen)
        )
        return Memory(self.state, self.plies, seen)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _line(step: Step, seat: int) -> str:
    if not step.after.game.secrets:
        return f"{step.move}\n"
    move = step.move if seat == step.before.actor else ""
    events = (event.seen_by(seat) for event in step.events)
    return f"{move} {[(event.kind, event.seat, event.facts) for event in events]}\n"


def _text(view: View) -> str:
    return json.dumps({"seat": view.seat, **view.to_json()})


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: "SpielGame") -> None:
        super().__init__(game)
        self.memory = game.opening
        self._max_moves = game.max_game_length()

    @property
    def state(self) -> State:
        """The Alehouse state, whose views Alehouse's bots take."""
        return self.memory.state

    def current_player(self) -> int:
        actor = self.memory.state.actor
        if actor is None or self.memory.plies >= self._max_moves:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if actor is CHANCE else actor

    def is_terminal(self) -> bool:
        return self.memory.state.actor is None or self.memory.plies >= self._max_moves

    def _legal_actions(self, player: int) -> list[int]:
        return codec_of(self.state.game).legal(self.state.moves())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers = codec_of(self.state.game).outcomes.numbers
        return sorted((numbers[move], odds) for move, odds in self.state.chances())

    def _move(self, player: int, action: int) -> Move:
        codec = codec_of(self.state.game)
        return (codec.outcomes if player == pyspiel.PlayerId.CHANCE else codec.actions).move(action)

    def _apply_action(self, action: int) -> None:
        self.memory = self.memory.after(self._move(self.current_player(), action))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._move(player, action))

    def action_of(self, move: Move | str) -> int:
        """The action for a legal move or its notation."""
        codec = codec_of(self.state.game)
        numbering = codec.outcomes if self.state.actor is CHANCE else codec.actions
        return numbering.numbers[self.state.read(move)]

    def returns(self) -> list[float]:
        return payoffs(self.state)

    def recall(self, seat: int) -> str:
        """A seat's information state: all that it has seen, in order."""
        self.memory = self.memory.written()
        return self.memory.seen[seat]

    def resample_from_infostate(self, seat: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the seat can't tell from this one. It has no `history()`."""
        mine, state = self.recall(seat), self.state.view(seat).sample(Random(sampler()))
        seen = tuple(
            mine if other == seat else _text(state.view(other)) + "\n"
            for other in range(state.game.players)
        )
        twin: SpielState = self.get_game().new_initial_state()
        twin.memory = Memory(state, self.memory.plies, seen)
        return twin

    def __setstate__(self, pickled: str) -> None:
        register()  # OpenSpiel loads the game by its name, which a fresh process doesn't know
        super().__setstate__(pickled)

    def __str__(self) -> str:
        return "\n".join(_text(self.state.view(seat)) for seat in range(self.state.game.players))


class Observer:
    """An observation is a seat's view. An information state is a string, and has no tensor."""

    def __init__(self, game: Game, *, recalls: bool, private: bool) -> None:
        self._codec, self._recalls, self._private = codec_of(game), recalls, private
        self.tensor = None if recalls else np.zeros(self._codec.size, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def _view(self, state: SpielState, player: int) -> View:
        return state.state.view(player if self._private else None)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._codec.observe(self._view(state, player))

    def string_from(self, state: SpielState, player: int) -> str:
        return state.recall(player) if self._recalls else _text(self._view(state, player))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    kind: ClassVar[type[Game]]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        usual = _parameters(self.kind)
        given = usual | dict(params or {})
        rules = {n: given[n] for n in self.kind.Rules.model_fields if given[n] != usual[n]}
        self.game = game = load(self.kind.name, given["players"], rules)
        codec = codec_of(game)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(codec.actions),
            max_chance_outcomes=len(codec.outcomes),
            num_players=game.players,
            min_utility=-1 / (game.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=given["max_moves"],
        )
        super().__init__(_game_type(self.kind), info, dict(params or {}))
        seats = tuple(f"seat {seat}\n" for seat in range(game.players))
        self.opening = Memory(game.start(), 0, seats)

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, kind: Any = None, params: object = None) -> Observer:
        if isinstance(kind, dict):  # with no kind, OpenSpiel's C++ passes only the parameters
            kind, params = None, kind
        if params:
            raise InputError(f"an observer takes no parameters, and was given {quoted(params)}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        whose = pyspiel.PrivateInfoType
        if not kind.public_info:
            raise InputError("an observer can't leave out what is public")
        if kind.private_info == whose.ALL_PLAYERS and self.game.secrets:
            raise InputError("an observer can't show the secrets of all players")
        private = kind.private_info != whose.NONE
        if kind.perfect_recall and not private:
            raise InputError("only a seat's own observations have perfect recall")
        return Observer(self.game, recalls=kind.perfect_recall, private=private)

    def __reduce__(self) -> tuple[Callable[[str], Any], tuple[str]]:
        return _load, (str(self),)


def _load(name: str) -> Any:
    register()
    return pyspiel.load_game(name)


def _parameters(kind: type[Game]) -> dict[str, Any]:
    return {"players": kind.player_counts[0], "max_moves": MAX_MOVES, **dict(_usual_rules(kind))}


def _usual_rules(kind: type[Game]) -> Iterator[tuple[str, object]]:
    """OpenSpiel has no lists and no None, and splits parameters at commas."""
    for name, value in kind.Rules():
        if name in kind.Rules.path_rules:
            yield name, ""
        elif isinstance(value, tuple):
            yield name, f"[{spell(value).replace(',', ' ')}]"
        else:
            yield name, 0 if value is None else value


def _game_type(kind: type[Game]) -> Any:
    types, known = pyspiel.GameType, pyspiel.GameType.Information
    return types(
        short_name=f"alehouse_{kind.name}",
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=known.IMPERFECT_INFORMATION if kind.secrets else known.PERFECT_INFORMATION,
        utility=types.Utility.ZERO_SUM,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=kind.player_counts[-1],
        min_num_players=kind.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(kind),
    )


@cache
def register() -> dict[str, type[SpielGame]]:
    """Register every game that has an `encoding`, once."""
    registered = {}
    for kind in map(find, game_names()):
        if kind.parts.encoding:
            game_type, game_class = (
                _game_type(kind),
                type(kind.__name__, (SpielGame,), {"kind": kind}),
            )
            pyspiel.register_game(game_type, game_class)
            registered[game_type.short_name] = game_class
    return registered
