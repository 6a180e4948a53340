"""The computer's players. Only thinking as `best` imports NumPy and Numba."""

from random import Random

from alehouse.bots import Bot
from alehouse.bots.cache import is_compiled
from alehouse.bots.opponents import Opponents
from alehouse.core.game import Move, View
from alehouse.games.booty.bots.best import KERNEL
from alehouse.games.booty.bots.easy import EasyBot
from alehouse.games.booty.bots.medium import MediumBot
from alehouse.games.booty.rules.view import BootyView


class BestBot(Bot):
    """Plays the move that the engine rates highest."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.booty.bots.best.search import PLAY, Search, engine_for

        assert isinstance(view, BootyView)
        return moves[Search(engine_for(view.game), view).rate(PLAY).argmax()]


class BootyOpponents(Opponents):
    above_easy = (0.16, 0.36, 0.56, 0.74, 0.88)
    above_medium = (0.35, 0.7)

    def easy(self, rng: Random) -> Bot:
        return EasyBot(self.game, rng)

    def medium(self, rng: Random) -> Bot:
        return MediumBot(self.game, rng)

    def best(self, rng: Random) -> Bot:
        return BestBot(self.game, rng)

    def ready(self) -> bool:
        return is_compiled(KERNEL)

    def prepare(self) -> None:
        from alehouse.games.booty.bots.best.search import warm_up

        warm_up()
