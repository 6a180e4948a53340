"""A game as numbers, for learning agents."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable

from alehouse.core.game import Move, View
from alehouse.core.parts import Part


class Encoding(Part, ABC):
    kind, lacking = "encoding", "`encoding` to number its moves"

    @abstractmethod
    def actions(self) -> Iterable[Move]:
        """Every move that a player could ever make, in a stable order."""

    @abstractmethod
    def outcomes(self) -> Iterable[Move]:
        """The same for chance."""

    @abstractmethod
    def observe(self, view: View) -> list[float]:
        """Numbers from 0 to 1. How many depends only on the game."""


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    return [float(value == each) for each in among]


def tally(pile: Collection[object], among: Iterable[object], most: int = 1) -> list[float]:
    """How many of each kind a pile holds, as parts of `most`."""
    items = list(pile)
    return [fraction(items.count(each), most) for each in among]


def fraction(value: float, most: float) -> float:
    return min(max(value / most, 0.0), 1.0) if most else 0.0
