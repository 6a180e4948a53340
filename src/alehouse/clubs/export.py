"""A season as spreadsheets, with headings in the language in force."""

from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction

from alehouse.clubs import ratings
from alehouse.clubs.club import ClubGame, Sheet
from alehouse.clubs.standings import BYE, places, points, standings
from alehouse.core.catalogue import title_of
from alehouse.core.sheets import write_sheet
from alehouse.language import _, pgettext

Row = list[str | int | Decimal | None]


def standings_sheet(season: Sheet) -> str:
    names, rated = season.club.names, ratings.by_game(season.games)
    header = [_("Rank"), _("Name"), _("Points"), pgettext("games", "Played")]
    header += [pgettext("games", "Won"), _("Byes"), _("Opponents' points")]
    for game in map(title_of, rated):
        header += [_("Rating in {game}", game=game), _("Games of {game}", game=game)]
    rows = []
    for line in standings(season.games):
        row: Row = [line.rank, names[line.member], _decimal(line.points), line.played, line.won]
        row += [line.byes, _decimal(line.opposition)]
        rows.append(row + [n for each in rated.values() for n in each.get(line.member, (None, 0))])
    return write_sheet(header, rows)


def games_sheet(season: Sheet) -> str:
    """A row for each member in each game."""
    header = [_("Date"), _("Evening"), _("Round"), _("Table"), pgettext("which", "Game")]
    header += [pgettext("order", "Seat"), _("Name"), pgettext("result", "Place"), _("Points")]
    names = season.club.names
    rows = (row for game in season.games for row in _rows(game, names))
    return write_sheet([*header, _("Notes")], rows)


def notes(game: ClubGame, seat: int | None = None) -> list[str]:
    """What is unusual about a game, or about one of its seats."""
    fixture, result = game
    if seat is not None:
        placing = result.seats[seat] if result else None
        if placing and placing.resigned:
            return [pgettext("seat", "resigned")]
        if placing and placing.taken_over:
            return [_("a bot played a part")]
        return []
    found = {
        _("entered by a host"): bool(fixture.corrected),
        _("hints on"): bool(result and result.hints),
        _("no result"): bool(result and not (fixture.is_bye or fixture.void or places(game))),
        _("void"): fixture.void,
    }
    return [note for note, holds in found.items() if holds]


def _rows(game: ClubGame, names: dict[str, str]) -> list[Row]:
    fixture, placed = game.fixture, places(game)
    day = datetime.fromtimestamp(fixture.at, UTC).date().isoformat()
    table = fixture.number if fixture.kind == "table" else None
    start: Row = [day, fixture.evening, fixture.round or None, table, title_of(fixture.game)]
    kind = [_("bye")] if fixture.is_bye else [_("real box")] if fixture.kind == "box" else []
    bye = _decimal(BYE) if fixture.is_bye and not fixture.void else None
    return [
        [
            *start,
            seat + 1,
            names[member],
            *((placed[seat], _decimal(points(placed)[seat])) if placed else (None, bye)),
            ", ".join([*kind, *notes(game), *notes(game, seat)]),
        ]
        for seat, member in enumerate(fixture.members)
    ]


def _decimal(value: Fraction) -> Decimal:
    return Decimal(f"{float(value):.2f}".rstrip("0").removesuffix("."))
