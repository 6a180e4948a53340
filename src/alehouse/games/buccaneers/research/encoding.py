"""Beer Buccaneers as numbers, for learning agents."""

from itertools import combinations

from alehouse.core.game import Move, View
from alehouse.core.parts.encoding import Encoding, fraction, one_hot, tally
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.rules.dice import ALL_DICE, DIE, HAND, Colour
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import SPARE, Draw, Lock, Raid
from alehouse.games.buccaneers.rules.state import seen
from alehouse.games.buccaneers.rules.turn import leaves


class BuccaneersEncoding(Encoding):
    game: Buccaneers

    def actions(self) -> list[Move]:
        every = {leave for roll in self.game.hands for leave in leaves(roll.dice)}
        locks = [Lock(again, leave) for leave in sorted(every) for again in (False, True)]
        return [*locks, SPARE, *map(Raid, range(self.game.players))]

    def outcomes(self) -> list[Move]:
        drawn = {colours for n in range(1, HAND + 1) for colours in combinations(ALL_DICE, n)}
        return [*map(Draw, sorted(drawn)), *self.game.hands]

    def observe(self, view: View) -> list[float]:
        state = seen(view)
        turn, seats, target = state.turn, range(state.game.players), state.game.rules.target
        return [
            *one_hot(view.seat, seats),
            *one_hot(state.seat, seats),
            *one_hot(state.phase, ("draw", "roll", "raid", "lock")),
            *(fraction(island.score, target) for island in state.islands),
            *(fraction(island.ramparts, RAMPARTS) for island in state.islands),
            fraction(state.at_stake, len(ALL_DICE)),
            *one_hot(turn.skulls, range(HAND)),
            *tally(turn.jug, Colour, HAND),
            *tally(turn.hand, Colour, HAND),
            *tally(turn.showing, DIE.values(), HAND),
            *tally(turn.locked, DIE.values(), HAND),
        ]
