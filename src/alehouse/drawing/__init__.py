"""What boards, pages and print kits draw with."""

from types import ModuleType

from alehouse.core.game import Game
from alehouse.drawing import plain
from alehouse.drawing.markup import joined, macro, remembered, templates

__all__ = ["board_of", "joined", "macro", "remembered", "templates"]


def board_of(game: Game | type[Game]) -> ModuleType:
    """A game's own board, or the plain one. See `alehouse.drawing.board` for what it has."""
    return game.part("board") or plain
