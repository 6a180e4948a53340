"""What the lab counts in Beer Buccaneers."""

from alehouse.core.measure import Measure, Played, Reading
from alehouse.games.buccaneers.state import BuccaneersState

QUICK_BOT = "medium"


def mover(state: BuccaneersState) -> int:
    return state.seat


def scores(state: BuccaneersState) -> list[int]:
    return [island.score for island in state.islands]


class Busts(Measure):
    name, title, share = "busts", "Turns that end in a bust", True

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count("bust"), played.count("bust", "banked")


class Haul(Measure):
    name, title = "haul", "Points banked per stop"

    def read(self, played: Played[BuccaneersState]) -> Reading:
        stops = played.events["banked"]
        return sum([stop.facts["points"] for stop in stops]), len(stops)


class Raids(Measure):
    name, title = "raids", "Raids per game"

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count("raided"), 1


class Repairs(Measure):
    name, title = "repairs", "Repairs per game"

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count("repaired"), 1


class Collapses(Measure):
    name, title = "collapses", "Collapses per game"

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count("collapsed"), 1


MEASURES = (Busts, Haul, Raids, Repairs, Collapses)
