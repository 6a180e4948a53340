"""The two expansions and their printed options, as house rules of the game and of its companion."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from alehouse.core.errors import InputError
from alehouse.core.rules import HouseRules
from alehouse.language import _


class ExpansionRules(HouseRules):
    option_of: ClassVar[Mapping[str, str]] = {
        "taxi_only": "market",
        "three_beers": "market",
        "rolled_black": "dice_master",
    }
    """The rules that can't be changed unless their expansion is on."""

    market: bool = Field(True, title="Beers Market")
    """Play with the taxi, whose fare is paid in beer at moving prices. It replaces bribes."""

    dice_master: bool = Field(True, title="Dice Master")
    """Play with the dice that trips earn, to exchange for time, beer or points."""

    taxi_only: bool = Field(False, title="Taxis only")
    """Beers Market's printed option: no hitchhiking, and one more beer in a purchase."""

    three_beers: bool = Field(False, title="Three beers a purchase")
    """Beers Market's printed option: no extra beer in a purchase, even with taxis only."""

    rolled_black: bool = Field(False, title="Roll the black dice")
    """Dice Master's printed option: a black die that shows X goes to a stranded hitchhiker."""

    identical: Literal["value", "colour", "both"] = Field("value", title="Identical dice")
    """What two dice must share to be identical: their value, their colour or both."""

    @field_validator("identical", mode="before")
    @classmethod
    def _either_spelling(cls, given: object) -> object:
        return "colour" if given == "color" else given

    @model_validator(mode="after")
    def _options_fit(self) -> Self:
        called = self.named
        for option, expansion in self.option_of.items():
            chosen = getattr(self, option) != type(self).model_fields[option].default
            if chosen and not getattr(self, expansion):
                cause = _(
                    "{option} is an option of {expansion}, which is off",
                    option=called(option),
                    expansion=called(expansion),
                )
                raise InputError(cause, field=option)
        if self.rolled_black and self.taxi_only:
            raise InputError(
                _(
                    "{option} needs a hitchhike that can fail, and {other} has none",
                    option=called("rolled_black"),
                    other=called("taxi_only"),
                ),
                field="rolled_black",
            )
        return self
