"""Our own map keeps the promises that the rules make about it."""

from collections import Counter
from itertools import combinations
from math import asin, cos, radians, sin, sqrt

from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import GRAND_PLACE, our_map

BELGIUM = our_map()
PLACES = BELGIUM.by_number
BREWERIES = [place for place in BELGIUM.places if place.is_brewery]


def km(route):
    a, b = (PLACES[end] for end in route.ends)
    north, east = radians(b.latitude - a.latitude), radians(b.longitude - a.longitude)
    squeeze = cos(radians(a.latitude)) * cos(radians(b.latitude))
    return 2 * 6371 * asin(sqrt(sin(north / 2) ** 2 + squeeze * sin(east / 2) ** 2))


def names(kind):
    return {place.name for place in BREWERIES if getattr(place, kind)}


def test_the_grand_place_and_forty_numbered_breweries():
    assert list(PLACES) == list(range(41))
    assert PLACES[GRAND_PLACE].name == "Grand-Place"
    assert (PLACES[15].name, PLACES[28].name) == ("Chimay", "Orval")
    assert len(names("town")) == 40
    assert all(49.5 < p.latitude < 51.51 and 2.54 < p.longitude < 6.41 for p in BELGIUM.places)


def test_the_breweries_reported_to_be_in_the_box_are_there():
    reported = (
        "Dubuisson, Cantillon, Orval, Rochefort, La Rulles, En Stoemelings, Westmalle, Tilquin, "
        "Lupulus, Val-Dieu, Caracole, Brussels Beer Project"
    )
    assert set(reported.split(", ")) <= names("name")


def test_six_are_in_brussels():
    inside = {p.name for p in BREWERIES if 50.76 < p.latitude < 50.92 and 4.24 < p.longitude < 4.49}
    assert inside == names("brussels")
    assert len(inside) == 6


def test_the_five_trappists_are_the_red_ones():
    assert names("trappist") == {"Chimay", "Orval", "Rochefort", "Westmalle", "Westvleteren"}
    assert names("trappist") == {place.name for place in BREWERIES if place.colour == "red"}
    assert {place.colour for place in BREWERIES} == set(COLOURS)


def test_special_are_the_trappists_the_four_outermost_and_three_more():
    others = [place for place in BREWERIES if not place.trappist]
    outermost = {
        pick(others, key=lambda place: getattr(place, axis)).name
        for pick in (min, max)
        for axis in ("latitude", "longitude")
    }
    assert len(outermost) == 4
    assert names("trappist") | outermost <= names("special")
    assert len(names("special")) == 12


def test_about_a_quarter_sell_cheese():
    assert 9 <= len(names("cheese")) <= 11


def test_about_eighty_routes_two_to_six_at_a_place():
    assert 76 <= len(BELGIUM.routes) <= 84
    assert all(2 <= len(routes) <= 6 for routes in BELGIUM.exits.values())


def test_no_routes_cross():
    def side(a, b, c):
        a, b, c = (complex(PLACES[n].longitude, PLACES[n].latitude) for n in (a, b, c))
        return ((c - a) / (b - a)).imag > 0

    crossings = [
        (a, b, c, d)
        for (a, b), (c, d) in combinations([route.ends for route in BELGIUM.routes], 2)
        if len({a, b, c, d}) == 4
        if side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)
    ]
    assert crossings == []


def test_times_come_from_the_real_distance():
    for route in BELGIUM.routes:
        assert route.bicycle == max(1, round(km(route) / 9)), route
        assert route.public_transport == max(1, round(km(route) / 12)), route
        if route.ends != (15, 28):
            assert route.hitchhiking == (1 if km(route) < 30 else 2), route
            assert km(route) <= 74, route


def test_the_black_route_is_the_longest_and_takes_three():
    longest = max(BELGIUM.routes, key=km)
    assert longest.ends == BELGIUM.numbers.black_route == (15, 28)
    assert longest.hitchhiking == 3


def test_every_face_of_the_twelve_dice_can_be_earned():
    between_breweries = [route for route in BELGIUM.routes if GRAND_PLACE not in route.ends]
    for dice in BELGIUM.numbers.dice:
        times = {route.time(dice.transport) for route in between_breweries}
        assert set(dice.faces) - {"x"} <= times
    assert sum(dice.count for dice in BELGIUM.numbers.dice) == 12


def test_ten_or_more_different_objectives_a_level():
    levels = Counter(objective.level for objective in BELGIUM.objectives)
    assert all(levels[level] >= 10 for level in (1, 2, 3))
    assert len({objective.needs for objective in BELGIUM.objectives}) == len(BELGIUM.objectives)


def test_no_objective_asks_for_more_than_there_is():
    most = {
        "beers": BELGIUM.numbers.backpack,
        "alcohol": BELGIUM.numbers.max_alcohol - 1,
        "cheeses": len(names("cheese")),
        "coasters": len(names("special")),
    }
    for objective in BELGIUM.objectives:
        for count, limit in most.items():
            assert sum(n.at_least for n in objective.needs if n.count == count) <= limit, objective
