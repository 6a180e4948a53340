"""What a puzzle is played as part of, which decides what follows it. It is stored as JSON."""

from datetime import date

from msgspec import Struct


class Course(Struct, frozen=True, tag="course"):
    """A game's shipped puzzles from easy to hard, or those of one theme."""

    theme: str = ""


class Daily(Struct, frozen=True, tag="daily"):
    day: date


class OwnBlunders(Struct, frozen=True, tag="own"):
    pass


class Retry(Struct, frozen=True, tag="retry"):
    """One decision of a reviewed game."""

    table: str
    at: int
    """How many moves had been made before it."""

    @property
    def puzzle(self) -> str:
        """The id that it has as a player's own blunder too."""
        return f"{self.table}-{self.at}"


Series = Course | Daily | OwnBlunders | Retry
