"""All that lies in the open or has been seen by everyone. A state and its views share it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.games.booty.rules.cards import PACK, Cards, minus
from alehouse.games.booty.rules.counting import PlayedCards, Shuffle
from alehouse.games.booty.rules.grid import Coins, Square, square_at

Phase = Literal["deal", "turn_up", "play", "pirate", "draw", "over"]


class Slide(Struct, frozen=True):
    card: int
    start: Square
    end: Square


class Trail(Struct, frozen=True):
    """What a turn has done to the coins so far, for a board to mark."""

    seat: int
    slides: tuple[Slide, ...]
    plundered: tuple[Square, ...] = ()


class Tabletop(Struct, frozen=True):
    coins: Coins
    booty: tuple[int, ...]
    pirate: Square | None = None
    phase: Phase = "deal"
    mover: int = 0
    """The seat whose turn it is, or who is due a card at the start."""
    turn: int = 0
    """The number of this turn, from 1, counting both players'."""
    discards: Cards = ()
    turned_up: Cards = ()
    """Seat 0's card, while it waits for seat 1's to settle who starts."""
    trail: Trail | None = None
    """Of the latest turn in which a card was played."""
    played: PlayedCards = ((), ())
    """Since the last shuffle."""
    shuffles: tuple[Shuffle, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        """The larger booty wins. A player who can't bury always has the smaller."""
        if self.phase != "over":
            return ()
        return tuple(seat for seat in (0, 1) if self.booty[seat] == max(self.booty))

    @property
    def face_down(self) -> Cards:
        """The deck and both hands, together."""
        return minus(PACK, *self.discards, *self.turned_up)

    def coin(self, column: int) -> Square:
        return square_at(column, self.coins[column])

    def has_coin(self, square: Square) -> bool:
        return self.coins[square.column] == square.row

    def next_turn(self, seat: int) -> "Tabletop":
        return replace(self, phase="play", mover=seat, turn=self.turn + 1)

    def pirate_row(self, column: int) -> int | None:
        """The pirate's row, if he stands in that column."""
        return self.pirate.row if self.pirate and self.pirate.column == column else None
