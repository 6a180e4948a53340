"""The different ways in which the acting seat can finish playing its cards."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alehouse.games.booty.bots.best import kernel
from alehouse.games.booty.bots.best.hands import KEPT, KEPT_NUMBER
from alehouse.games.booty.bots.best.kernel import Ints, Lookups
from alehouse.games.booty.rules.cards import NAMES, PLAYS_A_TURN, Cards, without
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.view import BootyView

Indices = NDArray[np.intp]
Place = tuple[int, int]


class Plans(NamedTuple):
    """As things stand after burying. Orders of play that come to the same are one plan."""

    positions: Ints
    booties: Ints
    kept: Indices
    orders: Ints
    """For each order of play: which of the view's moves opens it, and its last card and square."""
    ordered: Indices
    """The plan that each order makes."""

    def opened_by(self, move: int) -> Indices:
        return np.unique(self.ordered[self.orders[:, 0] == move])

    def last_play(self, move: int, plan: int) -> Play:
        fitting = self.orders[(self.orders[:, 0] == move) & (self.ordered == plan)]
        _, card, column, row = fitting[0].tolist()
        return Play(card, Square(column, row))


def place(pirate: Square | None) -> Place:
    return (pirate.column, pirate.row) if pirate else (-1, -1)


def plans_for(view: BootyView, lookups: Lookups) -> Plans:
    table = view.table
    positions, booty = np.array([table.coins], np.int32), table.booty[table.mover]
    if not view.plays_left:
        kept, orders = np.array([KEPT_NUMBER[view.hand]]), np.zeros((0, 4), np.int32)
        return Plans(positions, np.array([booty], np.int32), kept, orders, kept[:0])
    plays = [move for move in view.moves() if isinstance(move, Play)]
    orders = np.array([(at, play.card, *play.square) for at, play in enumerate(plays)], np.int32)
    positions = _slid(positions.repeat(len(plays), axis=0), orders)
    left = {card: without(view.hand, card) for card in view.hand}
    if view.plays_left == PLAYS_A_TURN:
        numbers = np.zeros((len(NAMES) + 1,) * 2, np.intp)
        for first, hand in left.items():
            for second in hand:
                numbers[first, second] = KEPT_NUMBER[without(hand, second)]
        firsts = orders[:, 1]
        sets = np.array([_as_set(left[play.card]) for play in plays], np.int32)
        orders = kernel.slides(lookups, positions, sets, place(table.pirate))
        positions, kept = _slid(positions, orders), numbers[firsts[orders[:, 0]], orders[:, 1]]
    else:
        kept = np.array([KEPT_NUMBER[left[play.card]] for play in plays])
    booties = kernel.plunder(lookups, positions, table.mover, booty)
    digits = view.game.grid.rows ** np.arange(len(table.coins), dtype=np.int64)
    keys = ((positions @ digits) * len(KEPT) + kept) * kernel.MARGIN + booties - booty
    _, distinct, ordered = np.unique(keys, return_index=True, return_inverse=True)
    return Plans(positions[distinct], booties[distinct], kept[distinct], orders, ordered)


def _slid(positions: Ints, slides: Ints) -> Ints:
    moved = positions[slides[:, 0]]
    moved[np.arange(len(slides)), slides[:, 2]] = slides[:, 3]
    return moved


def _as_set(cards: Cards) -> int:
    return sum({1 << (card - 1) for card in cards})
