"""One turn of a push-your-luck game as a graph, and its best play. Needs no compiler.

The graph is the same in every position. Only the worth of its endings changes, so many positions
are worked out side by side, one in each lane of an array.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]

ONWARD, REPEAT, SHIFT = range(3)
"""What an outcome allows: only going on; or instead taking the same chance again; or either of
those after a side move that shifts the position, such as an attack on the rival."""

CHOICE, CHANCE, LOOP = range(3)
"""The kinds of step. A loop is a chance that the player may get to take again."""

ROUNDING = 1e-15
"""A rise that small is the arithmetic's, not the player's."""

Edge = tuple[tuple[int, int], float]
"""((the next step, what it allows), its probability)."""


class FlatGraph(NamedTuple):
    """The graph as flat arrays. Step n's edges are those from `starts[n]` to `starts[n + 1]`."""

    kinds: Indices
    starts: Indices
    targets: Indices
    allows: Indices
    odds: Floats


class Layer(NamedTuple):
    """Steps of one kind that don't lead to each other, with their edges by [edge, step]."""

    kind: int
    steps: NDArray[np.intp]
    targets: NDArray[np.intp]
    allows: Indices
    odds: Floats


class TurnGraph:
    """Built backwards from the endings, which are steps 0 and up. The last step starts the turn.

    Steps that are alike become one.
    """

    def __init__(self, endings: int) -> None:
        self.endings = endings
        self._kinds = [CHOICE] * endings
        self._depths = [0] * endings
        self._targets: list[Sequence[int]] = [()] * endings
        self._allows: list[Sequence[int]] = [()] * endings
        self._odds: list[Sequence[float]] = [()] * endings
        self._known: dict[object, int] = {}

    def __len__(self) -> int:
        return len(self._kinds)

    def __getstate__(self) -> dict[str, object]:
        """A pickled graph can't grow, which makes it a quarter of the size and quick to load."""
        kept = {name: vars(self)[name] for name in ("endings", "_kinds", "_depths")}
        return kept | {"flat": self.flat}

    def choice(self, options: Iterable[int]) -> int:
        """A step at which the player picks the next."""
        key = frozenset(options)
        if len(key) == 1:
            return min(key)
        if key not in self._known:
            self._known[key] = self._add(CHOICE, [*key], (ONWARD,) * len(key), (0.0,) * len(key))
        return self._known[key]

    def chance(self, outcomes: Iterable[Edge]) -> int:
        """A step at which chance picks the next."""
        merged = defaultdict[tuple[int, int], float](float)
        for outcome, probability in outcomes:
            merged[outcome] += probability
        onward = {edge: odds for edge, odds in merged.items() if edge[1] == ONWARD}
        loops = len(onward) < len(merged)
        if loops and len(onward) > 1:
            # A loop is worked out several times over, so it gets one edge for all its ways out.
            mass = sum(map(merged.pop, onward))
            merged[self.chance((edge, odds / mass) for edge, odds in onward.items()), ONWARD] = mass
        key = tuple(merged.items())
        if key not in self._known:
            targets, allows = zip(*merged, strict=True)
            odds = [*merged.values()]
            self._known[key] = self._add(LOOP if loops else CHANCE, targets, allows, odds)
        return self._known[key]

    def _add(
        self, kind: int, targets: Sequence[int], allows: Sequence[int], odds: Sequence[float]
    ) -> int:
        self._kinds.append(kind)
        self._depths.append(1 + max(map(self._depths.__getitem__, targets)))
        self._targets.append(targets)
        self._allows.append(allows)
        self._odds.append(odds)
        return len(self._kinds) - 1

    @cached_property
    def flat(self) -> FlatGraph:
        return FlatGraph(
            np.array(self._kinds, np.int32),
            np.fromiter(accumulate(map(len, self._targets), initial=0), np.int32),
            np.fromiter(chain.from_iterable(self._targets), np.int32),
            np.fromiter(chain.from_iterable(self._allows), np.int32),
            np.fromiter(chain.from_iterable(self._odds), np.float64),
        )

    @cached_property
    def _layers(self) -> list[Layer]:
        kinds, starts, targets, allows, odds = self.flat
        sizes, depths, layers = np.diff(starts), np.array(self._depths), []
        ranks = np.c_[depths, kinds, np.frexp(sizes - 1)[1]] @ (1 << 16, 1 << 8, 1)
        for rank in np.unique(ranks[self.endings :]):
            steps = np.flatnonzero(ranks == rank)
            # A step with fewer edges than its fellows repeats its last, with no chance.
            nth = np.arange(sizes[steps].max())[:, None]
            edges = starts[steps] + np.minimum(nth, sizes[steps] - 1)
            chances = odds[edges] * (nth < sizes[steps])
            after = targets[edges].astype(np.intp)
            layers.append(Layer(kinds[steps[0]], steps, after, allows[edges], chances))
        return layers

    def best_play(self, endings: Floats, shifted: Indices) -> Floats:
        """Every step's worth by [step, lane], given each ending's by [ending, lane].

        A side move takes lane n to lane `shifted[n]`.
        """
        worth = np.empty((len(self), len(shifted)))
        worth[: self.endings] = endings
        for layer in self._layers:
            after = worth.take(layer.targets, axis=0)
            if layer.kind == CHOICE:
                worth[layer.steps] = after.max(axis=0)
            elif layer.kind == CHANCE:
                worth[layer.steps] = _expected(after.transpose(2, 0, 1), layer.odds).T
            else:
                worth[layer.steps] = _looped(after.transpose(2, 0, 1).copy(), layer, shifted).T
        return worth


def _expected(after: Floats, odds: Floats) -> Floats:
    """From [lane, edge, step] to [lane, step]."""
    total: Floats = np.einsum("les,es->ls", after, odds, order="C")
    return total


def _looped(after: Floats, layer: Layer, shifted: Indices) -> Floats:
    """Repeat on the outcomes that are worth less than repeating, until no more of them are.

    It rises from never repeating, so going round for ever is never counted as a gain.
    """
    edges, steps = np.nonzero((layer.allows == SHIFT) & (layer.odds > 0))
    beside = np.maximum(after[:, edges, steps], after[:, edges, steps][shifted])
    onward, worth = layer.allows == ONWARD, _expected(after, layer.odds)
    while True:
        after[:, edges, steps] = np.maximum(beside, worth[shifted][:, steps])
        kept = (onward | (after > worth[:, None])) * layer.odds
        mass = kept.sum(axis=1)
        better = np.einsum("les,les->ls", after, kept) / np.where(mass, mass, 1.0)
        rise = (better - worth).max()
        np.maximum(worth, better, out=worth)
        if rise < ROUNDING:
            return worth
