"""The chance to win at any step: exact for two players, and estimated from that for more."""

import math
from functools import lru_cache

from alehouse.bots.judge import Advice
from alehouse.bots.turns import Floats
from alehouse.core.game import CHANCE, Move
from alehouse.core.match import shares
from alehouse.games.buccaneers.bots import solver
from alehouse.games.buccaneers.bots.medium import outlook
from alehouse.games.buccaneers.bots.turn_graph import dice_graph, endings, stop
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.dice import HAND, SKULL
from alehouse.games.buccaneers.rules.island import Island
from alehouse.games.buccaneers.rules.moves import Lock, Raid
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.games.buccaneers.rules.turn import Turn

Islands = tuple[Island, ...]
"""The players' islands in the order of play, from the one whose turn it is."""

TIE = 1e-12
"""Chances this close differ only by rounding."""
CROWD = 0.4
"""How fast each duel counts for less as the table grows, since one run of luck wins several.
Fitted to self-play: benchmarks/buccaneers_coach.py tries others."""


class Engine:
    """Plays the present turn out exactly, and rates each way that it can end by the solution."""

    def __init__(self, game: BuccaneersBase, crowd: float = CROWD) -> None:
        self.game = game
        self.solution = solver.solution(game)
        self._power = math.pow(2 / game.players, crowd)
        # Games for two keep meeting the same positions. Each takes 60 kB.
        self._turn = lru_cache(maxsize=1600 if game.players == 2 else 64)(self._play_out)

    def standing(self, state: BuccaneersState) -> tuple[float, ...]:
        """Each seat's chance. The rivals share what the player whose turn it is leaves them."""
        if state.actor is None:
            return shares(state)
        mine = self.chance(state)
        rivals = self.weights(in_order(state))[1:]
        chances = (mine, *((1 - mine) * (weight / sum(rivals)) for weight in rivals))
        return chances[-state.seat :] + chances[: -state.seat]

    def chance(self, state: BuccaneersState) -> float:
        """The chance of the player whose turn it is."""
        if state.actor is not CHANCE:
            return max(self.after(state, move) for move in state.moves())
        if self.game.players == 2 and state.turn == Turn():
            return self.solution.chance(*in_order(state))
        return float(self._turn(in_order(state))[dice_graph(self.game.sides).place(state.turn)])

    def after(self, state: BuccaneersState, move: Move) -> float:
        """The acting player's chance after a move."""
        if isinstance(move, Lock) and not move.again:
            return float(self._turn(in_order(state))[stop(state.turn.lock(move.leave))])
        after = state.play(move)
        assert isinstance(after, BuccaneersState)
        return self.chance(after)

    def ranked(self, state: BuccaneersState) -> Advice:
        """The moves with their chances, best first. Those that tie for best get the same."""
        rated = [(move, self.after(state, move)) for move in state.moves()]
        rated.sort(key=lambda pair: -pair[1])
        top = rated[0][1]
        tied = [move for move, chance in rated if chance > top - TIE]
        if len(tied) > 1:
            tied.sort(key=lambda move: _sense(state, move), reverse=True)
        return [(move, top) for move in tied] + rated[len(tied) :]

    def weights(self, islands: Islands) -> list[float]:
        """In proportion to each player's chance as a turn starts: that of winning every duel."""
        duels = [1.0] * len(islands)
        for first, island in enumerate(islands):
            for second in range(first + 1, len(islands)):
                chance = self.solution.chance(island, islands[second])
                duels[first] *= chance
                duels[second] *= 1 - chance
        # Never quite 0, so that there is always something to share out.
        return [math.pow(duel + 1e-300, self._power) for duel in duels]

    def between_turns(self, mine: Island, rivals: Islands) -> float:
        """The chance of a player whose turn has just ended."""
        if mine.wins(self.game.rules.target):
            return 1.0
        weights = self.weights((*rivals, mine))
        return weights[-1] / sum(weights)

    def _play_out(self, islands: Islands) -> Floats:
        """The chance at every point of a turn, with a lane for each raid that it may yet bring."""
        mine, lanes = islands[0], [islands[1:]]
        raided = self._raided(mine, lanes[0])
        # In a crowd a second raid in one turn matters less than the estimate's error.
        while raided not in lanes and (len(islands) == 2 or len(lanes) < 2):
            lanes.append(raided)
            raided = self._raided(mine, raided)
        last = lanes.index(raided) if raided in lanes else len(lanes) - 1
        ends = endings(mine, self.game.rules.shields_score)
        worth = [[self.between_turns(end, rivals) for end in ends] for rivals in lanes]
        return dice_graph(self.game.sides).best_play(worth, [*range(1, len(lanes)), last])

    def _raided(self, mine: Island, rivals: Islands) -> Islands:
        """The rivals after the raid that helps most; as they were if there can be none."""
        collapses = self.game.rules.raid_collapses
        raids = (
            (*rivals[:seat], rival.after_raid(collapses), *rivals[seat + 1 :])
            for seat, rival in enumerate(rivals)
            if rival.ramparts
        )
        return max(raids, key=lambda after: self.between_turns(mine, after), default=rivals)


def in_order(state: BuccaneersState) -> Islands:
    return state.islands[state.seat :] + state.islands[: state.seat]


def _sense(state: BuccaneersState, move: Move) -> tuple[bool, bool, float]:
    """Ranks moves that tie, as in a sure win: win now, get on with it, and play as if in doubt."""
    if not isinstance(move, Lock):
        return False, isinstance(move, Raid), outlook(state, move)
    wins = not move.again and state.stopping(move).won
    return wins, not (move.again and _idle(state, move)), outlook(state, move)


def _idle(state: BuccaneersState, move: Lock) -> bool:
    """Whether it rolls the same three dice at no risk, which could go on for ever."""
    hand = [state.game.sides[colour] for colour in state.turn.lock(move.leave).hand]
    return len(hand) == HAND and not any(sides[SKULL] for sides in hand)


engine = lru_cache(maxsize=2)(Engine)
