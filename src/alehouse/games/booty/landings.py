"""Where each card in a hand can land a coin, and which landings lead to plunder."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from alehouse.core.game import Move
from alehouse.games.booty.cards import Cards, without
from alehouse.games.booty.grid import RUN, Board, Coins, moved
from alehouse.games.booty.moves import Play
from alehouse.games.booty.view import BootyView
from alehouse.games.booty.words import plunder_by


class Landing(NamedTuple):
    move: Play
    plunder: int
    """The coins that it takes at once."""
    lines_up: bool
    """Whether it is a first card after which another in the hand can plunder."""


def landings(view: BootyView, moves: Iterable[Move]) -> dict[int, list[Landing]]:
    """Those of the moves that play a card, by card."""
    by_card: dict[int, list[Landing]] = {}
    first = view.plays_left > 1
    for move in moves:
        if isinstance(move, Play):
            coins = moved(view.table.coins, move.square)
            lines_up = first and _can_plunder(view, coins, without(view.hand, move.card))
            landing = Landing(move, plunder_by(view, move), lines_up)
            by_card.setdefault(move.card, []).append(landing)
    return by_card


def _can_plunder(view: BootyView, coins: Coins, hand: Cards) -> bool:
    board = view.game.board
    gaps = set(_gaps(board, coins))
    # A run that is already there is taken by any card that leaves it alone.
    ready = any(coins[column] == row for column, row in gaps)
    columns = range(board.columns) if ready else {column for column, _ in gaps}
    return any(
        board.runs(moved(coins, play.square)) if ready else play.square in gaps
        for column in columns
        for card in hand
        for play in view.game.plays(column, coins[column], view.table.pirate)[card]
    )


def _gaps(board: Board, coins: Coins) -> Iterator[tuple[int, int]]:
    """The squares on which a third coin would be in line with two others."""
    slopes = board.slopes
    for first in range(board.columns - RUN + 1):
        left, middle, right = coins[first : first + RUN]
        if right - middle in slopes:
            yield first, 2 * middle - right
        if (right - left) / 2 in slopes:
            yield first + 1, (left + right) // 2
        if middle - left in slopes:
            yield first + 2, 2 * middle - left
