"""Fits the evaluation of Booty's `best` to a board by self-play, and writes it into the package.

Each round plays games with the latest weights. Some ways to end each turn are labelled with what
the search makes of them, one turn deeper, and the weights are fitted to the recent labels. So each
round sees a turn further than the one before.
"""

import argparse
import os
import time
from collections import deque
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from numba import njit

import alehouse
from alehouse.core.match import shares
from alehouse.core.rules import parse_rules
from alehouse.games.booty.bots.best import evaluation, kernel
from alehouse.games.booty.bots.best.evaluation import TRAITS, Weights
from alehouse.games.booty.bots.best.search import Effort, Engine, Search
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.grid import Grid, Square
from alehouse.games.booty.rules.moves import STAY, Pirate

UNITS = kernel.UNITS
ENDLESS = {"coins": 30, "turn_limit": None}
"""With no limit and deep booties, every coin is worth the same, so labels can be read in coins."""
SWINGS = (0.06, 0.09, 0.13, 0.18, 0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0)
LEAD_AT_MOST = 18
LABELLED = ((0, 6, 3), (6, 40, 6), (40, 300, 5), (300, 3000, 2))
"""From which ranks of a turn's endings how many are labelled."""


class Labels(NamedTuple):
    inputs: np.ndarray
    """The rows of the network's first layer that each position adds up."""
    risks: np.ndarray
    traits: np.ndarray
    targets: np.ndarray


def label(search: Search, rng: np.random.Generator) -> Labels:
    engine, plans, rival = search.engine, search.plans, search.count.rival
    rows, columns = search.view.game.grid.rows, search.view.game.grid.columns
    ranked = search.shortlist(LABELLED[-1][1])
    ranks = np.concatenate([rng.integers(low, high, count) for low, high, count in LABELLED])
    endings = [ranked[rank % len(ranked)] for rank in ranks]
    plan, guard = np.array([(plan, column) for plan, (column, _) in endings]).T
    positions, each = plans.positions[plan], np.arange(len(plan))
    risks = kernel.dangers(engine.lookups, positions, search.seat, rival)[each, guard]
    booty = plans.booties[plan] + kernel.MARGIN
    chances = np.array([search.answered(ending) for ending in endings])
    coins = (chances - search.side.chances[booty]) / search.side.slopes[booty]
    if search.seat:
        positions, guard = rows - 1 - positions[:, ::-1], columns - 1 - guard
    pairs = (np.arange(columns - 1) * rows + positions[:, :-1]) * rows + positions[:, 1:]
    pirates = (columns - 1) * rows * rows + guard * rows + positions[each, guard]
    inputs = np.column_stack([pairs, pirates])
    facing = np.tile(rival.weights @ evaluation.HAND_TRAITS / kernel.CERTAIN, (len(plan), 1))
    traits = np.hstack([evaluation.KEPT_TRAITS[plans.kept[plan]], -facing])
    return Labels(inputs, risks[:, 0], traits.astype(np.float32), coins + risks.sum(axis=1))


def best_move(search: Search, width: int):
    return search.view.moves()[search.rate(Effort(width)).argmax()]


class SelfPlay:
    """Both seats: a narrow search that labels as it goes."""

    def __init__(self, game: Booty, weights: Weights, rng: np.random.Generator) -> None:
        self.game, self.engine, self.rng = game, Engine(game, weights), rng
        self.plain = Engine(game, weights.without_shape(game.grid))
        self.wary: int | None = None
        """A seat that only avoids leaving a plunder, so that locked boards are learnt too."""
        self.labels: list[Labels] = []

    def choose(self, view):
        wary = view.seat == self.wary
        search = Search(self.plain if wary else self.engine, view)
        if view.plays_left == 2:
            self.labels.append(label(Search(self.engine, view) if wary else search, self.rng))
        if view.plays_left:
            return best_move(search, 1 if wary else 3)
        column = int(search.glances.argmax())
        guard = Square(column, view.table.coins[column])
        return STAY if guard == view.table.pirate else Pirate(guard)

    def play(self, turns: int) -> Labels:
        while len(self.labels) < turns:
            self.wary = (0, 1, None)[self.rng.integers(3)]
            for step in alehouse.Match(self.game).steps([self, self], Random(self.rng.random())):
                table = step.after.table
                if abs(table.booty[0] - table.booty[1]) > 2 * LEAD_AT_MOST or table.turn > 60:
                    break
        return Labels(*map(np.concatenate, zip(*self.labels, strict=True)))


