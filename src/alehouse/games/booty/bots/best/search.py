"""Searches a whole turn, and the rival's answer to it with every hand that it may hold."""

from functools import cache, cached_property, lru_cache
from heapq import nlargest
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from alehouse.bots.cache import is_compiled, seal
from alehouse.core.game import State
from alehouse.core.match import draw
from alehouse.games.booty.bots.best import KERNEL, evaluation, kernel
from alehouse.games.booty.bots.best.hands import CHOICES, KEPT, PAIRS, CardCount
from alehouse.games.booty.bots.best.kernel import CERTAIN, Floats, HandOdds, Ints, Replies, Side
from alehouse.games.booty.bots.best.lookups import lookups_for
from alehouse.games.booty.bots.best.plans import Indices, Place, place, plans_for
from alehouse.games.booty.game import Booty
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.rules.base import BootyBase
from alehouse.games.booty.rules.moves import Pirate
from alehouse.games.booty.rules.view import BootyView


class Effort(NamedTuple):
    answered: int
    """How many of the endings that look best are given the rival's answers."""
    pursued: int = 0
    """How many of the best of those are followed a turn further."""
    each: int = 0
    """How many endings of every move are answered, however poor they look."""


PLAY = Effort(answered=120, pursued=5)
RARE = 0.02
"""An answer that is less likely than this isn't followed further."""


class Engine:
    """All that a search needs and that stays the same through a game."""

    def __init__(self, game: BootyBase, weights: evaluation.Weights) -> None:
        self.lookups = lookups_for(game.grid)
        self.networks = weights.network(0), weights.network(1)
        self.keeping = evaluation.KEPT_TRAITS @ weights.kept
        self._facing = evaluation.HAND_TRAITS @ weights.facing / CERTAIN
        self.coins = sum(game.opening.booty)
        self.stakes = evaluation.Stakes(self.coins, float(weights.swing), game.rules.turn_limit)

    def side(self, seat: int, turns_left: int | None) -> Side:
        """A seat whose turn is the first of `turns_left`."""
        chances, slopes = self.stakes.at(None if turns_left is None else turns_left - 2)
        return Side(seat, self.networks[seat], chances, slopes, turns_left == 1)

    def facing(self, hand: HandOdds) -> float:
        """What it costs, in coins, to hand the turn to such a hand."""
        return float((self._facing * hand.weights).sum())


@lru_cache(maxsize=8)
def engine_for(game: BootyBase) -> Engine:
    if not is_compiled(KERNEL):
        warm_up()
    return Engine(game, evaluation.weights_for(game.rules))


def warm_up() -> None:
    """Compile every kernel by searching an opening turn. They serve all house rules."""
    game, rng = Booty(2, BootyRules()), Random(0)
    state: State = game.start()
    while not isinstance(state.actor, int):
        state = state.play(draw(state, rng))
    view = state.view(state.actor)
    assert isinstance(view, BootyView)
    search = Search(Engine(game, evaluation.fitted(game.grid)), view)
    search.outlook(search.shortlist(1)[0])
    seal(KERNEL)


class PlanEnd(NamedTuple):
    """A way to end the turn."""

    plan: int
    pirate: Place


class Answers(NamedTuple):
    """The rival's next turn, by the pair of cards that it plays."""

    turns: Replies
    shares: Floats
    wins: Floats
    """Each pair's part of the rival's chance to win."""


