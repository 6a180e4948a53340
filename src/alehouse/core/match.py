"""The one loop that plays a game, whoever sits in its seats."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Protocol

from alehouse.core.errors import InputError
from alehouse.core.game import CHANCE, Game, Move, State, Step, View

MAX_MOVES = 100_000
"""No game is sure to end. This is the most that is played unattended, or read from a record."""


class Player(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.moves()`."""


def draw(state: State, rng: Random) -> Move:
    """One of chance's moves, by its odds."""
    left = rng.random()
    for move, probability in state.chances():  # noqa: B007
        left -= probability
        if left < 0:
            break
    return move


def shares(state: State | View) -> tuple[float, ...]:
    """Each seat's part of the win: a shared win is split, and an unfinished game has none."""
    winners = state.winners
    return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(state.game.players))


class Match:
    """A game in progress: its moves so far, and the state that they lead to."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.state = game.start()
        self.moves: list[Move] = []

    @property
    def over(self) -> bool:
        return self.state.actor is None

    def play(self, move: Move | str) -> Step:
        """Make one move. An illegal one changes nothing."""
        step = self.state.step(move)
        self.moves.append(step.move)
        self.state = step.after
        return step

    def steps(
        self, players: Sequence[Player | None], rng: Random, limit: int = MAX_MOVES
    ) -> Iterator[Step]:
        """Play on, step by step, with chance drawn from `rng`.

        It stops at the end, when the match is `limit` moves long, or at a seat with no player.
        """
        if len(players) != self.game.players:
            raise InputError(f"{len(players)} players were given for {self.game.players} seats")
        while (actor := self.state.actor) is not None and len(self.moves) < limit:
            if actor is CHANCE:
                yield self.play(draw(self.state, rng))
            elif (player := players[actor]) is not None:
                yield self.play(player.choose(self.state.view(actor)))
            else:
                return

    def run(self, players: Sequence[Player | None], rng: Random, limit: int = MAX_MOVES) -> "Match":
        """Play all of `steps` at once. Check `over` to see whether the game finished."""
        for _ in self.steps(players, rng, limit):
            pass
        return self
