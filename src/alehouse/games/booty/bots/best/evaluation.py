"""What a position is worth beyond the next plunder, as `scripts/fit_booty.py` fitted it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alehouse.games.booty.bots.best.hands import HANDS, KEPT, tally
from alehouse.games.booty.bots.best.kernel import MARGIN, ONE, UNITS, Floats, Ints, Network
from alehouse.games.booty.game import Booty
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.rules.cards import NAMES, Cards
from alehouse.games.booty.rules.grid import Grid

HORIZON = 2000
"""A turn limit that is further off than this might as well not be there."""
DOUBT = 0.02
"""The part of a chance that goes by the booty alone, so that a coin matters in a settled game."""


def traits(piles: list[Cards]) -> Floats:
    """What makes cards worth having: how many of each there are, and how many kinds."""
    return np.array([[*tally(pile), len(set(pile))] for pile in piles])


KEPT_TRAITS, HAND_TRAITS = traits(KEPT), traits(HANDS)
TRAITS = len(NAMES) + 1


class Weights(NamedTuple):
    """In coins, for seat 0 as its turn ends: if the rival then plunders nothing, and if it does."""

    neighbours: Floats
    pirate: Floats
    outputs: Floats
    biases: Floats
    kept: Floats
    """By the traits of the cards that it keeps."""
    facing: Floats
    """Against it, by the traits of the rival's hand."""
    swing: Floats
    """How fast the lead wanders: what a turn adds to the variance of a booty, in the long run."""

    def network(self, seat: int) -> Network:
        """Seat 1's board is seat 0's turned round."""
        neighbours, pirate = self.neighbours, self.pirate
        if seat:
            neighbours, pirate = neighbours[::-1, ::-1, ::-1].swapaxes(1, 2), pirate[::-1, ::-1]
        return Network(_whole(neighbours), _whole(pirate), _whole(self.outputs), self.biases)

    def without_shape(self, grid: Grid) -> "Weights":
        """For another board, where only what was learnt about cards still holds."""
        return self._replace(
            neighbours=np.zeros((grid.columns - 1, grid.rows, grid.rows, UNITS)),
            pirate=np.zeros((grid.columns, grid.rows, UNITS)),
            biases=np.zeros(2),
        )


def _whole(weights: Floats) -> Ints:
    return np.ascontiguousarray(np.rint(weights * ONE), np.int32)


def file_for(grid: Grid) -> Path:
    """Where the weights for a board are kept, if it has been fitted."""
    ways = {"seven": not grid.wild_sword, "wasted": grid.wasted_moves, "diagonals": grid.diagonals}
    words = grid.rows, *grid.jolly_rogers, *(way for way, chosen in ways.items() if chosen)
    return Path(__file__).with_name("weights") / f"{'-'.join(map(str, words))}.npz"


@cache
def fitted(grid: Grid) -> Weights:
    with np.load(file_for(grid)) as arrays:
        return Weights(*(arrays[name].astype(float) for name in Weights._fields))


def weights_for(rules: BootyRules) -> Weights:
    """The board's own, or what carries over from the fitted board that is more like it."""
    if file_for(grid := Grid.of(rules)).exists():
        return fitted(grid)
    like = BootyRules.read(Booty.peoples_board() if rules.jolly_rogers else {})
    return fitted(Grid.of(like)).without_shape(grid)


class Stakes:
    """The chance to win by booty and turns left, if the lead wanders as it does in self-play."""

    def __init__(self, coins: int, swing: float, limit: int | None) -> None:
        """`coins` are those in both booties together."""
        booty = np.arange(-MARGIN, coins + MARGIN + 1)
        self.playing = (booty >= 0) & (booty <= coins)
        # With no limit it is the gambler's ruin. The last plunder overshoots by a little.
        self.endless = np.where(self.playing, (booty + 1.25) / (coins + 2.5), booty > 0)
        step = swing / 10 * np.array([1, 1, -4, 1, 1]) + [0, 0, 1, 0, 0]
        self.by_turns = [(np.sign(2 * booty - coins) + 1) / 2]
        for _ in range(min(limit or 0, HORIZON)):
            later = np.convolve(self.by_turns[-1], step, "same")
            self.by_turns.append(np.where(self.playing, later, self.endless))
        self.at = lru_cache(maxsize=128)(self._at)

    def _at(self, turns: int | None) -> tuple[Floats, Floats]:
        """The chances with so many turns to go, and what a coin adds to each."""
        if turns is not None and turns <= 0:
            return self.by_turns[0], np.zeros_like(self.endless)
        chances = self.endless
        if turns is not None and turns < len(self.by_turns):
            chances = (1 - DOUBT) * self.by_turns[turns] + DOUBT * self.endless
        return chances, np.gradient(chances) * self.playing
