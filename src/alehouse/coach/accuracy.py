"""How well someone played, as one figure from 0 to 100.

It sets what their moves cost beside what moves at random would have cost in the same positions.
So a long game and a short one are on one scale, and once a game is decided, when no move costs
anything, further moves neither raise nor lower it.
"""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean

from alehouse.coach.findings import Verdict


def accuracy(verdicts: Iterable[Verdict]) -> float | None:
    """None if no decision made any difference."""
    lost = at_random = 0.0
    for verdict in verdicts:
        # With plain costs a game's one or two worst moves swamp the rest, and levels blur.
        lost += sqrt(verdict.cost)
        at_random += fmean(sqrt(verdict.cost_of(move)) for move in verdict.rated)
    return 100 * max(0.0, 1 - lost / at_random) if at_random else None
