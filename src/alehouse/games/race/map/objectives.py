"""Objective cards, and the small vocabulary in which their conditions are written."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal, Self

from pydantic import Field, model_validator

from alehouse.core.text import Label, capital
from alehouse.games.race.expansions.market import Colour
from alehouse.games.race.map.parts import MAX_PLACES, MapModel, Place, PlaceNumber, Transport
from alehouse.language import _, listing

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

_WORDS = {
    "visited": ("visit", "brewery", "breweries"),
    "tasted": ("taste at", "brewery", "breweries"),
    "bought": ("buy at", "brewery", "breweries"),
    "bottles": ("be first to reach", "brewery", "breweries"),
    "coasters": ("take", "coaster", "coasters"),
    "toasts": ("propose", "toast", "toasts"),
    "cheeses": ("carry", "cheese", "cheeses"),
    "beers": ("carry", "beer", "beers"),
    "trips": ("make", "trip", "trips"),
    "alcohol": ("be on", "alcohol or more", "alcohol or more"),
}
_NARROWED = {
    None: "{}",
    "trappist": "Trappist {}",
    "special": "special {}",
    "cheese": "{} with cheese",
    "brussels": "{} in Brussels",
    "bicycle": "{} by bicycle",
    "public_transport": "{} by public transport",
    "hitchhiking": "{} by thumb or taxi",
}


class Need(MapModel):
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
        return self.count in ("visited", "tasted", "bought", "bottles")

    def admits(self, place: Place) -> bool:
        """Whether this place passes every filter."""
        return (
            place.is_brewery
            and self.colour in (None, place.colour)
            and (self.kind is None or getattr(place, self.kind))
            and (not self.places or place.number in self.places)
        )

    def goal(self, places: Mapping[int, Place]) -> str:
        """What follows the verb, such as "2 Trappist breweries"."""
        if self.places:
            names = [places[number].name for number in self.places if self.admits(places[number])]
            if self.at_least == len(names):
                return listing(names)
            if self.at_least == 1:
                return listing(names, "or")
            return f"{self.at_least} of {listing(names)}"
        one, many = _WORDS[self.count][1:]
        noun = _NARROWED[self.kind or self.transport].format(one if self.at_least == 1 else many)
        return " ".join(filter(None, [str(self.at_least), self.colour, noun]))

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
                raise ValueError(
                    _("a count of {count} can't be narrowed by {key}", count=self.count, key=name)
                )
        if len(set(self.places)) < len(self.places):
            raise ValueError(_("places names the same brewery twice"))
        return self


class Objective(MapModel):
    """A card, met by a player who meets all its needs at once."""

    level: int = Field(ge=1, le=3, description="1: the first day; 2: later days; 3: the end.")
    name: Label = Field(description="Its title.")
    needs: tuple[Need, ...] = Field(max_length=8, description="Its conditions.")

    def describe(self, places: Mapping[int, Place]) -> str:
        """The card's text, as one sentence. `places` is the map's `by_number`."""
        return f"{self.heading(places)}."

    def heading(self, places: Mapping[int, Place]) -> str:
        """What the card asks for, without a full stop."""
        orders = [
            f"{verb} {listing(need.goal(places) for need in needs)}"
            for verb, needs in groupby(self.needs, lambda need: _WORDS[need.count][0])
        ]
        return capital(", and ".join(orders))

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self.needs:
            raise ValueError(_("needs can't be empty"))
        return self
