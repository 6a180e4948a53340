"""The kind of mistake that costs a player most, if their games bear one out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alehouse.learn.progress.summary import Reviewed, Showing

FEWEST_GAMES, MOST_GAMES = 5, 20
"""Older games say little of how someone plays now."""
RECURS = 3
"""In how many games it must have been made."""


class Weakness(NamedTuple):
    theme: str
    share: float
    """Of all that their mistakes cost."""
    games: int
    """In how many it was made."""


def evidence(games: Iterable[Reviewed]) -> list[Showing]:
    """From games that come latest first."""
    return [showing for game in games if (showing := game.telling)][:MOST_GAMES]


def weakness(showings: Sequence[Showing]) -> Weakness | None:
    """It must lead whichever game is left out, so that one bad evening makes no habit."""
    if len(showings) < FEWEST_GAMES or not (theme := _costliest(showings)):
        return None
    games = sum(any(mistake.theme == theme for mistake in each.mistakes) for each in showings)
    but_one = ([*showings[:n], *showings[n + 1 :]] for n in range(len(showings)))
    if games < RECURS or any(_costliest(rest) != theme for rest in but_one):
        return None
    costs = _costs(showings)
    return Weakness(theme, costs[theme] / sum(costs.values()), games)


def _costs(showings: Iterable[Showing]) -> dict[str | None, float]:
    costs = defaultdict[str | None, float](float)
    for mistake in (mistake for showing in showings for mistake in showing.mistakes):
        costs[mistake.theme] += mistake.cost
    return costs


def _costliest(showings: Iterable[Showing]) -> str | None:
    costs = _costs(showings)
    return max(costs, key=costs.__getitem__, default=None)
