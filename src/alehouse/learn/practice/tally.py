"""How far a player has got with some puzzles."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from alehouse.learn.practice.attempts import Attempts


class Tally(Struct, frozen=True):
    total: int
    solved: int
    due: int
    wait: float
    """Seconds until the first of those that are resting comes back."""

    @classmethod
    def of(cls, attempts: Attempts, game: str, puzzles: Sequence[str]) -> Self:
        rests = [attempts.rest_left(game, id) for id in puzzles if not attempts.solved(game, id)]
        wait = min(filter(None, rests), default=0.0)
        return cls(len(puzzles), len(puzzles) - len(rests), rests.count(0), wait)
