"""The board: how a coin slides, which coins make a run, and where coins are buried."""

from collections.abc import Iterable
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple, Self

from msgspec import Struct

from alehouse.games.booty.house_rules import RUN, BootyRules
from alehouse.games.booty.rules.cards import SWORD

Coins = tuple[int, ...]
"""The row of each column's coin."""
EMPTY = -1
"""The row for a column with no coin, which only a lost game has."""


class Square(NamedTuple):
    """Both count from 0, so `Square(2, 4)` is c5."""

    column: int
    row: int

    @property
    def letter(self) -> str:
        return ascii_lowercase[self.column]

    @cache  # noqa: B019  (there are few squares)
    def __str__(self) -> str:
        return f"{self.letter}{self.row + 1}"


# Every move makes and names squares, and looking them up is several times quicker.
square_at = cache(Square)


def squares_of(coins: Coins) -> tuple[Square, ...]:
    return tuple([square_at(column, row) for column, row in enumerate(coins) if row != EMPTY])


def moved(coins: Coins, square: Square) -> Coins:
    """The coins, with that of a square's column on it."""
    rows = list(coins)
    rows[square.column] = square.row
    return tuple(rows)


class Grid(Struct, frozen=True, cache_hash=True):
    """The board's size, its Jolly Rogers, and the house rules that say how coins behave on it."""

    rows: int
    columns: int
    jolly_rogers: tuple[Square, ...]
    """By column."""
    wild_sword: bool
    wasted_moves: bool
    diagonals: bool

    @classmethod
    def of(cls, rules: BootyRules) -> Self:
        rows, columns, wild = rules.rows, rules.columns, rules.sword == "wild"
        flags = tuple(Square(column, row) for column, row in enumerate(rules.flag_rows))
        return cls(rows, columns, flags, wild, rules.wasted_moves, rules.diagonals)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    @property
    def slopes(self) -> tuple[int, ...]:
        """The rows by which a run may rise from each column to the next."""
        return (0, 1, -1) if self.diagonals else (0,)

    def squares(self) -> list[Square]:
        return [Square(column, row) for column in range(self.columns) for row in range(self.rows)]

    def owner(self, column: int) -> int:
        """The seat in whose half of the board a column's Jolly Roger stands."""
        return 2 * self.jolly_rogers[column].row // self.rows

    def numbers(self, card: int) -> tuple[int, ...]:
        """How far a card may slide a coin."""
        return (1, 2, 3, 4, 5, 6) if card == SWORD and self.wild_sword else (card,)

    def slide(self, row: int, steps: int, pirate_row: int | None) -> int:
        """Where a free coin stops: early at the edge, or on the square before the pirate."""
        lowest, highest = 0, self.rows - 1
        if pirate_row is not None and pirate_row < row:
            lowest = pirate_row + 1
        elif pirate_row is not None:
            highest = pirate_row - 1
        return max(lowest, min(highest, row + steps))

    def landings(self, card: int, row: int, pirate_row: int | None) -> tuple[int, ...]:
        """The rows to which a card can take a coin. `pirate_row` is None unless in its column."""
        if pirate_row == row:
            return ()
        ends = {self.slide(row, way * n, pirate_row) for n in self.numbers(card) for way in (1, -1)}
        return tuple(sorted(ends if self.wasted_moves else ends - {row}))

    def runs(self, coins: Coins) -> tuple[Square, ...]:
        """The squares of all coins that lie in a line of three or more neighbours."""
        slopes = self.slopes
        columns: list[int] = []
        for first in range(len(coins) - RUN + 1):
            slope = coins[first + 1] - coins[first]
            if slope in slopes and coins[first + 2] - coins[first + 1] == slope:
                columns += range(first, first + RUN)
        return tuple([square_at(c, coins[c]) for c in dict.fromkeys(columns)]) if columns else ()

    def owed(self, plundered: Iterable[Square]) -> tuple[int, int]:
        """How many coins each seat must bury after a plunder."""
        owners = [self.owner(square.column) for square in plundered]
        return owners.count(0), owners.count(1)

    def bury(self, coins: Coins, plundered: Iterable[Square]) -> Coins:
        """The coins, with a new one on the Jolly Roger of each plundered column."""
        for square in plundered:
            coins = moved(coins, self.jolly_rogers[square.column])
        return coins
