"""Where to go: a beam search for the richest tour that gets home in time."""

from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from alehouse.games.race.bots import ways
from alehouse.games.race.bots.prices import Prices
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.state import RaceState

WIDTH = 4
"""Tours that are kept at each length, for each first stop."""
LONGEST = 12
MARGIN = 2
"""TU that a tour leaves in hand for bad luck."""
BEYOND, SPARE = 0.6, 0.25
"""The part of its price that a TU earns beyond the longest tour, and when a tour leaves it over."""
CARD = 0.7
"""The part of a card's points that its breweries share."""

_Tour = tuple[float, float, float, int, int]
"""Its points less the price of its time, its points, its TU, its end, and a bit for each stop."""


class Prospect(NamedTuple):
    points: float
    spare: float
    """TU for which the tour has no use."""


def prizes(state: RaceState) -> dict[int, float]:
    """The points that wait for the mover at each brewery that they have not visited."""
    game, numbers, racer = state.game, state.game.numbers, state.racer
    taken, nights = state.bottles_taken, len(game.days) - state.day
    scarcest = min(game.by_colour, key=lambda breweries: len(breweries & racer.visited))
    found: dict[int, float] = {}
    for number in game.map.by_number.keys() - racer.visited - {GRAND_PLACE}:
        prize: float = scoring.for_a_visit(game, number)
        prize += numbers.colour_set_points * (0.5 if number in scarcest else 0.1)
        if number not in taken:
            prize += nights * scoring.for_a_bottle(game, number) * 0.8
        found[number] = prize
    for card in (*objectives.open_cards(state), *state.cards.final):
        have, wanted = objectives.progress(game, racer, card)
        needs = zip(game.map.objectives[card].needs, game.needs[card], strict=True)
        for need, (count, at_least) in needs:
            if need.counts_breweries and count(racer) < at_least:
                share = CARD * objectives.points(game, card) / (wanted - have)
                for number in found:
                    if need.admits(game.map.by_number[number]):
                        found[number] += share
    return found


def outlooks(state: RaceState, prices: Prices, prize: dict[int, float]) -> dict[int, Prospect]:
    """For each neighbour, the best tour that starts there."""
    here, left = state.racer.place, sum(ways.days_left(state, state.mover))
    return {
        there: _best_tour(prices, prize, there, time, left)
        for there, time in prices.hops[here].items()
    }


def _best_tour(
    prices: Prices, prize: dict[int, float], first: int, time: float, left: int
) -> Prospect:
    hops, home, tu, stop = prices.hops, prices.home, prices.tu, prices.stop
    taste, penalty = prices.game.numbers.taste_points, prices.game.numbers.late_penalty
    if (short := time + home.get(first, left) - left) > 0:
        return Prospect(prize.get(first, 0) - min(1, short / 3) * penalty - tu * short, 0)
    budget = left - MARGIN

    def arrive(points: float, time: float, place: int, seen: int) -> _Tour:
        if place in prize and not seen >> place & 1:
            points += prize[place]
            if time + stop + home[place] <= budget:
                points, time = points + taste, time + stop
        return points - tu * time, points, time, place, seen | 1 << place

    beam, best = [arrive(0, time, first, 0)], Prospect(-penalty, 0)
    for length in range(1, LONGEST + 1):
        longer, rate = [], tu * (BEYOND if length == LONGEST else SPARE)
        for _, points, time, place, seen in beam:
            spare = budget - time - home[place]
            if (total := points + rate * (spare + MARGIN)) > best.points:
                best = Prospect(total, 0 if length == LONGEST else spare)
            for there, hop in hops[place].items():
                if time + hop + home[there] <= budget:
                    longer.append(arrive(points, time + hop, there, seen))
        beam = nlargest(WIDTH, longer, key=itemgetter(0))
    return best
