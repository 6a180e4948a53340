"""A way to play well that is short enough to remember, for a game's rules page."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from alehouse.core.parts import Part
from alehouse.language import N_


class Card(Struct, frozen=True):
    """In the language in force."""

    about: str
    """What it is good for, in a sentence."""
    lines: Sequence[str]
    """Its rules, in order."""
    table: Sequence[Sequence[str]] = ()
    """The first row and the first column are headings."""


class Strategy(Part, ABC):
    kind, lacking = "strategy", N_("strategy card")

    @abstractmethod
    def card(self) -> Card | None:
        """None if these house rules have none at hand: a page can't wait for a solve."""
