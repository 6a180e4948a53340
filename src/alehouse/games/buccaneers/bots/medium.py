"""The `medium` bot, and its rough chance to win: one roll ahead, then a formula."""

import math
from functools import lru_cache

from alehouse.bots import Bot
from alehouse.core.game import Move, View
from alehouse.games.buccaneers.rules.island import Island
from alehouse.games.buccaneers.rules.moves import Lock, Raid
from alehouse.games.buccaneers.rules.odds import hauls
from alehouse.games.buccaneers.rules.state import BuccaneersState, seen
from alehouse.games.buccaneers.rules.turn import busts, repairs

PERIL = (0.25, 0.25, 0.06, 0.0)
"""The part of a score that is as good as lost, by the ramparts standing."""
TYPICAL_TURN = 2.0
"""About the points that a turn brings."""
LUCK = 0.6
"""How fast a lead's worth fades with the points that are still to be played for."""
WITHIN_REACH = 3
"""A rival who needs no more points than this may well win on their next turn."""
IMPATIENCE = 1e-12
"""The price of a roll, so that a rounding error never passes for a reason to go on."""


class MediumBot(Bot):
    """Looks one roll ahead with the true odds, and plays for the chance to win, not for points."""

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = seen(view)
        return max(moves, key=lambda move: outlook(state, move))


def threat(state: BuccaneersState) -> int | None:
    """The leading rival, if the target is within their reach."""
    rivals = (seat for seat in range(state.game.players) if seat != state.seat)
    leader = max(rivals, key=lambda seat: state.islands[seat].score)
    needs = state.game.rules.target - state.islands[leader].score
    return leader if needs <= WITHIN_REACH else None


def outlook(state: BuccaneersState, move: Move) -> float:
    """A rough chance to win after a move, supposing that a player who rolls on then stops."""
    rules, island, islands = state.game.rules, state.island, state.islands
    if isinstance(move, Raid):
        islands = seen(state.play(move).view(None)).islands
    rivals = islands[: state.seat] + islands[state.seat + 1 :]
    if not isinstance(move, Lock):
        return chance_to_win(island, rivals, rules.target)
    if not move.again:
        return chance_to_win(state.stopping(move).after, rivals, rules.target)
    turn = state.turn.lock(move.leave)
    jugs, shields, skulls, total = turn.jugs, turn.shields, turn.skulls, 0.0
    for haul, probability in hauls(turn, state.game.sides):
        if busts(skulls + haul.skulls):
            ends = [island.after_bust()]
        else:
            # A third shield may be locked or left.
            ways = {False, repairs(shields + haul.shields)}
            ends = [island.after_stop(jugs + haul.jugs, way, rules.shields_score) for way in ways]
        total += probability * max(chance_to_win(end, rivals, rules.target) for end in ends)
    return total - IMPATIENCE


def chance_to_win(island: Island, rivals: tuple[Island, ...], target: int) -> float:
    """A guess, for a player whose turn has just ended."""
    if island.wins(target):
        return 1.0
    return 1 / (1 + sum(_odds_on(island, rival, target) for rival in rivals))


@lru_cache(maxsize=16_384)
def _odds_on(island: Island, rival: Island, target: int) -> float:
    """The odds on a rival, who rolls first, getting to the target first."""
    mine, theirs = _to_go(island, target), _to_go(rival, target)
    return math.exp((mine - theirs + TYPICAL_TURN / 2) / (LUCK * math.sqrt(mine + theirs)))


def _to_go(island: Island, target: int) -> float:
    return target - island.score + PERIL[island.ramparts] * (island.score + TYPICAL_TURN)
