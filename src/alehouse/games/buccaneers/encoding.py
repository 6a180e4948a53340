"""Beer Buccaneers as numbers, for learning agents. See `alehouse.core.encoding`."""

from itertools import combinations

from alehouse.core.encoding import fraction, one_hot, tally
from alehouse.core.game import Move, View
from alehouse.games.buccaneers.dice import ALL_DICE, DIE, HAND, JUG, SHIELD, Colour, only
from alehouse.games.buccaneers.game import Buccaneers, seen
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.moves import SPARE, Draw, Lock, Raid, Roll


def actions(game: Buccaneers) -> list[Move]:
    lockable = [only(roll.dice, JUG, SHIELD) for roll in game.hands if isinstance(roll, Roll)]
    leaves = {some for dice in lockable for n in range(HAND + 1) for some in combinations(dice, n)}
    locks = [Lock(again, leave) for leave in sorted(leaves) for again in (False, True)]
    return [*locks, SPARE, *map(Raid, range(game.players))]


def outcomes(game: Buccaneers) -> list[Move]:
    drawn = {colours for n in range(1, HAND + 1) for colours in combinations(ALL_DICE, n)}
    return [*map(Draw, sorted(drawn)), *game.hands]


def observe(view: View) -> list[float]:
    state = seen(view)
    turn, seats, target = state.turn, range(state.game.players), state.game.rules.target
    return [
        *one_hot(view.seat, seats),
        *one_hot(state.seat, seats),
        *one_hot(state.phase, ("draw", "roll", "raid", "lock")),
        *(fraction(island.score, target) for island in state.islands),
        *(fraction(island.ramparts, Island().ramparts) for island in state.islands),
        fraction(state.at_stake, len(ALL_DICE)),
        *one_hot(turn.skulls, range(HAND)),
        *tally(turn.jug, Colour, HAND),
        *tally(turn.hand, Colour, HAND),
        *tally(turn.showing, DIE.values(), HAND),
        *tally(turn.locked, DIE.values(), HAND),
    ]
