"""Clubs in the database. Every method blocks, so call them through `Threads`."""

from collections.abc import Collection

import msgspec
import sqlalchemy as sa

from alehouse.clubs.club import Club, ClubGame, Fixture, Sheet
from alehouse.clubs.rounds import Entry
from alehouse.core.errors import NotFound
from alehouse.language import N_
from alehouse.tables.storage import results as stored_results
from alehouse.tables.storage.schema import club_games, club_holders, clubs, result_holders, results
from alehouse.tables.storage.store import Overtaken, Store
from alehouse.workers.shared import SharedCause

_read_club = msgspec.json.Decoder(Club).decode
_read_fixture = msgspec.json.Decoder(Fixture).decode
_GAMES = sa.select(club_games.c.fixture, results.c.result).outerjoin(
    results, results.c.id == club_games.c.id
)


class ClubStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def evening(self, club_id: str, known: Sheet | None) -> Sheet:
        """The club with its last evening's games. It is `known` itself if nothing has changed."""
        with self._store.transaction() as connection:
            if known and _is_current(connection, known):
                return known
            return _sheet(connection, club_id)

    def season(self, club_id: str, number: int | None) -> Sheet:
        """The club with a season's games, by default the present one's."""
        with self._store.transaction() as connection:
            return _sheet(connection, club_id, whole_season=True, season=number)

    def game(self, club_id: str, game_id: str) -> ClubGame | None:
        with self._store.transaction() as connection:
            return next(iter(_games(connection, club_id, club_games.c.id == game_id)), None)

    def of_holders(self, holders: Collection[str]) -> list[Club]:
        theirs = sa.select(club_holders.c.club_id).where(club_holders.c.holder.in_(holders))
        with self._store.transaction() as connection:
            found = connection.scalars(sa.select(clubs.c.club).where(clubs.c.id.in_(theirs)))
            return sorted(map(_read_club, found), key=lambda club: -club.active)

    def traces(self, holders: Collection[str]) -> dict[str, dict[str, dict[str, int]]]:
        """By club, the members that a player is or was, each with their seat in every game."""
        theirs = sa.select(club_holders.c.club_id).where(club_holders.c.holder.in_(holders))
        ended = sa.select(result_holders.c.result_id).where(result_holders.c.holder.in_(holders))
        played_at = sa.select(club_games.c.club_id).where(club_games.c.id.in_(ended))
        query = sa.select(clubs.c.club).where(clubs.c.id.in_(theirs.union(played_at)))
        with self._store.transaction() as connection:
            found = map(_read_club, connection.scalars(query).all())
            return {club.id: _traces(club, _games(connection, club.id), holders) for club in found}

    def commit(self, before: Sheet | None, entry: Entry) -> None:
        """Save all or nothing. `Overtaken` if the club is no longer as it was `before`."""
        club, text = entry.club, _text(entry.club)
        with self._store.transaction() as connection:
            if before is None:
                connection.execute(clubs.insert().values(id=club.id, version=1, club=text))
            else:
                same = clubs.update().where(
                    clubs.c.id == club.id, clubs.c.version == before.version
                )
                if not connection.execute(
                    same.values(version=before.version + 1, club=text)
                ).rowcount:
                    raise Overtaken
            _list_holders(connection, club, before.club.holders if before else set())
            if entry.tables:
                self._store.add(connection, entry.tables)
            if entry.results:
                stored_results.add(connection, entry.results)
            if entry.fixtures:
                connection.execute(club_games.insert(), [_row(club, f) for f in entry.fixtures])
            if amended := entry.amended:
                its_row = club_games.update().where(club_games.c.id == amended.id)
                connection.execute(its_row.values(fixture=_text(amended)))


def no_club() -> NotFound:
    return NotFound("no_club", SharedCause(N_("there is no such club: check the link")))


def _version(connection: sa.Connection, club_id: str) -> int | None:
    query = sa.select(clubs.c.version).where(clubs.c.id == club_id)
    return connection.execute(query).scalar_one_or_none()


def _is_current(connection: sa.Connection, sheet: Sheet) -> bool:
    """A table's result is written without its club, so that no move waits for one."""
    if _version(connection, sheet.club.id) != sheet.version:
        return False
    due = [game.fixture.id for game in sheet.games if game.fixture.has_table and not game.result]
    return not (due and connection.scalar(sa.select(results.c.id).where(results.c.id.in_(due))))


def _sheet(
    connection: sa.Connection, club_id: str, whole_season: bool = False, season: int | None = None
) -> Sheet:
    while row := connection.execute(clubs.select().where(clubs.c.id == club_id)).first():
        club = _read_club(row.club)
        when = [club_games.c.season == (season or club.season)]
        when += [] if whole_season else [club_games.c.evening == club.evening]
        games = _games(connection, club_id, *when)
        if _version(connection, club_id) == row.version:  # or the games are of a later moment
            return Sheet(club, row.version, games)
    raise no_club()


def _games(
    connection: sa.Connection, club_id: str, *which: sa.ColumnElement[bool]
) -> tuple[ClubGame, ...]:
    rows = connection.execute(_GAMES.where(club_games.c.club_id == club_id, *which))
    games = (ClubGame(_read_fixture(f), stored_results.read(r) if r else None) for f, r in rows)
    return tuple(sorted(games, key=lambda game: (game.fixture.at, game.fixture.number)))


def _traces(
    club: Club, games: Collection[ClubGame], holders: Collection[str]
) -> dict[str, dict[str, int]]:
    """A member who was removed has no hash any more, but their results do."""
    sat_as = {
        member
        for fixture, result in games
        for member, placing in zip(fixture.members, result.seats if result else (), strict=False)
        if placing.holder in holders
    }
    theirs = (m.id for m in club.members if m.holder in holders or (m.removed and m.id in sat_as))
    return {
        member: {f.id: f.members.index(member) for f, _result in games if member in f.members}
        for member in theirs
    }


def _list_holders(connection: sa.Connection, club: Club, had: set[str]) -> None:
    if gone := had - club.holders:
        here = club_holders.c.club_id == club.id
        connection.execute(club_holders.delete().where(here, club_holders.c.holder.in_(gone)))
    if new := club.holders - had:
        connection.execute(club_holders.insert(), [{"holder": h, "club_id": club.id} for h in new])


def _row(club: Club, fixture: Fixture) -> dict[str, object]:
    when = {"season": fixture.season, "evening": fixture.evening}
    return {"id": fixture.id, "club_id": club.id, "fixture": _text(fixture), **when}


def _text(value: Club | Fixture) -> str:
    return msgspec.json.encode(value).decode()
