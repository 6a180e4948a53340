"""What happened, in the past tense."""

from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import counted
from alehouse.games.booty.rules import events
from alehouse.games.booty.rules.cards import NAMES, SWORD
from alehouse.language import listing


def spoken(name: str) -> str:
    """A card as a sentence has it, after `a`: `4` or `sword arm`."""
    return "sword arm" if name == NAMES[SWORD] else name


def word(event: events.Happened, voice: Voice) -> str:
    who = "" if event.seat is None else voice.who(event.seat)
    match event:
        case events.Dealt():
            return f"{who} picked up five cards."
        case events.Drew(card=card):
            return f"{who} drew a {spoken(card)}." if card else f"{who} drew a card."
        case events.TurnedUp(card=card):
            return f"{who} turned up a {spoken(card)}."
        case events.Tied():
            return "A tie, so both drew again."
        case events.Started():
            return f"{who} won the first turn."
        case events.Slid(card=card, start=start, end=end) if start == end:
            return f"{who} wasted a {spoken(card)} on the coin on {end}."
        case events.Slid(card=card, start=start, end=end):
            return f"{who} slid {start} to {end} with a {spoken(card)}."
        case events.Plundered(squares=squares):
            return f"{who} plundered {len(squares)} coins: {listing(squares)}!"
        case events.Buried(squares=squares, booty=booty):
            coins = counted(len(squares), "coin")
            return f"{who} buried {coins} on {listing(squares)}, leaving {booty or 'none'}."
        case events.Broke(owed=owed, booty=0):
            return f"{who} had to bury {counted(owed, 'coin')} and had none. Sunk!"
        case events.Broke(owed=owed, booty=booty):
            return f"{who} had to bury {counted(owed, 'coin')} and had only {booty}. Sunk!"
        case events.TimedOut(booty=booties):
            return f"The last turn was played, with the booty at {max(booties)} to {min(booties)}."
        case events.PirateMoved(end=end, on_coin=True):
            return f"{who} stood the pirate on the coin on {end}."
        case events.PirateMoved(end=end):
            return f"{who} moved the pirate to {end}."
        case events.PirateStayed(on=None):
            return f"{who} left the pirate off the board."
        case events.PirateStayed(on=square):
            return f"{who} left the pirate on {square}."
        case events.Shuffled():
            return "The discards were shuffled into a new deck."
    assert_never(event)
