"""Where everything lies on the drawn map: any map, with its crowded start under a lens.

A point is a complex number in the drawing's units, east and south of the Grand-Place.
"""

import cmath
import math
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations, product

from msgspec import Struct

from alehouse.games.race.board.map.nearby import Nearby, is_clear
from alehouse.games.race.board.map.roads import Road, berths_of, road
from alehouse.games.race.map import GRAND_PLACE, Map, Place

GAP = 96
"""No two places are closer, so that each has room for a finger."""
ROOM = 150
"""The side of the square that the countryside allows each place."""
CROWDED = 1 / 30
"""The lens takes in what lies within this share of the map's span from the start."""
MOST_IN_THE_LENS = 8
LONGEST_LINE = 14
LETTER, LINE = 10.4, 20
PLOT = 8
"""The side of the squares by which a name is kept off the roads."""
_CAP, _ROUND_A_NAME = 33 + 27j, 6 + 4j
"""Half the size of a place's cap, and the margin between two names."""

Warp = Callable[[float, float], complex]
"""From a longitude and a latitude to a point."""


class NameTag(Struct, frozen=True):
    lines: tuple[str, ...]
    centre: complex

    @property
    def half(self) -> complex:
        """Half its size."""
        return complex(max(map(len, self.lines), default=0) * LETTER, len(self.lines) * LINE) / 2

    def overlap(self, centre: complex, half: complex) -> float:
        """How much it has in common with a box."""
        apart, reach = centre - self.centre, self.half + half
        return max(0, reach.real - abs(apart.real)) * max(0, reach.imag - abs(apart.imag))


class Geometry(Struct, frozen=True):
    points: Mapping[int, complex]
    roads: Mapping[frozenset[int], Road]
    labels: Mapping[int, NameTag]
    lens: float
    """The radius of the enlarged circle round the start, or 0 if there is none."""
    warp: Warp
    _names: Nearby[NameTag]
    _places: Nearby[complex]

    def is_named(self, centre: complex, half: complex) -> bool:
        """Whether any name lies in a box."""
        return any(label.overlap(centre, half) for label in self._names.around(centre, half))

    def signpost(self, here: int, there: int) -> complex | None:
        """A spot for a route's times that is clear of names and places, if it has one."""
        for spot in map(self.roads[frozenset((here, there))].at, (0.5, 0.42, 0.58, 0.34, 0.66)):
            if not self.is_named(spot, 24 + 9j) and is_clear(spot, 52, self._places):
                return spot
        return None


