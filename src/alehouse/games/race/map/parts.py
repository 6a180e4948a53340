"""What is printed on the board: places and the routes between them."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from alehouse.core.text import Label
from alehouse.games.race.expansions.market import Colour
from alehouse.language import _

Transport = Literal["bicycle", "public_transport", "hitchhiking"]
TRANSPORTS: tuple[Transport, ...] = get_args(Transport)

GRAND_PLACE = 0
MAX_PLACES = 200
LAST_NUMBER = 999
DEGREES, MEASURES = ("latitude", "longitude"), ("x", "y")
"""The two ways to say where a place lies."""

PlaceNumber = Annotated[int, Field(ge=0, le=LAST_NUMBER)]
Measure = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Time = Annotated[int, Field(ge=1, le=99)]


class MapModel(BaseModel):
    """A frozen, hashable piece of a map. A key that it doesn't know is a misspelling."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Place(MapModel):
    """The Grand-Place or a brewery."""

    number: PlaceNumber = Field(description="Its number on the board; 0 is the Grand-Place.")
    name: Label = Field(description="What players call it.")
    town: Label | None = Field(None, description="Where it stands.")
    latitude: float | None = Field(
        None, ge=-90, le=90, description="Degrees north, for drawing the board."
    )
    longitude: float | None = Field(
        None, ge=-180, le=180, description="Degrees east, for drawing the board."
    )
    x: Measure | None = Field(None, description="Or how far to the right on a printed board.")
    y: Measure | None = Field(None, description="How far down it, in the same unit as x.")
    colour: Colour | None = Field(None, description="Its beer; the Grand-Place has none.")
    trappist: bool = Field(False, description="Its beer is stronger.")
    special: bool = Field(False, description="It starts with a coaster and scores extra.")
    cheese: bool = Field(False, description="A purchase here comes with a cheese.")
    brussels: bool = Field(False, description="It is one of the breweries of Brussels.")

    @property
    def is_brewery(self) -> bool:
        return self.number != GRAND_PLACE

    @property
    def is_measured(self) -> bool:
        return self.x is not None

    @property
    def position(self) -> complex:
        """To the right and down, in its own unit or in degrees."""
        if self.is_measured:
            return complex(self.x or 0, self.y or 0)
        return complex(self.longitude or 0, -(self.latitude or 0))

    @model_serializer(mode="wrap")
    def _with_only_its_own_axes(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type would replace the fields in the model's schema.
        fields: dict[str, Any] = dump(self)
        unused = DEGREES if self.is_measured else MEASURES
        return {name: value for name, value in fields.items() if name not in unused}

    @model_validator(mode="after")
    def _lies_somewhere(self) -> Self:
        given = tuple(axis for axis in (*DEGREES, *MEASURES) if getattr(self, axis) is not None)
        if given not in (DEGREES, MEASURES):
            raise ValueError(
                _("{place} needs either latitude and longitude, or x and y", place=self.name)
            )
        return self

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
