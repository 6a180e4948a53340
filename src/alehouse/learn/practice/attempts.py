"""A player's tries at puzzles, and what they make due."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Literal

from msgspec import Struct

from alehouse.learn.practice import daily
from alehouse.learn.practice.series import Daily, Retry, Series

REST = 3_600
"""Seconds until a puzzle comes back whose answer was seen, so that it has to be found anew."""

Outcome = Literal["open", "missed", "solved", "found", "shown", "dropped"]
"""`missed` is still open. `solved` took one try, `found` more, and `dropped` proved no puzzle."""


class Attempt(Struct, frozen=True):
    """All that was tried at one sitting."""

    id: str
    """Its table's, if it had one."""
    game: str
    puzzle: str
    series: Series
    outcome: Outcome
    at: float

    @property
    def finished(self) -> bool:
        return self.outcome not in ("open", "missed")


class Attempts:
    """One player's, as they stand at a moment."""

    def __init__(self, attempts: Iterable[Attempt], now: float) -> None:
        self.now, self.today = now, daily.day_of(now)
        self._all = sorted(attempts, key=lambda attempt: attempt.at)
        self._by_puzzle = defaultdict[tuple[str, str], list[Attempt]](list)
        for attempt in self._all:
            self._by_puzzle[attempt.game, attempt.puzzle].append(attempt)

    def at(self, game: str, puzzle: str) -> list[Attempt]:
        """The oldest first."""
        return self._by_puzzle.get((game, puzzle), [])

    def dropped(self, game: str, puzzle: str) -> bool:
        return any(attempt.outcome == "dropped" for attempt in self.at(game, puzzle))

    def solved(self, game: str, puzzle: str) -> bool:
        """At the first try, and not just after trying it elsewhere. A review gives it away."""
        tried = -float(REST)
        for attempt in self.at(game, puzzle):
            unaided = attempt.at - tried >= REST and not isinstance(attempt.series, Retry)
            if attempt.outcome == "solved" and unaided:
                return True
            if attempt.outcome != "open":
                tried = attempt.at
        return False

    def rest_left(self, game: str, puzzle: str) -> float:
        """Seconds until it may be set again."""
        ends = (each.at + REST - self.now for each in self.at(game, puzzle) if each.finished)
        return max([0.0, *ends])

    def due(self, game: str, puzzle: str) -> bool:
        return not (self.solved(game, puzzle) or self.rest_left(game, puzzle))

    def resumable(self, game: str, puzzle: str, series: Series) -> Attempt | None:
        """The one whose table to go back to. A daily puzzle is set once, however it went."""
        alike = (each for each in reversed(self.at(game, puzzle)) if each.series == series)
        return next((e for e in alike if not e.finished or isinstance(series, Daily)), None)

    def outcome_today(self, game: str) -> Outcome | None:
        """Of a game's daily puzzle."""
        todays = (each for each in reversed(self._all) if each.series == Daily(self.today))
        return next((each.outcome for each in todays if each.game == game), None)

    @property
    def streak(self) -> int:
        return daily.streak(self.days_solved(), self.today)

    def days_solved(self) -> set[date]:
        """Those with a daily puzzle of any game whose answer they found, in however many tries."""
        return {
            attempt.series.day
            for attempt in self._all
            if isinstance(attempt.series, Daily) and attempt.outcome in ("solved", "found")
        }
