"""From a map's four files to a `Map`, or to an error with the file, the line and the cause."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PureWindowsPath
from statistics import median
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from alehouse.core.errors import InputError, explain, located
from alehouse.core.files import decode, parse_toml, read_text
from alehouse.core.sheets import Row, fold, in_any_language, read_sheet
from alehouse.core.text import plain, quoted
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import layout
from alehouse.games.race.map.model import MAX_OBJECTIVES, MAX_ROUTES, Map, Misfit
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.objectives import Count, Kind, Objective
from alehouse.games.race.map.parts import MAX_PLACES, TRANSPORTS, MapModel, Place, Route
from alehouse.language import _, listing

P = TypeVar("P", bound=MapModel)

_WORDS = {fold(w): w for w in (*COLOURS, *TRANSPORTS, *get_args(Count), *get_args(Kind), "x")}
_WORDS |= {"blond": "yellow", "blonde": "yellow", "bike": "bicycle", "hitchhike": "hitchhiking"}


@cache
def our_map() -> Map:
    """Belgium, as the game comes."""
    return read_map(Path(__file__).with_name("belgium"))


def read_map(folder: Path | str) -> Map:
    """The map in a folder."""
    folder = Path(folder).expanduser()
    try:
        names = [path.name for path in folder.iterdir()]
    except NotADirectoryError:
        raise InputError(
            _("{path} is a file; give the folder that holds the map", path=folder)
        ) from None
    except OSError as error:
        cause = _("can't open the map's folder {path}: {cause}", path=folder, cause=error.strerror)
        raise InputError(cause) from None
    paths = [folder / name for name in _pick(names, str(folder))]
    return _assemble(*(_File(plain(str(path)), read_text(path)) for path in paths))


def parse_map(files: Mapping[str, bytes]) -> Map:
    """The map in some files, by name, as from an upload. Other files are passed over."""
    sources = {plain(name): files[name] for name in _pick(files, _("the map"))}
    return _assemble(*(_File(name, decode(data, name)) for name, data in sources.items()))


def _pick(names: Iterable[str], where: str) -> list[str]:
    """The four files' names as they are really spelt."""
    found: dict[str, list[str]] = {file: [] for file in layout.FILES}
    for name in sorted(names):
        # A browser may send a path, with either kind of slash.
        found.get(PureWindowsPath(name).name.casefold(), []).append(name)
    if missing := [file for file in found if not found[file]]:
        raise InputError(
            _(
                "{where} has no {files}; "
                "`alehouse rules race --export DIR` writes all four files to start from",
                where=where,
                files=", ".join(missing),
            )
        )
    for first, *others in found.values():
        if others:
            both = {"where": plain(where), "one": plain(first), "other": plain(others[0])}
            raise InputError(_("{where} has both {one} and {other}; keep one", **both))
    return [spelt[0] for spelt in found.values()]


@dataclass(frozen=True)
class _File:
    source: str
    text: str

    def error(self, cause: str, key: str = "", index: int = 0) -> InputError:
        """An error at the line that sets a TOML key or opens its table, if there is one.

        The TOML parser keeps no positions, so the line is found again by its first word.
        """
        opens = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\]]""", re.IGNORECASE)
        lines = [n for n, line in enumerate(self.text.split("\n"), 1) if key and opens.match(line)]
        line = lines[min(index, len(lines) - 1)] if lines else None
        return InputError(located(self.source, cause, line))

    def invalid(self, error: ValidationError) -> InputError:
        # A misspelt key is both missing and unknown, and only the unknown one has a line.
        fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        key, index = (*fault["loc"], 0)[:2]
        return self.error(explain(error), str(key), index if isinstance(index, int) else 0)


class _Directory:
    """Finds a place's number from its name, however that is capitalised or accented."""

    def __init__(self, places: Sequence[Place]) -> None:
        self._places = places
        self._folded = [fold(place.name) for place in places]

    def number(self, name: str) -> int:
        wanted = fold(name)
        found = [p for p, n in zip(self._places, self._folded, strict=True) if n == wanted]
        if not found:
            raise InputError(
                _(
                    "{name} is an unknown place: it is not in {file}",
                    name=quoted(name),
                    file=layout.PLACES,
                )
            )
        if len(found) > 1:
            numbers = listing((place.number for place in found), "or")
            raise InputError(
                _(
                    "{name} could be place {numbers}; give its number",
                    name=quoted(name),
                    numbers=numbers,
                )
            )
        return found[0].number


