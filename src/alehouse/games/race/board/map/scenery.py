"""The country under the map. Belgium's outline is from Natural Earth, in the public domain."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from random import Random

from msgspec import Struct

from alehouse.games.race.board.map.geometry import GAP, Geometry, bounds
from alehouse.games.race.board.map.nearby import Nearby, is_clear
from alehouse.games.race.board.map.roads import xy
from alehouse.games.race.map import Map
from alehouse.language import N_

Degrees = Sequence[Sequence[float]]
"""Longitudes and latitudes."""

_COAST = 6  # the outline starts with the shore
_FRENCH_SHORE = ((-3, 49.6), (1.4, 50.2), (1.6, 50.85), (1.9, 50.98))
_DUTCH_SHORE = ((3.55, 51.42), (3.45, 51.55), (3.75, 51.62), (3.9, 51.85), (4.6, 52.5), (4, 58))
_RIVERS = (
    ((4.83, 50.15), (4.91, 50.27), (4.87, 50.46), (5.24, 50.52), (5.57, 50.63), (5.69, 50.78)),
    ((3.43, 50.51), (3.37, 50.7), (3.62, 50.85), (3.75, 51.03), (4.1, 51.04), (4.39, 51.21)),
    ((4.14, 50.27), (4.44, 50.41), (4.66, 50.43), (4.87, 50.46)),
)
_ABROAD = {
    N_("North Sea"): (2.78, 51.4),
    N_("France"): (3.0, 50.35),
    N_("Netherlands"): (5.55, 51.56),
    N_("Lux."): (6.12, 49.8),
}


class Scenery(Struct, frozen=True):
    box: str
    """The viewBox that holds it all."""
    land: str
    growth: Sequence[tuple[str, complex]]
    """Trees, fields and farms, by their kind."""
    sea: str = ""
    rivers: str = ""
    abroad: Mapping[str, complex] = {}
    """Where the neighbours' names stand. They are in English: show them through `_`."""


@cache
def _outline() -> Degrees:
    border: Degrees = json.loads((files(__package__) / "belgium.json").read_text("utf-8"))
    return border


def _polyline(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(xy, points))


def scenery_of(board: Map, geometry: Geometry) -> Scenery:
    """Belgium, or for a map of anywhere else, a plain country."""
    if not _is_belgium(board):
        corner, size = bounds(geometry.points.values(), GAP)
        border = [corner, corner + size.real, corner + size, corner + size.imag * 1j]
        return Scenery(_frame(border), _polyline(border) + "Z", _growth(geometry, border))

    def drawn(line: Degrees) -> list[complex]:
        return [geometry.warp(*point) for point in line]

    border = drawn(_outline())
    shore = [*drawn(_FRENCH_SHORE), *border[:_COAST], *drawn(_DUTCH_SHORE)]
    return Scenery(
        _frame([*border, *geometry.points.values()]),
        land=_polyline(border) + "Z",
        growth=_growth(geometry, border),
        sea=_polyline([*shore, -4000 - 4000j]) + "Z",
        rivers="".join(_winding(drawn(river)) for river in _RIVERS),
        abroad={name: geometry.warp(*at) for name, at in _ABROAD.items()},
    )


def _is_belgium(board: Map) -> bool:
    if board.is_measured:
        return False
    spots = [place.position.conjugate() for place in board.places]
    within = all(2.3 < spot.real < 6.6 and 49.3 < spot.imag < 51.7 for spot in spots)
    return within and bounds(spots)[1].real > 2


def _frame(points: Sequence[complex]) -> str:
    corner, size = bounds(points, 30)
    # A small map is not blown up to fill the screen.
    padded = complex(max(size.real, 1100), max(size.imag, 1000))
    centre = corner + size / 2
    return f"{xy(centre - padded / 2)} {xy(padded)}"


def _winding(points: Sequence[complex]) -> str:
    turns = zip(points[1:], [*points[2:], points[-1]], strict=True)
    return f"M{xy(points[0])}" + "".join(f"Q{xy(a)} {xy((a + b) / 2)}" for a, b in turns)


def _growth(geometry: Geometry, border: Sequence[complex]) -> list[tuple[str, complex]]:
    """Forest in the south-east and farms elsewhere, wherever there is room."""
    rng, (corner, size) = Random(1), bounds(border)
    roadside = (road.at(i / 8) for road in geometry.roads.values() for i in range(9))
    taken, found = Nearby.points([*roadside, *border]), []
    for _ in range(min(1500, int(size.real * size.imag / 2400))):
        spot = corner + complex(rng.random() * size.real, rng.random() * size.imag)
        if abs(spot) < geometry.lens + 24 or not _inside(spot, border):
            continue
        if not geometry.is_named(spot, 16 + 16j) and is_clear(spot, 24, taken):
            south = spot.imag + spot.real / 2 > 330
            kinds = ["pine"] * 4 + ["hill"] if south else ["oak", "oak", "field", "field", "farm"]
            found.append((rng.choice(kinds), spot))
            taken.add(spot, spot)
    return sorted(found, key=lambda plant: plant[1].imag)


def _inside(point: complex, border: Sequence[complex]) -> bool:
    crossings = sum(
        point.real < a.real + (point.imag - a.imag) * (b - a).real / (b - a).imag
        for a, b in zip(border, [*border[1:], border[0]], strict=True)
        if (a.imag > point.imag) != (b.imag > point.imag)
    )
    return crossings % 2 == 1
