"""The house rules of Beer Buccaneers."""

from typing import Any, Self

from pydantic import Field, NonNegativeInt, ValidationInfo, field_validator, model_validator

from alehouse.core.rules import HouseRules
from alehouse.language import _

Sides = tuple[int, int, int, int]
"""How many of a die's six sides show a jug, a shield, a boot and a skull."""
SIDES = 6


def _die(title: str, colour: str, sides: Sides) -> Any:
    about = f"Jugs, shields, boots and skulls on a {colour} die, adding up to {SIDES}."
    return Field(default=sides, title=title, description=about)


class BuccaneersRules(HouseRules):
    target: int = Field(default=10, ge=1, le=30, title="Target", description="Points to win.")
    green: Sides = _die("Green faces", "green", (3, 1, 1, 1))
    blue: Sides = _die("Blue faces", "blue", (1, 3, 1, 1))
    red: Sides = _die("Red faces", "red", (1, 1, 2, 2))
    black: Sides = _die("Black faces", "black", (1, 1, 1, 3))
    shields_score: bool = Field(
        default=True,
        title="Shields score",
        description="A turn that locks three shields still scores its jugs.",
    )
    raid_collapses: bool = Field(
        default=False,
        title="Raids collapse",
        description="A raid on a last rampart sets that score to 0, and all three stand again.",
    )
    head_start: tuple[NonNegativeInt, ...] | None = Field(
        default=None,
        title="Head start",
        description="The points that each player starts with, in the order of play, such as 0,1.",
    )

    @property
    def sides(self) -> tuple[Sides, ...]:
        """Each colour's sides, by `Colour`."""
        return self.green, self.blue, self.red, self.black

    def starting_scores(self, players: int) -> tuple[int, ...]:
        """Seats past the head start's end begin on 0; numbers past the last seat are ignored."""
        return ((self.head_start or ()) + (0,) * players)[:players]

    @field_validator("green", "blue", "red", "black", mode="before")
    @classmethod
    def _four_numbers(cls, sides: object) -> object:
        if (
            not isinstance(sides, list | tuple)
            or len(sides) != 4
            or any(isinstance(number, bool) for number in sides)
        ):
            raise ValueError(_("give four numbers (jugs, shields, boots, skulls), such as 3,1,1,1"))
        return sides

    @field_validator("green", "blue", "red", "black")
    @classmethod
    def _six_sides(cls, sides: Sides) -> Sides:
        if min(sides) < 0 or sum(sides) != SIDES:
            raise ValueError(
                _("the four numbers must add up to {sides}, and none can be negative", sides=SIDES)
            )
        return sides

    @field_validator("head_start", mode="before")
    @classmethod
    def _points_by_seat(cls, points: object) -> object:
        if points is not None and (
            not isinstance(points, list | tuple) or any(isinstance(each, bool) for each in points)
        ):
            raise ValueError(_("give each player's points in the order of play, such as 0,1"))
        return points or None

    @field_validator("head_start")
    @classmethod
    def _short_of_the_target(
        cls, points: tuple[int, ...] | None, earlier: ValidationInfo
    ) -> tuple[int, ...] | None:
        target = earlier.data.get("target")  # missing if it was refused
        if points and target and max(points) >= target:
            raise ValueError(
                _(
                    "each must be below the target of {target}, and {most} is not",
                    target=target,
                    most=max(points),
                )
            )
        return points

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        if not any(jugs for jugs, *_others in self.sides):
            raise ValueError(_("no die has a jug, so nobody could ever score"))
        return self
