"""Backups. Whatever the database, a backup is one SQLite file, so it also moves games across."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from alehouse.core.errors import InputError
from alehouse.tables.storage import database
from alehouse.tables.storage.database import cause_of, described, is_damage, is_sqlite, sqlite_at
from alehouse.tables.storage.migrating import migrate, revision_of
from alehouse.tables.storage.salvage import salvage
from alehouse.tables.storage.schema import metadata, shared_values, tables

_BATCH = 1000
_COUNT = sa.select(sa.func.count()).select_from(tables)


class Copied(NamedTuple):
    tables: int
    damaged: Sequence[str] = ()
    """The ids of the tables that could not be read, and were left out."""


def back_up(source: sa.URL, file: Path) -> Copied:
    """Copy the database as of one moment, without holding up its servers."""
    try:
        if file.exists():
            raise InputError("that file exists, and a backup never replaces one")
        with tempfile.TemporaryDirectory(prefix=".alehouse-", dir=file.parent) as folder:
            draft = Path(folder) / database.FILE
            copied = _snapshot(source, draft)
            _sync(draft, os.O_RDWR)
            draft.replace(file)
        if os.name == "posix":
            _sync(file.parent, os.O_RDONLY)  # for its new name
    except (OSError, InputError, sa.exc.SQLAlchemyError) as error:
        raise InputError(f"can't back up {described(source)} to {file}: {_why(error)}") from None
    return copied


def restore(file: Path, target: sa.URL) -> Copied:
    """Fill a database that has no tables yet, wholly or not at all."""
    try:
        if file.is_dir():
            raise InputError("that is a folder: name one of the backups in it")
        with tempfile.TemporaryDirectory(prefix="alehouse-") as folder:
            # An older backup is brought up to date in a copy, and itself stays as it is.
            draft = Path(folder) / database.FILE
            copied = _snapshot(sqlite_at(file), draft)
            with _opened(sqlite_at(draft)) as source:
                migrate(source)
            _fill(target, draft)
    except (OSError, InputError, sa.exc.SQLAlchemyError) as error:
        raise InputError(f"can't restore {file} to {described(target)}: {_why(error)}") from None
    return copied


def _fill(target: sa.URL, file: Path) -> None:
    """From a file of our own, which is up to date."""
    with _opened(sqlite_at(file)) as source, _opened(target) as connection:
        if is_sqlite(target):  # which then copies the rows itself, many times faster
            connection.exec_driver_sql("ATTACH ? AS backup", (str(file),))
        migrate(connection)
        connection.execute(shared_values.delete())  # all that a server leaves by merely running
        if any(
            connection.execute(part.select().limit(1)).first() for part in metadata.sorted_tables
        ):
            raise InputError("it has games or players in it already: restore to an empty one")
        if not is_sqlite(target):
            _copy(source, connection)
            return
        for table in metadata.sorted_tables:
            rows = table.to_metadata(sa.MetaData(), schema="backup").select()
            connection.execute(table.insert().from_select(table.columns.keys(), rows))


def _snapshot(source: sa.URL, file: Path) -> Copied:
    """Into a new file in a folder of our own. The source is only read, and keeps its revision."""
    damaged: Sequence[str] = ()
    file.touch(mode=0o600)
    if is_sqlite(source):
        damaged = _from_sqlite(_readable(Path(str(source.database)), file.parent), file)
    else:
        with _opened(source) as reading, _opened(sqlite_at(file)) as writing:
            reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            migrate(writing, _revision(reading))
            _copy(reading, writing)
    with _opened(sqlite_at(file)) as copy:
        count = copy.execute(_COUNT).scalar_one()
    if damaged and not count:
        raise InputError("it is damaged, and none of its tables is whole")
    return Copied(count, damaged)


def _from_sqlite(source: Path, file: Path) -> Sequence[str]:
    """Gives the ids of the tables that are left out."""
    with _opened(sqlite_at(source)) as reading:
        revision = "head"  # the likeliest, if the damage is to the very page that names it
        try:
            revision = _revision(reading)
            # As quick as SQLite's copy by pages, but that would pass damaged ones on in silence.
            reading.exec_driver_sql("VACUUM INTO ?", (str(file.absolute()),))
            return ()
        except sa.exc.DBAPIError as error:
            if not is_damage(error):
                raise
        file.write_bytes(b"")
        with _opened(sqlite_at(file)) as writing:
            migrate(writing, revision)
            reading.exec_driver_sql("BEGIN")
            lost = salvage(reading, writing)
        reading.rollback()  # SQLite commits nothing after it has met damage, not even a read
        return lost


def _readable(source: Path, scratch: Path) -> Path:
    """The database, or a copy of it if SQLite can't make the files that it reads one through.

    That is so in a read-only folder, unless a server is running and has made them.
    """
    if not source.is_file():
        raise InputError("there is no such file")
    source = source.resolve()
    log, index = (Path(f"{source}-{ending}") for ending in ("wal", "shm"))
    if (os.access(source.parent, os.W_OK) and os.access(source, os.W_OK)) or index.exists():
        return source
    before, copy = source.stat().st_mtime_ns, scratch / "source"
    shutil.copyfile(source, copy)
    with suppress(FileNotFoundError):  # a server that was killed left its last moves there
        shutil.copyfile(log, f"{copy}-wal")
    if source.stat().st_mtime_ns != before:
        raise InputError("a server started on it meanwhile: try again")
    return copy


def _revision(connection: sa.Connection) -> str:
    if (revision := revision_of(connection)) is None:
        raise InputError("it is not an Alehouse database")
    return revision


def _copy(source: sa.Connection, target: sa.Connection) -> None:
    """One side is a SQLite file of our own making, which says what there is to copy."""
    schema = sa.MetaData()
    schema.reflect(target if is_sqlite(target.engine.url) else source)
    for table in schema.sorted_tables:
        if table.name != "alembic_version":
            rows = source.execute(table.select().execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in batch])


@contextmanager
def _opened(url: sa.URL) -> Iterator[sa.Connection]:
    engine = database.engine_for(url)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _why(error: Exception) -> str:
    return (getattr(error, "strerror", None) or "").lower() or cause_of(error)
