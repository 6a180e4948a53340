"""The race as numbers, for learning agents."""

from alehouse.core.game import Move, View
from alehouse.core.parts.encoding import Encoding, fraction, one_hot, tally
from alehouse.games.race.expansions.dice_master import BLACK_THREE, TWO_IDENTICAL, Die
from alehouse.games.race.expansions.market import COLOURS, OPENINGS, SATURATED
from alehouse.games.race.rules import beers, objectives, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Racer, RaceState, Stage, Trip, state_of

MANY = 20
"""Counters with no limit in the rules, such as trips and cheeses, are told apart up to this."""
MOST_POINTS = 500
STAGES = [stage for stage in Stage if stage is not Stage.LOT]
"""The lot has numbers of its own, which only an even start adds."""


class RaceEncoding(Encoding):
    game: RaceBase

    def actions(self) -> list[Move]:
        game = self.game
        handfuls = game.dice_master.exchanges(tuple(sorted(_faces(game) * 2)))
        return [
            *(m.TASTE, m.BUY, m.EAT, m.REST, m.END, m.PASS),
            *(m.Go(way, place) for place in game.map.by_number for way in game.ways),
            *(m.Toast(seat, colour) for seat in range(game.players) for colour in COLOURS),
            *map(m.Drink, COLOURS),
            *map(m.Lower, COLOURS),
            *map(m.Pay, _payments(game)),
            *map(m.Take, _faces(game)),
            *map(m.Spend, handfuls),
            *map(m.Exchange, handfuls),
            *map(m.Gain, _mixes(TWO_IDENTICAL.beers)),
        ]

    def outcomes(self) -> list[Move]:
        game = self.game
        return [
            *(m.ON_TIME, m.LATE, m.LIFT, m.NO_LIFT),
            *map(m.OpenMarket, OPENINGS),
            *map(m.Roll, _faces(game)),
            *map(m.Deal, range(len(game.map.objectives))),
            *(map(m.First, range(game.players)) if game.rules.even_start else ()),
        ]

    def observe(self, view: View) -> list[float]:
        state = state_of(view)
        game, seats = state.game, range(state.game.players)
        cards = (objectives.open_cards(state), objectives.next_cards(state), state.cards.final)
        pool, faces = state.dice, _faces(game)
        piles = (pool.board, pool.aside, *pool.held, state.exchanging) if pool else ()
        return [
            *one_hot(view.seat, seats),
            *one_hot(state.mover, seats),
            *one_hot(state.stage, STAGES),
            *one_hot(state.day, range(len(game.days))),
            *(
                fraction(level, SATURATED)
                for level in (state.market.levels if state.market else beers.NONE)
            ),
            *(count for pile in piles for count in tally(pile, faces, 5)),
            *(there for row in cards for there in tally(row, range(len(game.map.objectives)))),
            *_trip(game, state.trip),
            *(number for seat in seats for number in _racer(state, seat, state.racers[seat])),
            *(one_hot(state.first, seats) if game.rules.even_start else ()),
        ]


def _faces(game: RaceBase) -> list[Die]:
    master = game.dice_master
    return sorted({BLACK_THREE, *(die for k in master.kinds for die in master.odds(k.colour))})


def _mixes(most: int) -> list[beers.Beers]:
    stock = (most,) * len(COLOURS)
    return [mix for count in range(1, most + 1) for mix in beers.mixes(stock, count)]


def _payments(game: RaceBase) -> list[beers.Beers]:
    numbers = game.numbers
    if game.rules.market:
        return [beers.of(colour, n + 1) for colour in COLOURS for n in range(numbers.backpack)]
    longest = max(route.time("hitchhiking") or 0 for route in game.map.routes)
    return _mixes(min(numbers.backpack, numbers.bribe_beers * longest))


def _trip(game: RaceBase, trip: Trip | None) -> list[float]:
    return [
        *one_hot(trip and trip.way, game.ways),
        *one_hot(trip and trip.goal, game.map.by_number),
        *one_hot(trip and trip.paid, COLOURS),
        fraction(trip.time if trip else 0, game.longest_route),
        fraction(trip.owed if trip else 0, game.numbers.backpack),
    ]


def _racer(state: RaceState, seat: int, racer: Racer) -> list[float]:
    game, places = state.game, state.game.map.by_number
    toasted = state.have_toasted(state.racer.place, seat, state.mover)
    counters = (racer.alcohol, racer.cheeses, racer.coasters, racer.toasts, racer.drinks)
    breweries = (racer.visited, racer.tasted, racer.bought, racer.bottles)
    return [
        fraction(scoring.score(state, seat), MOST_POINTS),
        fraction(racer.time, game.days[state.day]),
        float(racer.asleep),
        float(toasted),
        *(fraction(count, MANY) for count in (*counters, *racer.trips)),
        *(fraction(count, game.numbers.backpack) for count in racer.backpack),
        *one_hot(racer.place, places),
        *(float(place in done) for done in breweries for place in places),
    ]
