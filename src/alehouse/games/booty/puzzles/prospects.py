"""What a turn gains and what it leaves the rival, worked out from the seat's view."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from alehouse.core.game import Move
from alehouse.games.booty.bots.threats import Pairs, pairs_in, threats_on
from alehouse.games.booty.rules.cards import SWORD, without
from alehouse.games.booty.rules.grid import Coins, Square, moved, squares_of
from alehouse.games.booty.rules.moves import Pirate, Play
from alehouse.games.booty.rules.view import BootyView


class Prospect(NamedTuple):
    """A way to finish the turn."""

    plays: tuple[Play, ...]
    taken: tuple[Square, ...]
    gain: int
    pirate: Square | None
    risk: float
    """The chance that the rival holds cards to gain a coin in reply."""


class Prospects:
    def __init__(self, view: BootyView) -> None:
        self.view, self.grid, self.seat = view, view.game.grid, view.table.mover
        deduction, rival = view.deductions()[0], 1 - self.seat
        sure = deduction.sure[rival]
        draws = Counter(combinations(deduction.pool, view.hand_sizes[rival] - len(sure)))
        self._hands = [(pairs_in((*sure, *drawn)), ways) for drawn, ways in draws.items()]
        self._held = cache(self._chance_of_any)
        self.after = cache(self._best_after)

    def _best_after(self, move: Move) -> Prospect:
        """The greatest gain that a move can lead to, with the least risk."""
        if isinstance(move, Pirate):
            square = move.square or self.view.table.pirate
            return Prospect((), (), 0, square, self.risk(self.view.table.coins, square))
        assert isinstance(move, Play)
        return max(map(self.of, self.turns(move)), key=lambda each: (each.gain, -each.risk))

    def turns(self, first: Play) -> Iterator[tuple[Play, ...]]:
        view = self.view
        if view.plays_left == 1:
            yield (first,)
            return
        for column, row in enumerate(moved(view.table.coins, first.square)):
            plays = view.game.plays(column, row, view.table.pirate)
            for card in dict.fromkeys(without(view.hand, first.card)):
                yield from ((first, second) for second in plays[card])

    def along(self, line: tuple[Move, ...]) -> Prospect:
        """A whole turn as it is given, or else the best that its first move leads to."""
        plays = tuple(move for move in line if isinstance(move, Play))
        return (
            self.of(plays) if plays and len(plays) == self.view.plays_left else self.after(line[0])
        )

    def of(self, plays: tuple[Play, ...]) -> Prospect:
        """With the pirate on the coin where he guards best."""
        coins = self.view.table.coins
        for play in plays:
            coins = moved(coins, play.square)
        taken = self.grid.runs(coins)
        coins = self.grid.bury(coins, taken)
        risk, pirate = min((self.risk(coins, square), square) for square in squares_of(coins))
        return Prospect(plays, taken, self.grid.owed(taken)[1 - self.seat], pirate, risk)

    def risk(self, coins: Coins, pirate: Square | None) -> float:
        return self._held(threats_on(self.grid).against(self.seat, coins, pirate)[0])

    def _chance_of_any(self, pairs: Pairs) -> float:
        hands = self._hands
        return sum(ways for held, ways in hands if held & pairs) / sum(
            ways for _held, ways in hands
        )

    def cut_short(self, plays: tuple[Play, ...]) -> Play | None:
        """A card whose coin the edge or the pirate stops early."""
        coins = self.view.table.coins
        for play in plays:
            if play.card != SWORD and abs(play.square.row - coins[play.square.column]) < play.card:
                return play
            coins = moved(coins, play.square)
        return None

    def needs_a_stop(self, first: Play) -> bool:
        """Whether a card's best gain can be had only by cutting a slide short."""
        gain = self.after(first).gain
        turns = (plays for plays in self.turns(first) if self.of(plays).gain == gain)
        return all(map(self.cut_short, turns))


prospects_of = lru_cache(maxsize=4)(Prospects)
