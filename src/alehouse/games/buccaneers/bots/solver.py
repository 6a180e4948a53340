"""The exact solution of the game for two: each position's chance to win under best play."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from alehouse.bots.solver import Progress, Solved, Solver
from alehouse.core.errors import InputError
from alehouse.games.buccaneers.bots import solutions
from alehouse.games.buccaneers.bots.solutions import Solution, islands, number
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.island import Island

if TYPE_CHECKING:
    from alehouse.bots.sweep import Contest

NO_EDGE = 1e-4
"""A first seat that gains less than this is a sign of games that last thousands of turns."""


class BuccaneersSolver(Solver):
    game: BuccaneersBase

    def problem(self) -> str:
        return solutions.about(self.game)

    def solve(self, progress: Progress, *, fresh: bool = False) -> Solved:
        game = self.game
        if game.players != 2:
            raise InputError(f"{game.title} can be solved for 2 players, not for {game.players}")
        stored = None if fresh else solutions.find(game)
        found = stored or solutions.keep(game, solve(game, progress))
        first_seat_wins, sweeps, note = found.chance(*game.starting_islands), found.sweeps, ""
        if not found.settled:
            note = f"The chances had not settled after {sweeps} sweeps, so they are estimates."
        elif abs(found.chance(Island(), Island()) - 0.5) < NO_EDGE:
            note = (
                "Going first is worth next to nothing, a sign that these games hardly ever end. "
                "One that never ends counts as half a win."
            )
        effort = found.states, len(found.chances), found.residual, sweeps
        return Solved(first_seat_wins, *effort, found.settled, stored is not None, note)


def contest(game: BuccaneersBase) -> "Contest":
    """The game as tables, made by the rules' own code."""
    import numpy as np

    from alehouse.bots.sweep import WON, Contest
    from alehouse.games.buccaneers.bots.turn_graph import dice_graph, endings

    rules, target = game.rules, game.rules.target
    follows, shifted, batches = [], [], defaultdict(list)
    ends = {island: endings(island, rules.shields_score) for island in islands(target)}
    for mine, theirs in product(ends, repeat=2):
        follows.append(
            [WON if end.wins(target) else number(theirs, end, target) for end in ends[mine]]
        )
        raided = theirs.after_raid(rules.raid_collapses) if theirs.ramparts else theirs
        shifted.append(number(mine, raided, target))
        batches[mine.score, theirs.score].append(number(mine, theirs, target))
    return Contest(
        dice_graph(rules.sides).graph,
        np.array(follows, np.int32),
        np.array(shifted, np.int32),
        [batches[scores] for scores in sorted(batches, key=sum, reverse=True)],
    )


def solve(game: BuccaneersBase, progress: Progress = lambda sweeps, residual: None) -> Solution:
    """Solve from scratch."""
    from alehouse.bots import sweep

    tables = contest(game)
    chances, sweeps, residual = sweep.solve(tables, progress)
    states = len(chances) * (len(tables.turn) - tables.turn.endings)
    settled = residual < sweep.TOLERANCE
    return Solution(game.rules.target, chances.tolist(), states, sweeps, residual, settled)


@lru_cache(maxsize=8)
def solution(game: BuccaneersBase) -> Solution:
    """The solution that is shipped or cached, or else a new one, which may take a while."""
    return solutions.find(game) or solutions.keep(game, solve(game))