def bounds(points: Iterable[complex], margin: float = 0) -> tuple[complex, complex]:
    """The top left corner of the box round some points, and its size."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    corner = complex(min(xs) - margin, min(ys) - margin)
    return corner, complex(max(xs) + margin, max(ys) + margin) - corner


def geometry_of(board: Map) -> Geometry:
    home = board.by_number[GRAND_PLACE]
    narrowing = math.cos(math.radians(home.latitude or 0))

    def flat(position: complex) -> complex:
        away = position - home.position
        return complex(away.real * narrowing, away.imag)

    true = {place.number: flat(place.position) for place in board.places}
    size = bounds(true.values())[1]
    span = max(size.real, size.imag) or 1
    city = [n for n, point in true.items() if n != GRAND_PLACE and abs(point) < span * CROWDED]
    ring = _ring({n: true[n] for n in city}) if 1 < len(city) <= MOST_IN_THE_LENS else {}
    lens = max(map(abs, ring.values())) + GAP / 2 if ring else 0
    room = _room_to_keep_its_shape(true, span) if board.is_measured else ROOM

    def magnified(point: complex) -> complex:
        """The country makes way for the lens, and less so towards its borders."""
        far = abs(point) / span
        radius = far * room * math.sqrt(len(true)) + lens * math.exp(-2.2 * far)
        return cmath.rect(radius, cmath.phase(point))

    fixed = {GRAND_PLACE: 0j, **ring}
    wanted = {n: magnified(point) for n, point in true.items() if n not in fixed}
    points = _spread(wanted, fixed, lens + GAP / 2)

    def warp(longitude: float, latitude: float) -> complex:
        """Borders and rivers give way with the places near them."""
        point = magnified(flat(complex(longitude, -latitude)))
        pulls = {n: 1 / (abs(point - was) + GAP / 4) ** 4 for n, was in wanted.items()}
        shift = sum(pull * (points[n] - wanted[n]) for n, pull in pulls.items())
        return point + shift / (sum(pulls.values()) or 1)

    berths, ends = berths_of([*points.values()]), (route.ends for route in board.routes)
    roads = {frozenset((a, b)): road(points[a], points[b], berths) for a, b in ends}
    labels, names = _labels(board.places, points, roads)
    return Geometry(points, roads, labels, lens, warp, names, Nearby.points(points.values()))


def _room_to_keep_its_shape(points: Mapping[int, complex], span: float) -> float:
    """A printed board is drawn larger, so that fewer places need pushing apart.

    Only a little, or its names would be too small to show on the whole map.
    """
    gaps = sorted(min(abs(at - points[m]) for m in points if m != n) for n, at in points.items())
    tight = gaps[len(gaps) // 5] / span * math.sqrt(len(points))
    return min(max(ROOM, 1.15 * GAP / tight), 1.15 * ROOM) if tight else ROOM


def _ring(city: Mapping[int, complex]) -> dict[int, complex]:
    """Places at even steps round the start, in their true order and near their true bearings."""
    order = sorted(city, key=lambda n: cmath.phase(city[n]))
    steps = {n: cmath.rect(1, math.tau * i / len(order)) for i, n in enumerate(order)}
    turn = cmath.phase(sum(cmath.rect(1, cmath.phase(city[n])) / steps[n] for n in order))
    radius = GAP * max(1.25, len(order) / 5)
    return {n: step * cmath.rect(radius, turn) for n, step in steps.items()}


def _spread(
    wanted: Mapping[int, complex], fixed: Mapping[int, complex], clear: float
) -> dict[int, complex]:
    """Places push each other apart, and stay out of a circle round the start."""
    # The nudge parts places that were given the very same coordinates.
    free = {n: point + cmath.rect(1, 2.4 * n) for n, point in wanted.items()}
    for _ in range(60):
        for n, point in free.items():
            free[n] = cmath.rect(max(abs(point), clear, GAP), cmath.phase(point))
        for one, other in combinations(free, 2):
            apart = free[one] - free[other]
            if (overlap := 1.12 * GAP - abs(apart)) > 0:
                push = cmath.rect(overlap / 2, cmath.phase(apart))
                free[one], free[other] = free[one] + push, free[other] - push
    tight = [GAP / abs(one - other) for one, other in combinations(free.values(), 2)]
    stretch = max([1, *tight, *(max(clear, GAP) / abs(point) for point in free.values())])
    return {**fixed, **{n: point * stretch for n, point in free.items()}}


def _plot(point: complex) -> tuple[int, int]:
    return int(point.real // PLOT), int(point.imag // PLOT)


def _labels(
    places: Iterable[Place], points: Mapping[int, complex], roads: Mapping[frozenset[int], Road]
) -> tuple[dict[int, NameTag], Nearby[NameTag]]:
    """Each name goes under its place, or else on the side where it covers least.

    A road that runs under a name seems to call there, so other places' roads count most.
    """
    labels: dict[int, NameTag] = {}
    placed, spots = Nearby[NameTag](), Nearby.points(points.values())
    paved: dict[tuple[int, int], frozenset[int]] = {}
    """Each plot with a road on it, and the places that all of its roads lead to."""
    for ends, each in roads.items():
        for plot in map(_plot, each.points(PLOT)):
            paved[plot] = ends & paved[plot] if plot in paved else ends

    def clutter(label: NameTag, own: int) -> float:
        others = placed.around(label.centre, label.half + _ROUND_A_NAME)
        names = (label.overlap(other.centre, other.half + _ROUND_A_NAME) for other in others)
        caps = (label.overlap(at, _CAP) for at in spots.around(label.centre, label.half + _CAP))
        (left, top), (right, bottom) = (_plot(label.centre + way * label.half) for way in (-1, 1))
        plots = product(range(left, right + 1), range(top, bottom + 1))
        passing = sum(plot in paved and own not in paved[plot] for plot in plots)
        return sum(names) + sum(caps) + passing * (2 * PLOT) ** 2

    for place in places:
        lines = tuple(textwrap.wrap(place.name, LONGEST_LINE, max_lines=2, placeholder="…"))
        half = NameTag(lines, 0).half
        below, wide = (half.imag + 29) * 1j, half.real
        under = (below, below + wide / 2, below - wide / 2)
        sides = (*under, -wide - 40, wide + 42, *(-side for side in under))
        tries = (NameTag(lines, points[place.number] + side) for side in sides)
        labels[place.number] = best = min(tries, key=partial(clutter, own=place.number))
        placed.add(best, best.centre, best.half)
    return labels, placed
