"""`medium`: plans a tour, and weighs each action by playing it out with the real rules."""

from collections.abc import Iterable
from random import Random

from alehouse.bots import Bot
from alehouse.core.game import Game, Move, View
from alehouse.games.race.bots import tour
from alehouse.games.race.bots.prices import Prices
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import beers, day, objectives
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, travel
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState, Stage, Trip, state_of

GOALS = 2
"""The best first stops, for which every way of travelling is weighed."""
WHIM = 1.0
"""Points of chance in the choice of a tour, so that no two games take the same road."""


class MediumBot(Bot):
    def __init__(self, game: Game, rng: Random) -> None:
        super().__init__(game, rng)
        assert isinstance(game, RaceBase)
        self.prices = Prices(game)

    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        state = state_of(view)
        if state.stage is Stage.ACT:
            return self._act(state, moves)
        return max(sensible(self.prices, state, moves), key=lambda move: self._after(state, move))

    def _act(self, state: RaceState, moves: tuple[Move, ...]) -> Move:
        """Do what pays for its time here, or fills time that has no other use; then move on."""
        now = self.prices.worth(state, state.mover)
        local = [move for move in moves if not isinstance(move, m.Go) and move != m.END]
        gains = {
            move: self._after(state, move) - now for move in sensible(self.prices, state, local)
        }
        best = max(gains, key=gains.__getitem__, default=None)
        if best and gains[best] > 0:
            return best
        prize = tour.prizes(state)
        outlook = tour.outlooks(state, self.prices, prize)
        trip = self._trip(state, [move for move in moves if isinstance(move, m.Go)], prize, outlook)
        spare = max(outlook.values()).spare if trip else state.time_left
        ending = self._after(state, m.END) - now
        for move in sorted(gains, key=gains.__getitem__, reverse=True):
            time = 0 if isinstance(move, m.Exchange) else brewery.effect(state, move).time
            if time <= spare and gains[move] + time * self.prices.tu > 1 and gains[move] > ending:
                return move
        return trip or m.END

    def _trip(
        self,
        state: RaceState,
        trips: list[m.Go],
        prize: dict[int, float],
        outlook: dict[int, tour.Prospect],
    ) -> m.Go | None:
        """The best trip, or None if it is better to stay here until the day is over."""
        prices, here = self.prices, state.racer.place
        goals = [goal for goal in outlook if any(go.place == goal for go in trips)]
        if not goals:
            return None
        rated = {goal: outlook[goal].points + WHIM * self.rng.random() for goal in goals}
        goals = sorted(goals, key=rated.__getitem__, reverse=True)[:GOALS]
        gain, today = outlook[goals[0]].points, prices.tu * state.time_left
        if not day.is_last(state):
            if gain < max(outlook.values()).points - today:
                return None  # the good road is too long for today, and worth waiting for
        elif here == GRAND_PLACE and gain <= tour.SPARE * today:
            return None

        def value(go: m.Go) -> float:
            # The tour counted the arrival and a usual trip's time, which `_after` counts exactly.
            onward = (
                rated[go.place] - prize.get(go.place, 0) + prices.tu * prices.hops[here][go.place]
            )
            return self._after(state, go) + onward

        return max((go for go in trips if go.place in goals), key=value)

    def _after(self, state: RaceState, move: Move) -> float:
        """What the mover's position is worth once this move's action is over, played well."""
        after = state._apply(move, [])
        if after.stage is Stage.ROAD:
            return self._on_the_road(after)
        if after.trip or after.exchanging:
            return max(
                self._after(after, step) for step in sensible(self.prices, after, after.moves())
            )
        return self.prices.worth(after, state.mover)

    def _on_the_road(self, state: RaceState) -> float:
        odds = dict(state.chances())
        if m.NO_LIFT not in odds or m.LIFT not in odds:
            hopeless = self.prices.tu * 100 if m.NO_LIFT in odds else 0
            return sum(p * self._after(state, luck) for luck, p in odds.items()) - hopeless
        # A hitchhiker tries until a car stops, and each failure costs about the same.
        failure = self._after(state, m.NO_LIFT) - self.prices.worth(state, state.mover)
        return self._after(state, m.LIFT) + failure * odds[m.NO_LIFT] / odds[m.LIFT]


def sensible(prices: Prices, state: RaceState, moves: Iterable[Move]) -> list[Move]:
    """The few moves that are worth weighing: one of each kind that differ only in colour."""
    backpack = beers.by_colour(state.racer.backpack)
    kinds: dict[object, tuple[float, Move]] = {}
    for move in moves:
        kind: object = move
        merit = 0.0
        match move, state.trip:
            case m.Exchange(dice), _ if len(dice) < 3 and not _beer_wanted(state):
                continue
            case m.PASS, Trip() if state.stage is Stage.TAKE:
                continue
            case m.Exchange(dice), _:
                kind = tuple(die.colour for die in dice), state.game.dice_master.benefit(dice)
            case m.Spend(dice), Trip() as trip:
                kept = list(state.held)
                for die in dice:
                    kept.remove(die)
                kind = len(dice), travel.with_dice(state, trip, dice).time
                merit = prices.hand(tuple(kept))
            case m.Pay(paid), _:
                kind, merit = m.Pay, -sum(paid)
            case m.Lower(colour), _:
                kind, merit = m.Lower, backpack.get(colour, 0)
            case ((m.Drink(colour) | m.Toast(_, colour)), _):
                kind = getattr(move, "seat", m.Drink)
                merit = (state.market.level(colour) if state.market else 0) - backpack[colour] / 4
        if kind not in kinds or merit > kinds[kind][0]:
            kinds[kind] = merit, move
    return [move for _, move in kinds.values()]


def _beer_wanted(state: RaceState) -> bool:
    """Dice score more than the beers they buy, unless those win a card."""
    cards = (state.game.map.objectives[card] for card in objectives.open_cards(state))
    return any(need.count == "beers" for card in cards for need in card.needs)
