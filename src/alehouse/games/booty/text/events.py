"""What happened, in the past tense."""

from typing import assert_never

from alehouse.core.events import Voice
from alehouse.games.booty.rules import events
from alehouse.games.booty.text.nouns import a_card, coins
from alehouse.language import _, listing


def word(event: events.Happened, voice: Voice) -> str:
    match event:
        case events.Drew() | events.TurnedUp() | events.Started():
            return _of_cards(event, voice)
        case events.Slid():
            return _slid(event, voice)
        case events.PirateMoved() | events.PirateStayed():
            return _of_the_pirate(event, voice)
        case events.Plundered(seat=seat, squares=squares):
            return voice.say(
                seat,
                "You plundered {coins}: {squares}!",
                "{name} plundered {coins}: {squares}!",
                coins=coins(len(squares)),
                squares=listing(squares),
            )
        case events.Buried():
            return _buried(event, voice)
        case events.Broke():
            return _broke(event, voice)
        case events.Tied():
            return _("A tie, so both drew again.")
        case events.Shuffled():
            return _("The discards were shuffled into a new deck.")
        case events.TimedOut(booty=booties):
            return _(
                "The last turn was played, with the booty at {most} to {least}.",
                most=max(booties),
                least=min(booties),
            )
    assert_never(event)


def _of_cards(event: events.Drew | events.TurnedUp | events.Started, voice: Voice) -> str:
    seat = event.seat
    match event:
        case events.Dealt():
            return voice.say(seat, "You picked up five cards.", "{name} picked up five cards.")
        case events.Drew(card=str(card)):
            return voice.say(seat, "You drew {card}.", "{name} drew {card}.", card=a_card(card))
        case events.Drew():
            return voice.say(seat, "You drew a card.", "{name} drew a card.")
        case events.TurnedUp(card=card):
            shown = a_card(card)
            return voice.say(seat, "You turned up {card}.", "{name} turned up {card}.", card=shown)
    return voice.say(seat, "You won the first turn.", "{name} won the first turn.")


def _slid(event: events.Slid, voice: Voice) -> str:
    if event.start == event.end:
        return voice.say(
            event.seat,
            "You wasted {card} on the coin on {square}.",
            "{name} wasted {card} on the coin on {square}.",
            card=a_card(event.card),
            square=event.end,
        )
    return voice.say(
        event.seat,
        "You slid {start} to {end} with {card}.",
        "{name} slid {start} to {end} with {card}.",
        start=event.start,
        end=event.end,
        card=a_card(event.card),
    )


def _buried(event: events.Buried, voice: Voice) -> str:
    if not event.booty:
        return voice.say(
            event.seat,
            "You buried {coins} on {squares}, leaving none.",
            "{name} buried {coins} on {squares}, leaving none.",
            coins=coins(len(event.squares)),
            squares=listing(event.squares),
        )
    return voice.say(
        event.seat,
        "You buried {coins} on {squares}, leaving {left}.",
        "{name} buried {coins} on {squares}, leaving {left}.",
        coins=coins(len(event.squares)),
        squares=listing(event.squares),
        left=event.booty,
    )


def _broke(event: events.Broke, voice: Voice) -> str:
    if not event.booty:
        return voice.say(
            event.seat,
            "You had to bury {coins} and had none. Sunk!",
            "{name} had to bury {coins} and had none. Sunk!",
            coins=coins(event.owed),
        )
    return voice.say(
        event.seat,
        "You had to bury {coins} and had only {left}. Sunk!",
        "{name} had to bury {coins} and had only {left}. Sunk!",
        coins=coins(event.owed),
        left=event.booty,
    )


def _of_the_pirate(event: events.PirateMoved | events.PirateStayed, voice: Voice) -> str:
    match event:
        case events.PirateMoved(on_coin=True):
            return voice.say(
                event.seat,
                "You stood the pirate on the coin on {square}.",
                "{name} stood the pirate on the coin on {square}.",
                square=event.end,
            )
        case events.PirateMoved():
            return voice.say(
                event.seat,
                "You moved the pirate to {square}.",
                "{name} moved the pirate to {square}.",
                square=event.end,
            )
        case events.PirateStayed(on=None):
            return voice.say(
                event.seat,
                "You left the pirate off the board.",
                "{name} left the pirate off the board.",
            )
    return voice.say(
        event.seat,
        "You left the pirate on {square}.",
        "{name} left the pirate on {square}.",
        square=event.on,
    )
