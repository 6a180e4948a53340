"""Solutions on disk: the default rules' in the package, and the latest others in the cache."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from alehouse.bots.cache import cache_folder
from alehouse.core.errors import InputError
from alehouse.core.files import write_bytes
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.numbering import number

T = TypeVar("T")

SHIPPED = Path(__file__).with_name("default.solution")
FORMAT = 1
MOST_KEPT = 100
"""At most 130 kB each."""
SEAL = hashlib.sha256().digest_size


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


def packed(rules: BuccaneersRules, result: msgspec.Struct) -> bytes:
    """A solution, or something made from one, as a file has it."""
    body = msgspec.msgpack.encode(result)
    return _seal(rules, body) + body


def find(rules: BuccaneersRules) -> Solution | None:
    """The stored solution, unless it is missing, damaged or for other rules."""
    return read(SHIPPED, rules, Solution) or read(_cached(rules), rules, Solution)


def keep(rules: BuccaneersRules, solution: Solution) -> None:
    """Cache a solution and drop the oldest. A full disk costs only another solve."""
    path = _cached(rules)
    with suppress(OSError, InputError):
        path.parent.mkdir(exist_ok=True)
        write_bytes(path, packed(rules, solution))
        others = sorted(set(path.parent.iterdir()) - {path}, key=lambda old: -old.stat().st_mtime)
        for old in others[MOST_KEPT - 1 :]:
            old.unlink()


def read(path: Path, rules: BuccaneersRules, kind: type[T]) -> T | None:
    """What was `packed` in a file, if it is whole and for these rules."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    seal, body = data[:SEAL], data[SEAL:]
    return msgspec.msgpack.decode(body, type=kind) if seal == _seal(rules, body) else None


def _cached(rules: BuccaneersRules) -> Path:
    return cache_folder() / Buccaneers.name / f"{_seal(rules, b'').hex()[:24]}.solution"


def _seal(rules: BuccaneersRules, body: bytes) -> bytes:
    """A checksum of a file's contents and of all that they depend on."""
    about = f"{FORMAT} {Buccaneers.revision} {rules.model_dump_json()}"
    return hashlib.sha256(about.encode() + body).digest()
