"""Points and tie-breaks. `web/templates/clubs/explained.html` tells players the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from alehouse.clubs.club import ClubGame

WIN = 3
BYE = Fraction(WIN, 2)
"""What a game gives on average, so that a bye neither helps nor harms."""


@dataclass
class Line:
    member: str
    rank: int = 1
    """Shared by those whom nothing parts."""
    played: int = 0
    won: int = 0
    byes: int = 0
    points: Fraction = Fraction()
    opposition: Fraction = Fraction()
    """The mean of their opponents' points."""
    opponents: list[str] = field(default_factory=list)

    @property
    def merit(self) -> tuple[float, int, float]:
        """Equal fractions give equal floats, which sort many times faster."""
        return float(self.points), self.won, float(self.opposition)


def places(game: ClubGame) -> tuple[int, ...] | None:
    """Its members' places, if it counts."""
    fixture, result = game
    if fixture.void or fixture.is_bye:
        return None
    placed = tuple(seat.place for seat in result.seats if seat.place) if result else ()
    return fixture.corrected or placed or None


def ranked(places: Sequence[int]) -> tuple[int, ...]:
    """As someone may type them, so that 1, 1, 2 becomes 1, 1, 3."""
    return tuple(1 + sum(other < place for other in places) for place in places)


def wins(place: int, places: Sequence[int]) -> bool:
    return place == 1 == places.count(1)


@cache
def points(places: tuple[int, ...]) -> tuple[Fraction, ...]:
    """The win's points for the first, none for the last, and even steps between. Ties share."""
    beaten = (sum(o > p for o in places) + Fraction(places.count(p) - 1, 2) for p in places)
    return tuple(WIN * each / (len(places) - 1) for each in beaten)


def standings(games: Iterable[ClubGame], members: Sequence[str] = ()) -> list[Line]:
    """Best first. `members` are listed even without a game, and their order settles a full tie."""
    lines = defaultdict[str, Line](lambda: Line(""), {member: Line(member) for member in members})
    for game in games:
        seated = game.fixture.members
        if game.fixture.is_bye and not game.fixture.void:
            lines[seated[0]].byes += 1
            lines[seated[0]].points += BYE
        elif placed := places(game):
            for member, place, gain in zip(seated, placed, points(placed), strict=True):
                line = lines[member]
                line.played, line.points = line.played + 1, line.points + gain
                line.won += wins(place, placed)
                line.opponents += [other for other in seated if other != member]
    for member, line in lines.items():
        line.member = member
        if line.opponents:
            line.opposition = sum((lines[o].points for o in line.opponents), Fraction())
            line.opposition /= len(line.opponents)
    table = sorted(lines.values(), key=lambda line: line.merit, reverse=True)
    for number, line in enumerate(table[1:], 1):
        above = table[number - 1]
        line.rank = above.rank if above.merit == line.merit else number + 1
    return table
