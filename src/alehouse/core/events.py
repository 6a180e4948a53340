"""What a move did, and the voice in which it is told to a seat."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class Event(Struct, frozen=True):
    """One thing that happened, such as `rolled`, `bust` or `plundered`."""

    kind: str
    seat: int | None = None
    """Whom it is about."""
    facts: dict[str, Any] = {}
    """What everyone saw, as JSON values."""
    secret: dict[str, Any] | None = None
    """What only `seat` saw."""
    text: str = ""
    """The event in words, once it is told to someone. Empty if it isn't worth a line."""

    def seen_by(self, seat: int | None) -> "Event":
        """The event with its secret among the facts, or gone."""
        if self.secret is None:
            return self
        mine = seat is not None and seat == self.seat
        return Event(self.kind, self.seat, self.facts | self.secret if mine else self.facts)

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "seat": self.seat, "facts": self.facts, "text": self.text}


class Voice(Struct, frozen=True):
    """Names the seats for one listener. Events are told in the past tense, which suits both."""

    names: Sequence[str] = ()
    you: int | None = None

    def name(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else f"Player {seat + 1}"

    def who(self, seat: int) -> str:
        """At the start of a sentence: `You` or `Anna`."""
        return "You" if seat == self.you else self.name(seat)

    def whom(self, seat: int) -> str:
        """Within a sentence: `you` or `Anna`."""
        return "you" if seat == self.you else self.name(seat)

    def whose(self, seat: int) -> str:
        """Within a sentence: `your` or `Anna's`."""
        return "your" if seat == self.you else f"{self.name(seat)}'s"
