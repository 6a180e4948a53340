"""The race's map: places, routes, numbers and objectives, all of them data."""

from alehouse.games.race.map.model import Map
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.objectives import Need
from alehouse.games.race.map.parts import GRAND_PLACE, TRANSPORTS, Place, Transport
from alehouse.games.race.map.reader import our_map, parse_map, read_map
from alehouse.games.race.map.writer import export_map

__all__ = [
    "GRAND_PLACE",
    "TRANSPORTS",
    "Map",
    "Need",
    "Numbers",
    "Place",
    "Transport",
    "export_map",
    "our_map",
    "parse_map",
    "read_map",
]
