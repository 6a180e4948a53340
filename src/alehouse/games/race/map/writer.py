"""From a `Map` to the four files that an owner edits."""

import json
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from alehouse.core.errors import InputError
from alehouse.core.files import write_text
from alehouse.core.sheets import write_sheet
from alehouse.games.race.map import layout
from alehouse.games.race.map.model import Map
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.parts import DEGREES, MEASURES, TRANSPORTS
from alehouse.language import ENGLISH, _, call_in

_OBJECTIVES_HELP = """\
# The objective cards. Level 1 lies open on the first day, level 2 on later days, and level 3
# scores at the end. A card is met when all of its needs are.
#
# count      visited, tasted, bought or bottles (breweries); coasters, toasts or trips;
#            beers, cheeses or alcohol (what the player has now)
# at_least   how many it takes
# colour     only breweries or beers that are black, yellow, red or brown
# kind       only breweries that are trappist, special, cheese or brussels
# places     only these breweries, by number or by name
# transport  only trips by bicycle, public_transport or hitchhiking (which includes the taxi)"""


def export_map(board: Map, folder: Path | str) -> list[Path]:
    """Write a map's files, and say where. If one would replace other work, write none."""
    folder = Path(folder).expanduser()
    columns = list(layout.place_columns(MEASURES if board.is_measured else DEGREES))
    texts = {
        layout.PLACES: write_sheet(
            columns, ([_cell(getattr(place, each)) for each in columns] for place in board.places)
        ),
        layout.ROUTES: write_sheet(
            list(layout.ROUTE_COLUMNS),
            ([*route.ends, *map(route.time, TRANSPORTS)] for route in board.routes),
        ),
        layout.NUMBERS: "\n".join([*_numbers_lines(board), ""]),
        layout.OBJECTIVES: "\n".join([*_objectives_lines(board), ""]),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(folder.iterdir()):
            if path.name.casefold() in texts and not _holds(path, texts.get(path.name)):
                raise InputError(
                    _(
                        "{path} is there already and differs, so nothing was written; "
                        "move it away or export to another folder",
                        path=path,
                    )
                )
    except OSError as error:
        cause = _("can't write the map to {path}: {cause}", path=folder, cause=error.strerror)
        raise InputError(cause) from None
    for name, text in texts.items():
        write_text(folder / name, text)
    return [folder / name for name in texts]


def _holds(path: Path, text: str | None) -> bool:
    if text is None or not path.is_file():
        return False
    return path.read_bytes().replace(b"\r\n", b"\n") == text.encode()


def _cell(value: str | int | float | None) -> str | int | Decimal | None:
    if isinstance(value, bool):
        return "yes" if value else None
    if isinstance(value, float):
        # At least four decimals, or a Belgian spreadsheet reads 50.847 as fifty thousand.
        return Decimal(repr(value)) + Decimal("0.0000")
    return value


def _numbers_lines(board: Map) -> Iterator[str]:
    yield "# The race's costs, odds and points. A TU is half an hour."
    yield f"format = {board.format}"
    yield f"name = {_toml(board.name)}"
    for key, value in board.numbers.model_dump().items():
        yield f"\n# {Numbers.model_fields[key].description}"
        if key == "dice":
            yield "\n\n".join("\n".join(["[[dice]]", *_settings(dice)]) for dice in value)
        else:
            yield f"{key} = {_toml(value)}"


def _objectives_lines(board: Map) -> Iterator[str]:
    yield _OBJECTIVES_HELP
    if not board.objectives:
        yield "objective = []"
    for objective in board.objectives:
        yield f"\n[[objective]]  # {call_in(ENGLISH, objective.describe, board.by_number)}"
        yield from _settings(objective.model_dump(exclude_defaults=True))


def _settings(table: dict[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    """A value on one line; TOML writers spread lists over many, and can't add comments."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_settings(value))} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)
