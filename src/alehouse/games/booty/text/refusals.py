"""Why a move is refused, in words."""

from typing import assert_never

from alehouse.core.text import quoted
from alehouse.games.booty.rules import refusals
from alehouse.games.booty.rules.cards import NAMES, names
from alehouse.games.booty.text.nouns import a_card, brief, spoken
from alehouse.language import _, listing


def word(refusal: refusals.Refusal) -> str:
    match refusal:
        case refusals.Untimely.NO_CARD_DUE:
            return _("no card is due: you draw after the pirate's move")
        case refusals.Untimely.CARD_DUE:
            return _("a card must come off the deck first")
        case refusals.Untimely.CARDS_FIRST:
            return _("play two cards before you move the pirate")
        case refusals.Untimely.CARDS_PLAYED:
            return _("you have played both cards: move the pirate or leave him ('pirate stay')")
        case refusals.NotInDeck(card):
            return _("there is no {card} left in the deck", card=spoken(NAMES[card]))
        case refusals.NotInHand(card, hand):
            held = listing(map(brief, names(hand)))
            return _("you have no {card}: you hold {hand}", card=spoken(NAMES[card]), hand=held)
        case refusals.OffBoard(square, corner):
            return _(
                "{square} is off the board, which runs from a1 to {corner}",
                square=square,
                corner=corner,
            )
        case refusals.Unmoved(pirate):
            return _(
                "the pirate is already on {square}: to leave him there, play 'pirate stay'",
                square=pirate,
            )
        case refusals.Stuck(coin, under_pirate=True):
            return _("the coin on {square} is under the pirate", square=coin)
        case refusals.Stuck(coin):
            return _("the coin on {square} is wedged between the pirate and the edge", square=coin)
        case refusals.OutOfReach():
            return _out_of_reach(refusal)
        case refusals.OtherGame(notation):
            return _("{move} is a move of another game", move=quoted(notation))
    assert_never(refusal)


def _out_of_reach(refusal: refusals.OutOfReach) -> str:
    card, stops = a_card(NAMES[refusal.card]), listing(refusal.stops, "or")
    way = {"card": card, "coin": refusal.coin, "stops": stops}
    if refusal.end == refusal.coin:
        return _("a card must shift its coin: {card} takes the coin on {coin} to {stops}", **way)
    if refusal.in_the_way:
        return _(
            "the pirate on {pirate} is in the way: {card} takes the coin on {coin} to {stops}",
            pirate=refusal.in_the_way,
            **way,
        )
    return _("{card} takes the coin on {coin} to {stops}, not {end}", end=refusal.end, **way)
