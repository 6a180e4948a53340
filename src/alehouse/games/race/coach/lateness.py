"""The exact risk of missing the finish, for a player who makes for it without dice or beer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState

HORIZON = 100
"""With more TU left than this, no risk is looked for."""


class _Walker(NamedTuple):
    """All of a player that bears on getting home."""

    place: int
    day: int
    time: int
    level: int
    cheeses: int

    def after(self, time: int, sobered: int = 0, place: int | None = None) -> "_Walker":
        there, level = self.place if place is None else place, max(0, self.level - sobered)
        return _Walker(there, self.day, self.time + time, level, min(self.cheeses, level))


def chance_late(state: RaceState, seat: int) -> float:
    game, racer = state.game, state.racers[seat]
    if racer.asleep and state.day == len(game.days) - 1:
        return float(not scoring.got_home(state, seat))
    if sum(ways.days_left(state, seat)) > HORIZON:
        return 0
    walker = _Walker(racer.place, state.day, racer.time, racer.alcohol, racer.cheeses)
    return _risk(game, _woken(game, walker) if racer.asleep else walker)


@lru_cache(maxsize=16_384)
def _risk(game: RaceBase, walker: _Walker) -> float:
    today, *later = game.days[walker.day :]
    left, cycling = today - walker.time, walker.level < game.numbers.too_drunk_to_cycle
    lucky = ways.towards(game, GRAND_PLACE, "lucky").get(walker.place)
    if not lucky or lucky.time > left + sum(later):
        return 1
    sure = ways.towards(game, GRAND_PLACE, "sure", cycling).get(walker.place)
    if not later and sure and sure.time <= left:
        return 0
    least = _risk(game, _woken(game, walker)) if later else 1.0
    for outcomes in _choices(game, walker, left) if left > 0 else ():
        if not least:
            break
        least = min(least, sum(p * _risk(game, then) for p, then in outcomes))
    return least


def _woken(game: RaceBase, walker: _Walker) -> _Walker:
    rested = walker.after(0, game.numbers.night_sobers)
    overrun = max(0, walker.time - game.days[walker.day])
    start = overrun + alcohol.hangover(game.numbers, rested.level)
    return rested._replace(day=walker.day + 1, time=start)


def _choices(game: RaceBase, walker: _Walker, left: int) -> Iterator[list[tuple[float, _Walker]]]:
    """What may come of each action that fits in the day, with its probability."""
    numbers = game.numbers
    for go, listed in game.departures[walker.place].items():
        if listed > left:
            continue
        arrived = walker.after(listed, alcohol.ridden_off(numbers, go.way, listed), go.place)
        if go.way == "bike" and walker.level < numbers.too_drunk_to_cycle:
            yield [(1, arrived)]
        elif go.way in game.road_odds:
            unlucky: dict[object, _Walker] = {
                m.LATE: arrived.after(numbers.late_time),
                m.NO_LIFT: walker.after(numbers.failed_hitchhike_time),
            }
            yield [(p, unlucky.get(luck, arrived)) for luck, p in game.road_odds[go.way]]
    if walker.level and numbers.rest_time <= left:
        yield [(1, walker.after(numbers.rest_time, numbers.rest_sobers))]
    if walker.cheeses and numbers.cheese_time <= left:
        eaten = walker._replace(cheeses=walker.cheeses - 1)
        yield [(1, eaten.after(numbers.cheese_time, numbers.cheese_sobers))]
