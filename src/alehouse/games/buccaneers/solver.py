"""The exact solution of the game for two: each position's chance to win under best play."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any

from alehouse.core.errors import InputError
from alehouse.games.buccaneers import solutions
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.numbering import islands, number
from alehouse.games.buccaneers.solutions import Solution

if TYPE_CHECKING:
    from alehouse.bots.sweep import Contest

Progress = Callable[[int, float], object]
"""Hears the number of sweeps so far, and the residual."""

NO_EDGE = 1e-4
"""A first seat that gains less than this is a sign of games that last thousands of turns."""


def _quietly(sweeps: int, residual: float) -> None:
    pass


def contest(rules: BuccaneersRules) -> "Contest":
    """The game as tables, made by the rules' own code."""
    import numpy as np

    from alehouse.bots.sweep import WON, Contest
    from alehouse.games.buccaneers.chart import chart, endings

    target, follows, shifted, batches = rules.target, [], [], defaultdict(list)
    ends = {island: endings(island, rules.shields_score) for island in islands(target)}
    for mine, theirs in product(ends, repeat=2):
        follows.append(
            [WON if end.score >= target else number(theirs, end, target) for end in ends[mine]]
        )
        raided = theirs.after_raid(rules.raid_collapses) if theirs.ramparts else theirs
        shifted.append(number(mine, raided, target))
        batches[mine.score, theirs.score].append(number(mine, theirs, target))
    return Contest(
        chart(rules.sides).graph,
        np.array(follows, np.int32),
        np.array(shifted, np.int32),
        [batches[scores] for scores in sorted(batches, key=sum, reverse=True)],
    )


def solve(rules: BuccaneersRules, progress: Progress = _quietly) -> Solution:
    """Solve from scratch."""
    from alehouse.bots import sweep

    tables = contest(rules)
    chances, sweeps, residual = sweep.solve(tables, progress)
    states = len(chances) * (len(tables.turn) - tables.turn.endings)
    settled = residual < sweep.TOLERANCE
    return Solution(rules.target, chances.tolist(), states, sweeps, residual, settled)


def solve_and_keep(rules: BuccaneersRules, progress: Progress = _quietly) -> Solution:
    found = solve(rules, progress)
    solutions.keep(rules, found)
    return found


@lru_cache(maxsize=8)
def solution(rules: BuccaneersRules) -> Solution:
    """The solution that is shipped or cached, or else a new one, which may take a while."""
    return solutions.find(rules) or solve_and_keep(rules)


def report(game: Buccaneers, progress: Progress, *, fresh: bool = False) -> dict[str, Any]:
    """What `alehouse solve` prints."""
    if game.players != 2:
        raise InputError(f"{game.title} can be solved for 2 players, not for {game.players}")
    stored = None if fresh else solutions.find(game.rules)
    found = stored or solve_and_keep(game.rules, progress)
    first_seat_wins, note = found.chance(Island(), Island()), ""
    if not found.settled:
        note = f"The chances had not settled after {found.sweeps} sweeps, so they are estimates."
    elif abs(first_seat_wins - 0.5) < NO_EDGE:
        note = (
            "Going first is worth next to nothing, a sign that these games hardly ever end. "
            "One that never ends counts as half a win."
        )
    return {
        "first_seat_wins": first_seat_wins,
        "states": found.states,
        "positions": len(found.chances),
        "residual": found.residual,
        "sweeps": found.sweeps,
        "settled": found.settled,
        "stored": stored is not None,
        "note": note,
    }
