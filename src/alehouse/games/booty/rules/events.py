"""All that can happen. Cards and squares go by their names in the notation."""

from msgspec import field

from alehouse.core.happenings import Happening, Vocabulary
from alehouse.games.booty.rules.cards import HAND


class BySeat(Happening):
    seat: int


class Drew(BySeat):
    secret = ("card",)
    holding: int
    card: str | None = None


class Dealt(Drew):
    @property
    def silent(self) -> bool:
        return self.holding < HAND


class TurnedUp(BySeat):
    card: str


class Tied(Happening):
    """The cards that were turned up are alike."""


class Started(BySeat):
    """The seat has the first turn."""


class Slid(BySeat):
    card: str
    start: str = field(name="from")
    end: str = field(name="to")


class Plundered(BySeat):
    squares: list[str]
    booty: int


class Buried(BySeat):
    squares: list[str]
    booty: int

    @property
    def silent(self) -> bool:
        return not self.squares


class Broke(BySeat):
    owed: int
    booty: int


class TimedOut(Happening):
    turns: int
    booty: list[int]


class PirateMoved(BySeat):
    start: str | None = field(name="from")
    end: str = field(name="to")
    on_coin: bool


class PirateStayed(BySeat):
    on: str | None


class Shuffled(Happening):
    cards: int


_OfCards = Dealt | TurnedUp | Tied | Started | Drew | Shuffled
Happened = _OfCards | Slid | Plundered | Buried | Broke | TimedOut | PirateMoved | PirateStayed
EVENTS = Vocabulary[Happened](Happened)
