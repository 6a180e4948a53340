"""The board as a treasure chart: where things are drawn, for the seat at its near edge."""

from math import atan2, degrees, hypot
from typing import NamedTuple

from msgspec import Struct

from alehouse.games.booty.rules.grid import Grid, Square

CELL = 44
"""A square's side in the drawing's units, which are about pixels on a phone."""


class Point(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x} {self.y}"


class Flight(NamedTuple):
    """The way from a square to a booty, as an angle in degrees and a length."""

    angle: int
    length: int


class Layout(Struct, frozen=True, cache_hash=True):
    """The far seat sees the same chart turned half round."""

    grid: Grid
    near: int = 0

    @property
    def width(self) -> int:
        return self.grid.columns * CELL

    @property
    def height(self) -> int:
        return self.grid.rows * CELL

    @property
    def margin(self) -> Point:
        """Eight columns leave a phone next to no room at the sides. board.css counts on these."""
        return Point(4 if self.grid.columns > 6 else 13, 12)

    def at(self, square: Square) -> Point:
        """The centre of a square."""
        x, y = square.column * CELL + CELL // 2, square.row * CELL + CELL // 2
        return Point(self.width - x, y) if self.near else Point(x, self.height - y)

    def flight(self, square: Square, seat: int) -> Flight:
        """The booties lie just off the right edge, each at its owner's end."""
        x, y = self.at(square)
        across = self.width + CELL // 2 - x
        down = (self.height - CELL if seat == self.near else CELL) - y
        return Flight(round(degrees(atan2(down, across))), round(hypot(across, down)))
