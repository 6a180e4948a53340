"""The games for OpenSpiel and PettingZoo. No rules live here: only numbering and book-keeping."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from alehouse.core.errors import InputError
from alehouse.core.game import Game

if TYPE_CHECKING:
    from alehouse.adapters.petting_zoo import Environment

MAX_MOVES = 5000
"""Both libraries need an end: a game this long, chance's moves included, is cut off as a draw."""


def register_openspiel() -> tuple[str, ...]:
    """Register each game with `pyspiel` as `alehouse_NAME`, and give those names."""
    return tuple(_adapter("open_spiel").register())


def pettingzoo_env(
    game: Game, *, max_moves: int = MAX_MOVES, render_mode: str | None = None
) -> "Environment":
    """A game as a PettingZoo AEC environment, with action masks."""
    environment: Environment = _adapter("petting_zoo").Environment(game, max_moves, render_mode)
    return environment


def _adapter(name: str) -> ModuleType:
    try:
        return import_module(f"alehouse.adapters.{name}")
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is missing: install Alehouse's extra `research`") from None
