"""What lies on the map and changes: bottles, marks, pawns, and the way home."""

from collections.abc import Iterator

from markupsafe import Markup

from alehouse.drawing import joined
from alehouse.drawing.board import Scene
from alehouse.games.race import day, objectives, ways
from alehouse.games.race.board import kit, news
from alehouse.games.race.board.chart import Chart, xy
from alehouse.games.race.moves import Go
from alehouse.games.race.state import RaceState

SPARE = 4
"""With no more TU than this to spare on the last day, the way home is drawn unasked."""


def parts(state: RaceState, scene: Scene, chart: Chart, seat: int) -> dict[str, Markup]:
    racer, game, at = state.racers[seat], state.game, chart.points
    taken = {place for other in state.racers for place in other.bottles}
    waiting = [n for n in at if n and n not in taken]
    coasters = tuple(at[n] for n in waiting if n in game.specials)
    stamps = tuple((at[n], n in racer.tasted, n in racer.bought) for n in sorted(racer.visited))
    home = ways.way_home(state, seat)
    followed = chart.neighbourhood(state.racers[news.protagonist(state, scene)].place)
    flags = tuple(at[n] for n in sorted(_named(state, seat) - racer.visited))
    return {
        "race-bottles": kit.remembered("map.pieces", "bottle", tuple(at[n] for n in waiting)),
        "race-coasters": kit.remembered("map.pieces", "coaster", coasters),
        "race-stamps": kit.remembered("map.stamps", seat, stamps, flags),
        "race-exits": joined(_roads(state, scene, chart, seat, home)),
        "race-pawns": kit.remembered("map.pawns", tuple(_pawns(state, scene, chart)), *followed),
        "race-gain": _gain(state, scene, chart),
        "race-home": kit.remembered("map.home", home.verdict, *_time(home)),
        "race-me": kit.remembered("map.me", chart.around(racer.place)),
    }


def way(chart: Chart, start: int, journey: ways.Journey | None, look: str) -> Markup:
    stops = [start, *(leg.go.place for leg in journey.legs)] if journey else []
    return kit.remembered("map.line", look, chart.path(stops)) if stops[1:] else Markup()


def wanted(state: RaceState, seat: int, card: int) -> set[int]:
    """The places that would bring a player nearer to an objective."""
    board, racer, found = state.game.map, state.racers[seat], set[int]()
    needs = zip(board.objectives[card].needs, state.game.needs[card], strict=True)
    taken = {place for other in state.racers for place in other.bottles}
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


def _named(state: RaceState, seat: int) -> set[int]:
    cards = (state.game.map.objectives[card] for card in objectives.unmet(state, seat))
    return {place for card in cards for need in card.needs for place in need.places}


def _time(home: ways.WayHome) -> tuple[int | None, bool]:
    return (round(home.journey.time), home.journey.sure) if home.journey else (None, False)


def _roads(
    state: RaceState, scene: Scene, chart: Chart, seat: int, home: ways.WayHome
) -> Iterator[Markup]:
    here = state.racers[seat].place
    goals = sorted({move.place for move in scene.moves if isinstance(move, Go)})
    if goals:
        paths = "".join(chart.road(here, there).path for there in goals)
        yield kit.remembered("map.exits", paths, tuple(chart.points[n] for n in goals))
    if trip := state.trip:
        yield kit.remembered("map.line", "trip", chart.road(trip.start, trip.goal).path)
    for event in scene.events:
        if event.kind == "travelled" and event.seat != seat:
            road = chart.road(event.facts["from"], event.facts["to"])
            yield kit.remembered("map.line", f"trail seat-{event.seat}", road.path)
    pressed = day.is_last(state) and home.journey and home.time_left - home.journey.time <= SPARE
    if pressed and not state.trip:
        yield way(chart, here, home.journey, "homeward")
    if isinstance(scene.marked, Go):
        yield kit.remembered("map.rings", "advice", (chart.points[scene.marked.place],))


def _pawns(
    state: RaceState, scene: Scene, chart: Chart
) -> Iterator[tuple[int, str, complex, bool, bool]]:
    players = kit.players(scene)
    for seat, racer in enumerate(state.racers):
        company = [n for n, other in enumerate(state.racers) if other.place == racer.place]
        aside = (company.index(seat) - (len(company) - 1) / 2) * 27
        spot = chart.points[racer.place] + aside - 8j
        acts = seat == state.mover and state.actor is not None
        yield seat, players[seat][1], spot, racer.asleep and state.actor is not None, acts


def _gain(state: RaceState, scene: Scene, chart: Chart) -> Markup:
    if not (gain := news.gain(scene)):
        return Markup()
    spot = chart.points[state.racers[gain[0]].place] - 68j
    return kit.render("map.gain", scene.ply, xy(spot), gain[1])
