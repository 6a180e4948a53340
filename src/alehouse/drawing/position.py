"""What a game gives the page that advises a real table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from markupsafe import Markup
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from alehouse.core.errors import InputError, invalid
from alehouse.core.game import State, View
from alehouse.core.parts import Part
from alehouse.core.rules import spell
from alehouse.language import N_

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


class Entered(BaseModel):
    """A position as it is entered. Every field has a default, and is spelled out in the address."""

    model_config = ConfigDict(frozen=True)

    def edited(self, edit: Edit) -> Self:
        try:
            return self.model_validate({**self.model_dump(), **edit})
        except ValidationError as error:
            raise invalid(error) from None

    def spelled(self) -> dict[str, str]:
        """The fields that differ from their defaults, as text that `edited` reads."""
        usual = type(self)().model_dump()
        return {
            name: spell(value) for name, value in self.model_dump().items() if value != usual[name]
        }


E = TypeVar("E", bound=Entered)


class PositionForm(Part, ABC, Generic[E]):
    kind, lacking = "position", N_("page for setting up a position")

    stylesheet: ClassVar[str] = "position.css"
    """Its path in the game's folder."""

    @abstractmethod
    def blank(self) -> E:
        """What there is before anything has been entered."""

    @abstractmethod
    def draw(self, position: E) -> Markup:
        """Pictures to tap, by the contract of a board. They may use the art in its still layer.

        A `data-move` holds the words of a tap, which say what to change and not what the result
        is, since several taps may be under way at once.
        """

    @abstractmethod
    def tap(self, position: E, words: list[str]) -> Edit:
        """What a tap changes."""

    @abstractmethod
    def view(self, position: E) -> View:
        """The asker's, or an InputError that says why it can't occur."""

    @abstractmethod
    def after(self, position: E, state: State) -> Edit:
        """What a move changes, given the state that it led to."""
