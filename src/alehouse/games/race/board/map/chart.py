"""What is kept of a drawn map: just what its pieces need, and for as long as a game is on it."""

import threading
import zlib
from collections import deque
from collections.abc import Iterable
from itertools import pairwise
from weakref import WeakKeyDictionary, WeakValueDictionary

from markupsafe import Markup

from alehouse.games.race.board import pictures
from alehouse.games.race.board.map.geometry import bounds, geometry_of
from alehouse.games.race.board.map.roads import xy
from alehouse.games.race.board.map.scenery import scenery_of
from alehouse.games.race.map import GRAND_PLACE, TRANSPORTS, Map
from alehouse.games.race.rules.base import RaceBase
from alehouse.language import current

REACH = 230
"""How far from a pawn a phone's map looks for its neighbours."""


class Chart:
    def __init__(self, board: Map) -> None:
        geometry = geometry_of(board)
        self.points = geometry.points
        self._paths = {ends: road.path for ends, road in geometry.roads.items()}
        self._neighbourhoods = {
            place: self._bounds(place, exits) for place, exits in board.exits.items()
        }
        of_dice = {dice.transport: dice.colour for dice in board.numbers.dice}
        colours = {transport: of_dice[transport] for transport in TRANSPORTS}
        scenery = scenery_of(board, geometry)
        town = board.by_number[GRAND_PLACE].town if geometry.lens else None
        self._frame = (board.places, self.points, scenery.box, scenery.abroad, town)
        self._wordless = [
            _packed(pictures.render("still.country", geometry, scenery)),
            _packed(pictures.render("still.signposts", board, geometry, colours)),
            _packed(pictures.render("still.names", geometry)),
        ]
        self._stills: dict[str, bytes] = {}

    def still(self) -> Markup:
        """Only its words are drawn again for another language, which is quick."""
        if (still := self._stills.get(current())) is None:
            layers = map(_unpacked, self._wordless)
            drawn = pictures.render("still.still", *self._frame, *layers, pictures.traits)
            still = self._stills[current()] = _packed(drawn)
        return _unpacked(still)

    def preview(self) -> Markup:
        return pictures.render("still.preview", *self._frame, *map(_unpacked, self._wordless))

    def path(self, stops: Iterable[int]) -> str:
        """The roads through some places."""
        return "".join(self._paths[frozenset(leg)] for leg in pairwise(stops))

    def neighbourhood(self, place: int) -> tuple[complex, complex]:
        """The bounds of a place and its neighbours, or of the start of the road to a far one."""
        return self._neighbourhoods[place]

    def around(self, place: int) -> str:
        """The point to zoom to, to see a place and its neighbours."""
        corner, size = self.neighbourhood(place)
        return xy(corner + size / 2)

    def _bounds(self, place: int, neighbours: Iterable[int]) -> tuple[complex, complex]:
        here = self.points[place]
        ways = (self.points[there] - here for there in neighbours)
        return bounds([here, *(here + way * REACH / max(REACH, abs(way)) for way in ways)])


def _packed(markup: Markup) -> bytes:
    return zlib.compress(markup.encode(), 1)


def _unpacked(packed: bytes) -> Markup:
    return Markup(zlib.decompress(packed).decode())


_by_game = WeakKeyDictionary[RaceBase, Chart]()
_by_map = WeakValueDictionary[Map, Chart]()
_latest = deque[Chart](maxlen=4)
"""These outlive their games, for the next table on the same map."""
_drawing = threading.Lock()


def chart_of(game: RaceBase) -> Chart:
    """The first time, it takes up to a second or two. A game is quicker to look up than its map."""
    if (chart := _by_game.get(game)) is None:
        chart = _by_game[game] = _by_map.get(game.map) or _drawn(game.map)
        _latest.append(chart)
    return chart


def _drawn(board: Map) -> Chart:
    with _drawing:  # so that those who open a table together share the work
        chart = _by_map[board] = _by_map.get(board) or Chart(board)
    return chart
