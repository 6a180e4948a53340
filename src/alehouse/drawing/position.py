"""What a game's optional `position` module gives the page that advises a real table.

    Position                              a `Setup`: what has been entered, possible or not
    form(game, position) -> Markup        pictures to tap, in the look of `position.css`
    tap(game, position, words) -> Edit    what a tap changes
    view(game, position) -> View          the asker's, or an InputError saying why it can't occur
    after(position, state) -> Edit        what a move changes, given the state that it led to

A form follows the contract of a board, and may use the art in the board's still layer. Its
`data-move` holds the words of a tap, which say what to change and not what the result is, since
several taps may be under way at once.
"""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from alehouse.core.errors import InputError, explain
from alehouse.core.rules import spell

MOST = 30
"""The longest list that can be entered."""

Edit = Mapping[str, object]
"""New values, by field."""

Listed = BeforeValidator(
    lambda given: given.lower().replace(",", " ").split() if isinstance(given, str) else given
)
"""Lets a tuple be written with commas, as it is in an address."""

Number = Annotated[int, Field(ge=0, le=99)]
Numbers = Annotated[tuple[Number, ...], Field(max_length=MOST), Listed]


class Unfinished(InputError):
    """Nothing is wrong with a position so far, but more must be entered."""


class Setup(BaseModel):
    """A position as it is entered. Every field has a default, and is spelled out in the address."""

    model_config = ConfigDict(frozen=True)

    def edited(self, edit: Edit) -> Self:
        try:
            return self.model_validate({**self.model_dump(), **edit})
        except ValidationError as error:
            raise InputError(explain(error)) from None

    def spelled(self) -> dict[str, str]:
        """The fields that differ from their defaults, as text that `edited` reads."""
        usual = type(self)().model_dump()
        return {
            name: spell(value) for name, value in self.model_dump().items() if value != usual[name]
        }
