"""What a game gives the printer.

Lengths are in millimetres. Art is plain SVG, as the boards' is; `alehouse.drawing.printing.svg`
lists what it may use. Every sheet fits what A4 and Letter have in common, so a kit is the same on
both.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from markupsafe import Markup
from msgspec import Struct

from alehouse.core.errors import unknown
from alehouse.core.parts import Part
from alehouse.language import N_

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 194.0, 251.0
"""The room on a sheet, above its footer."""
MARK = 4.0
"""The room that cut marks take on each side of a block."""


def paper_named(given: str) -> str:
    """The key in `PAPERS` for what someone typed."""
    if (name := given.strip().lower()) not in PAPERS:
        raise unknown("paper", given, PAPERS)
    return name


class Piece(Struct, frozen=True):
    """A rectangle of paper. Its art starts at its top left corner, and is cropped to it."""

    width: float
    height: float
    front: Markup
    back: Markup | None = None


class Block(Struct, frozen=True):
    """Pieces of one size, edge to edge in rows, so that one cut serves two."""

    pieces: Sequence[Piece]
    across: int = 1
    cut: bool = True

    @property
    def down(self) -> int:
        return -(-len(self.pieces) // self.across)

    @property
    def size(self) -> tuple[float, float]:
        return self.across * self.pieces[0].width, self.down * self.pieces[0].height


class Sheet(Struct, frozen=True):
    """Blocks, one below another. If a piece has a back, the sheet is printed on both sides."""

    title: str
    making: str
    """What to do with it once it is printed."""
    blocks: Sequence[Block]

    @property
    def two_sided(self) -> bool:
        return any(piece.back for block in self.blocks for piece in block.pieces)


class Kit(Struct, frozen=True):
    icons: str
    """The package that holds the art's own icons."""
    emblem: Markup
    """A picture for the head of the rules sheet, 60 by 28."""
    rules: Markup
    """The rules sheet's text, as `alehouse.drawing.printing.prose` reads it."""
    needs: str
    """What the players must find for themselves, as a sentence."""
    sheets: Sequence[Sheet]


class KitMaker(Part, ABC):
    kind, lacking = "kit", N_("kit to print")

    needs_engine: ClassVar[bool] = False
    """Whether `make` asks the `best` bot, and so may wait for a compile or a solve."""

    @abstractmethod
    def make(self) -> Kit: ...
