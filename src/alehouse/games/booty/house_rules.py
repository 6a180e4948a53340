"""The house rules of Don't Touch My Booty!"""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from alehouse.core.errors import InputError
from alehouse.core.rules import HouseRules


class BootyRules(HouseRules):
    rows: int = Field(default=9, ge=6, le=14, title="Rows")
    """The length of the board. On a short one, plunder comes easily."""
    columns: Literal[4, 6, 8] = Field(default=6, title="Columns")
    """The width of the board. Each column has one coin and one Jolly Roger."""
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

    @model_validator(mode="after")
    def _a_coin_for_each_jolly_roger(self) -> Self:
        if self.coins < (needed := self.columns // 2):
            raise InputError(
                f"coins must be at least {needed} on {self.columns} columns, "
                "one for each of a player's Jolly Rogers",
                field="coins",
            )
        return self
