"""Every hand and pair of cards, numbered for the kernel, and what a player believes about them."""

from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from alehouse.games.booty.bots.best import kernel
from alehouse.games.booty.bots.best.kernel import Floats, HandOdds
from alehouse.games.booty.bots.threats import Pairs, pairs_in
from alehouse.games.booty.rules.cards import HAND, NAMES, PACK, PLAYS_A_TURN, Cards, minus
from alehouse.games.booty.rules.view import BootyView


def _piles(size: int) -> list[Cards]:
    piles = combinations_with_replacement(NAMES, size)
    return [pile for pile in piles if not minus(pile, *PACK)]


PAIRS = _piles(PLAYS_A_TURN)
KEPT = _piles(HAND - PLAYS_A_TURN)
HANDS = _piles(HAND)
KEPT_NUMBER = {kept: number for number, kept in enumerate(KEPT)}
_PAIR_BITS = [pairs_in(pair) for pair in PAIRS]


def packed(pairs: Pairs) -> int:
    """A set of pairs with a bit for each of PAIRS, which fits 32 bits."""
    return sum(1 << number for number, bit in enumerate(_PAIR_BITS) if pairs & bit)


def tally(cards: Cards) -> Floats:
    """How many there are of each card, from the 1 to the sword arm."""
    return np.array([cards.count(card) for card in NAMES], float)


_TALLIES = np.array([tally(hand) for hand in HANDS], np.int32)
_PAIRS_HELD = np.array([packed(pairs_in(hand)) for hand in HANDS], np.int32)
CHOICES = np.array(
    [
        [(PAIRS.index(two), KEPT_NUMBER[minus(hand, *two)]) for two in combinations(hand, 2)]
        for hand in HANDS
    ],
    np.int32,
)
"""For each hand, the pairs that it can play, each with the cards that it then keeps."""


def odds(sure: Cards, pool: Floats) -> HandOdds:
    """The odds of each hand that holds `sure`, and is filled up from a tally of cards."""
    weights = kernel.deal(_TALLIES, tally(sure), pool)
    return HandOdds(weights, _PAIRS_HELD, np.zeros(kernel.MEMORY, np.int64))


class CardCount(NamedTuple):
    """What counting cards tells a player about both hands."""

    rival: HandOdds
    sure: Cards
    """The rival's cards that it is sure of."""
    shown: Cards
    """The cards of its own that the rival is sure of."""
    hand: Cards
    pool: Floats
    discards: Floats
    deck: int

    @classmethod
    def of(cls, view: BootyView) -> "CardCount":
        assert view.seat is not None
        (deduction,) = view.deductions()
        sure, pool = deduction.sure[1 - view.seat], tally(deduction.pool)
        return cls(
            odds(sure, pool),
            sure,
            minus(view.held[view.seat], *view.table.played[view.seat]),
            view.hand,
            pool,
            tally(view.table.discards),
            view.deck_size,
        )

    def next_hand(self, kept: Cards) -> tuple[HandOdds, HandOdds]:
        """The odds of its next hand as they are, and about as the rival will see them."""
        played = minus(self.hand, *kept)
        deck = self.pool * self.deck / max(self.pool.sum(), 1)
        if self.deck > PLAYS_A_TURN:
            shown = minus(self.shown, *played)
            return odds(kept, self.pool), odds(shown, deck + tally(kept) - tally(shown))
        # The deck runs out, which gives the hand away. The shuffled discards make up the draw.
        discards = self.discards + tally(played)
        drawn = deck * discards.sum() + discards * (PLAYS_A_TURN - self.deck)
        real = odds(kept, self.pool if self.deck == PLAYS_A_TURN else drawn / PLAYS_A_TURN)
        return real, real

    def rival_after(self, pair: Cards) -> HandOdds:
        """About how likely the rival's hands are, once it has played a pair and drawn."""
        pool = np.maximum(self.pool - tally(minus(pair, *self.sure)), 0)
        if self.deck >= 2 * PLAYS_A_TURN:
            return odds(minus(self.sure, *pair), pool)
        return odds(minus(self.sure, *pair), pool + self.discards)
