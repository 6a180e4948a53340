"""The solver against plain value iteration: same tables, compiler and tolerance, in one run."""

import argparse
import resource
import sys
import time

import numpy as np

import alehouse
from alehouse.bots import sweep
from alehouse.bots.cache import compiled
from alehouse.bots.sweep import WON
from alehouse.bots.turns import CHOICE, LOOP, ONWARD, SHIFT
from alehouse.games.buccaneers.bots import solver
from alehouse.games.buccaneers.bots.solutions import number
from alehouse.games.buccaneers.rules.island import Island


@compiled
def plain_sweep(tables, endings, follows, shifted, chances, slots, loops):
    """One Bellman update of every state, in place, and the largest change.

    It is given a good order: high scores first, and a turn's later steps before its earlier ones.
    So it need store only the states that are read before they are updated.
    """
    kinds, starts, targets, allows, odds = tables
    worth, raided, residual = np.empty(len(kinds)), np.empty(endings), 0.0
    for position in range(len(follows) - 1, -1, -1):
        there = shifted[position]
        for ending in range(endings):
            after, other = follows[position, ending], follows[there, ending]
            worth[ending] = 1.0 if after == WON else 1 - chances[after]
            raided[ending] = 1.0 if other == WON else 1 - chances[other]
        for step in range(endings, len(kinds)):
            here, edges = 0.0, range(starts[step], starts[step + 1])
            if kinds[step] == CHOICE:
                for edge in edges:
                    here = max(here, worth[targets[edge]])
            elif kinds[step] == LOOP:
                slot = slots[step]
                for edge in edges:
                    best = worth[targets[edge]]
                    if allows[edge] != ONWARD:
                        best = max(best, loops[position, slot])
                    if allows[edge] == SHIFT:  # three boots, which lead only to an ending
                        best = max(best, raided[targets[edge]], loops[there, slot])
                    here += odds[edge] * best
                residual = max(residual, abs(here - loops[position, slot]))
                loops[position, slot] = here
            else:
                for edge in edges:
                    here += odds[edge] * worth[targets[edge]]
            worth[step] = here
        residual = max(residual, abs(worth[-1] - chances[position]))
        chances[position] = worth[-1]
    return residual


def plain(contest, tolerance, most_sweeps=10_000):
    tables, chances = contest.turn.flat, np.full(len(contest.follows), 0.5)
    slots = np.cumsum(tables.kinds == LOOP) - 1
    loops = np.full((len(chances), slots[-1] + 1), 0.5)
    sweeps, residual = 0, np.inf
    while residual >= tolerance and sweeps < most_sweeps:
        sweeps += 1
        residual = plain_sweep(
            tables, contest.turn.endings, contest.follows, contest.shifted, chances, slots, loops
        )
    return sweep.Fixed(chances, sweeps, residual)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=int, default=10, help="points to win")
    parser.add_argument("--tolerance", type=float, default=1e-9, help="the residual to reach")
    options = parser.parse_args()
    game = alehouse.load("buccaneers", rules={"target": options.target})
    contest, start, seconds = solver.contest(game), number(Island(), Island(), options.target), []
    for title, solve in (("the solver", sweep.solve), ("plain value iteration", plain)):
        solve(contest, tolerance=options.tolerance, most_sweeps=1)  # compiles
        began = time.process_time()
        found = solve(contest, tolerance=options.tolerance)
        seconds.append(time.process_time() - began)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        print(
            f"{title}: first seat {found.chances[start]:.9f}, {found.sweeps} sweeps, "
            f"{seconds[-1]:.1f} CPU s, process peak {megabytes:.0f} MB",
            flush=True,
        )
    print(f"the solver is {seconds[1] / seconds[0]:.1f} times as fast")


if __name__ == "__main__":
    main()
