"""A game's kinds of idea, which name its puzzles and its players' mistakes."""

import sys
from abc import ABC, abstractmethod
from importlib.resources import files
from typing import ClassVar

from msgspec import Struct

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.parts import Part
from alehouse.language import N_, _

SHIPPED = "shipped.json"


class Theme(Struct, frozen=True):
    """The texts are marked with `N_`, and translated where they are shown."""

    id: str
    """It is stored and stands in addresses, so it never changes."""
    title: str
    practice: str
    """What to look for, in order to get it right."""


class Themes(Part, ABC):
    """It goes by the rules and the seat's view alone, so it is quick and needs no engine."""

    kind, lacking = "themes", N_("puzzles")

    themes: ClassVar[tuple[Theme, ...]] = ()

    @abstractmethod
    def theme_of(self, view: View, better: Move, played: Move) -> Theme:
        """The idea that a player missed, in any decision and under any house rules."""

    @abstractmethod
    def evident(self, view: View, line: tuple[Move, ...], played: Move) -> bool:
        """Whether the table shows why the line is better, and its theme is that reason."""

    @abstractmethod
    def explain(self, view: View, line: tuple[Move, ...], played: Move, voice: Voice) -> str:
        """Why the line is better than the move played, in the language in force."""

    def goes_on(self, view: View) -> bool:
        """Whether a seat that has just moved is only halfway through its idea."""
        return False

    def label(self, view: View, move: Move, voice: Voice) -> str:
        """A move of an answer in words, which may leave out what `explain` goes on to say."""
        return view.game.describe(view, move, voice)

    def briefing(self, view: View) -> str:
        """What a solver must know about how an answer is given from here, if anything."""
        return ""

    def refusal(self, view: View, move: str) -> str:
        """What a solver is told of a wrong move, which is given in words."""
        return _("“{move}” is not it. Try another.", move=move)

    @classmethod
    def needs_expansion(cls, theme: str, line: tuple[str, ...]) -> bool:
        """Whether a solution, in notation, takes more than the basic rules."""
        return False

    @classmethod
    def shipped(cls) -> bytes:
        """The file of puzzles beside the class, which is empty if there is none."""
        package = sys.modules[cls.__module__].__package__
        path = files(package) / SHIPPED if package else None
        return path.read_bytes() if path and path.is_file() else b""
