"""What the lab counts in The Belgian Beers Race."""

from alehouse.core.parts.measures import NOTHING, Measure, Measures, Played, Reading
from alehouse.games.race.expansions.market import COLOURS, SATURATED
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import scoring
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import words
from alehouse.language import N_

WAYS: dict[str, tuple[m.Way, ...]] = {
    N_("Bicycle"): ("bike",),
    N_("Public transport"): ("train",),
    N_("Hitchhiking"): ("hitch",),
    N_("Taxi or bribe"): ("taxi", "bribe"),
}
COLOUR_LABELS = {
    "yellow": N_("Yellow"),
    "red": N_("Red"),
    "brown": N_("Brown"),
    "black": N_("Black"),
}


class FinalScore(Measure):
    name, title = "score", N_("Final score")

    def read(self, played: Played[RaceState]) -> Reading:
        finishes = played.every(e.Finished)
        return sum(finish.score for finish in finishes), len(finishes)


class Points(Measure):
    name, title = "points", N_("Points per player")

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        counts = [finish.breakdown for finish in played.every(e.Finished)]
        return {
            label: (sum([count[source] for count in counts]), len(counts))
            for source, label in words.SOURCES.items()
        }


class Home(Measure):
    name, title, share = "home", N_("Players home in time"), True

    def read(self, played: Played[RaceState]) -> Reading:
        finishes = played.every(e.Finished)
        return sum(finish.home for finish in finishes), len(finishes)


class Transports(Measure):
    name, title, share = "transports", N_("Share of trips"), True

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        trips = [trip.way for trip in played.every(e.Travelled)]
        return {label: (sum(map(trips.count, ways)), len(trips)) for label, ways in WAYS.items()}


class Fares(Measure):
    name, title = "fares", N_("Beers per fare or bribe")

    def read(self, played: Played[RaceState]) -> Reading:
        beers = sum(sum(payment.beers.values()) for payment in played.every(e.Paid))
        rides = [trip.way in WAYS["Taxi or bribe"] for trip in played.every(e.Travelled)]
        return beers, sum(rides)


class MarketLevels(Measure):
    name, title = "market_levels", N_("Market level after a fare")

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        markets = [trade.market for trade in played.every(e.Traded)]
        return {
            COLOUR_LABELS[colour]: (sum([market[colour] for market in markets]), len(markets))
            for colour in COLOURS
        }


class Saturation(Measure):
    name, title, share = "saturation", N_("Fares that leave a colour saturated"), True

    def read(self, played: Played[RaceState]) -> Reading:
        trades = played.every(e.Traded)
        return sum(SATURATED in trade.market.values() for trade in trades), len(trades)


class DiceTaken(Measure):
    name, title = "dice_taken", N_("Dice taken per player")

    def read(self, played: Played[RaceState]) -> Reading:
        return (played.count(e.Took), len(played.bots)) if played.state.dice else NOTHING


class Exchanges(Measure):
    name, title = "exchanges", N_("Exchanges of dice per player")

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        players = len(played.bots) if played.state.dice else 0
        return {
            N_("For beer"): (played.count(e.Exchanged), players),
            N_("For points"): (played.count(e.Cashed), players),
        }


class RaceMeasures(Measures[RaceState]):
    own = (
        FinalScore,
        Points,
        Home,
        Transports,
        Fares,
        MarketLevels,
        Saturation,
        DiceTaken,
        Exchanges,
    )
    quick_bot = "easy"

    def scores(self, state: RaceState) -> list[int]:
        return [scoring.as_it_stands(state, seat) for seat in range(self.game.players)]
