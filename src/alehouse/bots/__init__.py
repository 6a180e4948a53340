"""Bots by level: a game's own where it has them, else ones that suit any game."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from alehouse.bots.base import Bot, MixedBot
from alehouse.bots.opponents import Opponents
from alehouse.core.errors import InputError, unknown
from alehouse.core.game import Game
from alehouse.language import _

__all__ = [
    "LEVELS",
    "SUBSTITUTE",
    "Bot",
    "bot",
    "ladder",
    "levels",
    "next_level",
    "prepare",
    "read_level",
    "ready",
    "title",
]

LEVELS = ("random", "easy", "medium", "best")
SUBSTITUTE = "medium"
"""The bot that plays for someone who has gone, and for a bot that is not ready yet."""


def _rungs(game: Game) -> dict[str, tuple[str, str, float]]:
    """Each level on the ladder: the two named ones that it mixes, and the second's share."""
    own = Opponents.of(game)
    mixes = [
        *(("easy", "medium", share) for share in (0, *own.above_easy)),
        *(("medium", "best", share) for share in (0, *own.above_medium)),
        ("best", "best", 0),
    ]
    return {f"level{n}" if mix[2] else mix[0]: mix for n, mix in enumerate(mixes, 1)}


def ladder(game: Game) -> tuple[str, ...]:
    """The levels to climb, weakest first. Those between the named ones go by number: `level2`."""
    if not isinstance(game, Game):
        raise InputError("levels belong to a game: pass what alehouse.load() gave you")
    return tuple(_rungs(game))


def levels(game: Game) -> tuple[str, ...]:
    """All that a game takes, weakest first."""
    return ("random", *ladder(game))


def next_level(level: str, game: Game) -> str | None:
    return dict(pairwise(levels(game))).get(level)


def title(level: str) -> str:
    """`Easy`, or `Level 3`. It is for names that are stored, and so always English."""
    return level.title().replace("Level", "Level ")


def read_level(level: str, game: Game, kind: str = "level", also: Sequence[str] = ()) -> str:
    """A level's name, or one of `also`, in any letter case; or an error that lists them."""
    if (name := str(level).strip().lower()) in (*also, *levels(game)):
        return name
    error, between = unknown(kind, level, (*also, *LEVELS)), set(ladder(game)) - set(LEVELS)
    if not between:
        raise error
    raise InputError(
        _("{cause}; in between: {levels}", cause=error, levels=", ".join(sorted(between)))
    )


def bot(level: str, game: Game, seed: int | None = None) -> Bot:
    """A new bot. With the same seed and the same views it makes the same moves."""
    if not isinstance(game, Game):
        raise InputError("a bot is made for a game: pass what alehouse.load() gave you")
    level, own, rng = read_level(level, game), Opponents.of(game), Random(seed)
    make = {"random": own.random, "easy": own.easy, "medium": own.medium, "best": own.best}
    if level in make:
        return make[level](rng)
    weaker, better, share = _rungs(game)[level]
    return MixedBot(make[weaker](rng), make[better](rng), share, rng)


def ready(level: str, game: Game) -> bool:
    """Whether a bot can move without first waiting for a compile or a solve. Quick to ask."""
    rank = levels(game).index
    return rank(read_level(level, game)) <= rank("medium") or Opponents.of(game).ready()


def prepare(level: str, game: Game) -> None:
    """Do that work now, and keep its result on disk for every process."""
    if not ready(level, game):
        Opponents.of(game).prepare()
