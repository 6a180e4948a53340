"""The files of a map's folder, the columns of its two sheets, and their words in each language."""

from alehouse.core.sheets import Columns
from alehouse.games.race.map.parts import DEGREES, MEASURES
from alehouse.language import pgettext

PLACES, ROUTES = "places.csv", "routes.csv"
NUMBERS, OBJECTIVES = "numbers.toml", "objectives.toml"
FILES = (PLACES, ROUTES, NUMBERS, OBJECTIVES)

_UNITS = ("cm", "mm", "in", "inch", "px", "pixels")
_PLACE_COLUMNS: Columns = {
    "number": (),
    "name": (),
    "town": (),
    "latitude": ("lat",),
    "longitude": ("lon", "long", "lng"),
    "x": tuple(f"x ({unit})" for unit in _UNITS),
    "y": tuple(f"y ({unit})" for unit in _UNITS),
    "colour": ("color",),
    "trappist": (),
    "special": (),
    "cheese": (),
    "brussels": (),
}
OPTIONAL_PLACE_COLUMNS = ("town", "brussels")

ROUTE_COLUMNS: Columns = {
    "from": (),
    "to": (),
    "bicycle": ("bike",),
    "public_transport": (),
    "hitchhiking": ("hitchhike",),
}


def place_columns(axes: tuple[str, str]) -> Columns:
    """With either `DEGREES` or `MEASURES`."""
    unused = {*DEGREES, *MEASURES}.difference(axes)
    return {name: others for name, others in _PLACE_COLUMNS.items() if name not in unused}


def spellings() -> dict[str, str]:
    """A translation lists all that an owner might write for a heading or a colour."""
    return {
        "number": pgettext("spellings, parted by commas", "number"),
        "name": pgettext("spellings, parted by commas", "name"),
        "town": pgettext("spellings, parted by commas", "town"),
        "latitude": pgettext("spellings, parted by commas", "latitude"),
        "longitude": pgettext("spellings, parted by commas", "longitude"),
        "x": pgettext("spellings, parted by commas", "x, horizontal, across"),
        "y": pgettext("spellings, parted by commas", "y, vertical, down"),
        "colour": pgettext("spellings, parted by commas", "colour"),
        "trappist": pgettext("spellings, parted by commas", "trappist"),
        "special": pgettext("spellings, parted by commas", "special"),
        "cheese": pgettext("spellings, parted by commas", "cheese"),
        "brussels": pgettext("spellings, parted by commas", "brussels"),
        "from": pgettext("spellings, parted by commas", "from"),
        "to": pgettext("spellings, parted by commas", "to"),
        "bicycle": pgettext("spellings, parted by commas", "bicycle"),
        "public_transport": pgettext("spellings, parted by commas", "public transport"),
        "hitchhiking": pgettext("spellings, parted by commas", "hitchhiking"),
        "black": pgettext("spellings, parted by commas", "black"),
        "yellow": pgettext("spellings, parted by commas", "yellow"),
        "red": pgettext("spellings, parted by commas", "red"),
        "brown": pgettext("spellings, parted by commas", "brown"),
    }
