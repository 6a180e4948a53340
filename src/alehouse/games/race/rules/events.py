"""All that can happen in a race. Cards and days count from 1, and dice are in their notation."""

from typing import Literal

from msgspec import field

from alehouse.core.happenings import Happening, Vocabulary
from alehouse.games.race.rules import moves as m


class _OfASeat(Happening):
    seat: int


class Priced(Happening):
    market: dict[str, int]


class Rolled(Happening):
    die: str
    set_up: bool

    @property
    def silent(self) -> bool:
        return self.set_up


class Dealt(Happening):
    card: int
    row: str
    silent = True


class Opened(Happening):
    card: int


class Dawned(Happening):
    day: int
    length: int


class Started(_OfASeat):
    pass


class Travelled(_OfASeat):
    way: m.Way
    start: int = field(name="from")
    to: int
    time: int
    delay: int
    dice: list[str]
    sobered: int


class Stranded(_OfASeat):
    start: int = field(name="from")
    to: int
    time: int


class Collected(_OfASeat):
    place: int
    coaster: bool


class Paid(_OfASeat):
    way: m.Way
    beers: dict[str, int]


class Traded(_OfASeat):
    raised: str
    lowered: str
    market: dict[str, int]


class Tasted(_OfASeat):
    place: int
    points: int
    alcohol: int


class Bought(_OfASeat):
    place: int
    colour: str
    beers: int
    cheeses: int


class Toasted(_OfASeat):
    other: int = field(name="with")
    colour: str
    points: int
    their_points: int
    alcohol: int


class Drank(_OfASeat):
    colour: str
    points: int
    alcohol: int


class Ate(_OfASeat):
    alcohol: int


class Rested(_OfASeat):
    alcohol: int


class Took(_OfASeat):
    die: str


class Returned(_OfASeat):
    dice: list[str]
    silent = True


class Exchanged(_OfASeat):
    dice: list[str]
    beers: dict[str, int]


class Cashed(_OfASeat):
    dice: list[str]
    points: int


class Claimed(_OfASeat):
    card: int
    points: int


Bedtime = Literal["choice", "time", "drunk"]


class Slept(_OfASeat):
    place: int
    why: Bedtime
    overrun: int
    last: bool


class Tallied(_OfASeat):
    bottles: int
    coasters: int
    points: int

    @property
    def silent(self) -> bool:
        return not self.points


class Woke(_OfASeat):
    alcohol: int
    hangover: int
    overrun: int

    @property
    def silent(self) -> bool:
        return not (self.hangover or self.overrun)


class Finished(_OfASeat):
    score: int
    home: bool
    breakdown: dict[str, int]


OnTheRoad = Started | Travelled | Stranded | Collected | Paid | Traded | Drank
AtAStop = Tasted | Bought | Toasted | Ate | Rested | Claimed
Deed = (
    OnTheRoad | AtAStop | Took | Returned | Exchanged | Cashed | Slept | Tallied | Woke | Finished
)
"""What one player does. The rest happens to the table."""
Happened = Deed | Priced | Rolled | Dealt | Opened | Dawned
EVENTS = Vocabulary[Happened](Happened)
Log = list[Happened]
