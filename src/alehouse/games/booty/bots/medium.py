"""A regular, who minds the reply."""

from functools import cache
from random import Random

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.booty.bots.threats import Pairs, pairs_in, threats_on
from alehouse.games.booty.bots.turns import Plan, pick, plans, some
from alehouse.games.booty.rules.cards import HAND, PACK, SWORD, minus
from alehouse.games.booty.rules.grid import Coins, Square, squares_of
from alehouse.games.booty.rules.moves import STAY, Pirate
from alehouse.games.booty.rules.view import BootyView

FIRST_CARDS = 3
"""How many it thinks through, besides those that lead to a plunder."""
GUESSES = 12
"""How many hands it imagines the rival to hold."""
# Worths are in coins won from the rival.
WIN = 10.0
SWORD_WORTH = 0.25


class Evaluator:
    """Weighs positions for one decision, by a few hands that the rival might hold."""

    def __init__(self, view: BootyView, rng: Random) -> None:
        self.view, self.seat, self.grid = view, view.table.mover, view.game.grid
        self.threats = threats_on(self.grid)
        others = minus(PACK, *view.hand)
        self.guesses = [pairs_in(tuple(rng.sample(others, HAND))) for _ in range(GUESSES)]
        self.chance = cache(self._chance)

    def _chance(self, pairs: Pairs) -> float:
        return len([guess for guess in self.guesses if guess & pairs]) / GUESSES

    def danger(self, coins: Coins, pirate: Square | None, booty: int) -> float:
        """What the rival's next turn can be expected to cost a seat with that booty."""
        one, two, three = map(self.chance, self.threats.against(self.seat, coins, pirate))
        first, second, third = (WIN if owed > booty else owed for owed in (1, 2, 3))
        return one * first + two * (second - first) + three * (third - second)

    def worth(self, plan: Plan) -> float:
        """A turn's plunder, less the danger with the pirate on the best coin."""
        booty, rival = self.view.table.booty, 1 - self.seat
        plundered = self.grid.runs(plan.coins)
        won = self.grid.owed(plundered)[rival]
        if won > booty[rival]:
            return 2 * WIN
        if self.view.turns_left == 1:
            return WIN * won
        coins = self.grid.bury(plan.coins, plundered)
        danger = min(self.danger(coins, at, booty[self.seat] + won) for at in squares_of(coins))
        return won - danger + SWORD_WORTH * plan.kept.count(SWORD)


class MediumBot(Bot):
    """Sees every plunder and minds the reply, but counts no cards and tries few quiet turns."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        assert isinstance(view, BootyView)
        evaluator, table = Evaluator(view, self.rng), view.table
        if table.phase == "pirate":
            coins, booty, danger = table.coins, table.booty[table.mover], evaluator.danger
            guard = pick(squares_of(coins), lambda at: -danger(coins, at, booty), self.rng)
            return STAY if guard == table.pirate else Pirate(guard)
        runs, thought = view.game.grid.runs, set(some(view, moves, FIRST_CARDS, self.rng))
        seen = (plan for plan in plans(view, moves) if plan.move in thought or runs(plan.coins))
        return pick(seen, evaluator.worth, self.rng).move
