"""The files of a map's folder, the columns of its two sheets, and their words in each language."""

from alehouse.core.sheets import Columns
from alehouse.language import pgettext

PLACES, ROUTES = "places.csv", "routes.csv"
NUMBERS, OBJECTIVES = "numbers.toml", "objectives.toml"
FILES = (PLACES, ROUTES, NUMBERS, OBJECTIVES)

PLACE_COLUMNS: Columns = {
    "number": (),
    "name": (),
    "town": (),
    "latitude": ("lat",),
    "longitude": ("lon", "long", "lng"),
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


def spellings() -> dict[str, str]:
    """A translation lists all that an owner might write for a heading or a colour."""
    return {
        "number": pgettext("spellings, parted by commas", "number"),
        "name": pgettext("spellings, parted by commas", "name"),
        "town": pgettext("spellings, parted by commas", "town"),
        "latitude": pgettext("spellings, parted by commas", "latitude"),
        "longitude": pgettext("spellings, parted by commas", "longitude"),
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
