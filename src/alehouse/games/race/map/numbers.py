"""The costs, odds and points of the base game, and Dice Master's dice.

No field has a default: ours are data, in `belgium/numbers.toml`, and a record spells out its own.
"""

from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from alehouse.core.text import quoted
from alehouse.games.race.expansions.market import Colour
from alehouse.games.race.map.parts import TRANSPORTS, MapModel, PlaceNumber, Transport
from alehouse.language import _

BLACK_FACE = 3  # printed in Dice Master, so not an owner's to change


def _possible(odds: tuple[int, int]) -> tuple[int, int]:
    if not 0 <= odds[0] <= odds[1] or not 1 <= odds[1] <= 100:
        raise ValueError(_("write odds as [times, out of], such as [1, 6], out of 100 at most"))
    return odds


Odds = Annotated[tuple[int, int], AfterValidator(_possible)]
Amount = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Cards = Annotated[int, Field(ge=0, le=12)]


def _one_complaint(given: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(given)
    except ValidationError:
        cause = _('a face is 1 to 99, or "x" (got {given})', given=quoted(given))
        raise ValueError(cause) from None


Face = Annotated[Positive | Literal["x"], WrapValidator(_one_complaint)]


class Dice(MapModel):
    """Dice Master's dice of one colour."""

    colour: Colour = Field(description="Also the beer that they buy.")
    transport: Transport = Field(description="The transport that earns and spends them.")
    count: int = Field(ge=1, le=6, description="How many there are.")
    faces: tuple[Face, ...] = Field(
        min_length=1, max_length=20, description="Every face of one die, repeats included."
    )

    @model_validator(mode="after")
    def _as_printed(self) -> Self:
        if (self.colour == "black") != (self.transport == "hitchhiking"):
            raise ValueError(_("the black dice, and no others, are for hitchhiking"))
        if self.colour == "black" and not set(self.faces) <= {BLACK_FACE, "x"}:
            raise ValueError(_('the faces of a black die are {face} or "x"', face=BLACK_FACE))
        if self.colour != "black" and "x" in self.faces:
            raise ValueError(_('only a black die has an "x"'))
        return self


class Numbers(MapModel):
    """Every number that an owner of the box can replace, routes' times apart."""

    bicycle_sobers: Amount = Field(description="Alcohol lost for each full stretch of a ride.")
    bicycle_sobers_every: Positive = Field(description="TU in such a stretch.")
    too_drunk_to_cycle: Positive = Field(description="No bicycle at this alcohol or more.")
    late_odds: Odds = Field(description="Public transport is late: [times, out of].")
    late_time: Positive = Field(description="TU that a delay adds.")
    on_board_alcohol: Amount = Field(description="Alcohol from a beer on public transport.")
    on_board_points: Amount = Field(description="Points for a beer on public transport.")
    hitchhike_odds: Odds = Field(description="A hitchhike succeeds: [times, out of].")
    failed_hitchhike_time: Positive = Field(description="TU lost when no car stops.")
    bribe_beers: Positive = Field(description="Beers a TU that buy a sure ride.")

    taste_time: Amount = Field(description="TU to taste.")
    taste_points: Amount = Field(description="Points for a tasting.")
    taste_alcohol: Amount = Field(description="Alcohol from a tasting.")
    trappist_alcohol: Amount = Field(description="Alcohol from tasting a Trappist, instead.")
    buy_time: Amount = Field(description="TU to buy.")
    buy_beers: Positive = Field(description="Beers in a purchase.")
    buy_cheeses: Amount = Field(description="Cheeses in a purchase, where they are sold.")
    backpack: int = Field(ge=1, le=24, description="Beers that a backpack holds.")
    toast_time: Amount = Field(description="TU to toast.")
    toast_alcohol: Amount = Field(description="Alcohol for the one who toasts.")
    toast_points: Amount = Field(description="Points for the one who toasts.")
    toasted_points: Amount = Field(description="Points for the other player.")
    cheese_time: Amount = Field(description="TU to eat a cheese.")
    cheese_sobers: Amount = Field(description="Alcohol lost by eating a cheese.")
    rest_time: Positive = Field(description="TU to rest.")
    rest_sobers: Amount = Field(description="Alcohol lost by resting.")

    max_alcohol: Positive = Field(description="The top of the track; reaching it ends the day.")
    night_sobers: Amount = Field(description="Alcohol lost in a night.")
    hangover_time: Amount = Field(description="TU of late start for each point left after that.")

    open_objectives: Cards = Field(description="Cards of level 1 or 2 that lie open.")
    next_objectives: Cards = Field(description="Cards that are visible behind the open ones.")
    final_objectives: Cards = Field(description="Cards of level 3, open from the start.")
    objective_points: tuple[Amount, Amount, Amount] = Field(
        description="Points for a card of level 1, 2 and 3."
    )

    bottle_points: Amount = Field(description="At each day's end, for each bottle.")
    coaster_points: Amount = Field(description="At each day's end, for each coaster.")
    brewery_points: Amount = Field(description="At the end, for each brewery visited.")
    special_points: Amount = Field(description="At the end, more for each special one.")
    colour_set_points: Amount = Field(description="At the end, for each set of four colours.")
    cheese_points: Amount = Field(description="At the end, for each uneaten cheese.")
    beers_per_point: Positive = Field(description="At the end, backpack beers that score 1.")
    late_penalty: Amount = Field(description="Points lost if late or not at the Grand-Place.")

    black_route: tuple[PlaceNumber, ...] = Field(
        description="The two breweries between which a hitchhike earns a black die; [] for none."
    )
    dice: tuple[Dice, ...] = Field(description="Dice Master's dice: a colour for each transport.")

    @field_validator("black_route")
    @classmethod
    def _two_ends_or_none(cls, ends: tuple[int, ...]) -> tuple[int, ...]:
        if ends and not len(ends) == len(set(ends)) == 2:
            raise ValueError(_("give two different breweries, such as [15, 28], or [] for none"))
        return ends

    @field_validator("dice")
    @classmethod
    def _a_colour_a_transport(cls, sets: tuple[Dice, ...]) -> tuple[Dice, ...]:
        colours = {dice.colour for dice in sets}
        transports = {dice.transport for dice in sets}
        if not len(sets) == len(colours) == len(transports) == len(TRANSPORTS):
            raise ValueError(_("list three sets of dice, each with its own colour and transport"))
        return sets
