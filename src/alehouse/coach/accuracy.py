"""How well someone played, as one figure from 0 to 100."""

from collections.abc import Iterable
from statistics import fmean

from alehouse.coach.findings import ROUNDING, Verdict


def accuracy(verdicts: Iterable[Verdict]) -> float | None:
    """None if no decision made any difference."""
    lost = stake = 0.0
    for verdict in verdicts:
        lost += verdict.cost
        stake += max(verdict.rated.values()) - fmean(verdict.rated.values())
    return 100 * max(0.0, 1 - lost / stake) if stake > ROUNDING else None
