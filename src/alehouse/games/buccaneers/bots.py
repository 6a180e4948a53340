"""Three opponents: one counts its jugs, one weighs the next roll, and one knows the solution."""

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.buccaneers import solutions, solver
from alehouse.games.buccaneers.game import Buccaneers, seen
from alehouse.games.buccaneers.guess import outlook
from alehouse.games.buccaneers.moves import AGAIN, STOP
from alehouse.games.buccaneers.odds import hauls

NERVE = (1, 1, 2, 3, 5)
"""The jugs at stake that content a beginner, by its mood at that moment."""


class Beginner(Bot):
    """Locks all that it can and goes by mood, blind to skulls, colours and ramparts."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = seen(view)
        if state.phase == "raid":
            return self.rng.choice(state.raids())
        turn = state.turn.lock()
        if AGAIN not in moves or state.wins_with(turn):
            return STOP
        # House rules can fill a hand with dice that show nothing but boots.
        futile = not any(any(haul) for haul, _ in hauls(turn, state.game.sides))
        return STOP if futile or turn.jugs >= self.rng.choice(NERVE) else AGAIN


class Reckoner(Bot):
    """Looks one roll ahead with the true odds, and plays for the chance to win, not for points."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = seen(view)
        return max(moves, key=lambda move: outlook(state, move))


class Captain(Bot):
    """Plays perfectly against one rival, and by the same solution against more."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.buccaneers.engine import engine  # loads numpy

        state = seen(view)
        return engine(state.game).ranked(state)[0][0]


def ready(game: Buccaneers) -> bool:
    return solutions.find(game.rules) is not None


def prepare(game: Buccaneers) -> None:
    solver.solve_and_keep(game.rules)


LEVELS: dict[str, type[Bot]] = {"easy": Beginner, "medium": Reckoner, "best": Captain}