@njit(fastmath=True)
def descend(labels, order, first, outputs, biases, cards, rate):
    """One pass of stochastic gradient descent, in place. Returns the root mean square error."""
    inputs, risks, traits, targets = labels
    sums, squares = np.empty(UNITS), 0.0
    for done, at in enumerate(order):
        step = rate * (1.02 - done / len(order))
        sums[:] = 0
        for row in inputs[at]:
            for unit in range(UNITS):
                sums[unit] += first[row, unit]
        heads = 1 - risks[at], risks[at]
        error = heads[0] * biases[0] + heads[1] * biases[1] - targets[at]
        for unit in range(UNITS):
            error += max(sums[unit], 0) * (
                heads[0] * outputs[0, unit] + heads[1] * outputs[1, unit]
            )
        for trait in range(len(cards)):
            error += cards[trait] * traits[at, trait]
        squares += error * error
        for unit in range(UNITS):
            active = max(sums[unit], 0)
            sums[unit] = (active > 0) * (heads[0] * outputs[0, unit] + heads[1] * outputs[1, unit])
            for head in range(2):
                outputs[head, unit] -= step / 20 * error * heads[head] * active
        for row in inputs[at]:
            for unit in range(UNITS):
                first[row, unit] -= step * error * sums[unit]
        for head in range(2):
            biases[head] -= step / 20 * error * heads[head]
        for trait in range(len(cards)):
            cards[trait] -= step / 200 * error * traits[at, trait]
    return (squares / len(order)) ** 0.5


def fit(weights: Weights, labels: Labels, rng: np.random.Generator) -> tuple[Weights, float]:
    first = np.vstack([weights.neighbours.reshape(-1, UNITS), weights.pirate.reshape(-1, UNITS)])
    outputs, biases = weights.outputs.copy(), weights.biases.copy()
    cards = np.concatenate([weights.kept, weights.facing])
    order = np.concatenate([rng.permutation(len(labels.targets)) for _ in range(6)])
    error = descend(labels, order, first, outputs, biases, cards, 0.06)
    pairs = weights.neighbours.size // UNITS
    neighbours = first[:pairs].reshape(weights.neighbours.shape)
    pirate = first[pairs:].reshape(weights.pirate.shape)
    kept, facing = cards[:TRAITS], cards[TRAITS:]
    return Weights(neighbours, pirate, outputs, biases, kept, facing, weights.swing), error


def untrained(grid: Grid, rng: np.random.Generator) -> Weights:
    return Weights(
        neighbours=rng.normal(0, 0.01, (grid.columns - 1, grid.rows, grid.rows, UNITS)),
        pirate=rng.normal(0, 0.01, (grid.columns, grid.rows, UNITS)),
        outputs=rng.normal(0, 0.15, (2, UNITS)),
        biases=np.zeros(2),
        kept=np.zeros(TRAITS),
        facing=np.zeros(TRAITS),
        swing=np.array(0.5),
    )


def train(game: Booty, rounds: int, turns: int, rng: np.random.Generator) -> Weights:
    weights, recent = untrained(game.grid, rng), deque()
    for number in range(rounds):
        recent.append(SelfPlay(game, weights, rng).play(turns))
        # Early labels come from poor weights, so the older half of the rounds is forgotten.
        if number % 2 == 0 and len(recent) > 1:
            recent.popleft()
        labels = Labels(*map(np.concatenate, zip(*recent, strict=True)))
        weights, error = fit(weights, labels, rng)
        print(
            f"round {number + 1}: labels vary by {labels.targets.std():.3f} coins and are missed "
            f"by {error:.3f}; {time.process_time():.0f} s of CPU",
            flush=True,
        )
    return weights


def calibrate(game: Booty, weights: Weights, games: int) -> Weights:
    """Choose the swing whose chances best foretell the results of games with a turn limit."""
    engine, asked = Engine(game, weights), []
    player = SimpleNamespace(choose=lambda view: best_move(Search(engine, view), 3))
    for number in range(games):
        match = alehouse.Match(game)
        states = [step.before for step in match.steps([player] * 2, Random(number))]
        views = [state.view(state.actor) for state in states if state.table.phase == "pirate"]
        asked += [(view, shares(match.state)[view.seat]) for view in views[::3]]
    losses, won = {}, np.array([result for _, result in asked])
    for swing in SWINGS:
        engine = Engine(game, weights._replace(swing=np.array(swing)))
        said = np.clip([Search(engine, view).glances.max() for view, _ in asked], 0.001, 0.999)
        losses[swing] = -np.mean(won * np.log(said) + (1 - won) * np.log(1 - said))
        near = abs(np.maximum(said, 1 - said) - 0.7) < 0.05
        right = np.where(said > 0.5, won, 1 - won)[near].mean()
        print(f"swing {swing}: log loss {losses[swing]:.4f}; rated near 70%, won {right:.0%}")
    return weights._replace(swing=np.array(min(losses, key=losses.get)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8, help="0 only calibrates today's weights")
    parser.add_argument("--turns", type=int, default=1200, help="turns of self-play a round")
    parser.add_argument("--games", type=int, default=400, help="games to calibrate by")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    options = parser.parse_args()
    rules = Booty.preselect(Booty.table_rules, parse_rules(options.rule))
    game, endless = (alehouse.load("booty", rules=each) for each in (rules, rules | ENDLESS))
    flags = game.rules.flag_rows
    if flags != tuple(game.grid.rows - 1 - row for row in reversed(flags)):
        parser.error("one network serves both seats, so the board must look alike from both ends")
    rng = np.random.default_rng(options.seed)
    if options.rounds:
        weights = train(endless, options.rounds, options.turns, rng)
    else:
        weights = evaluation.fitted(game.grid)
    parts = calibrate(game, weights, options.games)._asdict()
    halved = {name: np.float16(part) for name, part in parts.items()}
    np.savez_compressed(evaluation.file_for(game.grid), **halved)


if __name__ == "__main__":
    main()
