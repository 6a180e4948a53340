"""A map's two sheets, row by row, with every fault noted."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import ValidationError

from alehouse.core.errors import InputError, complaints
from alehouse.core.sheets import Columns, Row, missing_columns, read_sheet
from alehouse.core.text import as_typed
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import layout
from alehouse.games.race.map.fit import Sign
from alehouse.games.race.map.model import MAX_ROUTES
from alehouse.games.race.map.objectives import Kind
from alehouse.games.race.map.parts import (
    DEGREES,
    MAX_PLACES,
    MEASURES,
    TRANSPORTS,
    MapModel,
    Place,
    Route,
)
from alehouse.games.race.map.sources import Source
from alehouse.games.race.map.words import Directory, word
from alehouse.language import N_, _

P = TypeVar("P", bound=MapModel)
Readers = dict[str, Callable[[], object]]
"""For each field, what reads it from a row."""
Spots = Mapping[int, tuple[float, float]]


class Sheet(NamedTuple):
    rows: Sequence[Row]
    complete: bool
    """Whether these are all of its rows."""


def _sheet(file: Source, columns: Columns, most: int, optional: Collection[str] = ()) -> Sheet:
    if file.text is None:
        return Sheet((), complete=False)
    spoilt: dict[int, InputError] = {}
    rows = None
    with file.noting():
        rows = read_sheet(
            file.text,
            file.name,
            columns,
            optional=optional,
            translated=layout.spellings,
            max_rows=most,
            spoilt=spoilt,
        )
    for line, error in spoilt.items():
        file.note(error, line)
    return Sheet(rows or (), complete=rows is not None and not spoilt)


def read_places(file: Source) -> tuple[Sheet, list[Sign], list[Place | None]]:
    axes = _axes(file)
    sheet = _places_sheet(file, axes)
    unplaced = _still_in_degrees(file, sheet) if axes == MEASURES else set()
    signs, places, spots = [], list[Place | None](), {}
    for index, row in enumerate(sheet.rows):
        if _has_slid(row, axes):
            cause = _("this row's cells are not under their headings; is one missing, or extra?")
            file.blame(cause, row.line)
            signs.append(Sign(None, ""))
            places.append(None)
            continue
        readers: Readers = {
            "number": partial(row.whole, "number"),
            "name": partial(row.text, "name"),
            "town": partial(_town, row),
            **{axis: partial(_along, axis, row, sheet.rows) for axis in axes},
            "colour": partial(_colour, row),
            **{kind: partial(row.flag, kind) for kind in get_args(Kind)},
        }
        if row.line in unplaced:
            readers |= dict.fromkeys(axes, float)
        place, read = _part(Place, file, row, readers, dict.fromkeys(axes, 0.0) | {"town": None})
        signs.append(Sign(read.get("number"), as_typed(read.get("name", ""))))
        places.append(place)
        if set(axes) <= read.keys() and row.line not in unplaced:
            spots[index] = read[axes[0]], read[axes[1]]
    if axes == MEASURES:
        strays, cause = _far_out(spots), N_("{place} lies far from the rest: check its x and y")
    else:
        strays = _swapped(spots)
        cause = N_("{place} lies far from the rest: swap latitude and longitude")
    for index in strays:
        file.blame(_(cause, place=signs[index].name or signs[index]), sheet.rows[index].line)
    return sheet, signs, places


def _places_sheet(file: Source, axes: tuple[str, str]) -> Sheet:
    return _sheet(file, layout.place_columns(axes), MAX_PLACES, layout.OPTIONAL_PLACE_COLUMNS)


def _trial(file: Source, axes: tuple[str, str]) -> Sequence[Row]:
    """The rows, with no fault noted."""
    return _places_sheet(Source(file.name, file.text), axes).rows


def _axes(file: Source) -> tuple[str, str]:
    """Beside degrees for every place, x and y are extra columns, as they are in format 1."""

    def missing(axes: tuple[str, str]) -> int:
        columns = layout.place_columns(axes)
        return len(missing_columns(file.text or "", columns, layout.spellings, wanted=axes))

    if (lacking := missing(DEGREES)) > 0:
        return MEASURES if missing(MEASURES) < lacking else DEGREES
    if not any(row.is_blank(axis) for row in _trial(file, DEGREES) for axis in DEGREES):
        return DEGREES
    measured = any(row.is_number(axis) for row in _trial(file, MEASURES) for axis in MEASURES)
    return MEASURES if measured else DEGREES


def _still_in_degrees(file: Source, sheet: Sheet) -> set[int]:
    """The lines of the places that have degrees in place of x and y. They are one fault."""
    blank = {row.line for row in sheet.rows if all(map(row.is_blank, MEASURES))}
    rows = _trial(file, DEGREES) if blank else ()
    lines = blank & {row.line for row in rows if any(map(row.is_number, DEGREES))}
    if lines:
        cause = _("some places have only degrees and others x and y; give x and y for them all")
        file.blame(cause, min(lines))
    return lines


def _has_slid(row: Row, axes: tuple[str, str]) -> bool:
    """A separator too many or too few puts the colour in another column, and spoils the rest."""
    others = [row.text(each) for each in (*axes, *get_args(Kind)) if row.text(each).isalpha()]
    is_colourless = row.is_blank("colour") or word(row.text("colour")) not in COLOURS
    return is_colourless and any(word(text) in COLOURS for text in others)


def _town(row: Row) -> str | None:
    return row.text("town") or None


def _along(axis: str, row: Row, rows: Sequence[Row]) -> float:
    """Among a photo's whole pixels, 1.250 is more likely a spreadsheet's way to write 1250."""
    if axis in MEASURES and row.may_be_thousands(axis):
        others = [r for r in rows if r.is_number(axis) and not r.may_be_thousands(axis)]
        values = [other.decimal(axis) for other in others]
        if all(map(float.is_integer, values)) and max(values, default=0) >= 100:
            raise row.unreadable(axis, _("a number with no mark between its thousands"))
    return row.decimal(axis)


def _colour(row: Row) -> str | None:
    if row.is_blank("colour"):
        return None
    if (colour := word(row.text("colour"))) not in COLOURS:
        raise row.unreadable("colour", _("black, yellow, red or brown"))
    return colour


def _middle(spots: Spots) -> tuple[float, float]:
    one, other = zip(*spots.values(), strict=True)
    return median(one), median(other)


def _swapped(spots: Spots) -> Iterator[int]:
    """One place with its coordinates swapped would squeeze all the others into a corner."""
    if len(spots) >= 3:
        middle = _middle(spots)
        usual = median(math.dist(spot, middle) for spot in spots.values())
        for index, spot in spots.items():
            if math.dist(spot, middle) > 10 * max(usual, math.dist(spot[::-1], middle)):
                yield index


def _far_out(spots: Spots) -> Iterator[int]:
    """So would one that is in millimetres among centimetres. A few places may lie anyhow."""
    if len(spots) >= 10:
        middle = _middle(spots)
        away = {index: math.dist(spot, middle) for index, spot in spots.items()}
        most = sorted(away.values())[len(away) * 4 // 5]
        yield from (index for index in away if away[index] > 5 * most > 0)


def read_routes(file: Source, directory: Directory) -> tuple[Sheet, list[Route | None]]:
    """A route whose times are at fault still joins its places."""
    sheet = _sheet(file, layout.ROUTE_COLUMNS, MAX_ROUTES)
    routes = []
    for row in sheet.rows:
        ends = [_end(file, row, column, directory) for column in ("from", "to")]
        readers: Readers = {"ends": ends.copy}
        readers |= {way: partial(row.whole, way) for way in TRANSPORTS if not row.is_blank(way)}
        routes.append(_part(Route, file, row, readers, dict.fromkeys(TRANSPORTS, 1))[0])
    return sheet, routes


def _end(file: Source, row: Row, column: str, directory: Directory) -> int:
    with file.noting(row.line):
        if row.is_number(column):
            return row.whole(column)
        if not row.text(column):
            raise row.unreadable(column, _("a place's number or name"))
        try:
            return directory.number(row.text(column))
        except InputError as error:
            raise row.error(str(error)) from None
    return directory.stand_in()


def _part(
    model: type[P],
    file: Source,
    row: Row,
    readers: Readers,
    stand_ins: Mapping[str, object],
) -> tuple[P | None, dict[str, Any]]:
    """A row's part, and those of its fields that are sound.

    A model checks itself as a whole only once its fields are sound, so faulty ones are replaced
    by `stand_ins`, if they have any.
    """
    fields = {}
    for name, read in readers.items():
        with file.noting(row.line):
            fields[name] = read()
    while True:
        faulty = readers.keys() - fields.keys()
        given = {name: stand_ins[name] for name in faulty & stand_ins.keys()} | fields
        whole = given.keys() == readers.keys()
        try:
            part = model.model_validate(given)
        except ValidationError as error:
            found = complaints(error, row.called)
        else:
            return part if whole else None, fields
        for at, cause in found:
            if at[0] in fields if at else whole:
                file.blame(cause, row.line)
        if not (refused := {at[0] for at, _cause in found if at} & fields.keys()):
            return None, fields
        fields = {name: value for name, value in fields.items() if name not in refused}
