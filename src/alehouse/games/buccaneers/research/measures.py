"""What the lab counts in Beer Buccaneers."""

from alehouse.core.parts.measures import Measure, Measures, Played, Reading
from alehouse.games.buccaneers.rules.events import Banked, Bust, Collapsed, Raided, Repaired
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.language import N_


class Busts(Measure):
    name, title, share = "busts", N_("Turns that end in a bust"), True

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count(Bust), played.count(Bust, Banked)


class PointsPerStop(Measure):
    name, title = "haul", N_("Points banked per stop")

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return sum([stop.points for stop in played.every(Banked)]), played.count(Banked)


class Raids(Measure):
    name, title = "raids", N_("Raids per game")

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count(Raided), 1


class Repairs(Measure):
    name, title = "repairs", N_("Repairs per game")

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count(Repaired), 1


class Collapses(Measure):
    name, title = "collapses", N_("Collapses per game")

    def read(self, played: Played[BuccaneersState]) -> Reading:
        return played.count(Collapsed), 1


class BuccaneersMeasures(Measures[BuccaneersState]):
    own = (Busts, PointsPerStop, Raids, Repairs, Collapses)
    quick_bot = "medium"

    def mover(self, state: BuccaneersState) -> int:
        return state.seat

    def scores(self, state: BuccaneersState) -> list[int]:
        return [island.score for island in state.islands]
