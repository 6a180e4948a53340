"""The fastest ways across the map, and whether a player can still get home.

Dice and beers are left out: they can only make a journey quicker or surer than is said here.
"""

import heapq
import math
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from alehouse.core.caches import weak_cache
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import RaceState

Outlook = Literal["lucky", "likely", "sure"]
"""Every car stops and no train is late; luck is average; or no car stops and all are late."""


class Leg(Struct, frozen=True):
    go: m.Go
    listed: int
    time: float
    """TU under the outlook that was asked for."""


class Journey(Struct, frozen=True):
    legs: tuple[Leg, ...]
    time: float

    @property
    def sure(self) -> bool:
        """Whether chance has no say in it."""
        return all(leg.go.way not in ("train", "hitch") for leg in self.legs)


class WayHome(Struct, frozen=True):
    verdict: Literal["home", "safe", "risky", "too far"]
    """Safe whatever chance does; only with some luck, dice or beers; or not even with luck."""
    journey: Journey | None
    """The sure way if it is safe, else the likeliest that fits; None if there is no way at all."""
    time_left: int
    """TU until the race ends, over all its days."""


def leg_time(game: RaceBase, way: m.Way, listed: int, outlook: Outlook) -> float:
    """The TU that a trip takes until it arrives; infinite if it can't be counted on."""
    numbers = game.numbers
    if way == "bike":
        return listed
    if way == "train":
        late = numbers.late_odds[0] / numbers.late_odds[1]
        share = {"lucky": math.floor(late), "likely": late, "sure": math.ceil(late)}[outlook]
        return listed + share * numbers.late_time
    if way == "hitch":
        lifts, tries = numbers.hitchhike_odds
        if not lifts or (outlook == "sure" and lifts < tries):
            return math.inf
        failures = 0 if outlook == "lucky" else (tries - lifts) / lifts
        return listed + failures * numbers.failed_hitchhike_time
    return listed if outlook == "lucky" else math.inf  # with luck, one has the beers


@weak_cache(2048, room=80_000)
def towards(
    game: RaceBase, goal: int, outlook: Outlook = "likely", cycling: bool = True
) -> Mapping[int, Journey]:
    """The fastest journey to a goal from every place that has one."""
    best = {goal: Journey((), 0)}
    frontier: list[tuple[float, int]] = [(0, goal)]
    while frontier:
        time, there = heapq.heappop(frontier)
        if time > best[there].time:
            continue
        for back, listed in game.departures[there].items():
            if (back.way == "bike" and not cycling) or listed > max(game.days):
                continue
            leg = Leg(m.Go(back.way, there), listed, leg_time(game, back.way, listed, outlook))
            known = best[back.place].time if back.place in best else math.inf
            if time + leg.time < known:
                best[back.place] = Journey((leg, *best[there].legs), time + leg.time)
                heapq.heappush(frontier, (time + leg.time, back.place))
    return best


def fastest(state: RaceState, seat: int, goal: int, outlook: Outlook = "likely") -> Journey | None:
    """A player's fastest journey to a goal, without the bicycle if they are too drunk for it."""
    journeys = towards(state.game, goal, outlook, alcohol.can_cycle(state, seat))
    return journeys.get(state.racers[seat].place)


def days_left(state: RaceState, seat: int) -> list[int]:
    """The TU that a player has left today and on each later day, before any hangover."""
    racer, (today, *later) = state.racers[seat], state.game.days[state.day :]
    if later:
        later[0] = max(0, later[0] - max(0, racer.time - today))
    return [0 if racer.asleep else max(0, today - racer.time), *later]


def way_home(state: RaceState, seat: int) -> WayHome:
    days = days_left(state, seat)
    left = sum(days)
    if state.racers[seat].place == GRAND_PLACE:
        return WayHome("home", Journey((), 0), left)
    sure = fastest(state, seat, GRAND_PLACE, "sure")
    if sure and _fits(sure, days):
        return WayHome("safe", sure, left)
    likely, lucky = (fastest(state, seat, GRAND_PLACE, way) for way in ("likely", "lucky"))
    if likely and likely.time <= left:
        return WayHome("risky", likely, left)
    return WayHome("risky" if lucky and lucky.time <= left else "too far", lucky, left)


def _fits(journey: Journey, days: list[int]) -> bool:
    """A trip can't be split over a night, so the end of a day may go to waste."""
    legs = [leg.time for leg in journey.legs]
    for day in days:
        left: float = day
        while legs and legs[0] <= left:
            left -= legs.pop(0)
    return not legs
