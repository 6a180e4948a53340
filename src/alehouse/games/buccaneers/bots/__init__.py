"""Three opponents: one counts its jugs, one weighs the next roll, and one knows the solution."""

from importlib.util import find_spec
from random import Random

from alehouse.bots import Bot
from alehouse.bots.opponents import Opponents
from alehouse.games.buccaneers.bots import solutions, solver
from alehouse.games.buccaneers.bots.best import BestBot
from alehouse.games.buccaneers.bots.easy import EasyBot
from alehouse.games.buccaneers.bots.medium import MediumBot
from alehouse.games.buccaneers.game import Buccaneers


class BuccaneersOpponents(Opponents):
    game: Buccaneers

    above_easy = (0.35, 0.7)

    def easy(self, rng: Random) -> Bot:
        return EasyBot(self.game, rng)

    def medium(self, rng: Random) -> Bot:
        return MediumBot(self.game, rng)

    def best(self, rng: Random) -> Bot:
        return BestBot(self.game, rng)

    def ready(self) -> bool:
        """A pocket can be played with before its NumPy has arrived."""
        return find_spec("numpy") is not None and solutions.find(self.game) is not None

    def portable(self) -> bool:
        return solutions.is_shipped(self.game)

    def prepare(self) -> None:
        solutions.keep(self.game, solver.solve(self.game))
