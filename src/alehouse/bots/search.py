"""Information-set Monte Carlo tree search: the opponent for a game that brings no bots."""

import math
from collections import defaultdict
from dataclasses import dataclass
from random import Random

from alehouse.bots.base import Bot
from alehouse.core.game import CHANCE, Game, Move, State, View
from alehouse.core.match import draw, shares

EXPLORATION = 0.7
LONGEST_PLAYOUT = 2000


@dataclass(slots=True)
class Visits:
    visits: int = 0
    wins: float = 0.0

    def promise(self, total: int) -> float:
        return self.wins / self.visits + EXPLORATION * math.sqrt(math.log(total) / self.visits)


Tree = defaultdict[View, defaultdict[Move, Visits]]


class SearchBot(Bot):
    """Plays out games from states that fit its view. Its effort is counted in moves tried."""

    def __init__(self, game: Game, rng: Random, effort: int) -> None:
        super().__init__(game, rng)
        self.effort = effort

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        tree: Tree = defaultdict(lambda: defaultdict(Visits))
        spent = 0
        while spent < self.effort:
            spent += self._play_out(view.sample(self.rng), tree)
        return max(moves, key=lambda move: (tree[view][move].visits, tree[view][move].wins))

    def _play_out(self, state: State, tree: Tree) -> int:
        """Follow the tree, add one choice to it, finish at random, and credit the result."""
        path: list[tuple[int, Visits]] = []
        in_tree, length = True, 0
        while (actor := state.actor) is not None and length < LONGEST_PLAYOUT:
            if actor is CHANCE:
                move = draw(state, self.rng)
            elif in_tree:
                by_move = tree[state.view(actor)]
                move = self._select(state.moves(), by_move)
                in_tree = by_move[move].visits > 0
                by_move[move].visits += 1
                path.append((actor, by_move[move]))
            else:
                move = self.rng.choice(state.moves())
            state, length = state.play(move), length + 1
        result = shares(state)
        for seat, tried in path:
            tried.wins += result[seat]
        return length

    def _select(self, moves: tuple[Move, ...], by_move: defaultdict[Move, Visits]) -> Move:
        if untried := [move for move in moves if not by_move[move].visits]:
            return self.rng.choice(untried)
        total = sum(tried.visits for tried in by_move.values())
        return max(moves, key=lambda move: by_move[move].promise(total))
