"""What the coach made of a finished game. It is stored as JSON, with no name: only add fields."""

from msgspec import Struct

from alehouse.coach.findings import GRADES
from alehouse.tables.model.results import Result

EDITION = 2
"""Raise it when the coach would say otherwise. Each player's latest games are then redone."""
FEWEST_DECISIONS = 5


class Mistake(Struct, frozen=True, omit_defaults=True):
    """A decision of a person's own that had a better move."""

    at: int
    """How many moves had been made before it."""
    cost: float
    played: str
    better: str
    theme: str | None = None
    """Its id, if the game has themes."""

    @property
    def is_blunder(self) -> bool:
        return self.cost >= GRADES["blunder"]


class Showing(Struct, frozen=True, omit_defaults=True):
    """How one person played."""

    accuracy: float | None
    """None if they had no real choice, or didn't play the game from its start."""
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    decisions: int = 0
    """How many real choices they made."""


class Summary(Struct, frozen=True):
    seats: dict[int, Showing]
    """Those that were people's. The game's `Result` says whose, and whether hints were on."""


class Reviewed(Struct, frozen=True):
    """A game from one player's own seat."""

    result: Result
    seat: int
    showing: Showing | None
    """None until it has been reviewed."""
    up_to_date: bool = True
    """Whether this edition of the coach has reviewed it, or given up on it."""
    awaited: bool = False
    """Whether a review of it is under way, or in line."""

    @property
    def telling(self) -> Showing | None:
        """Its showing, unless they played too small a part of a game for that to say anything."""
        seats = self.result.seats
        partly = self.result.played_on or seats[self.seat].taken_over
        fewest = FEWEST_DECISIONS if partly or any(seat.resigned for seat in seats) else 1
        return self.showing if self.showing and self.showing.decisions >= fewest else None


class Blunder(Struct, frozen=True):
    """One of a player's own. It outlives its table: see `Summaries.lead_up`."""

    result: Result
    seat: int
    mistake: Mistake

    @property
    def id(self) -> str:
        return f"{self.result.id}-{self.mistake.at}"
