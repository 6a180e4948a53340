"""Tables in the database. Every method blocks, so `Cache` calls them on its threads."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from alehouse.core.catalogue import find, game_names
from alehouse.tables.company import Company
from alehouse.tables.database import connect
from alehouse.tables.errors import NotFound, Unavailable
from alehouse.tables.schema import changes, holders, tables
from alehouse.tables.table import Change, Setup, Table

log = logging.getLogger(__name__)

_read_company = msgspec.json.Decoder(Company).decode
_ADD = changes.insert()
_NEWER = (
    changes.select()
    .where(changes.c.table_id == sa.bindparam("id"), changes.c.version > sa.bindparam("version"))
    .order_by(changes.c.version)
)


class Overtaken(Exception):
    """Someone else changed the table first."""


class Write(Struct, frozen=True):
    before: Table
    change: Change
    after: Table
    at: float


class Listing(Struct, frozen=True):
    """A table as a list shows it."""

    id: str
    game: str
    company: Company
    actor: int | None
    created: float
    updated: float


class Store:
    def __init__(self, url: sa.URL | str) -> None:
        self.engine = connect(url)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise Overtaken from None
        except sa.exc.SQLAlchemyError as error:
            log.error("The database failed: %s", getattr(error, "orig", error))
            raise Unavailable(
                "storage_failed", "the server can't reach its saved games: try again in a moment"
            ) from None

    def commit(self, writes: Sequence[Write]) -> None:
        """Save all or nothing. `Overtaken` if a table is no longer as it was `before`."""
        with self._transaction() as connection:
            for write in writes:
                before, after = write.before, write.after
                if not before.version:
                    connection.execute(tables.insert(), msgspec.structs.asdict(after.setup))
                connection.execute(_ADD, _row(write))
                if write.change.company:
                    had = before.company.holders if before.version else set()
                    _list_holders(connection, after.id, had, after.company.holders)

    def load(self, table_id: str) -> Table:
        with self._transaction() as connection:
            found = connection.execute(tables.select().where(tables.c.id == table_id)).first()
        if found is None:
            raise no_table()
        setup, rows = Setup(*found), self._newer(table_id, 0)
        with _reading(table_id):
            if setup.revision > find(setup.game).revision:
                raise ValueError("its rules are newer than this release's")
            company = _read_company(rows[0].company)
            return _replay(Table(setup, company, setup.load(len(company.seats)).start()), rows)

    def catch_up(self, table: Table) -> Table:
        rows = self._newer(table.id, table.version)
        with _reading(table.id):
            return _replay(table, rows)

    def _newer(self, table_id: str, version: int) -> Sequence[Any]:
        with self._transaction() as connection:
            return connection.execute(_NEWER, {"id": table_id, "version": version}).all()

    def moves(self, table: Table) -> list[str]:
        """The notation of every move that stood at the table's version."""
        moves: list[str] = []
        for row in self._newer(table.id, 0)[: table.version]:
            moves[len(moves) - row.undone :] = row.moves.splitlines()
        return moves

    def accepted(self, table_id: str, ply: int) -> tuple[int, str] | None:
        """The seat and move of the person who moved at a ply, even if it was taken back."""
        query = (
            sa.select(changes.c.ply, changes.c.seat, changes.c.moves)
            .where(changes.c.table_id == table_id, changes.c.ply <= ply)
            .order_by(changes.c.version.desc())
            .limit(1)
        )
        with self._transaction() as connection:
            row = connection.execute(query).first()
        if row is None or row.ply != ply or row.seat is None:
            return None
        return row.seat, row.moves.splitlines()[0]

    def listings(self, holder: str, most: int) -> list[Listing]:
        updated = _latest(changes.c.at)
        company = _latest(changes.c.company, changes.c.company.is_not(None))
        query = (
            sa.select(tables.c.id, tables.c.game, tables.c.created)
            .add_columns(_latest(changes.c.actor), updated, company)
            .select_from(holders.join(tables))
            .where(holders.c.holder == holder, tables.c.game.in_(game_names()))
            .order_by(updated.desc())
            .limit(most)
        )
        with self._transaction() as connection:
            rows = connection.execute(query).all()
        found = []
        for row in rows:
            try:
                seated = _read_company(row.company or "")
            except msgspec.DecodeError:
                log.error("Table %s is damaged, and left out of a list", row.id)
            else:
                found.append(Listing(row.id, row.game, seated, row.actor, row.created, row.at))
        return found

    def awaiting_bots(self) -> list[str]:
        query = sa.select(tables.c.id).where(_latest(changes.c.bots_turn))
        with self._transaction() as connection:
            return list(connection.scalars(query))


def no_table() -> NotFound:
    return NotFound("no_table", "there is no such table: check the link")


def _latest(column: sa.Column[Any], *among: sa.ColumnElement[bool]) -> sa.Label[Any]:
    """A column of each table's newest change."""
    query = sa.select(column).where(changes.c.table_id == tables.c.id, *among)
    return query.order_by(changes.c.version.desc()).limit(1).label(column.name)


def _row(write: Write) -> dict[str, object]:
    change, after = write.change, write.after
    return {
        "table_id": after.id,
        "version": after.version,
        "at": write.at,
        "ply": write.before.ply,
        "seat": change.seat,
        "undone": change.undone,
        "moves": "\n".join(str(step.move) for step in change.steps),
        "company": msgspec.json.encode(change.company).decode() if change.company else None,
        "actor": after.actor,
        "bots_turn": after.bot is not None,
    }


def _list_holders(connection: sa.Connection, table_id: str, had: set[str], has: set[str]) -> None:
    if gone := had - has:
        here = holders.c.table_id == table_id
        connection.execute(holders.delete().where(here, holders.c.holder.in_(gone)))
    if new := has - had:
        connection.execute(holders.insert(), [{"holder": h, "table_id": table_id} for h in new])


def _replay(table: Table, rows: Sequence[Any]) -> Table:
    for row in rows:
        if (row.version, row.ply) != (table.version + 1, table.ply):
            raise LookupError("a change is missing")
        company = _read_company(row.company) if row.company else None
        state, steps = table.state_for(company), []
        for move in row.moves.splitlines():
            steps.append(state.step(move))
            state = steps[-1].after
        table = table.after(Change(tuple(steps), row.seat, row.undone, company), row.at)
    return table


@contextmanager
def _reading(table_id: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, ImportError) as error:
        # The error's own words might name a card.
        log.error("Table %s can't be read (%s)", table_id, type(error).__name__)
        raise Unavailable(
            "damaged", "this table is damaged, or needs a game or release that isn't installed"
        ) from None
