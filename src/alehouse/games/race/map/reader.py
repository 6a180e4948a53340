"""From a map's four files to a `Map`, or to all their faults, each with its file and line."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from alehouse.core.errors import Faults
from alehouse.games.race.map import settings, sheets, sources
from alehouse.games.race.map.fit import Draft
from alehouse.games.race.map.model import Map
from alehouse.games.race.map.sources import Source
from alehouse.games.race.map.words import Directory
from alehouse.language import _


@cache
def our_map() -> Map:
    """Belgium, as the game comes."""
    return read_map(Path(__file__).with_name("belgium"))


def read_map(folder: Path | str) -> Map:
    """The map in a folder, or in a zip."""
    return _assemble(*sources.at_path(Path(folder).expanduser()))


def parse_map(files: Mapping[str, bytes]) -> Map:
    """The map in some files, by name, as from an upload. Other files are passed over."""
    return _assemble(*sources.among(files, _("the map")))


def _assemble(places_csv: Source, routes_csv: Source, numbers_toml: Source, cards: Source) -> Map:
    given = settings.parsed(numbers_toml)
    settings.check_format(numbers_toml, given or {})
    name = settings.read_name(numbers_toml, given or {})
    of_places, signs, places = sheets.read_places(places_csv)
    directory = Directory(signs, complete=of_places.complete)
    of_routes, routes = sheets.read_routes(routes_csv, directory)
    numbers, black_route = (
        (None, []) if given is None else settings.read_numbers(numbers_toml, given, directory)
    )
    objectives = settings.read_objectives(cards, directory)
    draft = Draft(
        signs,
        places,
        [route.ends if route else None for route in routes],
        objectives,
        black_route,
        has_every_place=of_places.complete,
        has_every_route=of_routes.complete,
        stand_ins=directory.stand_ins,
    )
    for cause, section, index in draft.misfits():
        match section:
            case "places":
                places_csv.blame(cause, None if index is None else of_places.rows[index].line)
            case "routes":
                routes_csv.blame(cause, None if index is None else of_routes.rows[index].line)
            case "numbers":
                numbers_toml.blame(cause, numbers_toml.line_of("black_route"))
            case "objectives":
                cards.blame(cause, cards.line_of("objective", index or 0))
    if faults := places_csv.faults + routes_csv.faults + numbers_toml.faults + cards.faults:
        raise Faults(dict.fromkeys(faults))
    parts = {"places": places, "routes": routes, "numbers": numbers, "objectives": objectives}
    return Map.model_validate({"name": name, **parts})
