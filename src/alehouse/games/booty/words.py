"""The game in words: what happened, what is asked, and what a move would do."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move
from alehouse.core.text import counted, listing
from alehouse.games.booty.cards import HAND, NAMES, spoken
from alehouse.games.booty.grid import Square, moved
from alehouse.games.booty.moves import Pirate, Play
from alehouse.games.booty.view import BootyView


def word(event: Event, voice: Voice) -> str:
    facts = event.facts
    who = "" if event.seat is None else voice.who(event.seat)
    card = spoken(facts.get("card", "card"))
    match event.kind:
        case "dealt" if facts["holding"] == HAND:
            return f"{who} picked up five cards."
        case "turned_up":
            return f"{who} turned up a {card}."
        case "tied":
            return "A tie, so both drew again."
        case "started":
            return f"{who} won the first turn."
        case "slid" if facts["from"] == facts["to"]:
            return f"{who} wasted a {card} on the coin on {facts['to']}."
        case "slid":
            return f"{who} slid {facts['from']} to {facts['to']} with a {card}."
        case "plundered":
            squares = facts["squares"]
            return f"{who} plundered {len(squares)} coins: {listing(squares)}!"
        case "buried":
            coins, squares = counted(len(facts["squares"]), "coin"), listing(facts["squares"])
            return f"{who} buried {coins} on {squares}, leaving {facts['booty'] or 'none'}."
        case "broke":
            has = f"only {facts['booty']}" if facts["booty"] else "none"
            return f"{who} had to bury {counted(facts['owed'], 'coin')} and had {has}. Sunk!"
        case "timed_out":
            most, least = sorted(facts["booty"], reverse=True)
            return f"The last turn was played, with the booty at {most} to {least}."
        case "pirate_moved" if facts["on_coin"]:
            return f"{who} stood the pirate on the coin on {facts['to']}."
        case "pirate_moved":
            return f"{who} moved the pirate to {facts['to']}."
        case "pirate_stayed":
            return f"{who} left the pirate {_place(facts['on'])}."
        case "drew":
            return f"{who} drew a {card}."
        case "shuffled":
            return "The discards were shuffled into a new deck."
    return ""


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
    table = view.table
    match move:
        case Play(_, end):
            return sliding(
                move, Square(end.column, table.coins[end.column]), plunder_by(view, move)
            )
        case Pirate(None):
            return f"Leave the pirate {_place(table.pirate)}"
        case Pirate(Square() as square):
            return berthing(square, table.coins[square.column] == square.row)
    return str(move)


def sliding(move: Play, start: Square, taken: int) -> str:
    name, end = spoken(NAMES[move.card]), move.square
    label = f"Waste a {name} on {end}" if start == end else f"Slide {start} to {end} with a {name}"
    return f"{label}, and plunder {taken} coins" if taken else label


def berthing(square: Square, on_coin: bool) -> str:
    return f"{'Stand the pirate on the coin on' if on_coin else 'Move the pirate to'} {square}"


def plunder_by(view: BootyView, move: Play) -> int:
    """The coins that a card would take at once, which only the second of a turn can."""
    if view.plays_left != 1:
        return 0
    return len(view.game.board.runs(moved(view.table.coins, move.square)))


def _place(pirate: Square | str | None) -> str:
    return f"on {pirate}" if pirate else "off the board"
