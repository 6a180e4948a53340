"""What the companion is told at set-up: the expansions, their options, and the owner's dice."""

from typing import Annotated, ClassVar, Final, Literal, Self

from pydantic import Field, model_validator

from alehouse.games.race.expansions.dice_master import BLACK, HITCHHIKING, TAXI, DiceMaster, Kind, X
from alehouse.games.race.expansions.options import ExpansionRules
from alehouse.language import _

LONGEST: Final = 20
"""The most TU that a trip can be entered with, and so the highest face of a die."""
TRANSPORTS: Final = {
    "bike": "bicycle",
    "train": "public_transport",
    "hitch": HITCHHIKING,
    "taxi": TAXI,
}
"""Each way of the notation, as Dice Master calls it."""

Colour = Literal["yellow", "red", "brown"]
Count = Annotated[int, Field(ge=1, le=6)]
Faces = Annotated[
    tuple[Annotated[int, Field(ge=1, le=LONGEST)], ...], Field(min_length=1, max_length=12)
]


class CompanionRules(ExpansionRules):
    box_rules: ClassVar[frozenset[str]] = frozenset(
        {f"{way}_{part}" for way in ("bike", "train") for part in ("colour", "dice", "faces")}
        | {"black_dice", "black_crosses"}
    )

    real_dice: bool = Field(False, title="We roll real dice")
    """You tap what they show. Otherwise the companion rolls."""

    bike_colour: Colour = Field("red", title="Bicycle dice: colour")
    """It is also the colour of the beer that they buy."""
    bike_dice: Count = Field(5, title="Bicycle dice: number")
    bike_faces: Faces = Field((1, 2, 3, 4, 5, 6), title="Bicycle dice: faces")
    """Every face of one die, with commas between them."""

    train_colour: Colour = Field("yellow", title="Public transport dice: colour")
    train_dice: Count = Field(4, title="Public transport dice: number")
    train_faces: Faces = Field((1, 2, 2, 3, 3, 4), title="Public transport dice: faces")

    black_dice: Count = Field(3, title="Black dice: number")
    black_crosses: int = Field(3, ge=0, le=6, title="Black dice: faces with an X")
    """Out of six. Any other face is turned to 3."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if not self.market and not self.dice_master:
            raise ValueError(_("turn on Beers Market, Dice Master or both"))
        if self.bike_colour == self.train_colour:
            raise ValueError(_("the dice for bicycle and public transport need different colours"))
        return self

    @property
    def dice(self) -> DiceMaster:
        crosses = self.black_crosses
        kinds = (
            Kind(self.bike_colour, TRANSPORTS["bike"], self.bike_dice, self.bike_faces),
            Kind(self.train_colour, TRANSPORTS["train"], self.train_dice, self.train_faces),
            Kind(BLACK, HITCHHIKING, self.black_dice, (X,) * crosses + (3,) * (6 - crosses)),
        )
        return DiceMaster(kinds, self.rolled_black, self.identical, taxi_only=self.taxi_only)

    @property
    def ways(self) -> tuple[str, ...]:
        """The transports that an expansion in play has a say in."""
        earning = ("bike", "train") if self.taxi_only else ("bike", "train", "hitch")
        return earning * self.dice_master + ("taxi",) * self.market
