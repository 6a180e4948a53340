"""A map's two TOML files, with every fault noted."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from alehouse.core.errors import Complaint, InputError, complaints, located
from alehouse.core.files import parse_toml
from alehouse.core.text import Label, quoted
from alehouse.games.race.map.model import FORMATS, MAX_OBJECTIVES
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.objectives import Objective
from alehouse.games.race.map.parts import MapModel
from alehouse.games.race.map.sources import Source
from alehouse.games.race.map.words import Directory, word
from alehouse.language import _, listing

P = TypeVar("P", bound=MapModel)

_MOST_SLIPS = 50  # so many unknown keys are compared with the missing ones


class _Heading(MapModel):
    name: Label


def parsed(file: Source) -> dict[str, Any] | None:
    with file.noting():
        return None if file.text is None else parse_toml(file.text, file.name)
    return None


def check_format(file: Source, settings: dict[str, Any]) -> None:
    """A later format may change any of the files, so then nothing else is worth saying."""
    if (version := settings.get("format", 1)) not in (*FORMATS, *map(str, FORMATS)):
        cause = _(
            "this map's format is {version}, and this Alehouse reads only formats {known}",
            version=quoted(version),
            known=listing(FORMATS),
        )
        raise InputError(located(file.name, cause, file.line_of("format")))


def read_name(file: Source, settings: dict[str, Any]) -> str:
    heading = _valid(_Heading, {"name": settings.get("name", "An owner's map")}, file)
    return heading.name if heading else ""


def read_numbers(
    file: Source, settings: dict[str, Any], directory: Directory
) -> tuple[Numbers | None, list[int]]:
    """Also the ends of the black route, which can be checked whatever else is wrong."""
    if not settings:
        file.blame(_("the file is empty"))
        return None, []
    blame = partial(file.blame, line=file.line_of("black_route"))
    given = {key: value for key, value in settings.items() if key not in ("format", "name")}
    given = _tidy(given, directory, blame)
    if numbers := _valid(Numbers, given, file):
        return numbers, list(numbers.black_route)
    ends = given.get("black_route")
    is_a_pair = isinstance(ends, list) and len(ends) == 2 and ends[0] != ends[1]
    return None, [end for end in ends if isinstance(end, int)] if is_a_pair else []


def read_objectives(file: Source, directory: Directory) -> list[Objective | None]:
    if (contents := parsed(file)) is None:
        return []
    if not contents:
        file.blame(_("there are no objectives; to play without any, write `objective = []`"))
    cards = contents.pop("objective", [])
    if not isinstance(cards, list):
        contents["objective"], cards = cards, []
    if contents:
        stray = next(iter(contents))
        file.blame(_("each card must begin with a line [[objective]]"), file.line_of(stray))
    if len(cards) > MAX_OBJECTIVES:
        cause = _("there are more than {most} objectives, which is the limit", most=MAX_OBJECTIVES)
        file.blame(cause, file.line_of("objective", MAX_OBJECTIVES))
    objectives = []
    for index, card in enumerate(cards[:MAX_OBJECTIVES]):
        line = file.line_of("objective", index)
        tidied = _tidy(card, directory, partial(file.blame, line=line))
        objectives.append(_valid(Objective, tidied, file, line))
    return objectives


def _valid(model: type[P], given: object, file: Source, line: int | None = None) -> P | None:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        for at, cause in _one_for_each_slip(error):
            key, index = (*at, "", 0)[:2]
            file.blame(cause, line or file.line_of(str(key), index if type(index) is int else 0))
        return None


def _one_for_each_slip(error: ValidationError) -> list[Complaint]:
    """A misspelt key is both missing and unknown, and only the unknown one has a line."""
    kinds = {fault["loc"]: fault["type"] for fault in error.errors()}
    found = dict(complaints(error))
    unknown = [at for at in found if kinds[at] == "extra_forbidden"][:_MOST_SLIPS]
    missing = [at for at in found if kinds[at] == "missing"]
    for at in missing:
        beside = [str(other[-1]) for other in unknown if other[:-1] == at[:-1]]
        likeness = 0 if len(missing) == 1 else 0.6
        for slip in get_close_matches(str(at[-1]), beside, 1, likeness):
            unknown.remove(meant := (*at[:-1], slip))
            found[meant] = _("{one}; {other}", one=found.pop(at), other=found[meant])
    return list(found.items())


def _tidy(value: Any, directory: Directory, blame: Callable[[object], None], key: str = "") -> Any:
    """TOML as the models spell it: their words in lower case, and places as numbers."""
    if isinstance(value, dict):
        spelt = {"color": "colour"} if "colour" not in value else {}
        return {spelt.get(k, k): _tidy(item, directory, blame, k) for k, item in value.items()}
    if isinstance(value, list):
        return [_tidy(item, directory, blame, key) for item in value]
    if isinstance(value, bool):  # which would otherwise pass for 0 or 1
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = value.strip()
    if key not in ("places", "black_route") or text.isdecimal():
        return text if key == "name" else word(text)
    try:
        return directory.number(text)
    except InputError as error:
        blame(error)
        return directory.stand_in()
