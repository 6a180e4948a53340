"""What is asked of a player, and what a move would do."""

from alehouse.core.game import Move
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import Pirate, Play
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.events import spoken


def prompt(view: BootyView) -> str:
    match view.table.phase:
        case "play" if view.plays_left == 1:
            return "Play your second card."
        case "play":
            return "Play your first card."
        case "pirate":
            return "Move the pirate, or leave him."
        case "over":
            return "The game is over."
    return "A card is being drawn."


def describe(view: BootyView, move: Move) -> str:
    match move:
        case Play(_, end):
            return slide_label(move, view.table.coin(end.column), len(view.plunder_by(move)))
        case Pirate(None):
            return stay_label(view.table.pirate)
        case Pirate(Square() as square):
            return pirate_label(square, view.table.has_coin(square))
    return str(move)


def slide_label(move: Play, start: Square, taken: int) -> str:
    card, end = spoken(NAMES[move.card]), move.square
    if start == end and taken:
        return f"Waste a {card} on {end}, and plunder {taken} coins"
    if taken:
        return f"Slide {start} to {end} with a {card}, and plunder {taken} coins"
    return f"Waste a {card} on {end}" if start == end else f"Slide {start} to {end} with a {card}"


def pirate_label(end: Square, on_coin: bool) -> str:
    return f"Stand the pirate on the coin on {end}" if on_coin else f"Move the pirate to {end}"


def stay_label(pirate: Square | None) -> str:
    return f"Leave the pirate on {pirate}" if pirate else "Leave the pirate off the board"
