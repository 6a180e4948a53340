"""A club's games as its pages show them, in the language in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from alehouse.clubs.club import ClubGame, Sheet
from alehouse.clubs.export import notes
from alehouse.clubs.standings import BYE, places, points, wins
from alehouse.core.catalogue import title_of
from alehouse.drawing.board import Board
from alehouse.language import _, number
from alehouse.tables.model import Table


@dataclass(frozen=True)
class Sitter:
    member: str
    name: str
    figure: str
    """Their score while the game lasts, and then the points that it gave them."""
    awaited: bool
    won: bool
    notes: Sequence[str]


@dataclass(frozen=True)
class Card:
    game: ClubGame
    heading: str
    title: str
    sitters: Sequence[Sitter]
    notes: Sequence[str]


def figure(value: Fraction) -> str:
    return number(round(float(value), 2))


def scores(table: Table) -> Sequence[int]:
    """From a spectator's view, so that no hand can show."""
    tally = Board.of(table.game).tally(table.state.view(None))
    return tally[0].points if tally else ()


def cards(sheet: Sheet, games: Sequence[ClubGame], live: Mapping[str, Table]) -> list[Card]:
    names = sheet.club.names
    return [_card(game, names, live.get(game.fixture.id)) for game in games]


def _card(game: ClubGame, names: Mapping[str, str], table: Table | None) -> Card:
    fixture, placed = game.fixture, places(game)
    if placed:
        figures = [f"+{figure(gain)}" for gain in points(placed)]
    elif fixture.is_bye:
        figures = [] if fixture.void else [f"+{figure(BYE)}"]
    else:
        figures = [str(score).replace("-", "−") for score in scores(table)] if table else []
    sitters = [
        Sitter(
            member,
            names[member],
            figures[seat] if figures else "",
            awaited=bool(table and table.actor == seat),
            won=bool(placed and wins(placed[seat], placed)),
            notes=[] if fixture.is_bye else notes(game, seat),
        )
        for seat, member in enumerate(fixture.members)
    ]
    heading = {
        "table": _("Table {number}", number=fixture.number),
        "box": _("With the real box"),
        "bye": _("Bye"),
        "bot": _("Bye, with a bot"),
    }[fixture.kind]
    return Card(game, heading, title_of(fixture.game), sitters, notes(game))
