from types import SimpleNamespace

import pytest

from alehouse.lab.results import Difference, Figure, Outcome
from alehouse.lab.words import comparisons


def outcome(value, change):
    spread = (value, value - 0.0001, value + 0.0001)
    figure = Figure(*spread, "decisions", "", "Decisions per turn", False, 200, change)
    return Outcome("rules", {}, 200, 0, [figure], [])


@pytest.mark.parametrize(("rise", "findings"), [(0.001, 0), (0.1, 1)])
def test_a_change_too_small_to_show_is_no_finding(rise, findings):
    change = Difference(rise, rise / 2, rise * 2, "differs")
    results = SimpleNamespace(
        variants=[outcome(2.99, None), outcome(2.99 + rise, change)], baseline=0
    )
    assert len(comparisons(results)[0].differs) == findings
