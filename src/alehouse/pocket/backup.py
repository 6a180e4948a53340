"""All that a device holds, as one file: its database in a zip. Restoring one only ever adds."""

import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

import sqlalchemy as sa

from alehouse.core.archives import zipped
from alehouse.core.errors import InputError
from alehouse.language import _
from alehouse.tables.storage import schema
from alehouse.tables.storage.database import FILE, sqlite_at
from alehouse.tables.storage.schema import changes
from alehouse.tables.storage.store import Store

LARGEST = 200_000_000
"""Bytes of a database, which is some thousands of games."""

_OF_A_TABLE = (
    schema.tables.c.id,
    changes.c.table_id,
    schema.holders.c.table_id,
    schema.results.c.id,
    schema.result_holders.c.result_id,
    schema.attempts.c.id,
)
"""The columns that name a table, in the order in which their rows can be added."""

Rows = dict[sa.Table, list[dict[str, Any]]]


def backup(store: Store) -> bytes:
    with closing(sqlite3.connect(str(store.engine.url.database))) as connection:
        return zipped({FILE: connection.serialize()})


def restore(store: Store, file: BinaryIO) -> int:
    """Gives how many games it added to. One that has been played on here stays as it is."""
    rows = _read(_database_in(file))
    with store.transaction() as connection:
        newest = sa.select(changes.c.table_id, sa.func.max(changes.c.version), changes.c.at)
        here = {tuple(row) for row in connection.execute(newest.group_by(changes.c.table_id))}
        theirs = {(row["table_id"], row["version"], row["at"]) for row in rows[changes]}
        parted = {table_id for table_id, _version, _at in here - theirs}
        reached = {table_id: version for table_id, version, _at in here}
        for column in _OF_A_TABLE:
            if new := [row for row in rows[column.table] if row[column.name] not in parted]:
                connection.execute(store.upsert(column.table).on_conflict_do_nothing(), new)
        if rows[schema.kept]:
            connection.execute(
                store.upsert(schema.kept).on_conflict_do_nothing(), rows[schema.kept]
            )
    listed = {row["table_id"] for row in rows[schema.holders]} - parted
    return len(listed & {id for id, version, _at in theirs if version > reached.get(id, 0)})


def _database_in(file: BinaryIO) -> bytes:
    faults = BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError
    with suppress(*faults), ZipFile(file) as archive:
        if 0 < archive.getinfo(FILE).file_size <= LARGEST:
            return archive.read(FILE)
    raise InputError(_("that is not a whole backup: choose a file named like alehouse-backup.zip"))


def _read(database: bytes) -> Rows:
    """It may be an earlier version's, and so is migrated first."""
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, FILE)).write_bytes(database)
        try:
            with closing(Store(sqlite_at(copy))) as old, old.transaction() as connection:
                wanted = (*(column.table for column in _OF_A_TABLE), schema.kept)
                return {
                    t: [row._asdict() for row in connection.execute(t.select())] for t in wanted
                }
        except InputError:
            raise InputError(_("that backup is damaged, or from a newer Alehouse")) from None
