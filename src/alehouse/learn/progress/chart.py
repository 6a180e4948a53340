"""Accuracy over time, as points to draw. Places are percentages, so that text keeps its size."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from alehouse.learn.progress.summary import Reviewed

MOST_POINTS = 30
SPAN = 5
"""How many games a running average takes in. One game's figure is mostly noise."""


class Point(NamedTuple):
    game: Reviewed
    accuracy: float
    x: float
    y: float
    average_y: float


class Chart(NamedTuple):
    points: list[Point]
    """The oldest first, evenly spaced."""
    marks: dict[int, float]
    """The height of each accuracy that has a line."""
    lately: float
    """The average of the last `SPAN` games."""
    at_first: float | None
    """That of their very first, once the two have no game in common."""


def chart(games: Iterable[Reviewed]) -> Chart | None:
    """From games that come latest first."""
    rated = [
        (game, showing.accuracy)
        for game in games
        if (showing := game.telling) and showing.accuracy is not None
    ][::-1]
    if not rated:
        return None
    figures = [accuracy for _game, accuracy in rated]
    averages = [fmean(figures[max(0, n + 1 - SPAN) : n + 1]) for n in range(len(figures))]
    shown = list(zip(rated, averages, strict=True))[-MOST_POINTS:]
    least = min(*figures[-MOST_POINTS:], *averages[-MOST_POINTS:])
    floor, step = (60, 10) if least >= 60 else (40, 20) if least >= 40 else (0, 25)

    def height(accuracy: float) -> float:
        return round(100 * (100 - accuracy) / (100 - floor), 2)

    points = [
        Point(game, figure, round(100 * (n + 0.5) / len(shown), 2), height(figure), height(average))
        for n, ((game, figure), average) in enumerate(shown)
    ]
    marks = {accuracy: height(accuracy) for accuracy in range(floor, 101, step)}
    at_first = fmean(figures[:SPAN]) if len(figures) >= 2 * SPAN else None
    return Chart(points, marks, averages[-1], at_first)
