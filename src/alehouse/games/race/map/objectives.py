"""Objective cards, and the small vocabulary in which their conditions are written."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, model_validator

from alehouse.core.text import Label
from alehouse.games.race.map.parts import MAX_PLACES, Colour, Part, Place, PlaceNumber, Transport

Count = Literal[
    "visited",  # breweries, as are the next three
    "tasted",
    "bought",
    "bottles",
    "coasters",
    "toasts",  # proposed by the player
    "cheeses",  # held now
    "beers",  # in the backpack now
    "trips",  # that arrived; a bribed ride and a taxi count as hitchhiking
    "alcohol",  # now
]
Kind = Literal["trappist", "special", "cheese", "brussels"]

# What a player does at each brewery that counts; these counts take the filters on places.
_AT_BREWERIES = {
    "visited": "visit",
    "tasted": "taste at",
    "bought": "buy at",
    "bottles": "be first to reach",
}
_KINDS = {
    None: "{}",
    "trappist": "Trappist {}",
    "special": "special {}",
    "cheese": "{} with cheese",
    "brussels": "Brussels {}",
}
_BY = {
    None: "",
    "bicycle": " by bicycle",
    "public_transport": " by public transport",
    "hitchhiking": " by hitchhiking or taxi",
}


class Need(Part):
    """One condition: at least so many of something."""

    count: Count = Field(description="What is counted.")
    at_least: int = Field(ge=1, le=MAX_PLACES, description="How many it takes.")
    colour: Colour | None = Field(None, description="Only breweries or beers of this colour.")
    kind: Kind | None = Field(None, description="Only breweries of this kind.")
    places: tuple[PlaceNumber, ...] = Field(
        (), max_length=MAX_PLACES, description="Only these breweries."
    )
    transport: Transport | None = Field(None, description="Only trips by this transport.")

    @property
    def counts_breweries(self) -> bool:
        return self.count in _AT_BREWERIES

    def admits(self, place: Place) -> bool:
        """Whether this place passes every filter."""
        return (
            place.is_brewery
            and self.colour in (None, place.colour)
            and (self.kind is None or getattr(place, self.kind))
            and (not self.places or place.number in self.places)
        )

    def describe(self, places: Mapping[int, Place]) -> str:
        """The condition as an order, such as "taste at 2 Trappist breweries"."""
        if self.counts_breweries:
            return f"{_AT_BREWERIES[self.count]} {self._breweries(places)}"
        number, s = self.at_least, "s" * (self.at_least > 1)
        match self.count:
            case "toasts":
                return f"propose {number} toast{s}"
            case "trips":
                return f"make {number} trip{s}{_BY[self.transport]}"
            case "alcohol":
                return f"have alcohol {number} or more"
            case "beers":
                return f"carry {self._so_many(f'beer{s}')}"
            case "cheeses":
                return f"carry {number} cheese{s}"
            case _:
                return f"take {number} coaster{s}"

    def _so_many(self, things: str) -> str:
        return " ".join(filter(None, [str(self.at_least), self.colour, things]))

    def _breweries(self, places: Mapping[int, Place]) -> str:
        if not self.places:
            noun = "brewery" if self.at_least == 1 else "breweries"
            return self._so_many(_KINDS[self.kind].format(noun))
        names = [places[number].name for number in self.places if self.admits(places[number])]
        if self.at_least == len(names):
            return _listed(names, "and")
        if self.at_least == 1:
            return _listed(names, "or")
        return f"{self.at_least} of {_listed(names, 'and')}"

    @model_validator(mode="after")
    def _filters_fit_the_count(self) -> Self:
        fits = {
            "colour": self.counts_breweries or self.count == "beers",
            "kind": self.counts_breweries,
            "places": self.counts_breweries,
            "transport": self.count == "trips",
        }
        for name, allowed in fits.items():
            if getattr(self, name) and not allowed:
                raise ValueError(f"a count of {self.count} can't be narrowed by {name}")
        if len(set(self.places)) < len(self.places):
            raise ValueError("places names the same brewery twice")
        return self


class Objective(Part):
    """A card, met by a player who meets all its needs at once."""

    level: int = Field(ge=1, le=3, description="1: the first day; 2: later days; 3: the end.")
    name: Label = Field(description="Its title.")
    needs: tuple[Need, ...] = Field(min_length=1, max_length=8, description="Its conditions.")

    def describe(self, places: Mapping[int, Place]) -> str:
        """The card's text, as one sentence. `places` is the map's `by_number`."""
        text = _listed([need.describe(places) for need in self.needs], "and")
        return f"{text[0].upper()}{text[1:]}."


def _listed(items: list[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
