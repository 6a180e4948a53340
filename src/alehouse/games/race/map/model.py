"""A whole map, checked as a whole, whether it comes from an owner's files or from a record."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from alehouse.core.text import Label
from alehouse.games.race.map.fit import Draft, Sign
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.objectives import Need, Objective
from alehouse.games.race.map.parts import MAX_PLACES, MapModel, Place, Route
from alehouse.language import _

MAX_ROUTES = 1000
MAX_OBJECTIVES = 200

FORMATS = (1, 2)


class Map(MapModel):
    """The board, its numbers and its cards.

    Place numbers may have gaps, so look a place up in `by_number`. The lookups are cached, and
    `model_copy` would carry them over: make a changed map with `Map.model_validate`.
    """

    format: Literal[1, 2] = Field(1, description="The version of this layout.")
    name: Label = Field(description="What the map is called.")
    places: tuple[Place, ...] = Field(max_length=MAX_PLACES, description="Start and breweries.")
    routes: tuple[Route, ...] = Field(max_length=MAX_ROUTES, description="Ways between them.")
    numbers: Numbers = Field(description="Costs, odds, points and dice.")
    objectives: tuple[Objective, ...] = Field(max_length=MAX_OBJECTIVES, description="The cards.")

    @cached_property
    def by_number(self) -> Mapping[int, Place]:
        return {place.number: place for place in self.places}

    @cached_property
    def exits(self) -> Mapping[int, Mapping[int, Route]]:
        """`exits[here][there]` is the route between them; neighbours come in numerical order."""
        exits: dict[int, dict[int, Route]] = {number: {} for number in self.by_number}
        for route in self.routes:
            here, there = route.ends
            exits[here][there] = exits[there][here] = route
        return {number: dict(sorted(routes.items())) for number, routes in exits.items()}

    @property
    def is_measured(self) -> bool:
        """Whether its places lie by x and y on a printed board, and not by degrees."""
        return self.places[0].is_measured

    def name_of(self, number: int) -> str:
        """A place as it stands within a sentence."""
        name = self.by_number[number].name
        return _("the Grand-Place") if name == "Grand-Place" else name

    def breweries_for(self, need: Need) -> frozenset[int]:
        """The breweries that count towards a need. Work it out once, then intersect with it."""
        return frozenset(place.number for place in self.places if need.admits(place))

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        signs = [Sign(place.number, place.name) for place in self.places]
        ends = [route.ends for route in self.routes]
        draft = Draft(signs, self.places, ends, self.objectives, self.numbers.black_route)
        if misfit := next(draft.misfits(), None):
            raise ValueError(misfit.cause)
        if any(place.is_measured != self.is_measured for place in self.places):
            raise ValueError(
                _("some places have only degrees and others x and y; give x and y for them all")
            )
        return self

    @model_validator(mode="after")
    def _in_the_oldest_format_that_holds_it(self) -> Self:
        """Whatever it was given as: an owner need not know, and an older Alehouse can say why."""
        has_brown_dice = any(dice.colour == "brown" for dice in self.numbers.dice)
        vars(self)["format"] = 2 if self.is_measured or has_brown_dice else 1
        return self
