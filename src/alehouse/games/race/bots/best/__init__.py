"""`best`: plans the whole rest of the race at every decision, and makes the plan's first move."""

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.race.rules.state import state_of

KERNELS = tuple(f"{__name__}.{module}" for module in ("records", "steps", "beam"))


class BestBot(Bot):
    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.race.bots.best import search  # only now, since it imports Numba

        return next(iter(search.rate(state_of(view))))
