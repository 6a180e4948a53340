"""Tables in the database. Every method blocks, so call them through `Threads`.

One commit or load may serve several callers, so each refusal has a `SharedCause`.
"""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import msgspec
import sqlalchemy as sa

from alehouse.core.catalogue import companions, game_names
from alehouse.core.errors import NotFound, Unavailable
from alehouse.language import N_
from alehouse.tables.model.company import Company
from alehouse.tables.model.results import Result, ends_a_game
from alehouse.tables.model.table import Change, Listing, Setup, Table, Write
from alehouse.tables.storage import results, schema
from alehouse.tables.storage.database import cause_of, connect, is_damage, is_full, is_sqlite
from alehouse.tables.storage.schema import changes, holders, tables
from alehouse.workers.shared import SharedCause

log = logging.getLogger(__name__)

_read_company = msgspec.json.Decoder(Company).decode
_ADD = changes.insert()
_NEWER = (
    changes.select()
    .where(changes.c.table_id == sa.bindparam("id"), changes.c.version > sa.bindparam("version"))
    .order_by(changes.c.version)
)
_NEWEST = sa.select(sa.func.max(changes.c.version)).where(changes.c.table_id == sa.bindparam("id"))
_MOST_PARAMETERS = 900  # what any SQLite takes in one statement
_IDS = sa.select(tables.c.id)
_IS_EXERCISE = sa.exists().where(
    changes.c.table_id == tables.c.id,
    changes.c.version == 1,
    changes.c.company.contains('"exercise":{'),
)


class Overtaken(Exception):
    """Someone else changed the table first."""


