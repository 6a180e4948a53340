"""Estimates with 95% intervals, from sums. A game is the unit: its turns are not independent."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from alehouse.lab.sums import ONE, Sums

ALPHA = 0.05
_NORMAL = NormalDist()
Z = _NORMAL.inv_cdf(1 - ALPHA / 2)


class Estimate(NamedTuple):
    """The ends are infinite where one game is all there is to go by."""

    value: float
    low: float
    high: float


def wilson(share: float, count: int) -> Estimate:
    """Wilson's interval for the mean of results between 0 and 1."""
    pull = Z * Z / count
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    return Estimate(share, max(0.0, centre - reach), min(1.0, centre + reach))


def estimate(sums: Sums, share: bool) -> Estimate:
    """A measure's value: the ratio of its two sums."""
    value, variance = sums.x / sums.y, _variance(sums)
    if share and (_once_a_game(sums) or not variance):
        return wilson(value, sums.games)
    found = _student(value, variance, sums.games)
    return _within(found, 0, 1) if share else found


def difference(sums: Sums, base: Sums, share: bool) -> tuple[Estimate, float]:
    """A variant's value less the baseline's, paired by game, and the p-value of no difference."""
    own, other = Fraction(sums.x, sums.y), Fraction(base.x, base.y)
    together = sums.xu - other * sums.xv - own * sums.yu + own * other * sums.yv
    variance = _variance(sums) + _variance(base) - 2 * together / (sums.y * base.y)
    if share:
        # As if one more case had gone half each way, so that a few games never look certain.
        variance += Fraction(ONE, min(sums.y, base.y)) ** 2
    value, games = float(own - other), min(sums.games, base.games)
    found = _student(value, variance, games)
    # Even if every game that differs leans the same way, tossed coins might have done so too.
    p = min(1.0, max(_p_value(value, variance, games), 0.5 ** (sums.unlike - 1)))
    return _within(found, -1, 1) if share else found, p


def holm(p_values: Sequence[float]) -> float:
    """The p-value up to which all finds can be believed at once, by Holm's method."""
    believed = -1.0
    for rank, p in enumerate(sorted(p_values)):
        if p > ALPHA / (len(p_values) - rank):
            break
        believed = p
    return believed


def _once_a_game(sums: Sums) -> bool:
    return sums.y == sums.games * ONE and sums.yy == sums.games * ONE * ONE


def _variance(sums: Sums) -> Fraction:
    """Of the ratio, by the delta method, before the correction for a small sample."""
    ratio = Fraction(sums.x, sums.y)
    return (sums.xx - 2 * ratio * sums.xy + ratio * ratio * sums.yy) / sums.y**2


def _within(found: Estimate, least: float, most: float) -> Estimate:
    return Estimate(found.value, max(least, found.low), min(most, found.high))


def _error(variance: Fraction, games: int) -> float:
    return math.sqrt(variance * games / (games - 1))


def _wallace(freedom: int) -> float:
    """Wallace's approximation has z = this × √(freedom × ln(1 + t² / freedom)) for Student's t."""
    return (8 * freedom + 1) / (8 * freedom + 3)


def _student(value: float, variance: Fraction, games: int) -> Estimate:
    if not (freedom := games - 1):
        return Estimate(value, -math.inf, math.inf)
    t = math.sqrt(freedom * math.expm1((Z / _wallace(freedom)) ** 2 / freedom))
    reach = t * _error(variance, games)
    return Estimate(value, value - reach, value + reach)


def _p_value(value: float, variance: Fraction, games: int) -> float:
    if not (freedom := games - 1) or not value:
        return 1.0
    t = value / _error(variance, games) if variance else math.inf
    z = _wallace(freedom) * math.sqrt(freedom * math.log1p(t * t / freedom))
    return 2 * _NORMAL.cdf(-z)
