"""Solves a two-player push-your-luck game for the chance to win. Importing this loads Numba.

Only the chances at the start of a turn are kept. A sweep plays each turn out exactly, backwards
from its endings, and sweeps go on until nothing changes, since a game can return to where it was.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from alehouse.bots.cache import compiled, seal
from alehouse.bots.turns import (
    CHOICE,
    LOOP,
    ONWARD,
    REPEAT,
    ROUNDING,
    SHIFT,
    FlatGraph,
    Floats,
    Indices,
    TurnGraph,
)

WON = -1
TOLERANCE = 1e-13
MOST_SWEEPS = 200
MEMORY = 8
"""How many sweeps are remembered, to extrapolate from."""


class Contest(NamedTuple):
    """A game whose positions are numbered, each as seen by the player about to start a turn."""

    turn: TurnGraph
    follows: Indices
    """By [position, ending]: the position that the rival then starts from, or WON."""
    shifted: Indices
    """By position: the one after a side move, or itself."""
    batches: Sequence[Iterable[int]]
    """All the positions in small groups, those nearest the end of the game first."""


class Fixed(NamedTuple):
    chances: Floats
    """By position, for the player about to start a turn."""
    sweeps: int
    residual: float
    """The most that the last sweep changed a chance."""


def solve(
    contest: Contest,
    progress: Callable[[int, float], object] = lambda sweeps, residual: None,
    tolerance: float = TOLERANCE,
    most_sweeps: int = MOST_SWEEPS,
    start: float | Sequence[float] = 0.5,
) -> Fixed:
    """Sweep until the residual is under `tolerance`, or give up. `progress` hears of each sweep."""
    batches = [_lanes(batch, contest.shifted) for batch in contest.batches]
    worth = np.empty(len(contest.turn) * max(len(positions) for positions, _ in batches))
    guess = np.full(len(contest.follows), start)
    history: list[tuple[Floats, Floats]] = []
    best = Fixed(guess, 0, np.inf)
    for sweeps in range(1, most_sweeps + 1):
        chances = guess.copy()
        for positions, shifted in batches:
            follows = contest.follows[positions].T
            lanes = worth[: len(contest.turn) * len(positions)].reshape(-1, len(positions))
            lanes[: contest.turn.endings] = np.where(follows == WON, 1.0, 1 - chances[follows])
            _play_out(contest.turn.flat, contest.turn.endings, shifted, lanes)
            chances[positions] = lanes[-1]
        residual = float(np.abs(chances - guess).max())
        progress(sweeps, residual)
        if residual < best.residual:
            best = Fixed(chances.clip(0, 1), sweeps, residual)
        elif residual > 2 * best.residual:
            history.clear()  # the choices have changed, and what went before misleads
        if residual < tolerance:
            break
        history = [*history[-MEMORY:], (chances, chances - guess)]
        guess = _extrapolated(history)
    seal(__name__)
    return best._replace(sweeps=sweeps)


def _lanes(batch: Iterable[int], shifted: Indices) -> tuple[Indices, Indices]:
    """A batch with all that side moves lead to, and for each lane the one that it shifts to."""
    positions = list(batch)
    for position in positions:
        if shifted[position] not in positions:
            positions.append(shifted[position])
    lanes = [positions.index(shifted[position]) for position in positions]
    return np.array(positions, np.int32), np.array(lanes, np.int32)


def _extrapolated(history: list[tuple[Floats, Floats]]) -> Floats:
    """Anderson's acceleration: the blend of recent sweeps whose changes best cancel out."""
    results, changes = np.array(history).transpose(1, 2, 0)
    weights = np.linalg.lstsq(np.diff(changes), changes[:, -1])[0]
    blend: Floats = results[:, -1] - np.diff(results) @ weights
    return blend.clip(0, 1)


@compiled
def _play_out(graph: FlatGraph, endings: int, shifted: Indices, worth: Floats) -> None:
    """`TurnGraph.best_play`, compiled: fills in `worth`, by [step, lane], from its endings.

    Every innermost loop runs over the lanes, so that the processor does several at once.
    """
    kinds, starts, targets, allows, odds = graph
    lanes = worth.shape[1]
    here, total, mass = np.empty(lanes), np.empty(lanes), np.empty(lanes)
    for step in range(endings, len(kinds)):
        edges = range(starts[step], starts[step + 1])
        for lane in range(lanes):
            here[lane] = 0.0
        for edge in edges:
            target, probability = targets[edge], odds[edge]
            if kinds[step] == CHOICE:
                for lane in range(lanes):
                    here[lane] = max(here[lane], worth[target, lane])
            else:
                for lane in range(lanes):
                    here[lane] += probability * worth[target, lane]
        rising = lanes if kinds[step] == LOOP else 0
        while rising:
            for lane in range(lanes):
                total[lane] = mass[lane] = 0.0
            for edge in edges:
                target, probability = targets[edge], odds[edge]
                if allows[edge] == REPEAT:
                    for lane in range(lanes):
                        after = worth[target, lane]
                        kept = probability if after > here[lane] else 0.0
                        total[lane] += kept * after
                        mass[lane] += kept
                    continue
                for lane in range(lanes):
                    after, there = worth[target, lane], shifted[lane]
                    if allows[edge] == SHIFT:
                        after = max(after, worth[target, there], here[there])
                    if allows[edge] == ONWARD or after > here[lane]:
                        total[lane] += probability * after
                        mass[lane] += probability
            rising = 0
            for lane in range(lanes):
                better = np.divide(total[lane], max(mass[lane], ROUNDING))
                rising += better - here[lane] >= ROUNDING
                here[lane] = max(here[lane], better)
        for lane in range(lanes):
            worth[step, lane] = here[lane]
