"""A handful of beers, counted by colour: a backpack, a fare, or what dice buy."""

from collections.abc import Iterable, Iterator
from operator import add, sub

from alehouse.games.race.expansions.market import COLOURS

Beers = tuple[int, ...]
"""In the order of `COLOURS`."""

NONE: Beers = (0,) * len(COLOURS)


def of(colour: str, count: int = 1) -> Beers:
    return tuple([count if other == colour else 0 for other in COLOURS])


def gathered(colours: Iterable[str]) -> Beers:
    return tuple(map(list(colours).count, COLOURS))


def plus(beers: Beers, more: Beers) -> Beers:
    return tuple(map(add, beers, more))


def minus(beers: Beers, fewer: Beers) -> Beers:
    return tuple(map(sub, beers, fewer))


def by_colour(beers: Beers) -> dict[str, int]:
    """The colours that are there, with their counts."""
    return {colour: count for colour, count in zip(COLOURS, beers, strict=True) if count}


def mixes(stock: Beers, count: int) -> Iterator[Beers]:
    """Every way to pick so many beers from a stock."""
    if not stock:
        yield ()
        return
    rest = stock[1:]
    for first in range(min(stock[0], count), max(0, count - sum(rest)) - 1, -1):
        yield from ((first, *others) for others in mixes(rest, count - first))
