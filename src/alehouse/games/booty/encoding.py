"""Don't Touch My Booty! as numbers, for learning agents. See `alehouse.core.encoding`."""

from typing import get_args

from alehouse.core.encoding import fraction, one_hot, tally
from alehouse.core.game import Move, View
from alehouse.games.booty.cards import HAND, NAMES, PLAYS_A_TURN
from alehouse.games.booty.game import Booty
from alehouse.games.booty.moves import Draw, Play
from alehouse.games.booty.table import Phase
from alehouse.games.booty.view import BootyView

COPIES = 4


def actions(game: Booty) -> list[Move]:
    plays = [Play(card, square) for card in NAMES for square in game.board.squares()]
    return [*plays, *game.pirate_moves(None)]


def outcomes(game: Booty) -> list[Move]:
    return [Draw(card) for card in NAMES]


def observe(view: View) -> list[float]:
    assert isinstance(view, BootyView)
    table, board, rules = view.table, view.game.board, view.game.rules
    piles = (view.hand, table.discards, table.turned_up, *view.known())
    return [
        *one_hot(view.seat, (0, 1)),
        *one_hot(table.mover, (0, 1)),
        *one_hot(table.phase, get_args(Phase)),
        fraction(view.plays_left, PLAYS_A_TURN),
        fraction(view.turns_left or 0, rules.turn_limit or 0),
        *(fraction(booty, 2 * rules.coins) for booty in table.booty),
        *(fraction(size, HAND) for size in view.hand_sizes),
        *(cell for row in table.coins for cell in one_hot(row, range(board.rows))),
        *one_hot(table.pirate, board.squares()),
        *(count for pile in piles for count in tally(pile, NAMES, COPIES)),
    ]
