"""Bots by level: a game's own where it has them, else ones that suit any game."""

from random import Random

from alehouse.bots.base import Bot
from alehouse.bots.opponents import Opponents
from alehouse.core.errors import InputError, unknown
from alehouse.core.game import Game

__all__ = ["LEVELS", "SUBSTITUTE", "Bot", "bot", "prepare", "read_level", "ready"]

LEVELS = ("random", "easy", "medium", "best")
SUBSTITUTE = "medium"
"""The bot that plays for someone who has gone, and for a bot that is not ready yet."""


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
    own = Opponents.of(game)
    make = {"random": own.random, "easy": own.easy, "medium": own.medium, "best": own.best}
    return make[level](Random(seed))


def ready(level: str, game: Game) -> bool:
    """Whether a bot can move without first waiting for a compile or a solve. Quick to ask."""
    return read_level(level) != "best" or Opponents.of(game).ready()


def prepare(level: str, game: Game) -> None:
    """Do that work now, and keep its result on disk for every process."""
    if not ready(level, game):
        Opponents.of(game).prepare()
