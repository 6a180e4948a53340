import statistics
from random import Random

import pytest

from alehouse.lab.intervals import difference, estimate, holm, wilson
from alehouse.lab.sums import Sums


def sums(readings, baseline=None):
    return Sums.of(readings, baseline or readings)


def once(values):
    return [(value, 1) for value in values]


def test_wilsons_interval_has_its_textbook_values():
    assert wilson(0.5, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert estimate(sums(once([0] * 10)), share=True) == wilson(0, 10)


def test_a_mean_gets_students_interval():
    values = [3, 9, 4, 7, 5, 8, 12, 6, 5, 10]
    reach = 2.262 * statistics.stdev(values) / 10**0.5
    expected = (6.9, 6.9 - reach, 6.9 + reach)
    assert estimate(sums(once(values)), share=False) == pytest.approx(expected, abs=0.005)


def test_a_rate_is_covered_95_times_in_100_though_a_games_turns_are_alike():
    rng = Random(1)

    def game():
        turns, risk = rng.randint(2, 12), rng.choice((0.1, 0.5))
        return sum(rng.random() < risk for _ in range(turns)), turns

    found = [estimate(sums([game() for _ in range(60)]), share=True) for _ in range(600)]
    assert 0.925 < statistics.fmean(each.low < 0.3 < each.high for each in found) < 0.975


def test_pairing_finds_a_shift_that_separate_intervals_hide():
    rng = Random(1)
    base = once(rng.randint(0, 100) for _ in range(50))
    shifted = [(value + rng.randint(0, 2), 1) for value, _ in base]
    assert estimate(sums(shifted), False).low < estimate(sums(base), False).value
    found, p = difference(sums(shifted, base), sums(base), share=False)
    steps = [new - old for (new, _), (old, _) in zip(shifted, base, strict=True)]
    assert found == pytest.approx(estimate(sums(once(steps)), False))
    assert p < 1e-6


def test_three_games_that_all_lean_one_way_prove_nothing():
    lost, won = once([0, 0, 0]), once([1, 1, 1])
    assert difference(sums(won, lost), sums(lost), share=True)[1] >= 0.25
    assert difference(sums(won, lost), sums(lost), share=False)[1] == 0.25


def test_twenty_comparisons_of_nothing_seldom_make_a_find():
    rng = Random(1)

    def p_value():
        base, other = (once(rng.randint(0, 9) for _ in range(20)) for _ in range(2))
        return difference(sums(other, base), sums(base), share=False)[1]

    reports = [[p_value() for _ in range(20)] for _ in range(100)]
    assert sum(min(report) < 0.05 for report in reports) > 50
    assert sum(min(report) <= holm(report) for report in reports) <= 8


def test_holm_steps_down_and_stops_at_the_first_doubt():
    assert holm([0.04, 0.012, 0.016, 0.03]) == 0.016
