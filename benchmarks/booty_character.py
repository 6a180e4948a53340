"""How a Booty board plays between two equal players: its length, its plunder and its fairness."""

import statistics
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from alehouse.core.match import Step, shares
from alehouse.games.booty.rules.grid import EMPTY
from alehouse.lab.intervals import wilson

RESAMPLES = 2000


class Story(NamedTuple):
    """Of one game."""

    turns: int
    broke: bool
    """Whether it ended by the printed rule."""
    starter_won: float
    gains: Counter[int]
    """By row, the plunders that won a coin from the rival."""

    @classmethod
    def of(cls, steps: Iterable[Step]) -> "Story":
        gains = Counter()
        for step in steps:
            table, grid = step.after.table, step.after.game.grid
            if table.turn == 1:
                starter = table.mover
            taken = table.trail.plundered if step.before.table.phase == "play" else ()
            if grid.owed(taken)[1 - table.mover]:
                gains[taken[0].row] += 1
        return cls(table.turn, EMPTY in table.coins, shares(step.after)[starter], gains)


class Character(NamedTuple):
    """Of many games."""

    broke: float
    median: float
    gaining: float
    """The share of turns that win a coin."""
    busiest: float
    """The share of those that fall on the two busiest rows."""
    starter_wins: float

    @classmethod
    def of(cls, stories: list[Story]) -> "Character":
        turns, broke, starter_won, gains = zip(*stories, strict=True)
        rows = sum(gains, Counter())
        return cls(
            statistics.fmean(broke),
            statistics.median(turns),
            rows.total() / sum(turns),
            sum(count for _, count in rows.most_common(2)) / max(rows.total(), 1),
            statistics.fmean(starter_won),
        )


def report(stories: list[Story]) -> str:
    """With 95% intervals: Wilson's for what happens once a game, else by resampling games."""
    found, count = Character.of(stories), len(stories)
    draws = np.random.default_rng(1).integers(count, size=(RESAMPLES, count))
    resampled = [Character.of([stories[at] for at in drawn]) for drawn in draws]
    low, high = map(Character._make, np.percentile(resampled, [2.5, 97.5], axis=0))
    share = "{:.1%} ({:.1%} to {:.1%})".format
    return (
        f"  ended by the printed rule: {share(*wilson(found.broke, count))}\n"
        f"  median turns: {found.median:g} ({low.median:g} to {high.median:g})\n"
        f"  turns that gain a coin: {share(found.gaining, low.gaining, high.gaining)}\n"
        f"  gains on the two busiest rows: {share(found.busiest, low.busiest, high.busiest)}\n"
        f"  the starter wins: {share(*wilson(found.starter_wins, count))}"
    )
