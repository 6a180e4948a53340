"""The race's map: places, routes, numbers and objectives, all of them data."""

from alehouse.games.race.map.model import Map
from alehouse.games.race.map.numbers import Dice, Numbers
from alehouse.games.race.map.objectives import Need, Objective
from alehouse.games.race.map.parts import (
    COLOURS,
    GRAND_PLACE,
    TRANSPORTS,
    Colour,
    Place,
    Route,
    Transport,
)
from alehouse.games.race.map.reader import our_map, parse_map, read_map
from alehouse.games.race.map.writer import export_map

__all__ = [
    "COLOURS",
    "GRAND_PLACE",
    "TRANSPORTS",
    "Colour",
    "Dice",
    "Map",
    "Need",
    "Numbers",
    "Objective",
    "Place",
    "Route",
    "Transport",
    "export_map",
    "our_map",
    "parse_map",
    "read_map",
]
