"""What the rules need of a game: the tables that it works out once from its house rules."""

from abc import abstractmethod
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from alehouse.core.game import Game, Move, Odds, State
from alehouse.games.race.expansions import market
from alehouse.games.race.expansions.dice_master import DiceMaster, Kind, X
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.house_rules import RaceRules
from alehouse.games.race.map import TRANSPORTS, Map, Need
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.refusals import Refusal

FINAL = 3
"""The level of the objectives that score at the end."""
Gauge = Callable[[Any], int]
"""Counts how much of a need a `Racer` has."""


class RaceBase(Game):
    rules: RaceRules

    def __init__(self, players: int, rules: RaceRules) -> None:
        super().__init__(players, rules)
        board, numbers = rules.map, rules.map.numbers
        self.map, self.numbers, self.days = board, numbers, rules.days
        self.specials = frozenset(place.number for place in board.places if place.special)
        self.by_colour = tuple(
            frozenset(place.number for place in board.places if place.colour == colour)
            for colour in COLOURS
        )
        self.purchase = market.purchase(
            numbers.buy_beers, taxi_only=rules.taxi_only, three_beers=rules.three_beers
        )

        self.orders = tuple((*range(first, players), *range(first)) for first in range(players))
        """The order of play, by who is first."""

        self.action_times: dict[Move, int] = {
            m.TASTE: numbers.taste_time,
            m.BUY: numbers.buy_time,
            m.EAT: numbers.cheese_time,
            m.REST: numbers.rest_time,
        }

        self.ways = _ways(rules)
        self.departures = {here: self._departures(here) for here in board.exits}
        """Each trip from a place, with its listed time."""
        self.longest_route = max(
            max(trips.values(), default=0) for trips in self.departures.values()
        )
        self.road_odds = {
            "train": _odds(numbers.late_odds, m.LATE, m.ON_TIME),
            "hitch": _odds(numbers.hitchhike_odds, m.LIFT, m.NO_LIFT),
        }

        self.lot_odds: Odds = tuple((m.First(seat), 1 / players) for seat in range(players))

        self.dice_master = _dice_master(rules)
        self.roll_odds: dict[str, Odds] = {
            dice.colour: tuple(
                (m.Roll(d), p) for d, p in self.dice_master.odds(dice.colour).items()
            )
            for dice in numbers.dice
        }

        self.decks = {
            level: tuple(n for n, card in enumerate(board.objectives) if card.level == level)
            for level in (1, 2, FINAL)
        }
        self.needs = tuple(
            tuple((_gauge(need, board), need.at_least) for need in card.needs)
            for card in board.objectives
        )
        self.final_cards = min(numbers.final_objectives, len(self.decks[FINAL]))
        self.row_cards = numbers.open_objectives + numbers.next_objectives

    @abstractmethod
    def explain(self, state: State, refusal: Refusal) -> str:
        """A refusal in words."""

    def _departures(self, here: int) -> dict[m.Go, int]:
        return {
            m.Go(way, there): time
            for there, route in self.map.exits[here].items()
            for way in self.ways
            if (time := route.time(m.TRANSPORT[way]))
        }


def _ways(rules: RaceRules) -> tuple[m.Way, ...]:
    if rules.taxi_only:
        return "bike", "train", "taxi"
    return "bike", "train", "hitch", "taxi" if rules.market else "bribe"


def _odds(odds: tuple[int, int], then: Move, otherwise: Move) -> Odds:
    times, out_of = odds
    outcomes = ((then, times), (otherwise, out_of - times))
    return tuple((move, count / out_of) for move, count in outcomes if count)


def _dice_master(rules: RaceRules) -> DiceMaster:
    numbers = rules.map.numbers
    kinds = tuple(
        Kind(
            dice.colour, dice.transport, dice.count, tuple(X if f == "x" else f for f in dice.faces)
        )
        for dice in numbers.dice
    )
    return DiceMaster(
        kinds,
        rolled_black=rules.rolled_black,
        identical=rules.identical,
        black_route=rules.black_route,
        named_route=frozenset(numbers.black_route),
        taxi_only=rules.taxi_only,
    )


def _gauge(need: Need, board: Map) -> Gauge:
    read = attrgetter("backpack" if need.count == "beers" else need.count)
    if need.counts_breweries:
        fitting = board.breweries_for(need)
        return lambda racer: len(fitting & read(racer))
    if need.colour or need.transport:
        column = COLOURS.index(need.colour) if need.colour else TRANSPORTS.index(need.transport)
        return lambda racer: read(racer)[column]
    if need.count in ("beers", "trips"):
        return lambda racer: sum(read(racer))
    return read
