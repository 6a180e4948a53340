"""Who plays in the lab: a level of ours, or a class in somebody's file."""

import inspect
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from types import ModuleType

from alehouse import bots
from alehouse.core.errors import InputError
from alehouse.core.files import read_text
from alehouse.core.game import Game
from alehouse.core.match import Player
from alehouse.core.text import plain, quoted


@dataclass(frozen=True)
class Level:
    name: str
    level: str

    def make(self, game: Game, seed: int) -> Player:
        return bots.bot(self.level, game, seed)


@dataclass(frozen=True)
class OwnBot:
    """It carries its source, so that a worker on another machine needs no copy of the file."""

    name: str
    path: Path
    attribute: str
    source: str

    def make(self, game: Game, seed: int) -> Player:
        maker, wanted = _maker(self)
        return maker(*(game, Random(seed))[:wanted])


Entrant = Level | OwnBot


def level(name: str, game: Game) -> Level:
    name = bots.read_level(name, game)
    return Level(name, name)


def read_entrants(text: str, game: Game) -> tuple[Entrant, ...]:
    """`medium,best` or `mybot.py:Bot,best`. This runs the files named, so never give it text
    that came from someone else."""
    return tuple(_read_entrant(entry.strip(), game) for entry in text.split(","))


def _read_entrant(entry: str, game: Game) -> Entrant:
    file, _, attribute = entry.rpartition(":")
    if not file.lower().endswith(".py"):
        try:
            return level(entry, game)
        except InputError as error:
            raise InputError(f"{error}, or a bot of your own as in mybot.py:Bot") from None
    path = Path(file).expanduser()
    own = OwnBot(plain(entry), path.absolute(), attribute.strip(), read_text(path))
    _maker(own)
    return own


@lru_cache(maxsize=16)
def _maker(own: OwnBot) -> tuple[Callable[..., Player], int]:
    """What makes the bot, and how many of the arguments `game, rng` it takes."""
    module = ModuleType(f"alehouse_bot_{hash(own):x}")
    module.__file__ = str(own.path)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    if (folder := str(own.path.parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(own.source, own.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{own.name} can't be loaded: {cause(error, own.path)}") from None
    maker = getattr(module, own.attribute, None)
    if not callable(maker):
        raise InputError(f"{own.name}: that file has no class {quoted(own.attribute)}")
    for wanted in (2, 1, 0):
        try:
            inspect.signature(maker).bind(*range(wanted))
        except (TypeError, ValueError):
            continue
        return maker, wanted
    raise InputError(f"{own.name} must take the arguments (game, rng), (game) or none")


def cause(error: BaseException, file: Path | None = None) -> str:
    """An exception on one line, with its last place in `file`, or else its last place of all."""
    frames = traceback.extract_tb(error.__traceback__)
    frames[:] = [frame for frame in frames if file is None or frame.filename == str(file)]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return plain(f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ") + where)
