"""What is asked of a player, and what a move would do."""

from alehouse.core.game import Move
from alehouse.games.booty.rules.cards import NAMES
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import Pirate, Play
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.haul import Haul, hauls
from alehouse.games.booty.text.nouns import a_card, coins
from alehouse.language import _, listing


def prompt(view: BootyView) -> str:
    match view.table.phase:
        case "play" if view.plays_left == 1:
            return _("Play your second card.")
        case "play":
            return _("Play your first card.")
        case "pirate":
            return _("Move the pirate, or leave him.")
        case "over":
            return _("The game is over.")
    return _("A card is being drawn.")


def describe(view: BootyView, move: Move) -> str:
    match move:
        case Play(square=end):
            return slide_label(move, view.table.coin(end.column), hauls(view, [move]).get(move))
        case Pirate(None):
            return stay_label(view.table.pirate)
        case Pirate(Square() as square):
            return pirate_label(square, view.table.has_coin(square))
    return str(move)


def slide_label(move: Play, start: Square, haul: Haul | None) -> str:
    card, end = a_card(NAMES[move.card]), move.square
    if start == end:
        way = _("Waste {card} on {square}", card=card, square=end)
    else:
        way = _("Slide {start} to {end} with {card}", start=start, end=end, card=card)
    return _plundering(way, haul) if haul else way


def _plundering(slide: str, haul: Haul) -> str:
    own, rivals = listing(haul.own), listing(haul.rivals)
    facts = {"slide": slide, "coins": coins(haul.taken), "gain": haul.gain}
    if haul.wins:
        return _("{slide}, and plunder {coins} to win the game", **facts)
    if not rivals:
        return _(
            "{slide}, and plunder {coins} to gain nothing: you pay for {own}", own=own, **facts
        )
    if not own:
        return _(
            "{slide}, and plunder {coins} to gain {gain}: your rival pays for {rivals}",
            rivals=rivals,
            **facts,
        )
    return _(
        "{slide}, and plunder {coins} to gain {gain}: "
        "your rival pays for {rivals}, and you for {own}",
        rivals=rivals,
        own=own,
        **facts,
    )


def pirate_label(end: Square, on_coin: bool) -> str:
    if on_coin:
        return _("Stand the pirate on the coin on {square}", square=end)
    return _("Move the pirate to {square}", square=end)


def stay_label(pirate: Square | None) -> str:
    if pirate:
        return _("Leave the pirate on {square}", square=pirate)
    return _("Leave the pirate off the board")
