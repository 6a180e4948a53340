"""A whole map, checked as a whole, whether it comes from an owner's files or from a record."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from alehouse.core.errors import InputError
from alehouse.core.text import Label
from alehouse.games.race.map.numbers import Numbers
from alehouse.games.race.map.objectives import Need, Objective
from alehouse.games.race.map.parts import GRAND_PLACE, MAX_PLACES, MapModel, Place, Route
from alehouse.language import _, ngettext

MAX_ROUTES = 1000
MAX_ROUTES_AT_A_PLACE = 20  # with four ways to travel each, a turn stays under 100 moves
MAX_OBJECTIVES = 200

Section = Literal["places", "routes", "numbers", "objectives"]


class Misfit(InputError):
    """A part that doesn't fit the rest. It says which, so that a reader can name the line."""

    def __init__(self, cause: str, section: Section, item: int | str | None = None) -> None:
        super().__init__(cause)
        self.section = section
        self.item = item


class Map(MapModel):
    """The board, its numbers and its cards.

    Place numbers may have gaps, so look a place up in `by_number`. The lookups are cached, and
    `model_copy` would carry them over: make a changed map with `Map.model_validate`.
    """

    format: Literal[1] = Field(1, description="The version of this layout.")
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

    def name_of(self, number: int) -> str:
        """A place as it stands within a sentence."""
        name = self.by_number[number].name
        return _("the Grand-Place") if name == "Grand-Place" else name

    def breweries_for(self, need: Need) -> frozenset[int]:
        """The breweries that count towards a need. Work it out once, then intersect with it."""
        return frozenset(place.number for place in self.places if need.admits(place))

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        self._check_places()
        self._check_routes()
        self._check_reach()
        self._check_objectives()
        for number in self.numbers.black_route:
            if number == GRAND_PLACE or number not in self.by_number:
                cause = _(
                    "black_route names {number}, which is not a brewery; [] means none",
                    number=number,
                )
                raise Misfit(cause, "numbers", "black_route")
        return self

    def _called(self, number: int) -> str:
        return f"{self.by_number[number].name} ({number})"

    def _check_places(self) -> None:
        numbers: set[int] = set()
        for index, place in enumerate(self.places):
            if place.number in numbers:
                cause = _("two places have the number {number}", number=place.number)
                raise Misfit(cause, "places", index)
            numbers.add(place.number)
        if GRAND_PLACE not in numbers:
            cause = _("there is no place {number}, where the race starts", number=GRAND_PLACE)
            raise Misfit(cause, "places")
        if len(numbers) == 1:
            raise Misfit(_("there is no brewery"), "places")

    def _check_routes(self) -> None:
        if not self.routes:
            raise Misfit(_("there are no routes"), "routes")
        neighbours: dict[int, set[int]] = {number: set() for number in self.by_number}
        for index, route in enumerate(self.routes):
            for end in route.ends:
                if end not in neighbours:
                    cause = _("a route leads to {number}, an unknown place", number=end)
                    raise Misfit(cause, "routes", index)
            for here, there in (route.ends, route.ends[::-1]):
                if there in neighbours[here]:
                    cause = _(
                        "a second route joins {one} and {other}; one route serves both directions",
                        one=self._called(here),
                        other=self._called(there),
                    )
                    raise Misfit(cause, "routes", index)
                neighbours[here].add(there)
                if len(neighbours[here]) > MAX_ROUTES_AT_A_PLACE:
                    cause = _(
                        "{place} has more than {most} routes",
                        place=self._called(here),
                        most=MAX_ROUTES_AT_A_PLACE,
                    )
                    raise Misfit(cause, "routes", index)

    def _check_reach(self) -> None:
        reached, frontier = {GRAND_PLACE}, [GRAND_PLACE]
        while frontier:
            onward = self.exits[frontier.pop()].keys() - reached
            reached |= onward
            frontier += onward
        for index, place in enumerate(self.places):
            if place.number not in reached:
                cause = _(
                    "{place} can't be reached: no routes lead there from {start}",
                    place=self._called(place.number),
                    start=self._called(GRAND_PLACE),
                )
                raise Misfit(cause, "places", index)

    def _check_objectives(self) -> None:
        names: set[str] = set()
        for index, objective in enumerate(self.objectives):
            if objective.name.casefold() in names:
                cause = _("two objectives are called {card}", card=objective.name)
                raise Misfit(cause, "objectives", index)
            names.add(objective.name.casefold())
            for need in objective.needs:
                if flaw := self._flaw(objective.name, need):
                    raise Misfit(flaw, "objectives", index)

    def _flaw(self, card: str, need: Need) -> str | None:
        for number in need.places:
            if number == GRAND_PLACE or number not in self.by_number:
                return _(
                    "the objective {card} names {number}, which is not a brewery",
                    card=card,
                    number=number,
                )
        if need.counts_breweries and need.at_least > (fitting := len(self.breweries_for(need))):
            return ngettext(
                "the objective {card} can't be met: it takes {n} such brewery, the map has {has}",
                "the objective {card} can't be met: it takes {n} such breweries, the map has {has}",
                need.at_least,
                card=card,
                has=fitting,
            )
        return None
