"""Which first cards line up a plunder that pays."""

from functools import lru_cache
from itertools import product

from alehouse.games.booty.house_rules import RUN
from alehouse.games.booty.rules.cards import without
from alehouse.games.booty.rules.grid import Coins, Grid, Square, moved, square_at
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.view import BootyView


def lines_up(view: BootyView, first: Play) -> bool:
    """Whether another card in the hand can gain a coin after this one."""
    game, coins, pirate = view.game, moved(view.table.coins, first.square), view.table.pirate
    ends: list[Square] = []
    for column in range(len(coins) - RUN + 1):
        ends += _gaps(game.grid, column, coins[column : column + RUN])
    if not ends:
        return False
    if game.grid.runs(coins):  # it is taken by any card that leaves it alone
        ends = [end for end in game.grid.squares() if game.grid.runs(moved(coins, end))]
    return any(
        Play(card, end) in game.plays(end.column, coins[end.column], pirate)[card]
        and game.grid.owed(game.grid.runs(moved(coins, end)))[1 - view.table.mover]
        for card in without(view.hand, first.card)
        for end in ends
    )


@lru_cache(maxsize=16_384)
def _gaps(grid: Grid, first: int, three: Coins) -> list[Square]:
    """Where one of three neighbouring coins would make them a run."""
    ends = product(range(RUN), range(grid.rows))
    return [Square(first + c, r) for c, r in ends if grid.runs(moved(three, square_at(c, r)))]