def _assemble(places_csv: _File, routes_csv: _File, numbers_toml: _File, cards_toml: _File) -> Map:
    settings = parse_toml(numbers_toml.text, numbers_toml.source)
    # A later format may change any of the files, so its version comes before all else.
    if (version := settings.pop("format", 1)) not in (1, "1"):
        cause = _(
            "this map's format is {version}, and this Alehouse reads only format 1",
            version=quoted(version),
        )
        raise numbers_toml.error(cause, "format")
    name = settings.pop("name", "An owner's map")

    place_rows = read_sheet(
        places_csv.text,
        places_csv.source,
        layout.PLACE_COLUMNS,
        optional=layout.OPTIONAL_PLACE_COLUMNS,
        translated=layout.spellings,
        max_rows=MAX_PLACES,
    )
    places = tuple(_place(row) for row in place_rows)
    _check_bearings(places, place_rows)
    directory = _Directory(places)
    route_rows = read_sheet(
        routes_csv.text,
        routes_csv.source,
        layout.ROUTE_COLUMNS,
        translated=layout.spellings,
        max_rows=MAX_ROUTES,
    )
    routes = tuple(_route(row, directory) for row in route_rows)
    numbers = _numbers(settings, numbers_toml, directory)
    objectives = _objectives(cards_toml, directory)
    try:
        return Map(name=name, places=places, routes=routes, numbers=numbers, objectives=objectives)
    except ValidationError as error:
        sheets = {"places": (places_csv, place_rows), "routes": (routes_csv, route_rows)}
        match error.errors()[0].get("ctx", {}).get("error"):
            case Misfit(section="places" | "routes", item=item) as misfit:
                file, rows = sheets[misfit.section]
                raise (rows[item] if isinstance(item, int) else file).error(str(misfit)) from None
            case Misfit(section="objectives", item=int(index)) as misfit:
                raise cards_toml.error(str(misfit), "objective", index) from None
            case Misfit(section="numbers", item=str(key)) as misfit:
                raise numbers_toml.error(str(misfit), key) from None
        raise numbers_toml.invalid(error) from None


def _place(row: Row) -> Place:
    return _from_row(
        Place,
        row,
        number=row.whole("number"),
        name=row.text("name"),
        town=row.text("town") or None,
        latitude=row.decimal("latitude"),
        longitude=row.decimal("longitude"),
        colour=_colour(row),
        **{kind: row.flag(kind) for kind in get_args(Kind)},
    )


def _colour(row: Row) -> str | None:
    if row.is_blank("colour"):
        return None
    if (colour := _word(row.text("colour"))) not in COLOURS:
        raise row.unreadable("colour", _("black, yellow, red or brown"))
    return colour


def _check_bearings(places: Sequence[Place], rows: Sequence[Row]) -> None:
    """One place with its coordinates swapped would squeeze all the others into a corner."""
    if len(places) < 3:
        return
    middle = median(p.latitude for p in places), median(p.longitude for p in places)
    distances = [math.dist((p.latitude, p.longitude), middle) for p in places]
    usual = median(distances)
    for place, row, away in zip(places, rows, distances, strict=True):
        if away > 10 * max(usual, math.dist((place.longitude, place.latitude), middle)):
            raise row.error(
                _("{place} lies far from the rest: swap latitude and longitude", place=place.name)
            )


def _route(row: Row, directory: _Directory) -> Route:
    ends = [_end(row, column, directory) for column in ("from", "to")]
    times = {way: row.whole(way) for way in TRANSPORTS if not row.is_blank(way)}
    return _from_row(Route, row, ends=ends, **times)


def _end(row: Row, column: str, directory: _Directory) -> int:
    if row.is_number(column):
        return row.whole(column)
    if not row.text(column):
        raise row.unreadable(column, _("a place's number or name"))
    try:
        return directory.number(row.text(column))
    except InputError as error:
        raise row.error(str(error)) from None


def _from_row(part: type[P], row: Row, **fields: object) -> P:
    try:
        return part.model_validate(fields)
    except ValidationError as error:
        raise row.error(explain(error, called=row.called)) from None


def _numbers(settings: dict[str, Any], file: _File, directory: _Directory) -> Numbers:
    try:
        return Numbers.model_validate(_tidy(settings, directory))
    except ValidationError as error:
        raise file.invalid(error) from None
    except InputError as error:
        raise file.error(str(error), "black_route") from None


def _objectives(file: _File, directory: _Directory) -> tuple[Objective, ...]:
    contents = parse_toml(file.text, file.source)
    if not contents:
        raise file.error(_("there are no objectives; to play without any, write `objective = []`"))
    cards = contents.pop("objective", [])
    if contents or not isinstance(cards, list):
        stray = next(iter(contents), "objective")
        raise file.error(_("each card must begin with a line [[objective]]"), stray)
    if len(cards) > MAX_OBJECTIVES:
        cause = _("there are more than {most} objectives, which is the limit", most=MAX_OBJECTIVES)
        raise file.error(cause, "objective", MAX_OBJECTIVES)
    objectives = []
    for index, card in enumerate(cards):
        try:
            objectives.append(Objective.model_validate(_tidy(card, directory)))
        except ValidationError as error:
            raise file.error(explain(error), "objective", index) from None
        except InputError as error:
            raise file.error(str(error), "objective", index) from None
    return tuple(objectives)


def _word(text: str) -> str:
    folded = fold(text)
    word = _WORDS.get(folded) or in_any_language(layout.spellings).get(folded, "")
    return _WORDS.get(fold(word), text)


def _tidy(value: object, directory: _Directory, key: str = "") -> object:
    """TOML as the models spell it: their words in lower case, and places as numbers."""
    if isinstance(value, dict):
        spelt = {"color": "colour"} if "colour" not in value else {}
        return {spelt.get(k, k): _tidy(item, directory, k) for k, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item, directory, key) for item in value]
    if isinstance(value, bool):  # which would otherwise pass for 0 or 1
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = value.strip()
    if key in ("places", "black_route") and not text.isdecimal():
        return directory.number(text)
    return text if key == "name" else _word(text)
