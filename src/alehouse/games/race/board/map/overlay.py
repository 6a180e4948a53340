"""What lies on the map and changes: bottles, marks, pawns, and the way home."""

from collections.abc import Iterator

from markupsafe import Markup
from msgspec import Struct

from alehouse.drawing import joined
from alehouse.drawing.board import Scene
from alehouse.games.race.board import banners, pictures
from alehouse.games.race.board.map.chart import Chart
from alehouse.games.race.board.map.roads import xy
from alehouse.games.race.bots import ways
from alehouse.games.race.rules import day, objectives
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import RaceState

SPARE = 4
"""With no more TU than this to spare on the last day, the way home is drawn unasked."""


class Overlay(Struct, frozen=True):
    state: RaceState
    scene: Scene
    chart: Chart
    seat: int
    """Whose progress is shown."""

    def parts(self, gain: tuple[int, str] | None) -> dict[str, Markup]:
        state, seat, chart, draw = self.state, self.seat, self.chart, pictures.remembered
        racer, at, taken = state.racers[seat], chart.points, state.bottles_taken
        waiting = [n for n in at if n and n not in taken]
        coasters = tuple(at[n] for n in waiting if n in state.game.specials)
        stamps = tuple((at[n], n in racer.tasted, n in racer.bought) for n in sorted(racer.visited))
        flags = tuple(at[n] for n in sorted(objectives.named_places(state, seat) - racer.visited))
        home = ways.way_home(state, seat)
        time = (round(home.journey.time), home.journey.sure) if home.journey else (None, False)
        dice = bool(state.dice and state.dice.held[seat] and home.time_left)
        followed = state.racers[banners.protagonist(state, self.scene)].place
        return {
            "race-bottles": draw("map.pieces", "bottle", tuple(at[n] for n in waiting)),
            "race-coasters": draw("map.pieces", "coaster", coasters),
            "race-stamps": draw("map.stamps", seat, stamps, flags),
            "race-exits": joined(self._roads(home)),
            "race-pawns": draw("map.pawns", tuple(self._pawns()), *chart.neighbourhood(followed)),
            "race-gain": self._gain(*gain) if gain else Markup(),
            "race-home": draw("map.home", home.verdict, *time, dice),
            "race-me": draw("map.me", chart.around(racer.place)),
        }

    def way(self, journey: ways.Journey | None, look: str) -> Markup:
        stops = [leg.go.place for leg in journey.legs] if journey else []
        return self.line(look, self.state.racers[self.seat].place, *stops) if stops else Markup()

    def line(self, look: str, *stops: int) -> Markup:
        return pictures.remembered("map.line", look, self.chart.path(stops))

    def _roads(self, home: ways.WayHome) -> Iterator[Markup]:
        state, scene, at = self.state, self.scene, self.chart.points
        goals = sorted({move.place for move in scene.moves if isinstance(move, m.Go)})
        if goals and not scene.played:
            here = state.racers[self.seat].place
            paths = "".join(self.chart.path((here, there)) for there in goals)
            yield pictures.remembered("map.exits", paths, tuple(at[n] for n in goals))
        if trip := state.trip:
            yield self.line("trip", trip.start, trip.goal)
        for went in e.Travelled.among(scene.events):
            if went.seat != self.seat:
                yield self.line(f"trail seat-{went.seat}", went.start, went.to)
        pressed = home.journey and home.time_left - home.journey.time <= SPARE
        if pressed and day.is_last(state) and not state.trip:
            yield self.way(home.journey, "homeward")
        if scene.played:
            yield from self._comparison()
        elif isinstance(scene.marked, m.Go):
            yield pictures.remembered("map.rings", "advice", (at[scene.marked.place],))

    def _comparison(self) -> Iterator[Markup]:
        """The trips among a review's moves. Two to one place make a ring within a ring."""
        here = self.state.racer.place
        for move, look, _word in self.scene.compared():
            if isinstance(move, m.Go):
                yield self.line(look, here, move.place)
                yield pictures.remembered("map.rings", look, (self.chart.points[move.place],))

    def _pawns(self) -> Iterator[tuple[int, str, complex, bool, bool]]:
        state, players = self.state, pictures.players(self.scene)
        for seat, racer in enumerate(state.racers):
            company = [n for n, other in enumerate(state.racers) if other.place == racer.place]
            aside = (company.index(seat) - (len(company) - 1) / 2) * 27
            spot = self.chart.points[racer.place] + aside - 8j
            acts = seat == state.mover and state.actor is not None
            yield seat, players[seat][1], spot, racer.asleep and state.actor is not None, acts

    def _gain(self, seat: int, text: str) -> Markup:
        spot = self.chart.points[self.state.racers[seat].place] - 68j
        return pictures.render("map.gain", self.scene.ply, xy(spot), text)


def wanted(state: RaceState, seat: int, card: int) -> set[int]:
    """The places that would bring a player nearer to an objective."""
    board, racer, found = state.game.map, state.racers[seat], set[int]()
    needs = zip(board.objectives[card].needs, state.game.needs[card], strict=True)
    taken = state.bottles_taken
    for need, (count, at_least) in needs:
        if count(racer) >= at_least:
            continue
        if need.counts_breweries:
            done = taken if need.count == "bottles" else getattr(racer, need.count)
            found |= board.breweries_for(need) - done
        elif need.count == "coasters":
            found |= state.game.specials - taken
        elif need.count == "cheeses":
            found |= {place.number for place in board.places if place.cheese} - racer.bought
        elif need.count == "beers" and need.colour:
            found |= board.breweries_for(need) - racer.bought
    return found