class Store:
    def __init__(self, url: sa.URL) -> None:
        self.engine = connect(url)
        self.shared = not is_sqlite(url)
        """Whether other servers may be at the same tables."""
        # One query needs no BEGIN and COMMIT, each of which is a trip to a database server.
        lone = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self._lone_query = lone if self.shared else self.engine
        self.with_each_commit: list[Callable[[sa.Connection, Sequence[Write]], None]] = []
        """What else is to be saved in the same transaction as changes to tables."""
        self._damaged: set[str | None] = set()

    def close(self) -> None:
        self.engine.dispose()

    def upsert(self, table: sa.Table) -> Any:
        """An insert that has `on_conflict_do_update`, which is each dialect's own."""
        return import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}").insert(table)

    @contextmanager
    def transaction(
        self, table_id: str | None = None, engine: sa.Engine | None = None
    ) -> Iterator[sa.Connection]:
        """`table_id` is the table to blame for damage, if just one is concerned."""
        try:
            with (engine or self.engine).begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise Overtaken from None
        except sa.exc.SQLAlchemyError as error:
            if is_damage(error):
                raise self._damage(table_id) from None
            log.error("The database failed: %s", cause_of(error))
            raise (_disk_full() if is_full(error) else out_of_reach()) from None

    def _damage(self, table_id: str | None) -> Unavailable:
        if table_id not in self._damaged:  # or every round of upkeep would log it
            self._damaged.add(table_id)
            advice = "`alehouse backup` saves the tables that are whole"
            if table_id is None:
                log.error("The database is damaged: %s", advice)
            else:
                log.error("The database is damaged at table %s: %s", table_id, advice)
        if table_id is None:
            cause = N_("the server's database is damaged: tell its host")
        else:
            cause = N_("table {id} is damaged: tell the server's host")
        return Unavailable("damaged", SharedCause(cause, id=table_id))

    def _survey(self, query: sa.Select[Any], ids: sa.Select[Any] = _IDS) -> list[Any]:
        """The rows of a query over many tables, whose `ids` are known, less the damaged ones'."""

        def rows(query: sa.Select[Any], table_id: str | None = None) -> list[Any] | None:
            try:
                with self.transaction(table_id) as connection:
                    return list(connection.execute(query))
            except Unavailable as error:
                if not is_damaged(error):
                    raise
                return None

        if (found := rows(query)) is not None:
            return found
        singly = (rows(query.where(tables.c.id == id), id) for (id,) in rows(ids) or ())
        return [row for found in singly for row in found or ()]

    def commit(self, writes: Sequence[Write]) -> None:
        """Save all or nothing. `Overtaken` if a table is no longer as it was `before`."""
        alone = len(writes) == 1 and writes[0].before.version
        with self.transaction(writes[0].after.id if alone else None) as connection:
            self.add(connection, writes)

    def add(self, connection: sa.Connection, writes: Sequence[Write]) -> None:
        """As `commit`, but within the caller's transaction."""
        # In one order, so that two servers never each hold a row that the other waits for.
        writes = sorted(writes, key=lambda write: write.after.id)
        if new := [msgspec.structs.asdict(w.after.setup) for w in writes if not w.before.version]:
            connection.execute(tables.insert(), new)
        connection.execute(_ADD, [_row(write) for write in writes])
        for write in writes:
            if write.change.company:
                had = write.before.company.listed_for if write.before.version else set()
                _list_holders(connection, write.after.id, had, write.after.company.listed_for)
        if ended := [Result.of(write.after, write.at) for write in writes if ends_a_game(write)]:
            results.add(connection, ended)
        for also in self.with_each_commit:
            also(connection, writes)

    def without_results(self) -> list[str]:
        """The games that were ended by a release that kept no results."""
        over = changes.c.company.contains('"status":"over"')
        here = changes.c.table_id == tables.c.id
        query = _IDS.where(
            ~sa.exists().where(schema.results.c.id == tables.c.id),
            _latest(changes.c.actor).is_(None),
            sa.exists().where(here, over),
            ~sa.exists().where(here, over, changes.c.version == 1),  # only a record to look at
            ~_IS_EXERCISE,
        )
        return [row.id for row in self._survey(query)]

    def fill_in_result(self, table_id: str) -> None:
        table = self.load(table_id)
        ending = sa.select(sa.func.min(changes.c.at)).where(
            changes.c.table_id == table_id, changes.c.company.contains('"status":"over"')
        )
        with suppress(Overtaken), self.transaction(table_id) as connection:  # by another server
            results.add(connection, [Result.of(table, connection.execute(ending).scalar_one())])

    def exists(self, table_id: str) -> bool:
        with self.transaction(table_id) as connection:
            return bool(connection.scalar(sa.select(tables.c.id).where(tables.c.id == table_id)))

    def is_slow(self, table_id: str) -> bool:
        slow = changes.c.company.contains('"turn_days":', autoescape=True)
        query = sa.select(slow).where(changes.c.table_id == table_id, changes.c.version == 1)
        with self.transaction(table_id) as connection:
            return bool(connection.scalar(query))

    def load(self, table_id: str) -> Table:
        with self.transaction(table_id) as connection:
            found = connection.execute(tables.select().where(tables.c.id == table_id)).first()
        if found is None:
            raise no_table()
        setup, rows = Setup(*found), self._newer(table_id, 0)
        with _reading(table_id):
            company = _read_company(rows[0].company)
            return _replay(Table(setup, company, setup.load(len(company.seats)).start()), rows)

    def catch_up(self, table: Table) -> Table:
        with self.transaction(table.id, self._lone_query) as connection:
            newest = connection.scalar(_NEWEST, {"id": table.id})
        if newest is None:
            raise no_table()
        if newest == table.version:
            return table
        rows = self._newer(table.id, table.version)
        with _reading(table.id):
            return _replay(table, rows)

    def _newer(self, table_id: str, version: int) -> Sequence[Any]:
        with self.transaction(table_id) as connection:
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
        with self.transaction(table_id) as connection:
            row = connection.execute(query).first()
        if row is None or row.ply != ply or row.seat is None:
            return None
        return row.seat, row.moves.splitlines()[0]

    def listings(self, whose: Collection[str], most: int) -> list[Listing]:
        theirs = sa.select(holders.c.table_id).where(holders.c.holder.in_(whose))
        updated = _latest(changes.c.at)
        company = _latest(changes.c.company, changes.c.company.is_not(None))
        query = (
            sa.select(tables.c.id, tables.c.game, tables.c.created)
            .add_columns(_latest(changes.c.actor), updated, company)
            .where(tables.c.id.in_(theirs), tables.c.game.in_([*game_names(), *companions()]))
            .order_by(updated.desc())
            .limit(most)
        )
        rows = self._survey(query, theirs.distinct())
        found = []
        for row in sorted(rows, key=lambda row: -(row.at or 0))[:most]:
            try:
                seated = _read_company(row.company or "")
            except msgspec.DecodeError:
                log.error("Table %s is damaged, and left out of a list", row.id)
            else:
                found.append(Listing(row.id, row.game, seated, row.actor, row.created, row.at))
        return found

    def awaiting_bots(self) -> list[str]:
        return [row.id for row in self._survey(_IDS.where(_latest(changes.c.bots_turn)))]

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The newest version of each table that is still there."""
        found: dict[str, int] = {}
        for at in range(0, len(table_ids), _MOST_PARAMETERS):
            found |= self._versions(
                _IDS.where(tables.c.id.in_(table_ids[at : at + _MOST_PARAMETERS]))
            )
        return found

    def untouched_since(self, moment: float) -> dict[str, int]:
        """The tables at which nothing has happened since, each with its version."""
        return self._versions(_IDS.where(tables.c.created < moment), _latest(changes.c.at) < moment)

    def exercises_left_since(self, moment: float) -> dict[str, int]:
        """Those of `untouched_since` that are only for practice."""
        old = _IDS.where(tables.c.created < moment)
        return self._versions(old, _IS_EXERCISE, _latest(changes.c.at) < moment)

    def _versions(self, ids: sa.Select[Any], *also: sa.ColumnElement[bool]) -> dict[str, int]:
        query = ids.add_columns(_latest(changes.c.version)).where(*also)
        return {row.id: row.version or 0 for row in self._survey(query, ids)}

    def delete(self, table_id: str, version: int) -> None:
        """Delete a table, unless it has changed since that version."""
        unchanged = _latest(changes.c.version) == version
        with self.transaction(table_id) as connection:
            connection.execute(tables.delete().where(tables.c.id == table_id, unchanged))


def no_table() -> NotFound:
    return NotFound("no_table", SharedCause(N_("there is no such table: check the link")))


def out_of_reach() -> Unavailable:
    cause = N_("the server can't reach its saved games: try again in a moment")
    return Unavailable("storage_failed", SharedCause(cause))


def _disk_full() -> Unavailable:
    cause = N_(
        "the server's disk is full, so that was not saved: try again once its host has made room"
    )
    return Unavailable("storage_failed", SharedCause(cause))


def is_damaged(error: BaseException) -> bool:
    return isinstance(error, Unavailable) and error.code == "damaged"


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
    except Exception as error:
        # The error's own words might name a card.
        log.error("Table %s can't be read (%s)", table_id, type(error).__name__)
        cause = N_("this table is damaged, or needs a game or release that isn't installed")
        raise Unavailable("damaged", SharedCause(cause)) from None
