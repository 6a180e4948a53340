"""Which pairs of cards would plunder from a position, found without trying every turn."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product

from alehouse.games.booty.house_rules import RUN
from alehouse.games.booty.rules.cards import NAMES, Cards
from alehouse.games.booty.rules.grid import Coins, Grid, Square

Pairs = int
"""A set of unordered pairs of cards, one bit for each."""


def pairs_of(pairs: Iterable[tuple[int, int]]) -> Pairs:
    return sum({1 << (8 * min(pair) + max(pair)) for pair in pairs})


def pairs_in(hand: Cards) -> Pairs:
    return pairs_of(combinations(hand, 2))


@cache
def _one_from_each(firsts: Cards, seconds: Cards) -> Pairs:
    return pairs_of(product(firsts, seconds))


ANY_CARD = tuple(NAMES)


class Threats:
    """Looks at three columns at a time, and supposes that a spare card can go somewhere else."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        threes = [grid.jolly_rogers[first : first + RUN] for first in range(grid.columns - RUN + 1)]
        self.owed = [grid.owed(three) for three in threes]
        self._landings = cache(grid.landings)
        self.lining_up = lru_cache(maxsize=100_000)(self._pairs_that_line_up)
        self._cards = cache(self._cards_that_reach)
        self._both_cards = cache(self._pairs_that_reach)

    def against(self, victim: int, coins: Coins, pirate: Square | None) -> list[Pairs]:
        """The pairs that would cost a seat at least one coin, at least two, and three."""
        costing = [0] * RUN
        for first, owed in enumerate(self.owed):
            three = coins[first : first + RUN]
            if pirate and first <= pirate.column < first + RUN:
                pairs = self.lining_up(three, pirate.column - first, pirate.row)
            else:
                pairs = self.lining_up(three, None, None)
            for loss in range(owed[victim]):
                costing[loss] |= pairs
        return costing

    def _pairs_that_line_up(self, rows: Coins, column: int | None, pirate_row: int | None) -> Pairs:
        pairs = 0
        for line in self._lines_through(rows):
            trips = [
                (rows[at], line[at], pirate_row if at == column else None)
                for at in range(RUN)
                if rows[at] != line[at]
            ]
            cards = [self._cards(*trip) for trip in trips] + [ANY_CARD, ANY_CARD]
            pairs |= _one_from_each(cards[0], cards[1])
            if len(trips) == 1:
                pairs |= self._both_cards(*trips[0])
        return pairs

    def _lines_through(self, rows: Coins) -> Iterator[Coins]:
        """Two cards move two coins at most, so a run must pass through a coin where it lies."""
        for slope, anchor in product(self.grid.slopes, range(RUN)):
            yield tuple(rows[anchor] + slope * (at - anchor) for at in range(RUN))

    def _cards_that_reach(self, start: int, end: int, pirate_row: int | None) -> Cards:
        return tuple(card for card in NAMES if end in self._landings(card, start, pirate_row))

    def _pairs_that_reach(self, start: int, end: int, pirate_row: int | None) -> Pairs:
        return pairs_of(
            (first, second)
            for first in NAMES
            for stop in self._landings(first, start, pirate_row)
            for second in self._cards(stop, end, pirate_row)
        )


threats_on = lru_cache(maxsize=4)(Threats)
"""Bots on the same board share what they have worked out."""
