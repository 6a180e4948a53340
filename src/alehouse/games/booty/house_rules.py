"""The house rules of Don't Touch My Booty!"""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from alehouse.core.errors import InputError
from alehouse.core.rules import HouseRules
from alehouse.core.text import quoted
from alehouse.language import listing

RUN = 3


def is_run(rows: Sequence[int], diagonals: bool) -> bool:
    """Whether the coins of three neighbouring columns lie in a line."""
    slope = rows[1] - rows[0]
    return rows[2] - rows[1] == slope and abs(slope) <= diagonals


class BootyRules(HouseRules):
    rows: int = Field(default=9, ge=6, le=14, title="Rows")
    """The length of the board. On a short one, plunder comes easily."""
    columns: Literal[4, 6, 8] = Field(default=6, title="Columns")
    """The width of the board. Each column has one coin and one Jolly Roger."""
    jolly_rogers: tuple[str, ...] | None = Field(default=None, title="Jolly Rogers")
    """A square for each column, half of them on each player's side, such as a1,b2,c1,d7,e6,f7.
    With none, they alternate between the first row and the last."""
    coins: int = Field(default=10, ge=2, le=30, title="Coins")
    """Each player's coins, counting those that start on the board."""
    sword: Literal["wild", "seven"] = Field(default="wild", title="Sword arm")
    """A wild sword arm is any number from 1 to 6. Otherwise it is a card numbered seven."""
    wasted_moves: bool = Field(default=False, title="Wasted moves")
    """A card may be wasted by pushing a coin against the edge or the pirate that it touches."""
    diagonals: bool = Field(default=False, title="Diagonals")
    """Three or more coins in a diagonal line are plundered too."""
    turn_limit: int | None = Field(default=None, ge=0, le=10_000, title="Turn limit")
    """After this many turns, counting both players', the larger booty wins. 0 is no limit."""

    @field_validator("columns", mode="before")
    @classmethod
    def _typed_number(cls, columns: object) -> object:
        # Pydantic reads "8" as a number for an int, but not for a choice among ints.
        return int(columns) if columns in ("4", "6", "8") else columns

    @field_validator("turn_limit")
    @classmethod
    def _zero_is_no_limit(cls, limit: int | None) -> int | None:
        return limit or None

    @field_validator("jolly_rogers")
    @classmethod
    def _by_column(cls, squares: tuple[str, ...] | None) -> tuple[str, ...] | None:
        tidy = sorted(square.strip().lower() for square in squares or ())
        for square in tidy:
            if not re.fullmatch("[a-z][1-9][0-9]?", square):
                raise ValueError(f"{quoted(square)} is not a square: write one as a1")
        return tuple(tidy) or None

    @property
    def flag_rows(self) -> tuple[int, ...]:
        """The row of each column's Jolly Roger, from 0."""
        if self.jolly_rogers is None:
            return (0, self.rows - 1) * (self.columns // 2)
        return tuple(int(square[1:]) - 1 for square in self.jolly_rogers)

    @model_validator(mode="after")
    def _a_printed_board(self) -> Self:
        if fault := self.jolly_rogers and self._fault_among(self.jolly_rogers):
            raise InputError(f"{self.named('jolly_rogers')}: {fault}", field="jolly_rogers")
        return self

    def _fault_among(self, squares: tuple[str, ...]) -> str:
        letters, rows = ascii_lowercase[: self.columns], self.flag_rows
        for square, row in zip(squares, rows, strict=True):
            if square[0] not in letters or row >= self.rows:
                return f"{square} is off the board, which runs from a1 to {letters[-1]}{self.rows}"
            if 2 * row + 1 == self.rows:
                return f"{square} is on the middle row, which is on neither player's side"
        for letter in letters:
            if (count := sum(square[0] == letter for square in squares)) != 1:
                return f"column {letter} has {count or 'none'}, and needs exactly one"
        if (near := sum(2 * row < self.rows for row in rows)) != self.columns // 2:
            return f"one side has {near} and the other {self.columns - near}, but they need as many"
        for first in range(self.columns - RUN + 1):
            if is_run(rows[first : first + RUN], self.diagonals):
                return f"the coins on {listing(squares[first : first + RUN])} would start in a run"
        return ""

    @model_validator(mode="after")
    def _a_coin_for_each_jolly_roger(self) -> Self:
        if self.coins < (needed := self.columns // 2):
            raise InputError(
                f"{self.named('coins')} must be at least {needed} on {self.columns} columns, "
                "one for each of a player's Jolly Rogers",
                field="coins",
            )
        return self
