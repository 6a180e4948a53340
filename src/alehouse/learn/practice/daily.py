"""A game's puzzle of the day. It follows from the date alone, so every server has the same."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, timedelta

from alehouse.learn.puzzles import Puzzle

_DAY = timedelta(days=1)


def day_of(moment: float) -> date:
    """A day begins at midnight UTC, wherever the server and the player are."""
    return datetime.fromtimestamp(moment, UTC).date()


def seconds_left(moment: float) -> float:
    return _DAY.total_seconds() - moment % _DAY.total_seconds()


def puzzle_of(day: date, puzzles: Sequence[Puzzle]) -> Puzzle:
    """Each has its day before any returns, in an order that mixes easy and hard."""
    mixed = sorted(puzzles, key=lambda puzzle: hashlib.sha256(puzzle.id.encode()).digest())
    return mixed[day.toordinal() % len(mixed)]


def streak(solved: Collection[date], today: date) -> int:
    """The days in a row up to today, or up to yesterday while today can still be added."""
    last, length = today if today in solved else today - _DAY, 0
    while last - length * _DAY in solved:
        length += 1
    return length
