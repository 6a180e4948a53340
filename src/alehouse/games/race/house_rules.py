"""The race's house rules: which expansions and options are on, the days, and the map."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.rules import spell
from alehouse.core.text import quoted
from alehouse.games.race.expansions.options import ExpansionRules
from alehouse.games.race.map import Map, export_map, our_map, parse_map, read_map
from alehouse.language import N_, _, ngettext

SHORTEST_DAY, LONGEST_DAY, MOST_DAYS = 8, 99, 7


class RaceRules(ExpansionRules):
    path_rules: ClassVar[frozenset[str]] = frozenset({"map"})
    option_of: ClassVar[Mapping[str, str]] = {
        **ExpansionRules.option_of,
        "identical": "dice_master",
        "black_route": "dice_master",
    }

    black_route: Literal["named", "any"] = Field("named", title="Black dice route")
    """Where a hitchhike earns a black die: on the map's named route, or on any of 3 TU."""

    even_start: bool = Field(False, title="Even start")
    """A draw settles who starts. Then it is one move each, all to different breweries."""

    days: tuple[Annotated[int, Field(ge=SHORTEST_DAY, le=LONGEST_DAY)], ...] = Field(
        (24, 32, 24), min_length=1, max_length=MOST_DAYS, title="Days, in TU"
    )
    """The length of each day in TU, which are half hours; at least 8 each."""

    map: Map = Field(default_factory=our_map, title="Map", repr=False)
    """The places, routes, numbers and objectives: ours, or a folder that holds your own."""

    @field_validator("map", mode="before")
    @classmethod
    def _from_folder(cls, given: object) -> object:
        if isinstance(given, str) and not given.strip():
            raise ValueError(_("give the folder that holds the map"))
        return read_map(Path(given)) if isinstance(given, str | os.PathLike) else given

    @field_validator("map")
    @classmethod
    def _not_passed_off_as_ours(cls, board: Map) -> Map:
        if board.name != our_map().name or board == our_map():
            return board
        return board.model_copy(update={"name": f"{board.name} (edited)"})

    @field_validator("days", mode="wrap")
    @classmethod
    def _lengths(cls, given: object, read: ValidatorFunctionWrapHandler) -> object:
        try:
            return read(given)
        except ValidationError:
            raise ValueError(
                _(
                    "give each day's length in TU, from {least} to {most}, for up to {days} days: "
                    "24 is one day, and 24,32 is two (got {given})",
                    least=SHORTEST_DAY,
                    most=LONGEST_DAY,
                    days=MOST_DAYS,
                    given=quoted(spell(given)),
                )
            ) from None


class RaceOwnersFiles(OwnersFiles):
    """The `map` rule as four files: to edit, and to bring back."""

    def export(self, folder: Path) -> list[Path]:
        return export_map(self._map, folder)

    @classmethod
    def upload(cls, files: Mapping[str, bytes]) -> dict[str, object]:
        return {"map": parse_map(files).model_dump(mode="json")}

    def title(self) -> str:
        return self._map.name

    def describe(self) -> str:
        line = (
            N_("{name}: {places} by x and y, {routes}")
            if self._map.is_measured
            else N_("{name}: {places}, {routes}")
        )
        return _(
            line,
            name=self.title(),
            places=ngettext("{n} place", "{n} places", len(self._map.places)),
            routes=ngettext("{n} route", "{n} routes", len(self._map.routes)),
        )

    @property
    def _map(self) -> Map:
        assert isinstance(self.game.rules, RaceRules)
        return self.game.rules.map
