"""What a move did, and the voice in which it is told to a seat."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import force_setattr

from alehouse.core.errors import unknown
from alehouse.core.names import shown
from alehouse.language import ENGLISH, _, current, known, languages, pgettext, speaking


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
    """Names the seats for one listener, and says in which language they are spoken to."""

    names: Sequence[str] = ()
    you: int | None = None
    language: str = ENGLISH

    def __post_init__(self) -> None:
        if self.language != ENGLISH and self.language not in languages():
            if not (ours := known(str(self.language))):
                raise unknown("language", self.language, languages())
            force_setattr(self, "language", ours)

    @classmethod
    def here(cls, names: Sequence[str] = (), you: int | None = None) -> Self:
        """In the language in force, given the names as they are stored."""
        return cls(shown(tuple(names)), you, current())

    def name(self, seat: int) -> str:
        if seat < len(self.names):
            return self.names[seat]
        with speaking(self.language):
            return _("Player {number}", number=seat + 1)

    def say(self, seat: int, to_them: str, of_them: str, /, **values: object) -> str:
        """One of two messages, in the language in force: `You won.` or `{name} won.`"""
        message = to_them if seat == self.you else of_them
        return _(message, name=self.name(seat), **values)

    # Only English can make sentences of these three. In other languages they must stand alone.

    def who(self, seat: int) -> str:
        """At the start of a sentence, or as a label: `You` or `Anna`."""
        with speaking(self.language):
            return _("You") if seat == self.you else self.name(seat)

    def whom(self, seat: int) -> str:
        """Within a sentence: `you` or `Anna`."""
        with speaking(self.language):
            return pgettext("object", "you") if seat == self.you else self.name(seat)

    def whose(self, seat: int) -> str:
        """Within a sentence: `your` or `Anna's`."""
        with speaking(self.language):
            return self.say(seat, "your", "{name}'s")
