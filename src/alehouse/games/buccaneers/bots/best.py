"""The `best` bot, which knows the solution."""

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.buccaneers.rules.state import seen


class BestBot(Bot):
    """Plays perfectly against one rival, and by the same solution against more."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.buccaneers.bots.engine import engine  # loads numpy

        state = seen(view)
        return engine(state.game).ranked(state)[0][0]
