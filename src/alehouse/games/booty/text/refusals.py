"""Why a move is refused, in words."""

from typing import assert_never

from alehouse.core.text import quoted
from alehouse.games.booty.rules import refusals
from alehouse.games.booty.rules.cards import NAMES, names
from alehouse.games.booty.text.events import spoken
from alehouse.language import listing


def word(refusal: refusals.Refusal) -> str:
    match refusal:
        case refusals.Untimely.NO_CARD_DUE:
            return "no card is due: you draw after the pirate's move"
        case refusals.Untimely.CARD_DUE:
            return "a card must come off the deck first"
        case refusals.Untimely.CARDS_FIRST:
            return "play two cards before you move the pirate"
        case refusals.Untimely.CARDS_PLAYED:
            return "you have played both cards: move the pirate or leave him ('pirate stay')"
        case refusals.NotInDeck(card):
            return f"there is no {spoken(NAMES[card])} left in the deck"
        case refusals.NotInHand(card, hand):
            return f"you have no {spoken(NAMES[card])}: you hold {listing(names(hand))}"
        case refusals.OffBoard(square, corner):
            return f"{square} is off the board, which runs from a1 to {corner}"
        case refusals.Unmoved(pirate):
            return f"the pirate is already on {pirate}: to leave him there, play 'pirate stay'"
        case refusals.Stuck(coin, under_pirate=True):
            return f"the coin on {coin} is under the pirate"
        case refusals.Stuck(coin):
            return f"the coin on {coin} is wedged between the pirate and the edge"
        case refusals.OutOfReach(card, coin, end, stops, pirate):
            name, ends = spoken(NAMES[card]), listing(stops, "or")
            if end == coin:
                return f"a card must shift its coin: a {name} takes the coin on {coin} to {ends}"
            if pirate:
                return (
                    f"the pirate on {pirate} is in the way: "
                    f"a {name} takes the coin on {coin} to {ends}"
                )
            return f"a {name} takes the coin on {coin} to {ends}, not {end}"
        case refusals.OtherGame(notation):
            return f"{quoted(notation)} is a move of another game"
    assert_never(refusal)
