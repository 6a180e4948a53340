"""Counting cards: exactly what can be worked out about the hands.

When the deck runs out, every card that is not a discard is in a hand. A player then knows both
hands, and stays sure of each card in the other's until one like it is played. A spectator knows
only the two together, and so weighs every way to split them that fits all that was played.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from random import Random

from msgspec import Struct

from alehouse.games.booty.rules.cards import HAND, PLAYS_A_TURN, Cards, Hands, minus, plus

PlayedCards = tuple[tuple[int, ...], ...]
"""The cards that each seat has played, in order."""

NO_HANDS: Hands = ((), ())


class Shuffle(Struct, frozen=True, cache_hash=True):
    """What everyone knew at a moment when the deck ran out."""

    played: PlayedCards
    """Since the shuffle before."""
    in_hands: Cards
    sizes: tuple[int, ...]


class Deduction(Struct, frozen=True):
    """One account of the hands: each is its `sure` cards, filled up with any from `pool`."""

    held: Hands
    """The hands at the last shuffle, by this account."""
    sure: Hands
    pool: Cards
    """The deck and the unknown cards in the hands, together."""

    def certain(self, seat: int, size: int) -> Cards:
        """The sure cards of a hand, and those that the pool has too many of to lie elsewhere."""
        elsewhere = len(self.pool) - (size - len(self.sure[seat]))
        # The pool is sorted, so a copy is one too many if another lies that far beyond it.
        pairs = zip(self.pool, self.pool[elsewhere:], strict=False)
        return plus(self.sure[seat], *[card for card, later in pairs if card == later])

    def deal(self, sizes: tuple[int, ...], rng: Random) -> tuple[Hands, Cards]:
        """Both hands and the deck, with every card of the pool as likely to be in any place."""
        deck = rng.sample(self.pool, len(self.pool))
        hands = tuple(
            plus(sure, *(deck.pop() for _ in range(size - len(sure))))
            for sure, size in zip(self.sure, sizes, strict=True)
        )
        return hands, tuple(sorted(deck))


def deduce_as_player(
    seat: int, hand: Cards, held: Hands, played: PlayedCards, face_down: Cards
) -> Deduction:
    """A player's one deduction. `face_down` is the deck and both hands, together."""
    other = minus(held[1 - seat], *played[1 - seat])
    sure = (other, hand) if seat else (hand, other)
    return Deduction(held, sure, minus(face_down, *hand, *other))


def deduce_as_spectator(
    shuffles: tuple[Shuffle, ...], played: PlayedCards, face_down: Cards
) -> tuple[Deduction, ...]:
    """Every deduction that fits what was played in the open."""
    return tuple(_deductions(_splits(shuffles), played, face_down))


def _deductions(
    splits: Iterable[Hands], played: PlayedCards, face_down: Cards
) -> Iterator[Deduction]:
    for held in splits:
        sure = minus(held[0], *played[0]), minus(held[1], *played[1])
        pool = minus(face_down, *sure[0], *sure[1])
        enough_cards = len(pool) + len(sure[0]) + len(sure[1]) == len(face_down)
        if enough_cards and all(map(_could_play, held, played)):
            yield Deduction(held, sure, pool)


def _could_play(held: Cards, played: tuple[int, ...]) -> bool:
    """Whether a hand had room for its next turn's cards. Later turns follow a draw, and do."""
    first = played[:PLAYS_A_TURN]
    return len(minus(held, *first)) + len(first) <= HAND


@lru_cache(maxsize=64)
def _splits(shuffles: tuple[Shuffle, ...]) -> tuple[Hands, ...]:
    """Every pair of hands that could have been held at the last shuffle."""
    splits: tuple[Hands, ...] = (NO_HANDS,)
    for shuffle in shuffles:
        splits = _splits_at(shuffle, splits)
    return splits


@lru_cache(maxsize=4096)
def _splits_at(shuffle: Shuffle, earlier: tuple[Hands, ...]) -> tuple[Hands, ...]:
    deductions = _deductions(earlier, shuffle.played, shuffle.in_hands)
    firsts = {
        plus(sure, *drawn)
        for sure, pool in {(deduction.sure[0], deduction.pool) for deduction in deductions}
        for drawn in combinations(pool, shuffle.sizes[0] - len(sure))
    }
    return tuple((first, minus(shuffle.in_hands, *first)) for first in sorted(firsts))
