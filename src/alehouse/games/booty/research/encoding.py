"""Don't Touch My Booty! as numbers, for learning agents."""

from typing import get_args

from alehouse.core.game import Move, View
from alehouse.core.parts.encoding import Encoding, fraction, one_hot, tally
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, NAMES, PLAYS_A_TURN
from alehouse.games.booty.rules.moves import Draw, Play
from alehouse.games.booty.rules.tabletop import Phase
from alehouse.games.booty.rules.view import BootyView

COPIES = 4


class BootyEncoding(Encoding):
    game: Booty

    def actions(self) -> list[Move]:
        plays = [Play(card, square) for card in NAMES for square in self.game.grid.squares()]
        return [*plays, *self.game.pirate_moves(None)]

    def outcomes(self) -> list[Move]:
        return [Draw(card) for card in NAMES]

    def observe(self, view: View) -> list[float]:
        assert isinstance(view, BootyView)
        table, grid, rules = view.table, view.game.grid, view.game.rules
        piles = (view.hand, table.discards, table.turned_up, *view.known())
        return [
            *one_hot(view.seat, (0, 1)),
            *one_hot(table.mover, (0, 1)),
            *one_hot(table.phase, get_args(Phase)),
            fraction(view.plays_left, PLAYS_A_TURN),
            fraction(view.turns_left or 0, rules.turn_limit or 0),
            *(fraction(booty, 2 * rules.coins) for booty in table.booty),
            *(fraction(size, HAND) for size in view.hand_sizes),
            *(cell for row in table.coins for cell in one_hot(row, range(grid.rows))),
            *one_hot(table.pirate, grid.squares()),
            *(count for pile in piles for count in tally(pile, NAMES, COPIES)),
        ]
