"""Bots by level: a game's own where it has them, else ones that suit any game."""

from collections.abc import Callable
from functools import partial
from random import Random

from alehouse.bots.base import Bot, RandomBot
from alehouse.bots.search import SearchBot
from alehouse.core.errors import InputError, unknown
from alehouse.core.game import Game

__all__ = ["LEVELS", "Bot", "Maker", "bot", "prepare", "read_level", "ready"]

Maker = Callable[[Game, Random], Bot]

_GENERAL: dict[str, Maker] = {
    "random": RandomBot,
    "easy": partial(SearchBot, effort=2_000),
    "medium": partial(SearchBot, effort=20_000),
    "best": partial(SearchBot, effort=100_000),
}
LEVELS = tuple(_GENERAL)


def read_level(level: str) -> str:
    """A level's name in any letter case, or an error that lists the levels."""
    if (name := str(level).strip().lower()) not in LEVELS:
        raise unknown("level", level, LEVELS)
    return name


def bot(level: str, game: Game, seed: int | None = None) -> Bot:
    """A new bot. With the same seed and the same views it makes the same moves."""
    level = read_level(level)
    if not isinstance(game, Game):
        raise InputError("a bot is made for a game: pass what alehouse.load() gave you")
    own: dict[str, Maker] = getattr(game.part("bots"), "LEVELS", {})
    if level == "best" and level not in own and "medium" in own:
        level = "medium"
    return own.get(level, _GENERAL[level])(game, Random(seed))


def ready(level: str, game: Game) -> bool:
    """Whether a bot can move without first waiting for a compile or a solve. Quick to ask.

    A game's `bots` module that needs such work for `best` has `ready(game)` and `prepare(game)`.
    """
    check = getattr(game.part("bots"), "ready", None)
    return read_level(level) != "best" or check is None or bool(check(game))


def prepare(level: str, game: Game) -> None:
    """Do that work now, and keep its result on disk for every process."""
    if not ready(level, game):
        getattr(game.part("bots"), "prepare")(game)  # noqa: B009
