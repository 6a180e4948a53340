"""What boards, pages and print kits draw with."""

from functools import cache
from types import ModuleType

from alehouse.core.game import Game
from alehouse.drawing import plain
from alehouse.drawing.markup import joined, macro, remembered, templates

__all__ = ["board_of", "joined", "macro", "remembered", "templates"]


def board_of(game: Game | type[Game]) -> ModuleType:
    """A game's own board, or the plain one. See `alehouse.drawing.board` for what it has."""
    return _board(game if isinstance(game, type) else type(game))


@cache
def _board(kind: type[Game]) -> ModuleType:
    return kind.part("board") or plain
