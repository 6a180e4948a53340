"""What the rules need of a game: all that follows from its house rules."""

from abc import abstractmethod
from functools import cache

from alehouse.core.game import Game, Move
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.rules.cards import NAMES, Cards
from alehouse.games.booty.rules.grid import Grid, Square
from alehouse.games.booty.rules.moves import STAY, Pirate, Play
from alehouse.games.booty.rules.refusals import Refusal
from alehouse.games.booty.rules.tabletop import Tabletop


class BootyBase(Game):
    rules: BootyRules

    def __init__(self, players: int, rules: BootyRules) -> None:
        super().__init__(players, rules)
        self.grid = Grid.of(rules)
        # Each player puts a coin on each of their Jolly Rogers, and the rest are their booty.
        flags = self.grid.jolly_rogers
        booty = tuple(rules.coins - placed for placed in self.grid.owed(flags))
        self.opening = Tabletop(tuple(flag.row for flag in flags), booty)
        self.plays = cache(self._plays)
        self.pirate_moves = cache(self._pirate_moves)

    @abstractmethod
    def word_refusal(self, refusal: Refusal) -> str: ...

    def legal_moves(self, table: Tabletop, hand: Cards) -> tuple[Move, ...]:
        """The moves of the seat that acts at a table, by column, then card, then row."""
        if table.phase == "pirate":
            return self.pirate_moves(table.pirate)
        cards, pirate, plays_of = _distinct(hand), table.pirate, self.plays
        legal: list[Move] = []
        for column, row in enumerate(table.coins):
            plays = plays_of(column, row, pirate)
            for card in cards:
                legal += plays[card]
        return tuple(legal)

    def _plays(self, column: int, row: int, pirate: Square | None) -> dict[int, tuple[Play, ...]]:
        """What each card can do with one coin."""
        if pirate and pirate.column != column:
            return self.plays(column, row, None)
        landings, pirate_row = self.grid.landings, pirate.row if pirate else None
        return {
            card: tuple(Play(card, Square(column, end)) for end in landings(card, row, pirate_row))
            for card in NAMES
        }

    def _pirate_moves(self, pirate: Square | None) -> tuple[Pirate, ...]:
        return (STAY, *(Pirate(square) for square in self.grid.squares() if square != pirate))


@cache
def _distinct(hand: Cards) -> Cards:
    return tuple(dict.fromkeys(hand))
