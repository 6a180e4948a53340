"""What every bot shares."""

from abc import ABC, abstractmethod
from random import Random

from alehouse.core.errors import InputError
from alehouse.core.game import Game, Move, View


class Bot(ABC):
    """A player that sees only its seat's view, and draws on no randomness but `rng`."""

    def __init__(self, game: Game, rng: Random) -> None:
        self.game = game
        self.rng = rng

    def choose(self, view: View) -> Move:
        """A move for the view's seat. A bot can take over at any view."""
        if not isinstance(view, View):
            raise InputError("a bot chooses from what its seat can see: pass state.view(seat)")
        if view.game != self.game:
            raise InputError("this bot was made for another game, or for other house rules")
        moves = view.moves()
        if not moves:
            raise InputError("there is no move to choose: this view's seat is not to act")
        return moves[0] if len(moves) == 1 else self.decide(view, moves)

    @abstractmethod
    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        """One of `moves`, of which there are at least two."""


class RandomBot(Bot):
    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        return self.rng.choice(moves)


class MixedBot(Bot):
    """A player between two levels, who thinks like the better one in a `share` of decisions.

    So its mistakes are the weaker level's: a risk overlooked or a plan dropped, not a random move.
    """

    SPELL = 3
    """Attention comes and goes in spells of about so many decisions, which is a turn or so."""

    def __init__(self, weaker: Bot, better: Bot, share: float, rng: Random) -> None:
        super().__init__(weaker.game, rng)
        self.weaker, self.better, self.share = weaker, better, share
        self.mind: Bot | None = None

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        if self.mind is None or self.rng.random() < 1 / self.SPELL:
            self.mind = self.better if self.rng.random() < self.share else self.weaker
        return self.mind.decide(view, moves)
