"""A beginner who grabs what glitters, and a player who minds what the rival could take."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import nlargest
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeVar

from alehouse.bots import Bot, Maker
from alehouse.core.game import Move, View
from alehouse.games.booty.cards import HAND, SWORD, Cards, without
from alehouse.games.booty.grid import Coins, Square, coins_owed, moved, square_at
from alehouse.games.booty.moves import STAY, Pirate, Play
from alehouse.games.booty.threats import Pairs, pairs_in, threats_on
from alehouse.games.booty.view import BootyView

T = TypeVar("T")

GLANCES = 5
"""How many first cards a beginner thinks through."""
GUESSES = 64
"""How many hands the rival is imagined to hold."""
SHORTLIST = 12
"""How many turns are weighed with the pirate on every square, and not only on the coins."""
# Worths are in coins won from the rival.
WIN = 10.0
SWORD_WORTH = 0.25
VARIETY_WORTH = 0.02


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


def best(options: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """The option of most worth, with ties settled by lot."""
    return max(options, key=lambda option: (worth(option), rng.random()))


class Beginner(Bot):
    """Overlooks plunder, counts coins without the cost of burying, and sets up the rival."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        assert isinstance(view, BootyView)
        coins, runs = view.table.coins, view.game.board.runs
        if view.table.phase == "pirate":
            paired = [at for at, (left, right) in enumerate(pairwise(coins)) if left == right]
            column = self.rng.choice(paired or range(len(coins) - 1)) + self.rng.randrange(2)
            guard = Pirate(Square(column, coins[column]))
            return guard if guard in moves else STAY

        def glitter(plan: Plan) -> float:
            side_by_side = any(left == right for left, right in pairwise(plan.coins))
            return len(runs(plan.coins)) + side_by_side / 2

        seen = moves if view.plays_left == 1 else self.rng.sample(moves, min(GLANCES, len(moves)))
        return best(plans(view, seen), glitter, self.rng).move


class Lookout:
    """Weighs positions for one decision, by the hands that the rival might hold."""

    def __init__(self, view: BootyView, rng: Random) -> None:
        self.view, self.seat, self.board = view, view.table.mover, view.game.board
        self.threats = threats_on(self.board)
        (reading,) = view.readings()
        sure = reading.sure[1 - self.seat]
        hands = (sure + tuple(rng.sample(reading.pool, HAND - len(sure))) for _ in range(GUESSES))
        self.guesses = [pairs_in(hand) for hand in hands]
        self.chance = cache(self._chance)

    def _chance(self, pairs: Pairs) -> float:
        return len([guess for guess in self.guesses if guess & pairs]) / GUESSES

    def danger(self, coins: Coins, pirate: Square | None, booty: int) -> float:
        """What the rival's next turn can be expected to cost a seat with that booty."""
        one, two = self.threats.against(self.seat, coins, pirate)
        first, second = _cost(1, booty), _cost(2, booty)
        return self.chance(one) * first + self.chance(two) * (second - first)

    def worth(self, coins: Coins, pirate_squares: Iterable[Square] = ()) -> float:
        """A turn's plunder, less the danger with the pirate at his best: on a coin by default."""
        booty, rival = self.view.table.booty, 1 - self.seat
        plundered = self.board.runs(coins)
        won = coins_owed(plundered)[rival] if plundered else 0
        if won > booty[rival]:
            return 2 * WIN
        if self.view.turns_left == 1:
            return WIN * won
        coins = self.board.bury(coins, plundered)
        squares = pirate_squares or map(square_at, range(len(coins)), coins)
        return won - min(self.danger(coins, square, booty[self.seat] + won) for square in squares)


def _cost(owed: int, booty: int) -> float:
    return WIN if owed > booty else owed


def _hand_worth(kept: Cards) -> float:
    return SWORD_WORTH * kept.count(SWORD) + VARIETY_WORTH * len(set(kept))


class Careful(Bot):
    """Tries every turn, and takes the one that wins most beyond what it leaves to be taken."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        assert isinstance(view, BootyView)
        lookout = Lookout(view, self.rng)
        if view.table.phase == "pirate":
            return self._place_pirate(view, moves, lookout)
        hand_worth = cache(_hand_worth)
        # Of the plans that leave the coins alike, only the one that keeps the best cards matters.
        by_hand = sorted(plans(view, moves), key=lambda plan: hand_worth(plan.kept))
        distinct = list({plan.coins: plan for plan in by_hand}.values())
        self.rng.shuffle(distinct)

        def worth(plan: Plan, pirate_squares: Iterable[Square] = ()) -> float:
            return lookout.worth(plan.coins, pirate_squares) + hand_worth(plan.kept)

        squares = view.game.board.squares()
        shortlist = nlargest(SHORTLIST, distinct, key=worth)
        return max(shortlist, key=lambda plan: worth(plan, squares)).move

    def _place_pirate(self, view: BootyView, moves: tuple[Move, ...], lookout: Lookout) -> Move:
        table = view.table

        def safety(move: Move) -> float:
            assert isinstance(move, Pirate)
            square = move.square or table.pirate
            # Where he makes no difference to the guesses, a coin is the likeliest place to help.
            on_coin = square is not None and table.coins[square.column] == square.row
            return on_coin / 1000 - lookout.danger(table.coins, square, table.booty[table.mover])

        return best(moves, safety, self.rng)


LEVELS: dict[str, Maker] = {"easy": Beginner, "medium": Careful}
