"""What lies on the map and changes: bottles, marks, pawns, and the way home."""

from collections.abc import Iterator

from markupsafe import Markup

from alehouse.drawing import joined
from alehouse.drawing.board import Scene
from alehouse.games.race.board import banners, pictures
from alehouse.games.race.board.map.geometry import Geometry, xy
from alehouse.games.race.bots import ways
from alehouse.games.race.rules import day, objectives
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.events import Happened
from alehouse.games.race.rules.state import RaceState

SPARE = 4
"""With no more TU than this to spare on the last day, the way home is drawn unasked."""


def parts(
    state: RaceState, scene: Scene, happened: list[Happened], geometry: Geometry, seat: int
) -> dict[str, Markup]:
    racer, game, at = state.racers[seat], state.game, geometry.points
    taken = state.bottles_taken
    waiting = [n for n in at if n and n not in taken]
    coasters = tuple(at[n] for n in waiting if n in game.specials)
    stamps = tuple((at[n], n in racer.tasted, n in racer.bought) for n in sorted(racer.visited))
    home = ways.way_home(state, seat)
    followed = geometry.neighbourhood(state.racers[banners.protagonist(state, scene)].place)
    flags = tuple(at[n] for n in sorted(objectives.named_places(state, seat) - racer.visited))
    return {
        "race-bottles": pictures.remembered("map.pieces", "bottle", tuple(at[n] for n in waiting)),
        "race-coasters": pictures.remembered("map.pieces", "coaster", coasters),
        "race-stamps": pictures.remembered("map.stamps", seat, stamps, flags),
        "race-exits": joined(_roads(state, scene, geometry, seat, home)),
        "race-pawns": pictures.remembered(
            "map.pawns", tuple(_pawns(state, scene, geometry)), *followed
        ),
        "race-gain": _gain(state, scene, happened, geometry),
        "race-home": pictures.remembered("map.home", home.verdict, *_time(home)),
        "race-me": pictures.remembered("map.me", geometry.around(racer.place)),
    }


def way(geometry: Geometry, start: int, journey: ways.Journey | None, look: str) -> Markup:
    stops = [start, *(leg.go.place for leg in journey.legs)] if journey else []
    return pictures.remembered("map.line", look, geometry.path(stops)) if stops[1:] else Markup()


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


def _time(home: ways.WayHome) -> tuple[int | None, bool]:
    return (round(home.journey.time), home.journey.sure) if home.journey else (None, False)


def _roads(
    state: RaceState, scene: Scene, geometry: Geometry, seat: int, home: ways.WayHome
) -> Iterator[Markup]:
    here = state.racers[seat].place
    goals = sorted({move.place for move in scene.moves if isinstance(move, m.Go)})
    if goals:
        paths = "".join(geometry.road(here, there).path for there in goals)
        yield pictures.remembered("map.exits", paths, tuple(geometry.points[n] for n in goals))
    if trip := state.trip:
        yield pictures.remembered("map.line", "trip", geometry.road(trip.start, trip.goal).path)
    for went in e.Travelled.among(scene.events):
        if went.seat != seat:
            path = geometry.road(went.start, went.to).path
            yield pictures.remembered("map.line", f"trail seat-{went.seat}", path)
    pressed = day.is_last(state) and home.journey and home.time_left - home.journey.time <= SPARE
    if pressed and not state.trip:
        yield way(geometry, here, home.journey, "homeward")
    if isinstance(scene.marked, m.Go):
        yield pictures.remembered("map.rings", "advice", (geometry.points[scene.marked.place],))


def _pawns(
    state: RaceState, scene: Scene, geometry: Geometry
) -> Iterator[tuple[int, str, complex, bool, bool]]:
    players = pictures.players(scene)
    for seat, racer in enumerate(state.racers):
        company = [n for n, other in enumerate(state.racers) if other.place == racer.place]
        aside = (company.index(seat) - (len(company) - 1) / 2) * 27
        spot = geometry.points[racer.place] + aside - 8j
        acts = seat == state.mover and state.actor is not None
        yield seat, players[seat][1], spot, racer.asleep and state.actor is not None, acts


def _gain(state: RaceState, scene: Scene, happened: list[Happened], geometry: Geometry) -> Markup:
    if not (gain := banners.gain(happened)):
        return Markup()
    spot = geometry.points[state.racers[gain[0]].place] - 68j
    return pictures.render("map.gain", scene.ply, xy(spot), gain[1])
