"""The files of a map's folder, and the columns of its two sheets."""

from alehouse.core.sheets import Columns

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
