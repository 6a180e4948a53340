"""No road passes under a place, as it would then show a route that doesn't exist."""

import re
from itertools import combinations
from random import Random

import numpy as np
import pytest
from support.race import village

from alehouse.games.race.board.map.geometry import geometry_of
from alehouse.games.race.map import Map, our_map

CLEAR = 41
"""The ring round a place that can be reached is 37, and half a road is 4."""


def owners(spots, routes, seed=1):
    """Places at some latitudes and longitudes, in a chain, with more routes at random."""
    rng, count = Random(seed), len(spots)
    pairs = [(a, b) for a, b in combinations(range(count), 2) if b - a > 1]
    ends = [*((n, n + 1) for n in range(count - 1))]
    busy = [2] * count
    for a, b in rng.sample(pairs, len(pairs)):
        if len(ends) < routes and max(busy[a], busy[b]) < 20:
            ends.append((a, b))
            busy[a], busy[b] = busy[a] + 1, busy[b] + 1
    places = [
        {
            "number": n,
            "name": f"P{n}",
            "colour": "red" if n else None,
            "latitude": y,
            "longitude": x,
        }
        for n, (y, x) in enumerate(spots)
    ]
    routes = [{"ends": pair, "bicycle": 1} for pair in ends]
    return Map.model_validate(village(black_route=[]) | {"places": places, "routes": routes})


def scattered(count):
    rng = Random(count)
    return [(rng.uniform(50, 51), rng.uniform(3, 5)) for _ in range(count)]


def drawn(path):
    """Points along an SVG path of quadratic curves, read from its text."""
    points = np.array([complex(int(x), int(y)) for x, y in re.findall(r"(-?\d+) (-?\d+)", path)])
    share = np.linspace(0, 1, 24)[:, None]
    start, bend, end = points[:-1:2], points[1::2], points[2::2]
    return ((1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end).T.ravel()


MAPS = {
    "ours": our_map,
    "in a line": lambda: owners([(50, 4 + n / 10) for n in range(12)], 40),
    "in a heap": lambda: owners([(50, 4)] * 30, 120),
    "on a grid": lambda: owners([(n // 6, n % 6) for n in range(36)], 200),
    "the largest": lambda: owners(scattered(200), 1000),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_road_joins_its_ends_and_keeps_clear_of_all_other_places(name):
    geometry = geometry_of(MAPS[name]())
    for ends, road in geometry.roads.items():
        line = drawn(road.path)
        others = np.array([point for n, point in geometry.points.items() if n not in ends])
        assert abs(line[:, None] - others).min() >= CLEAR, sorted(ends)
        assert all(abs(line[[0, -1]] - geometry.points[end]).min() < 1 for end in ends)


def test_on_our_map_no_road_runs_under_the_name_of_another_place():
    geometry = geometry_of(our_map())
    for ends, road in geometry.roads.items():
        line = drawn(road.path)
        for place, label in geometry.labels.items():
            assert place in ends or not any(label.overlap(point, 2 + 2j) for point in line), place


def test_signposts_stand_on_their_roads():
    geometry = geometry_of(our_map())
    spots = {ends: geometry.signpost(*ends) for ends in geometry.roads}
    assert sum(map(bool, spots.values())) > 0.6 * len(spots)
    for ends in filter(spots.get, spots):
        assert abs(drawn(geometry.roads[ends].path) - spots[ends]).min() < 12
