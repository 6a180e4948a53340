"""Each player's likely final score, how far off it may be, and so the chance to win.

For most of the race it is a weighted sum of a few traits, which moves smoothly from one step to the
next. Near the end, where the exact fit of the last TU matters, the search takes over.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from statistics import NormalDist, fmean
from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.games.race.bots import tour, ways
from alehouse.games.race.bots.best import search
from alehouse.games.race.bots.best.fixed import WAYS, fixed_world
from alehouse.games.race.bots.best.world import World
from alehouse.games.race.rules import day, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Stage

SEARCH_FROM, SEARCH_ONLY = 24, 8
"""The TU left at which the search starts to count, and at which nothing else does."""
REACH = 3
"""A brewery that is so many TU away counts for about a third."""

_NORMAL = NormalDist()
_LUCKS = [_NORMAL.inv_cdf((step + 0.5) / 32) for step in range(32)]


class Fit(Struct, frozen=True):
    """What scripts/fit_race.py finds. Being in TU and ratios, it carries over to other maps."""

    weights: tuple[float, ...]
    """Of the traits."""
    spread: float
    growth: float
    """A score's standard deviation is `spread` times the TU left to this power, in TU."""
    trust: float
    """The part of the points that the search says a move gives up which is really lost."""


@cache
def fitted() -> Fit:
    return msgspec.json.decode((files(__package__) / "fitted.json").read_bytes(), type=Fit)


class Forecast(Struct, frozen=True):
    scores: tuple[float, ...]
    deviation: float

    def less(self, seat: int, points: float) -> Self:
        scores = list(self.scores)
        scores[seat] -= points
        return replace(self, scores=tuple(scores))

    def chances(self) -> tuple[float, ...]:
        """Of having the highest score, if each is off by a normal error of its own."""
        found = []
        for seat, score in enumerate(self.scores):
            others = self.scores[:seat] + self.scores[seat + 1 :]
            leads = [(score - other) / self.deviation for other in others]
            found.append(sum(math.prod(_NORMAL.cdf(by + luck) for by in leads) for luck in _LUCKS))
        return tuple(chance / sum(found) for chance in found)


class Evidence(Struct, frozen=True):
    """What a forecast is made from, by seat and in points."""

    sure: tuple[float, ...]
    traits: tuple[tuple[float, ...], ...]
    planned: tuple[float, ...]
    left: float
    """The players' average TU."""
    tu: float

    @classmethod
    def of(cls, state: RaceState) -> Self:
        seats = range(state.game.players)
        left = fmean(sum(ways.days_left(state, seat)) for seat in seats)
        sure, traits = zip(*(_traits(state, seat) for seat in seats), strict=True)
        planned = tuple(_planned(state, seat) for seat in seats) if left < SEARCH_FROM else sure
        return cls(sure, traits, planned, left, fixed_world(state.game).prices.tu)

    def forecast(self, fit: Fit) -> Forecast:
        smooth = min(1, max(0, (self.left - SEARCH_ONLY) / (SEARCH_FROM - SEARCH_ONLY)))
        scores = []
        for sure, traits, planned in zip(self.sure, self.traits, self.planned, strict=True):
            summed = sure + sum(w * trait for w, trait in zip(fit.weights, traits, strict=True))
            scores.append(smooth * summed + (1 - smooth) * planned)
        return Forecast(tuple(scores), self.tu * fit.spread * (self.left + 0.5) ** fit.growth)


@lru_cache(maxsize=2)  # advice and the reasons for it share one search
def losses(state: RaceState) -> dict[Move, float]:
    """The points that each legal move gives up, in the order in which `best` likes them."""
    rated = real = search.rate(state)
    if sum(ways.days_left(state, state.mover)) < SEARCH_FROM:
        real = search.rate(state, cautious=False)  # being late costs only what the rules say
    choice, lost, so_far = next(iter(rated)), {}, 0.0
    for move in rated:
        lost[move] = so_far = max(so_far, real[choice] - real[move])
    return lost


def _planned(state: RaceState, seat: int) -> float:
    """The final score of a seat's best plan.

    The search spends no dice, and on the last day they may be the only way home. So there the
    plans that spend some on the next trip are tried too.
    """
    plain = search.expect(state, seat)
    if not day.is_last(state):
        return plain
    ends = search.endings(state) if seat == state.mover else [(state, -1)]
    trips = [trip for end, way in ends if way < 0 for trip in _trips_with_dice(end, seat)]
    return max(plain, *search.run(World(state, seat, cautious=False), trips)) if trips else plain


def _trips_with_dice(state: RaceState, seat: int) -> Iterator[search.Ending]:
    """How a seat's next trip may end if dice are spent on it, were it their turn now."""
    if state.actor is None or state.racers[seat].asleep:
        return
    turn = replace(state, actor=seat, mover=seat, stage=Stage.ACT, trip=None, exchanging=())
    if not turn.held or turn.time_left <= 0:
        return
    for go in travel.trips(turn):
        trip = travel.plan(turn, go)
        for spend in travel.spends(turn, trip):
            if spend != m.PASS:
                yield from search.endings(travel.go_on(turn, trip, spend, []))


def _traits(state: RaceState, seat: int) -> tuple[float, tuple[float, ...]]:
    """The points that a seat is sure of; and its time, what it carries, and what lies near."""
    game, fixed = state.game, fixed_world(state.game)
    prices, delay = fixed.prices, 0.0
    if seat == state.mover:
        state, way = max(search.endings(state), key=lambda end: prices.worth(end[0], seat))
        delay = ways.leg_time(game, WAYS[way], 0, "likely") if way >= 0 else 0
    racer, days = state.racers[seat], ways.days_left(state, seat)
    sure = scoring.as_it_stands(state, seat) + scoring.nightly(racer, game.numbers) * len(days)
    carried = prices.worth(state, seat) - sure - prices.tu * sum(days)
    distance = fixed.distance[fixed.index[racer.place]].tolist()
    prizes = tour.prizes(replace(state, mover=seat)).items()
    near = sum(prize * math.exp(-distance[fixed.index[place]] / REACH) for place, prize in prizes)
    return sure, (prices.tu * (sum(days) - delay), carried, near * min(1, sum(days) / 20))
