"""What the lab counts in The Belgian Beers Race."""

from alehouse.core.measure import NOTHING, Measure, Played, Reading
from alehouse.games.race import scoring
from alehouse.games.race.market import COLOURS, SATURATED
from alehouse.games.race.state import RaceState

QUICK_BOT = "easy"
WAYS = {
    "Bicycle": ("bike",),
    "Public transport": ("train",),
    "Hitchhiking": ("hitch",),
    "Taxi or bribe": ("taxi", "bribe"),
}


def scores(state: RaceState) -> list[int]:
    """With the final count as things stand, which the track leaves out until the end."""
    return [
        sum(scoring.earned(state, seat).values()) + sum(scoring.at_the_end(state, seat).values())
        for seat in range(state.game.players)
    ]


class Score(Measure):
    name, title = "score", "Final score"

    def read(self, played: Played[RaceState]) -> Reading:
        finishes = played.events["finished"]
        return sum(finish.facts["score"] for finish in finishes), len(finishes)


class Points(Measure):
    name, title = "points", "Points per player"

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        counts = [finish.facts["breakdown"] for finish in played.events["finished"]]
        return {
            label: (sum([count[source] for count in counts]), len(counts))
            for source, label in scoring.LABELS.items()
        }


class Home(Measure):
    name, title, share = "home", "Players home in time", True

    def read(self, played: Played[RaceState]) -> Reading:
        finishes = played.events["finished"]
        return sum(finish.facts["home"] for finish in finishes), len(finishes)


class Transports(Measure):
    name, title, share = "transports", "Share of trips", True

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        trips = [trip.facts["way"] for trip in played.events["travelled"]]
        return {label: (sum(map(trips.count, ways)), len(trips)) for label, ways in WAYS.items()}


class Fares(Measure):
    name, title = "fares", "Beers per fare or bribe"

    def read(self, played: Played[RaceState]) -> Reading:
        beers = sum(sum(payment.facts["beers"].values()) for payment in played.events["paid"])
        rides = [trip.facts["way"] in WAYS["Taxi or bribe"] for trip in played.events["travelled"]]
        return beers, sum(rides)


class MarketLevels(Measure):
    name, title = "market_levels", "Market level after a fare"

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        markets = [trade.facts["market"] for trade in played.events["traded"]]
        return {
            colour.capitalize(): (sum([market[colour] for market in markets]), len(markets))
            for colour in COLOURS
        }


class Saturation(Measure):
    name, title, share = "saturation", "Fares that leave a colour saturated", True

    def read(self, played: Played[RaceState]) -> Reading:
        trades = played.events["traded"]
        return sum(SATURATED in trade.facts["market"].values() for trade in trades), len(trades)


class DiceTaken(Measure):
    name, title = "dice_taken", "Dice taken per player"

    def read(self, played: Played[RaceState]) -> Reading:
        return (played.count("took"), len(played.bots)) if played.state.dice else NOTHING


class Exchanges(Measure):
    name, title = "exchanges", "Exchanges of dice per player"

    def read(self, played: Played[RaceState]) -> dict[str, Reading]:
        players = len(played.bots) if played.state.dice else 0
        return {
            "For beer": (played.count("exchanged"), players),
            "For points": (played.count("cashed"), players),
        }


MEASURES = (Score, Points, Home, Transports, Fares, MarketLevels, Saturation, DiceTaken, Exchanges)
