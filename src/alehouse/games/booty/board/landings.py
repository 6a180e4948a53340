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
    grid, rival = game.grid, 1 - view.table.mover
    ends: list[Square] = []
    for column in range(len(coins) - RUN + 1):
        ends += _gaps(grid, column, coins[column : column + RUN])
    if not ends:
        return False
    if grid.runs(coins):  # it is taken by any card that leaves it alone
        ends = _everywhere(grid)
    cards = set(without(view.hand, first.card))
    for end in ends:
        plays = game.plays(end.column, coins[end.column], pirate)
        for card in cards:
            if Play(card, end) in plays[card] and grid.owed(grid.runs(moved(coins, end)))[rival]:
                return True
    return False


_everywhere = lru_cache(maxsize=32)(Grid.squares)


@lru_cache(maxsize=16_384)
def _gaps(grid: Grid, first: int, three: Coins) -> list[Square]:
    """Where one of three neighbouring coins would make them a run."""
    ends = product(range(RUN), range(grid.rows))
    return [Square(first + c, r) for c, r in ends if grid.runs(moved(three, square_at(c, r)))]
