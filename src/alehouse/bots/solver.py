"""What `alehouse solve`, and a server that solves, ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable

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

    def problem(self) -> Hashable:
        """All that the solution depends on. Games that agree in it share one solve."""
        return self.game

    @abstractmethod
    def solve(self, progress: Progress, *, fresh: bool = False) -> Solved:
        """Solve the game and keep the solution, or unless `fresh`, tell of one that is kept."""
