"""What `alehouse solve` asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from msgspec import Struct

from alehouse.core.parts import Part

Progress = Callable[[int, float], object]
"""Hears the number of sweeps so far, and the residual."""


class Solved(Struct, frozen=True):
    """The fields of `alehouse solve --json`."""

    first_seat_wins: float
    states: int
    positions: int
    """The states that start a turn."""
    residual: float
    sweeps: int
    settled: bool
    stored: bool
    """Whether it had been solved before."""
    note: str


class Solver(Part, ABC):
    kind, lacking = "solver", "solver"

    @abstractmethod
    def solve(self, progress: Progress, *, fresh: bool = False) -> Solved:
        """Solve the game and keep the solution, or unless `fresh`, tell of one that is kept."""
