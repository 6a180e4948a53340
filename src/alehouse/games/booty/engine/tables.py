"""The rules of a board as arrays, made by asking the rules' own code."""

from functools import cache, lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from alehouse.games.booty.cards import NAMES
from alehouse.games.booty.engine.hands import PAIRS, packed
from alehouse.games.booty.engine.kernel import Grid, Ints
from alehouse.games.booty.grid import RUN, Board, Square
from alehouse.games.booty.threats import Threats


@lru_cache(maxsize=8)
def grid_of(board: Board) -> Grid:
    rows, both = range(board.rows), _both()
    reach = np.zeros((board.rows + 1, board.rows, board.rows), np.int32)
    for pirate, row, card in product((None, *rows), rows, NAMES):
        for end in board.landings(card, row, pirate):
            reach[0 if pirate is None else pirate + 1, row, end] |= 1 << (card - 1)
    twice = np.bitwise_or.reduce(both[reach[:, :, :, None], reach[:, None, :, :]], axis=2)

    strip, pack = replace(board, columns=RUN), cache(packed)
    lookout = Threats(strip)
    lined = np.zeros((board.rows,) * RUN, np.int32)
    threats = np.zeros((*lined.shape, RUN + 1), np.int32)
    for coins in product(rows, repeat=RUN):
        lined[coins] = bool(strip.runs(coins))
        pirates = [*map(Square, range(RUN), coins), None]
        threats[coins] = [pack(lookout.against(0, coins, pirate)[0]) for pirate in pirates]

    graves = np.array([board.jolly_roger(column).row for column in range(board.columns)], np.int32)
    return Grid(reach, twice, both, lined, threats, graves)


@cache
def _both() -> Ints:
    sets = np.arange(1 << len(NAMES))
    both = np.zeros((len(sets), len(sets)), np.int32)
    for number, (low, high) in enumerate(PAIRS):
        has = np.outer(sets >> (low - 1) & 1, sets >> (high - 1) & 1)
        both |= ((has | has.T) << number).astype(np.int32)
    return both
