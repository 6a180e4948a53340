"""A game's bots, a method for each level. Those that it doesn't bring suit any game."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from alehouse.bots.base import Bot, RandomBot
from alehouse.bots.search import SearchBot
from alehouse.core.parts import Part


class Opponents(Part):
    kind = "bots"

    above_easy: ClassVar[Sequence[float]] = ()
    above_medium: ClassVar[Sequence[float]] = ()
    """The ladder's levels in between, each as the share of decisions made by the next named one."""

    def random(self, rng: Random) -> Bot:
        return RandomBot(self.game, rng)

    def easy(self, rng: Random) -> Bot:
        return SearchBot(self.game, rng, effort=2_000)

    def medium(self, rng: Random) -> Bot:
        return SearchBot(self.game, rng, effort=20_000)

    def best(self, rng: Random) -> Bot:
        if type(self).medium is not Opponents.medium:  # it knows more than a general search
            return self.medium(rng)
        return SearchBot(self.game, rng, effort=100_000)

    def ready(self) -> bool:
        """Whether `best` can move without first waiting for a compile or a solve. Quick to ask."""
        return True

    def portable(self) -> bool:
        """Whether `best` and the coach run well in a browser, where nothing can be prepared."""
        return False

    def prepare(self) -> None:
        """Do that work now, and keep its result on disk for every process."""
