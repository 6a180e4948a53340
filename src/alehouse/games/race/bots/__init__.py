"""The race's own bots."""

from random import Random

from alehouse.bots import Bot
from alehouse.bots.cache import is_compiled, seal
from alehouse.bots.opponents import Opponents
from alehouse.games.race.bots import best
from alehouse.games.race.bots.easy import EasyBot
from alehouse.games.race.bots.medium import MediumBot
from alehouse.games.race.rules.state import state_of


class RaceOpponents(Opponents):
    above_easy = (0.2, 0.4, 0.58, 0.74, 0.88)
    above_medium = (0.35, 0.7)

    def easy(self, rng: Random) -> Bot:
        return EasyBot(self.game, rng)

    def medium(self, rng: Random) -> Bot:
        return MediumBot(self.game, rng)

    def best(self, rng: Random) -> Bot:
        return best.BestBot(self.game, rng)

    def ready(self) -> bool:
        return is_compiled(*best.KERNELS)

    def prepare(self) -> None:
        """Compile the search, by running it once."""
        from alehouse.games.race.bots.best import search, world  # they import Numba

        start = state_of(self.game.start().view(None))
        search.run(world.World(start, 0), [(start, -1)])
        seal(*best.KERNELS)
