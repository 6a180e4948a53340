"""A beginner, who grabs what glitters."""

from itertools import pairwise

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.booty.bots.turns import Plan, pick, plans, some
from alehouse.games.booty.rules.moves import STAY, Pirate
from alehouse.games.booty.rules.view import BootyView

FIRST_CARDS = 5
"""How many it thinks through."""


class EasyBot(Bot):
    """Overlooks plunder, counts coins without the cost of burying, and sets up the rival."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        assert isinstance(view, BootyView)
        coins, runs = view.table.coins, view.game.grid.runs
        if view.table.phase == "pirate":
            paired = [at for at, (left, right) in enumerate(pairwise(coins)) if left == right]
            column = self.rng.choice(paired or range(len(coins) - 1)) + self.rng.randrange(2)
            guard = Pirate(view.table.coin(column))
            return guard if guard in moves else STAY

        def worth(plan: Plan) -> float:
            side_by_side = any(left == right for left, right in pairwise(plan.coins))
            return len(runs(plan.coins)) + side_by_side / 2

        return pick(plans(view, some(view, moves, FIRST_CARDS, self.rng)), worth, self.rng).move
