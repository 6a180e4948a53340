"""The companion's moves, and their notation. Players are p1 to p4."""

import re
from typing import Final

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Move
from alehouse.core.text import quoted
from alehouse.games.race.expansions.dice_master import Dice, Die, names
from alehouse.games.race.expansions.market import COLOURS
from alehouse.language import _

Place = int | None
"""Where a die is: with a seat, or else on the Dice Master board."""


class TripEntry(Move, frozen=True):
    seat: int | None
    """Nobody need be named for a taxi ride that has nothing to do with dice."""
    way: str
    time: int
    """As printed on the route."""
    named_route: bool = False
    spent: Dice = ()
    fare: int = 0
    paid: str = ""
    lowered: str = ""
    taken: Die | None = None

    def __str__(self) -> str:
        words = (
            self.seat is not None and _place(self.seat),
            f"{self.way} {self.time}",
            self.named_route and "15-28",
            self.spent and f"using {_handful(self.spent)}",
            self.paid and f"pay {self.fare} {self.paid} lower {self.lowered}",
            self.taken and f"take {self.taken}",
        )
        return " ".join(str(word) for word in words if word)


class NoLift(Move, frozen=True):
    """A hitchhike failed, and its player takes an X."""

    seat: int

    def __str__(self) -> str:
        return f"{_place(self.seat)} stranded"


class Exchange(Move, frozen=True):
    """Dice for beers, or one of each colour for points."""

    seat: int
    dice: Dice

    def __str__(self) -> str:
        return f"{_place(self.seat)} exchange {_handful(self.dice)}"


class Roll(Move, frozen=True):
    """By chance, or as a real die fell."""

    die: Die

    def __str__(self) -> str:
        return f"roll {self.die}"


class Draw(Move, frozen=True):
    """Leaves the market's set-up to chance."""

    def __str__(self) -> str:
        return "draw"


class Opening(Move, frozen=True):
    """The two colours that chance puts on 3."""

    first: str
    second: str

    def __str__(self) -> str:
        return f"open {self.first} {self.second}"


class SetLevel(Move, frozen=True):
    colour: str
    level: int

    def __str__(self) -> str:
        return f"level {self.colour} {self.level}"


class SetDie(Move, frozen=True):
    """A die is turned to another face, or put in another place."""

    source: Place
    die: Die
    target: Place
    turned: Die

    def __str__(self) -> str:
        return f"die {_place(self.source)} {self.die} to {_place(self.target)} {self.turned}"


class SetSets(Move, frozen=True):
    seat: int
    sets: int

    def __str__(self) -> str:
        return f"{_place(self.seat)} sets {self.sets}"


class SetScores(Move, frozen=True):
    """Base-game scores, as the real board has them. Other players' stay as they are."""

    scores: tuple[tuple[int, int | None], ...]
    """Seats in order, each with its score, or None to clear it."""

    def __str__(self) -> str:
        given = (f"{_place(seat)} {'none' if n is None else n}" for seat, n in self.scores)
        return " ".join(["score", *given])


class Undo(Move, frozen=True):
    entry: int
    """The last entry's number, so that a phone never undoes one that it has not seen."""

    def __str__(self) -> str:
        return f"undo {self.entry}"


_SEAT, _COUNT, _COLOUR = "p[1-9]", "[0-9]{1,5}", "|".join(COLOURS)
_SCORE: Final = f" ({_SEAT}) (-?{_COUNT}|none)"
_TRIP: Final = re.compile(
    rf"(?:({_SEAT}) )?(bike|train|hitch|taxi) ({_COUNT})( 15-28)?(?: using (\S+))?"
    rf"(?: pay ({_COUNT}) ({_COLOUR}) lower ({_COLOUR}))?(?: take (\S+))?"
)


def parse(notation: str) -> Move:
    def read(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, notation)

    if found := _TRIP.fullmatch(notation):
        who, way, time, named, spent, fare, paid, lowered, taken = found.groups("")
        payment = (int(fare or 0), paid, lowered)
        die = Die.parse(taken) if taken else None
        return TripEntry(_read_place(who), way, int(time), bool(named), _dice(spent), *payment, die)
    if found := read(f"({_SEAT}) stranded"):
        return NoLift(_seat(found[1]))
    if found := read(rf"({_SEAT}) exchange (\S+)"):
        return Exchange(_seat(found[1]), _dice(found[2]))
    if found := read(f"({_SEAT}) sets ({_COUNT})"):
        return SetSets(_seat(found[1]), int(found[2]))
    if found := read(rf"die (board|{_SEAT}) (\S+) to (board|{_SEAT}) (\S+)"):
        source, target = _read_place(found[1]), _read_place(found[3])
        return SetDie(source, Die.parse(found[2]), target, Die.parse(found[4]))
    if read(f"score(?:{_SCORE})+"):
        given = sorted(re.findall(_SCORE, notation))
        return SetScores(tuple((_seat(who), None if n == "none" else int(n)) for who, n in given))
    if notation.startswith("score"):
        raise IllegalMove(_("scores are whole numbers: write them as score p1 87 p2 -4"))
    if found := read(f"level ({_COLOUR}) ({_COUNT})"):
        return SetLevel(found[1], int(found[2]))
    if found := read(f"open ({_COLOUR}) ({_COLOUR})"):
        return Opening(found[1], found[2])
    if found := read(r"roll (\S+)"):
        return Roll(Die.parse(found[1]))
    if found := read(f"undo ({_COUNT})"):
        return Undo(int(found[1]))
    if notation == "draw":
        return Draw()
    raise IllegalMove(
        _("{typed} is not an entry: write one as p1 bike 4 take red:4", typed=quoted(notation))
    )


def _place(place: Place) -> str:
    return "board" if place is None else f"p{place + 1}"


def _read_place(text: str) -> Place:
    return _seat(text) if text.startswith("p") else None


def _seat(text: str) -> int:
    return int(text[1:]) - 1


def _handful(dice: Dice) -> str:
    return "+".join(names(dice))


def _dice(text: str) -> Dice:
    return tuple(sorted(map(Die.parse, text.split("+")))) if text else ()
