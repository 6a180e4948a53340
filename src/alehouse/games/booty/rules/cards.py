"""The 27 cards. Every pile is kept sorted, so none has an order to give away."""

from collections.abc import Iterable

SWORD = 7
"""The sword arm, which also counts seven when it is turned up."""
HAND = 5
PLAYS_A_TURN = 2

Cards = tuple[int, ...]
Hands = tuple[Cards, ...]

PACK: Cards = tuple(sorted([1, 2, 3, 4, 5, 6] * 4 + [SWORD] * 3))
NAMES = {card: "sword" if card == SWORD else str(card) for card in PACK}


def plus(pile: Cards, *cards: int) -> Cards:
    joined = [*pile, *cards]
    joined.sort()
    return tuple(joined)


def without(pile: Cards, card: int) -> Cards:
    """The pile without one card, which it has."""
    left = list(pile)
    left.remove(card)
    return tuple(left)


def minus(pile: Cards, *cards: int) -> Cards:
    """The pile without those of `cards` that it has."""
    left = list(pile)
    for card in cards:
        if card in left:
            left.remove(card)
    return tuple(left)


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]
