"""The race's house rules: which expansions and options are on, the days, and the map."""

import os
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import (
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from alehouse.core.rules import HouseRules, spell
from alehouse.core.text import quoted
from alehouse.games.race.map import Map, our_map, read_map

SHORTEST_DAY, LONGEST_DAY, MOST_DAYS = 8, 99, 7
_OPTIONS = {
    "market": ("taxi_only", "three_beers"),
    "dice_master": ("rolled_black", "identical", "black_route"),
}


class RaceRules(HouseRules):
    path_rules: ClassVar[frozenset[str]] = frozenset({"map"})

    market: bool = Field(True, title="Beers Market")
    """Play with the taxi, whose fare is paid in beer at moving prices. It replaces bribes."""

    dice_master: bool = Field(True, title="Dice Master")
    """Play with the dice that trips earn, to exchange for time, beer or points."""

    taxi_only: bool = Field(False, title="Taxis only")
    """Beers Market's printed option: no hitchhiking, and a purchase gives 4 beers."""

    three_beers: bool = Field(False, title="Three beers a purchase")
    """Beers Market's printed option: a purchase is only 3 beers, even with taxis only."""

    rolled_black: bool = Field(False, title="Roll the black dice")
    """Dice Master's printed option: a black die that shows X goes to a stranded hitchhiker."""

    identical: Literal["value", "colour", "both"] = Field("value", title="Identical dice")
    """What two dice must share to be identical: their value, their colour or both."""

    black_route: Literal["named", "any"] = Field("named", title="Black dice route")
    """Where a hitchhike earns a black die: on the named route, 15 to 28, or on any of 3 TU."""

    days: tuple[Annotated[int, Field(ge=SHORTEST_DAY, le=LONGEST_DAY)], ...] = Field(
        (24, 32, 24), min_length=1, max_length=MOST_DAYS, title="Days"
    )
    """The length of each day in TU, which are half hours; at least 8 each."""

    map: Map = Field(default_factory=our_map, title="Map", repr=False)
    """The places, routes, numbers and objectives: ours, or a folder that holds your own."""

    @field_validator("map", mode="before")
    @classmethod
    def _from_folder(cls, given: object) -> object:
        if isinstance(given, str) and not given.strip():
            raise ValueError("give the folder that holds the map")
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
                f"give each day's length in TU, from {SHORTEST_DAY} to {LONGEST_DAY}, for up to "
                f"{MOST_DAYS} days: 24 is one day, and 24,32 is two (got {quoted(spell(given))})"
            ) from None

    @field_validator("identical", mode="before")
    @classmethod
    def _either_spelling(cls, given: object) -> object:
        return "colour" if given == "color" else given

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        for expansion, options in _OPTIONS.items():
            for option in options:
                chosen = getattr(self, option) != RaceRules.model_fields[option].default
                if chosen and not getattr(self, expansion):
                    raise ValueError(f"{option} is an option of {expansion}, which is off")
        if self.rolled_black and self.taxi_only:
            raise ValueError("rolled_black needs a hitchhike that can fail, and taxi_only has none")
        return self
