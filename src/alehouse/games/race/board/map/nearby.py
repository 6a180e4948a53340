"""Finds what lies near a point without looking at all of a large map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import floor
from typing import Generic, TypeVar

T = TypeVar("T")

SIDE = 128


class Nearby(Generic[T]):
    """Things by the squares that their boxes touch. A box is a centre and half a size."""

    def __init__(self) -> None:
        self._squares = defaultdict[tuple[int, int], list[T]](list)

    @staticmethod
    def points(points: Iterable[complex]) -> "Nearby[complex]":
        found = Nearby[complex]()
        for point in points:
            found.add(point, point)
        return found

    def add(self, thing: T, centre: complex, half: complex = 0) -> None:
        for square in _squares(centre, half):
            self._squares[square].append(thing)

    def around(self, centre: complex, half: complex) -> Iterable[T]:
        """All that touches a box, each once, and perhaps a little more."""
        squares = (self._squares.get(square, ()) for square in _squares(centre, half))
        return dict.fromkeys(thing for things in squares for thing in things)


def is_clear(spot: complex, radius: float, points: Nearby[complex]) -> bool:
    return all(abs(spot - point) > radius for point in points.around(spot, radius * (1 + 1j)))


def _squares(centre: complex, half: complex) -> Iterator[tuple[int, int]]:
    low, high = (centre - half) / SIDE, (centre + half) / SIDE
    across = range(floor(low.real), floor(high.real) + 1)
    return product(across, range(floor(low.imag), floor(high.imag) + 1))
