"""The `easy` bot, which counts its jugs."""

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.buccaneers.rules.moves import AGAIN, STOP
from alehouse.games.buccaneers.rules.odds import hauls
from alehouse.games.buccaneers.rules.state import seen

NERVE = (1, 1, 2, 3, 5)
"""The jugs at stake that content a beginner, by its mood at that moment."""


class EasyBot(Bot):
    """Locks all that it can and goes by mood, blind to skulls, colours and ramparts."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = seen(view)
        if state.phase == "raid":
            return self.rng.choice(state.raids())
        turn = state.turn.lock()
        if AGAIN not in moves or state.stopping().won:
            return STOP
        # House rules can fill a hand with dice that show nothing but boots.
        futile = not any(any(haul) for haul, _ in hauls(turn, state.game.sides))
        return STOP if futile or turn.jugs >= self.rng.choice(NERVE) else AGAIN
