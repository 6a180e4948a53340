"""The ways to play a turn's cards, for a bot to choose among."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from alehouse.core.game import Move
from alehouse.games.booty.rules.cards import Cards, without
from alehouse.games.booty.rules.grid import Coins, moved
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.view import BootyView

T = TypeVar("T")


class Plan(NamedTuple):
    """A way to play the rest of a turn's cards."""

    move: Play
    coins: Coins
    """As they lie before any plunder."""
    kept: Cards


def plans(view: BootyView, moves: Iterable[Move]) -> Iterator[Plan]:
    """Every way to finish playing cards that begins with one of `moves`."""
    game, table = view.game, view.table
    for move in moves:
        assert isinstance(move, Play)
        coins, hand = moved(table.coins, move.square), without(view.hand, move.card)
        if view.plays_left == 1:
            yield Plan(move, coins, hand)
            continue
        for card in dict.fromkeys(hand):
            kept = without(hand, card)
            for column, row in enumerate(coins):
                for second in game.plays(column, row, table.pirate)[card]:
                    yield Plan(move, moved(coins, second.square), kept)


def some(view: BootyView, moves: Sequence[Move], most: int, rng: Random) -> Sequence[Move]:
    """A few first cards, by lot, or every second card."""
    return moves if view.plays_left == 1 else rng.sample(moves, min(most, len(moves)))


def pick(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """The option of most worth, with ties settled by lot."""
    return max(options, key=lambda option: (worth(option), rng.random()))
