"""The house rules of Don't Touch My Booty!"""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from alehouse.core.errors import InputError
from alehouse.core.rules import HouseRules
from alehouse.core.text import quoted
from alehouse.language import _, listing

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
        return tuple(sorted(square.strip().lower() for square in squares or ())) or None

    @property
    def flag_rows(self) -> tuple[int, ...]:
        """The row of each column's Jolly Roger, from 0."""
        if self.jolly_rogers is None:
            return (0, self.rows - 1) * (self.columns // 2)
        return tuple(map(_row, self.jolly_rogers))

    @model_validator(mode="after")
    def _a_printed_board(self) -> Self:
        if fault := self.jolly_rogers and self.fault_among(self.jolly_rogers):
            cause = _("{rule}: {fault}", rule=self.named("jolly_rogers"), fault=fault)
            raise InputError(cause, field="jolly_rogers")
        return self

    def fault_among(self, flags: Iterable[str]) -> str:
        """Why the Jolly Rogers can't be on these squares of a board like this one, if so."""
        squares = sorted(flags)
        for square in squares:
            if not re.fullmatch("[a-z][1-9][0-9]?", square):
                return _("{typed} is not a square: write one as a1", typed=quoted(square))
        return next(filter(None, map(self._fault_of, squares)), "") or self._fault_in_all(squares)

    def _fault_of(self, square: str) -> str:
        last, row = ascii_lowercase[self.columns - 1], _row(square)
        if square[0] > last or row >= self.rows:
            return _(
                "{square} is off the board, which runs from a1 to {corner}",
                square=square,
                corner=f"{last}{self.rows}",
            )
        if 2 * row + 1 == self.rows:
            return _(
                "{square} is on the middle row, which is on neither player's side", square=square
            )
        return ""

    def _fault_in_all(self, squares: Sequence[str]) -> str:
        for letter in ascii_lowercase[: self.columns]:
            if not (count := sum(square[0] == letter for square in squares)):
                return _("column {letter} has none, and needs exactly one", letter=letter)
            if count > 1:
                return _(
                    "column {letter} has {count}, and needs exactly one", letter=letter, count=count
                )
        rows = [_row(square) for square in squares]
        if (near := sum(2 * row < self.rows for row in rows)) != self.columns // 2:
            far = self.columns - near
            return _(
                "one side has {near} and the other {far}, but they need as many", near=near, far=far
            )
        for first in range(self.columns - RUN + 1):
            if is_run(rows[first : first + RUN], self.diagonals):
                run = listing(squares[first : first + RUN])
                return _("the coins on {squares} would start in a run", squares=run)
        return ""

    @model_validator(mode="after")
    def _a_coin_for_each_jolly_roger(self) -> Self:
        if self.coins < (needed := self.columns // 2):
            cause = _(
                "{rule} must be at least {needed} on {columns} columns, "
                "one for each of a player's Jolly Rogers",
                rule=self.named("coins"),
                needed=needed,
                columns=self.columns,
            )
            raise InputError(cause, field="coins")
        return self


def _row(square: str) -> int:
    return int(square[1:]) - 1
