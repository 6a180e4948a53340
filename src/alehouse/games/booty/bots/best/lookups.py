"""The rules of a board as arrays, made by asking the rules' own code."""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from alehouse.games.booty.bots.best.hands import PAIRS, packed
from alehouse.games.booty.bots.best.kernel import Ints, Lookups
from alehouse.games.booty.bots.threats import Threats
from alehouse.games.booty.house_rules import RUN
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Grid


@lru_cache(maxsize=8)
def lookups_for(grid: Grid) -> Lookups:
    rows, both = range(grid.rows), _both()
    reach = np.zeros((grid.rows + 1, grid.rows, grid.rows), np.int32)
    for pirate, row, card in product((None, *rows), rows, NAMES):
        for end in grid.landings(card, row, pirate):
            reach[0 if pirate is None else pirate + 1, row, end] |= 1 << (card - 1)
    twice = np.bitwise_or.reduce(both[reach[:, :, :, None], reach[:, None, :, :]], axis=2)

    finder, pack = Threats(grid), cache(packed)
    lined = np.zeros((grid.rows,) * RUN, np.int32)
    threats = np.zeros((*lined.shape, RUN + 1), np.int32)
    for coins in product(rows, repeat=RUN):
        lined[coins] = bool(grid.runs(coins))
        pirates = [*enumerate(coins), (None, None)]
        threats[coins] = [pack(finder.lining_up(coins, *pirate)) for pirate in pirates]

    graves = np.array([flag.row for flag in grid.jolly_rogers], np.int32)
    owners = np.array([grid.owner(column) for column in range(grid.columns)], np.int32)
    return Lookups(reach, twice, both, lined, threats, graves, owners, np.array(finder.owed))


@cache
def _both() -> Ints:
    sets = np.arange(1 << len(NAMES))
    both = np.zeros((len(sets), len(sets)), np.int32)
    for number, (low, high) in enumerate(PAIRS):
        has = np.outer(sets >> (low - 1) & 1, sets >> (high - 1) & 1)
        both |= ((has | has.T) << number).astype(np.int32)
    return both
