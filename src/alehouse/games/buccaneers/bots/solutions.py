"""Solutions on disk: the default rules' in the package, and the latest others in the cache."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec

from alehouse.bots.cache import cache_folder
from alehouse.core.errors import InputError
from alehouse.core.files import write_bytes
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island

T = TypeVar("T")

SHIPPED = Path(__file__).with_name("default.solution")
FORMAT = 1
MOST_KEPT = 100
"""At most 130 kB each."""
SEAL = hashlib.sha256().digest_size
STANDING = RAMPARTS + 1


class Solution(msgspec.Struct, frozen=True):
    target: int
    chances: list[float]
    """By the number of the position."""
    states: int
    sweeps: int
    residual: float
    settled: bool

    def chance(self, mine: Island, theirs: Island) -> float:
        """The chance to win of a player who is about to start a turn."""
        return self.chances[number(mine, theirs, self.target)]


def islands(target: int) -> list[Island]:
    """Every island of a player who has yet to win, in the order of `number`."""
    return [Island(score, ramparts) for score in range(target) for ramparts in range(STANDING)]


def number(mine: Island, theirs: Island, target: int) -> int:
    """The position in which the owner of `mine` is about to start a turn."""
    row, column = (island.score * STANDING + island.ramparts for island in (mine, theirs))
    return row * target * STANDING + column


def find(game: BuccaneersBase) -> Solution | None:
    """The stored solution, unless it is missing, damaged or for other rules."""
    return read(SHIPPED, game, Solution) or read(_cached(game), game, Solution)


@lru_cache(maxsize=8)
def is_shipped(game: BuccaneersBase) -> bool:
    return unsealed(about(game), SHIPPED) is not None


def keep(game: BuccaneersBase, solution: Solution) -> Solution:
    """Cache a solution and drop the oldest. A full disk costs only another solve."""
    path = _cached(game)
    with suppress(OSError, InputError):
        path.parent.mkdir(exist_ok=True)
        write_bytes(path, packed(game, solution))
        others = sorted(set(path.parent.iterdir()) - {path}, key=lambda old: -old.stat().st_mtime)
        for old in others[MOST_KEPT - 1 :]:
            old.unlink()
    return solution


def packed(game: BuccaneersBase, result: msgspec.Struct) -> bytes:
    """A solution, or something made from one, as a file has it."""
    return sealed(about(game), msgspec.msgpack.encode(result))


def read(path: Path, game: BuccaneersBase, kind: type[T]) -> T | None:
    """What was `packed` in a file, if it is whole and for these rules."""
    body = unsealed(about(game), path)
    return msgspec.msgpack.decode(body, type=kind) if body else None


def sealed(facts: str, body: bytes) -> bytes:
    """A file's contents, after a checksum of them and of all that they depend on."""
    return hashlib.sha256(facts.encode() + body).digest() + body


def unsealed(facts: str, path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    return data[SEAL:] if data == sealed(facts, data[SEAL:]) else None


def _cached(game: BuccaneersBase) -> Path:
    return cache_folder() / game.name / f"{sealed(about(game), b'').hex()[:24]}.solution"


def about(game: BuccaneersBase) -> str:
    """A solution holds every position, so it serves whichever of them a game starts from."""
    return f"{FORMAT} {game.revision} {game.rules.model_dump_json(exclude={'head_start'})}"
