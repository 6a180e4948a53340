"""A beginner who grabs what glitters, a regular who minds the reply, and the engine."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeVar

from alehouse.bots import Bot
from alehouse.core.game import Game, Move, View
from alehouse.games.booty.cards import HAND, PACK, SWORD, Cards, minus, without
from alehouse.games.booty.engine import compiled_stamp
from alehouse.games.booty.grid import Coins, Square, coins_owed, moved, square_at
from alehouse.games.booty.moves import STAY, Pirate, Play
from alehouse.games.booty.threats import Pairs, pairs_in, threats_on
from alehouse.games.booty.view import BootyView

T = TypeVar("T")

GLANCES = 5
"""How many first cards a beginner thinks through."""
MUSINGS = 3
"""How many first cards a regular thinks through, besides those that lead to a plunder."""
GUESSES = 12
"""How many hands a regular imagines the rival to hold."""
# Worths are in coins won from the rival.
WIN = 10.0
SWORD_WORTH = 0.25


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
    """Weighs positions for one decision, by a few hands that the rival might hold."""

    def __init__(self, view: BootyView, rng: Random) -> None:
        self.view, self.seat, self.board = view, view.table.mover, view.game.board
        self.threats = threats_on(self.board)
        others = minus(PACK, *view.hand)
        self.guesses = [pairs_in(tuple(rng.sample(others, HAND))) for _ in range(GUESSES)]
        self.chance = cache(self._chance)

    def _chance(self, pairs: Pairs) -> float:
        return len([guess for guess in self.guesses if guess & pairs]) / GUESSES

    def danger(self, coins: Coins, pirate: Square | None, booty: int) -> float:
        """What the rival's next turn can be expected to cost a seat with that booty."""
        one, two = self.threats.against(self.seat, coins, pirate)
        first, second = _cost(1, booty), _cost(2, booty)
        return self.chance(one) * first + self.chance(two) * (second - first)

    def worth(self, plan: Plan) -> float:
        """A turn's plunder, less the danger with the pirate on the best coin."""
        booty, rival = self.view.table.booty, 1 - self.seat
        plundered = self.board.runs(plan.coins)
        won = coins_owed(plundered)[rival]
        if won > booty[rival]:
            return 2 * WIN
        if self.view.turns_left == 1:
            return WIN * won
        coins = self.board.bury(plan.coins, plundered)
        danger = min(self.danger(coins, guard, booty[self.seat] + won) for guard in _under(coins))
        return won - danger + SWORD_WORTH * plan.kept.count(SWORD)


def _cost(owed: int, booty: int) -> float:
    return WIN if owed > booty else owed


def _under(coins: Coins) -> Iterator[Square]:
    return map(square_at, range(len(coins)), coins)


class Regular(Bot):
    """Sees every plunder and minds the reply, but counts no cards and tries few quiet turns."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        assert isinstance(view, BootyView)
        lookout, table = Lookout(view, self.rng), view.table
        if table.phase == "pirate":
            booty = table.booty[table.mover]
            guard = best(
                _under(table.coins), lambda at: -lookout.danger(table.coins, at, booty), self.rng
            )
            return STAY if guard == table.pirate else Pirate(guard)
        mused = moves if view.plays_left == 1 else self.rng.sample(moves, min(MUSINGS, len(moves)))
        runs, thought = view.game.board.runs, set(mused)
        seen = (plan for plan in plans(view, moves) if plan.move in thought or runs(plan.coins))
        return best(seen, lookout.worth, self.rng).move


class Captain(Bot):
    """Plays the move that the engine rates highest."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.booty.engine.search import PLAY, Search, engine_for

        assert isinstance(view, BootyView)
        return moves[Search(engine_for(view.game), view).rate(PLAY).argmax()]


def ready(game: Game) -> bool:
    return compiled_stamp().exists()


def prepare(game: Game) -> None:
    from alehouse.games.booty.engine.search import warm_up

    warm_up()


LEVELS: dict[str, type[Bot]] = {"easy": Beginner, "medium": Regular, "best": Captain}
