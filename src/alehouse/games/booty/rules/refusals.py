"""Why a move is refused, from only the table and the mover's own hand."""

from enum import Enum, auto

from msgspec import Struct

from alehouse.games.booty.rules.cards import Cards
from alehouse.games.booty.rules.grid import Square


class Untimely(Enum):
    NO_CARD_DUE = auto()
    CARD_DUE = auto()
    CARDS_FIRST = auto()
    CARDS_PLAYED = auto()


class NotInDeck(Struct, frozen=True):
    card: int


class NotInHand(Struct, frozen=True):
    card: int
    hand: Cards


class OffBoard(Struct, frozen=True):
    square: Square
    corner: Square


class Unmoved(Struct, frozen=True):
    pirate: Square


class Stuck(Struct, frozen=True):
    coin: Square
    under_pirate: bool


class OutOfReach(Struct, frozen=True):
    card: int
    coin: Square
    end: Square
    stops: list[Square]
    in_the_way: Square | None
    """The pirate, if he stands between the coin and the end."""


class OtherGame(Struct, frozen=True):
    notation: str


Refusal = Untimely | NotInDeck | NotInHand | OffBoard | Unmoved | Stuck | OutOfReach | OtherGame
