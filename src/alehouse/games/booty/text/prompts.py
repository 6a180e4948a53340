"""What is asked of a player, and what a move would do."""

from alehouse.core.game import Move
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import Pirate, Play
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.events import spoken
from alehouse.games.booty.text.haul import Haul, hauls
from alehouse.language import listing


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
            return slide_label(move, view.table.coin(end.column), hauls(view, [move]).get(move))
        case Pirate(None):
            return stay_label(view.table.pirate)
        case Pirate(Square() as square):
            return pirate_label(square, view.table.has_coin(square))
    return str(move)


def slide_label(move: Play, start: Square, haul: Haul | None) -> str:
    card, end = spoken(NAMES[move.card]), move.square
    way = f"Waste a {card} on {end}" if start == end else f"Slide {start} to {end} with a {card}"
    return f"{way}, and {_plunder(haul)}" if haul else way


def _plunder(haul: Haul) -> str:
    taken, gain, own, rivals = haul.taken, haul.gain, listing(haul.own), listing(haul.rivals)
    if haul.wins:
        return f"plunder {taken} coins to win the game"
    if not rivals:
        return f"plunder {taken} coins to gain nothing: you pay for {own}"
    if not own:
        return f"plunder {taken} coins to gain {gain}: your rival pays for {rivals}"
    return f"plunder {taken} coins to gain {gain}: your rival pays for {rivals}, and you for {own}"


def pirate_label(end: Square, on_coin: bool) -> str:
    return f"Stand the pirate on the coin on {end}" if on_coin else f"Move the pirate to {end}"


def stay_label(pirate: Square | None) -> str:
    return f"Leave the pirate on {pirate}" if pirate else "Leave the pirate off the board"
