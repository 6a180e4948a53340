"""What is printed on the board: places and the routes between them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from alehouse.core.text import Label
from alehouse.games.race.expansions.market import Colour
from alehouse.language import _

Transport = Literal["bicycle", "public_transport", "hitchhiking"]
TRANSPORTS: tuple[Transport, ...] = get_args(Transport)

GRAND_PLACE = 0
MAX_PLACES = 200

PlaceNumber = Annotated[int, Field(ge=0, le=999)]
Time = Annotated[int, Field(ge=1, le=99)]


class MapModel(BaseModel):
    """A frozen, hashable piece of a map. A key that it doesn't know is a misspelling."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Place(MapModel):
    """The Grand-Place or a brewery."""

    number: PlaceNumber = Field(description="Its number on the board; 0 is the Grand-Place.")
    name: Label = Field(description="What players call it.")
    town: Label | None = Field(None, description="Where it stands.")
    latitude: float = Field(ge=-90, le=90, description="Degrees north, for drawing the board.")
    longitude: float = Field(ge=-180, le=180, description="Degrees east, for drawing the board.")
    colour: Colour | None = Field(None, description="Its beer; the Grand-Place has none.")
    trappist: bool = Field(False, description="Its beer is stronger.")
    special: bool = Field(False, description="It starts with a coaster and scores extra.")
    cheese: bool = Field(False, description="A purchase here comes with a cheese.")
    brussels: bool = Field(False, description="It is one of the breweries of Brussels.")

    @property
    def is_brewery(self) -> bool:
        return self.number != GRAND_PLACE

    @model_validator(mode="after")
    def _only_breweries_brew(self) -> Self:
        if self.is_brewery and self.colour is None:
            raise ValueError(
                _("{place} needs a colour: black, yellow, red or brown", place=self.name)
            )
        brews = self.colour or self.trappist or self.special or self.cheese or self.brussels
        if not self.is_brewery and brews:
            raise ValueError(
                _(
                    "place {number} is the start, not a brewery: "
                    "leave its colour, trappist, special, cheese and brussels empty",
                    number=GRAND_PLACE,
                )
            )
        return self


class Route(MapModel):
    """A way between two places, the same in both directions."""

    ends: tuple[PlaceNumber, PlaceNumber] = Field(description="The two places that it joins.")
    bicycle: Time | None = Field(None, description="TU by bicycle, if it can be cycled.")
    public_transport: Time | None = Field(None, description="TU by public transport, if any runs.")
    hitchhiking: Time | None = Field(None, description="TU by hitchhiking or taxi, if cars go.")

    def time(self, transport: Transport) -> int | None:
        """The listed time, or None where that transport doesn't go."""
        time: int | None = getattr(self, transport)
        return time

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if self.ends[0] == self.ends[1]:
            raise ValueError(
                _("this route leads from place {number} to itself", number=self.ends[0])
            )
        if not any(self.time(transport) for transport in TRANSPORTS):
            raise ValueError(
                _("a route needs a time for at least one of bicycle, public_transport, hitchhiking")
            )
        return self