class Search:
    """One decision.

    On a coin the pirate stops all that he could stop from elsewhere in its column, so other
    squares are tried only to rate a move to them.
    """

    def __init__(self, engine: Engine, view: BootyView) -> None:
        self.engine, self.view, self.count = engine, view, CardCount.of(view)
        self.seat, left = view.table.mover, view.turns_left
        self.side, self._rival, self._side_again = (
            engine.side((self.seat + on) % 2, None if left is None else left - on)
            for on in range(3)
        )
        self.plans = plans_for(view, engine.lookups)
        self.glances = self.glance(slice(None), self.count.rival)
        """The evaluation's chance to win, by plan and the coin under the pirate."""
        self._next_hands: dict[int, tuple[HandOdds, HandOdds, float]] = {}
        self._answers: dict[PlanEnd, Answers] = {}
        self._rival_after = cache(self.count.rival_after)

    def glance(self, which: slice, rival: HandOdds) -> Floats:
        engine, plans = self.engine, self.plans
        worths = kernel.weigh(
            engine.lookups, plans.positions[which], plans.booties[which], self.side, rival
        )
        cards = engine.keeping[plans.kept[which]] - engine.facing(rival)
        chances: Floats = worths[:, :, 0] + worths[:, :, 1] * cards[:, None]
        return chances

    def shortlist(self, width: int, among: Indices | None = None) -> list[PlanEnd]:
        """The endings that look best, best first."""
        glances = self.glances if among is None else self.glances[among]
        plans, columns = np.divmod(np.argsort(-glances, None, "stable")[:width], glances.shape[1])
        plans = plans if among is None else among[plans]
        places = zip(columns.tolist(), self.plans.positions[plans, columns].tolist(), strict=True)
        return list(map(PlanEnd, plans.tolist(), places))

    def endings_of(self, move: int, width: int) -> list[PlanEnd]:
        """The best-looking endings that begin with one of the view's moves."""
        if self.view.plays_left:
            return self.shortlist(width, self.plans.opened_by(move))
        return [PlanEnd(0, self._squares[move])]

    @cached_property
    def _squares(self) -> list[Place]:
        """Where each of the view's moves leaves the pirate."""
        moves, stands = self.view.moves(), self.view.table.pirate
        return [place(move.square or stands) for move in moves if isinstance(move, Pirate)]

    def ends_game(self, ending: PlanEnd) -> bool:
        return self.side.last or int(self.plans.booties[ending.plan]) > self.engine.coins

    def _next_hand(self, plan: int) -> tuple[HandOdds, HandOdds, float]:
        if (kept := int(self.plans.kept[plan])) not in self._next_hands:
            real, seen = self.count.next_hand(KEPT[kept])
            self._next_hands[kept] = real, seen, self.engine.facing(real)
        return self._next_hands[kept]

    def answer(self, ending: PlanEnd) -> Answers:
        if ending not in self._answers:
            engine, (plan, pirate) = self.engine, ending
            real, seen, facing = self._next_hand(plan)
            coins, booty = self.plans.positions[plan], engine.coins - int(self.plans.booties[plan])
            turns = kernel.replies(engine.lookups, coins, pirate, booty, self._rival, seen, real)
            results = kernel.expect(turns, self.count.rival, CHOICES, engine.keeping, facing)
            self._answers[ending] = Answers(turns, *results)
        return self._answers[ending]

    def answered(self, ending: PlanEnd) -> float:
        """The chance to win once the rival has answered, over all the rival's hands."""
        if self.ends_game(ending):
            return float(self.glances[ending.plan, 0])
        return 1 - float(self.answer(ending).wins.sum())

    def pursued(self, ending: PlanEnd) -> float:
        """Likewise, once this seat has met each answer in its turn, with every draw."""
        if self.ends_game(ending) or self._rival.last:
            return self.answered(ending)
        engine, (turns, shares, wins) = self.engine, self.answer(ending)
        hand, chance = self._next_hand(ending.plan)[0], 0.0
        for pair, share in enumerate(shares):
            booty, coins = engine.coins - int(turns.booties[pair]), turns.positions[pair]
            if share < RARE or booty < 0:
                chance += share - wins[pair]
                continue
            rival, guard = self._rival_after(PAIRS[pair]), int(turns.guards[pair])
            pirate, side = (guard, int(coins[guard])), self._side_again
            own = kernel.replies(engine.lookups, coins, pirate, booty, side, rival, rival)
            _, won = kernel.expect(own, hand, CHOICES, engine.keeping, engine.facing(rival))
            chance += share * won.sum()
        return chance

    def rate(self, effort: Effort) -> Floats:
        """The chance after each of the view's moves; -1 for one that wasn't looked into."""
        moves, plays_left = range(len(self.view.moves())), self.view.plays_left
        # Once a card is down there are far fewer endings to choose among.
        endings = self.shortlist(effort.answered if plays_left > 1 else 1 + effort.answered // 4)
        for move in moves if effort.each else ():
            endings += self.endings_of(move, effort.each)
        chances = {ending: self.answered(ending) for ending in endings}
        if finalists := nlargest(effort.pursued, chances, key=chances.__getitem__):
            # The further look only sorts them: it flatters this seat, which has its last word.
            further = {ending: self.pursued(ending) for ending in finalists}
            flattery = fmean(further[ending] - chances[ending] for ending in finalists)
            for ending in finalists:
                chances[ending] = further[ending] - flattery * (not self.ends_game(ending))
        if not plays_left:
            return np.array([chances.get(PlanEnd(0, square), -1.0) for square in self._squares])
        by_plan, rated = np.full(len(self.glances), -1.0), np.full(len(moves), -1.0)
        for ending, chance in chances.items():
            by_plan[ending.plan] = max(by_plan[ending.plan], chance)
        np.maximum.at(rated, self.plans.orders[:, 0], by_plan[self.plans.ordered])
        return rated

    def outlook(self, ending: PlanEnd) -> tuple[float, float]:
        """The chances that the rival can gain a coin next, and this seat after its answer.

        The first is exact. The second rests on the answers that the search expects.
        """
        turns, shares, _ = self.answer(ending)
        coins, hand = self.plans.positions[ending.plan], self._next_hand(ending.plan)[0]
        risk, hope = self._can_gain(1 - self.seat, self.count.rival, coins, ending.pirate), 0.0
        for share, coins, guard, booty in zip(
            shares, turns.positions, turns.guards.tolist(), turns.booties, strict=True
        ):
            if share and booty <= self.engine.coins and not self._rival.last:
                hope += share * self._can_gain(self.seat, hand, coins, (guard, int(coins[guard])))
        return risk, hope

    def _can_gain(self, seat: int, hand: HandOdds, coins: Ints, pirate: Place) -> float:
        positions, pairs = kernel.turns(self.engine.lookups, coins, pirate)
        won: Ints = kernel.plunder(self.engine.lookups, positions, seat, 0)
        able = hand.pairs & np.bitwise_or.reduce(pairs[won > 0]) != 0
        return float(hand.weights[able].sum() / CERTAIN)
