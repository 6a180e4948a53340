"""The games for OpenSpiel and PettingZoo. No rules live here: only numbering and book-keeping."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from alehouse.core.errors import InputError
from alehouse.core.extras import needs_extra
from alehouse.core.game import Game, View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


def observe(view: View) -> "NDArray[np.float32]":
    """The array that the PettingZoo environment shows the view's seat. It needs no extra."""
    from alehouse.adapters.codec import codec_of

    if not isinstance(view, View):
        raise InputError("an observation is made from what a seat can see: pass state.view(seat)")
    return codec_of(view.game).observe(view)


def _adapter(name: str) -> ModuleType:
    try:
        return import_module(f"alehouse.adapters.{name}")
    except ModuleNotFoundError as error:
        raise needs_extra("research", error) from None
