"""All that is kept of many games: sums, which can be merged in any order.

They are whole numbers, so no rounding depends on how the games were shared out among workers.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import add, mul, ne
from typing import NamedTuple

from alehouse.core.parts.measures import NOTHING, Reading

ONE = 720_720
"""Readings are counted in so many parts. Every number up to 16 divides it, so shares are exact."""

Key = tuple[str, str]
"""A measure's name, and that of its part or nothing."""
Readings = Mapping[Key, Reading]


class Sums(NamedTuple):
    """Of readings that are x out of y, and the baseline's u out of v in the same games."""

    games: int = 0
    """Those with a reading."""
    unlike: int = 0
    """Those in which it was not the baseline's."""
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0
    xu: int = 0
    xv: int = 0
    yu: int = 0
    yv: int = 0

    @classmethod
    def of(cls, readings: Sequence[Reading], baseline: Sequence[Reading]) -> "Sums":
        x, y = _columns(readings)
        u, v = (x, y) if baseline is readings else _columns(baseline)
        pairs = (x, x), (x, y), (y, y), (x, u), (x, v), (y, u), (y, v)
        products = (sum(map(mul, left, right)) for left, right in pairs)
        return cls(len(y) - y.count(0), sum(map(ne, readings, baseline)), sum(x), sum(y), *products)


def _columns(readings: Sequence[Reading]) -> tuple[list[int], list[int]]:
    return [round(x * ONE) for x, _ in readings], [round(y * ONE) for _, y in readings]


@dataclass(frozen=True)
class Tally:
    """One variant's games."""

    sums: dict[Key, Sums] = field(default_factory=dict)
    lengths: Counter[int] = field(default_factory=Counter)
    """How many games took each number of turns."""
    moves: int = 0
    firsts: dict[int, int] = field(default_factory=dict)
    """The number of the first game of each length."""

    @classmethod
    def of(
        cls, games: Sequence[Readings], baseline: Sequence[Readings], moves: int, first: int = 0
    ) -> "Tally":
        """Of games that are numbered from `first`."""
        sums = {}
        for key in games[0]:
            own = [game.get(key, NOTHING) for game in games]
            other = own if baseline is games else [game.get(key, NOTHING) for game in baseline]
            sums[key] = Sums.of(own, other)
        turns = [int(game["turns", ""][0]) for game in games]
        return cls(sums, Counter(turns), moves, {n: first + turns.index(n) for n in set(turns)})

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def unfinished(self) -> int:
        return self.sums.get(("unfinished", ""), Sums()).x // ONE

    def __add__(self, other: "Tally") -> "Tally":
        sums = {
            key: Sums(*map(add, self.sums.get(key, Sums()), other.sums.get(key, Sums())))
            for key in self.sums | other.sums
        }
        firsts = dict(sorted([*self.firsts.items(), *other.firsts.items()], reverse=True))
        return Tally(sums, self.lengths + other.lengths, self.moves + other.moves, firsts)


Tallies = tuple[Tally, ...]
"""One for each variant."""
