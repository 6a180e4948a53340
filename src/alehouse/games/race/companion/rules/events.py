"""What the companion tells of each entry. Dice are in their notation."""

from typing import Any

from msgspec import field

from alehouse.core.events import Event
from alehouse.core.happenings import Happening, Vocabulary


class Travelled(Happening):
    way: str
    time: int
    spent: list[str]
    fare: int
    paid: str
    lowered: str
    taken: str


class Stranded(Happening):
    pass


class Exchanged(Happening):
    dice: list[str]
    beers: int
    points: int


class Rolled(Happening):
    die: str


class Drew(Happening):
    pass


class Priced(Happening):
    black: int
    yellow: int
    red: int
    brown: int


class CubeSet(Happening):
    colour: str
    level: int


class DieSet(Happening):
    die: str
    turned: str
    source: int | None = field(name="from")
    target: int | None = field(name="to")


class SetsSet(Happening):
    sets: int


class Scored(Happening):
    """Its seat is None if it is about several."""

    seats: list[int]
    scores: list[int | None]
    before: list[int | None]


class Ranked(Happening):
    """It follows any entry that completes or changes the result. The lists are by seat."""

    totals: list[int]
    places: list[int]


class Undid(Happening, tag_field="own_kind"):
    """It holds the event that it takes back. One of its facts is called `kind`."""

    undone_kind: str = field(name="kind")
    undone_facts: dict[str, Any] = field(name="facts")

    @property
    def undone(self) -> Event:
        return Event(self.undone_kind, self.seat, self.undone_facts)

    def event(self) -> Event:
        return Event(self.kind(), self.seat, {"kind": self.undone_kind, "facts": self.undone_facts})


Correction = CubeSet | DieSet | SetsSet | Undid
Happened = Travelled | Stranded | Exchanged | Rolled | Drew | Priced | Scored | Ranked | Correction
EVENTS = Vocabulary[Happened](Happened)
