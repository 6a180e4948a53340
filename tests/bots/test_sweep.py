"""The game-neutral solver, on games whose answers are known."""

import numpy as np
import pytest

from alehouse.bots.sweep import TOLERANCE, WON, Contest, solve
from alehouse.bots.turns import ONWARD, REPEAT, SHIFT, TurnGraph


def pig(target):
    """Ending n banks n points, so ending 0 is also what a rolled 1 leaves."""
    turn, holding = TurnGraph(target + 1), {}
    for stake in reversed(range(target)):
        after = [0, *(holding.get(stake + pips, target) for pips in range(2, 7))]
        roll = turn.chance(((step, ONWARD), 1 / 6) for step in after)
        holding[stake] = turn.choice([stake, roll] if stake else [roll])
    mine, theirs = np.divmod(np.arange(target**2, dtype=np.int32), target)
    banked = mine[:, None] + np.arange(target + 1)
    follows = np.where(banked >= target, WON, theirs[:, None] * target + banked)
    batches = [np.flatnonzero(mine + theirs == total) for total in range(2 * target - 2, -1, -1)]
    return Contest(turn, follows, mine * target + theirs, batches)


def test_pig_to_100_is_as_neller_and_presser_found():
    found = solve(pig(100))
    assert f"{found.chances[0]:.2%}" == "53.06%"
    assert found.residual < TOLERANCE


def test_pig_to_2_is_won_by_whoever_first_rolls_anything_but_a_one():
    assert solve(pig(2)).chances[0] == pytest.approx(6 / 7, abs=1e-12)


def test_a_solver_that_gives_up_says_how_far_it_got():
    heard = []
    found = solve(pig(20), lambda *news: heard.append(news), most_sweeps=3)
    assert [sweeps for sweeps, _ in heard] == [1, 2, 3]
    assert (found.sweeps, found.residual) == (3, min(residual for _, residual in heard))
    assert found.residual > TOLERANCE


def test_a_chance_is_repeated_only_when_that_is_better():
    turn = TurnGraph(3)
    turn.chance([((0, ONWARD), 0.25), ((1, REPEAT), 0.25), ((2, REPEAT), 0.5)])
    worth = turn.best_play(np.array([[0.0, 0.0], [1.0, 1.0], [0.1, 0.8]]), np.arange(2))
    assert worth[-1] == pytest.approx([0.5, 0.65])


def test_going_round_for_ever_gains_nothing_but_side_moves_can_be_chained():
    turn = TurnGraph(1)
    turn.chance([((0, SHIFT), 1.0)])
    worth = turn.best_play(np.array([[0.1, 0.0, 0.7, 0.2]]), np.array([1, 2, 0, 3]))
    assert worth[-1] == pytest.approx([0.7, 0.7, 0.7, 0.2])
