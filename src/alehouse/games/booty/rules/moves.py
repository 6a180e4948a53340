"""The three kinds of move, and their notation."""

import re
from string import ascii_lowercase

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Move
from alehouse.core.text import quoted
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Square
from alehouse.language import _


class Draw(Move, frozen=True):
    """Chance gives the next card off the deck to whoever is due one."""

    card: int

    def __str__(self) -> str:
        return f"card {NAMES[self.card]}"


class Play(Move, frozen=True):
    """A card, and the square where that column's coin comes to rest."""

    card: int
    square: Square

    def __str__(self) -> str:
        return f"play {NAMES[self.card]} {self.square}"


class Pirate(Move, frozen=True):
    """The pirate goes to a square, or stays where he is."""

    square: Square | None

    def __str__(self) -> str:
        return f"pirate {self.square or 'stay'}"


STAY = Pirate(None)

_CARDS = {name: card for card, name in NAMES.items()}


def parse(notation: str) -> Move:
    match re.findall(r"card|play|pirate|sword|stay|[0-9]+|[a-z] ?[0-9]+|\S+", notation):
        case ["card", card]:
            return Draw(parse_card(card))
        case ["play", card, square]:
            return Play(parse_card(card), parse_square(square))
        case ["pirate", "stay"]:
            return STAY
        case ["pirate", square]:
            return Pirate(parse_square(square))
    raise IllegalMove(
        _(
            "{typed} is not a move: write one like 'play 4 c5', 'play sword b4', "
            "'pirate c5' or 'pirate stay'",
            typed=quoted(notation),
        )
    )


def parse_card(name: str) -> int:
    if name not in _CARDS:
        raise IllegalMove(
            _("{typed} is not a card: the cards are 1 to 6 and sword", typed=quoted(name))
        )
    return _CARDS[name]


def parse_square(name: str) -> Square:
    if not (found := re.fullmatch(r"([a-z]) ?([0-9]{1,2})", name)):
        raise IllegalMove(
            _("{typed} is not a square: write its column and row, like c5", typed=quoted(name))
        )
    return Square(ascii_lowercase.index(found[1]), int(found[2]) - 1)
