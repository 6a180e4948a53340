"""Events with types, for a game that wants its facts checked. Everyone else sees an `Event`."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args

import msgspec

from alehouse.core.errors import unknown
from alehouse.core.events import Event


def _kind(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Happening(msgspec.Struct, tag=_kind, tag_field="kind"):
    """A class `PirateMoved` is the kind `pirate_moved`, and its fields are that event's facts.

    They must be JSON values. `msgspec.field(name="from")` gives a fact a name that Python can't.
    """

    seat: int | None

    secret: ClassVar[tuple[str, ...]] = ()
    """The facts that only `seat` sees. Each needs a default, which is what the others get."""

    @property
    def silent(self) -> bool:
        """Whether it is worth no line. All others must be worded."""
        return False

    def event(self) -> Event:
        facts: dict[str, Any] = msgspec.to_builtins(self)
        kind, seat = facts.pop("kind"), facts.pop("seat")
        secret = {name: facts.pop(name) for name in self.secret} if self.secret else None
        return Event(kind, seat, facts, secret)

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def of(cls, event: Event) -> Self:
        """An event of this kind, with a secret only if it was told to its seat."""
        return msgspec.convert(event.facts | {"seat": event.seat}, cls)

    @classmethod
    def among(cls, events: Iterable[Event]) -> list[Self]:
        kind = cls.kind()
        return [cls.of(event) for event in events if event.kind == kind]


H = TypeVar("H", bound=Happening)


class Vocabulary(Generic[H]):
    """All that can happen in one game: `Vocabulary[Happened](Happened)`, given a union of them.

    End a `match` on what `read` gives with `assert_never`, and mypy finds a kind that it lacks.
    """

    def __init__(self, union: object) -> None:
        self.kinds: dict[str, type[H]] = {each.kind(): each for each in get_args(union)}

    def read(self, event: Event) -> H:
        if event.kind not in self.kinds:
            raise unknown("event", event.kind, self.kinds)
        return self.kinds[event.kind].of(event)
