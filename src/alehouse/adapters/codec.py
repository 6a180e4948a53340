"""A game's moves as integers and its views as arrays, from the game's `Encoding`."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Game, Move, State, View
from alehouse.core.match import shares
from alehouse.core.parts.encoding import Encoding


class Numbering:
    def __init__(self, moves: Iterable[Move]) -> None:
        self.moves = tuple(moves)
        self.numbers = {move: number for number, move in enumerate(self.moves)}

    def __len__(self) -> int:
        return len(self.moves)

    def move(self, number: int) -> Move:
        if number not in range(len(self.moves)):
            raise IllegalMove(f"there is no action {number}: they are 0 to {len(self) - 1}")
        return self.moves[int(number)]


class Codec:
    def __init__(self, game: Game) -> None:
        encoding = Encoding.of(game)
        self._observe = encoding.observe
        self.actions = Numbering(encoding.actions())
        self.outcomes = Numbering(encoding.outcomes())
        self.size = len(self.observe(game.start().view(0)))

    def observe(self, view: View) -> NDArray[np.float32]:
        return np.array(self._observe(view), np.float32)

    def legal(self, moves: Iterable[Move]) -> list[int]:
        return sorted(map(self.actions.numbers.__getitem__, moves))


codec_of = lru_cache(maxsize=16)(Codec)


def payoffs(state: State) -> list[float]:
    """They add up to 0: a lone winner gets 1 and the others share -1. All 0 until the end."""
    players = state.game.players
    if not state.winners:
        return [0.0] * players
    return [(players * share - 1) / (players - 1) for share in shares(state)]
