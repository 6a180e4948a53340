"""Backups. Whatever the database, a backup is one SQLite file, so it also moves games across."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from alehouse.core.errors import InputError
from alehouse.tables.storage import database
from alehouse.tables.storage.database import cause_of, described, is_sqlite, sqlite_at
from alehouse.tables.storage.schema import tables

_BATCH = 1000
_COUNT = sa.select(sa.func.count()).select_from(tables)


def back_up(source: sa.URL, file: Path) -> int:
    """Copy the database as of one moment, without holding up its servers. Counts the tables."""
    try:
        if file.exists():
            raise InputError("that file exists, and a backup never replaces one")
        with tempfile.TemporaryDirectory(prefix=".alehouse-", dir=file.parent) as folder:
            draft = Path(folder) / file.name
            count = _snapshot(source, draft)
            draft.replace(file)
        _sync_folder(file.parent)
    except (OSError, InputError, sa.exc.SQLAlchemyError) as error:
        raise InputError(f"can't back up {described(source)} to {file}: {_why(error)}") from None
    return count


def restore(file: Path, target: sa.URL) -> int:
    """Fill a database that has no tables yet, wholly or not at all. Counts the tables."""
    try:
        if file.is_dir():
            raise InputError("that is a folder: name one of the backups in it")
        with tempfile.TemporaryDirectory(prefix="alehouse-") as folder:
            # An older backup is brought up to date in a copy, and itself stays as it is.
            draft = Path(folder) / database.FILE
            _snapshot(sqlite_at(file), draft)
            with _opened(sqlite_at(draft)) as source, _opened(target) as connection:
                database.migrate(source)
                database.migrate(connection)
                if connection.scalar(_COUNT):
                    raise InputError("it has games in it already: restore to an empty one")
                return _copy(source, connection)
    except (OSError, InputError, sa.exc.SQLAlchemyError) as error:
        raise InputError(f"can't restore {file} to {described(target)}: {_why(error)}") from None


def _snapshot(source: sa.URL, file: Path) -> int:
    """The source is only read, and its copy has the same revision."""
    if is_sqlite(source) and not Path(str(source.database)).is_file():
        raise InputError("there is no such file")
    file.touch(mode=0o600)
    with _opened(source) as reading, _opened(sqlite_at(file)) as writing:
        if is_sqlite(source):
            reading.exec_driver_sql("BEGIN")
        else:
            reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if (revision := database.revision_of(reading)) is None:
            raise InputError("it is not an Alehouse database")
        database.migrate(writing, revision)
        return _copy(reading, writing)


def _copy(source: sa.Connection, target: sa.Connection) -> int:
    """One side is a SQLite file of our own making, which says what there is to copy."""
    schema = sa.MetaData()
    schema.reflect(target if is_sqlite(target.engine.url) else source)
    for table in schema.sorted_tables:
        if table.name != "alembic_version":
            rows = source.execute(table.select().execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in batch])
    return target.execute(_COUNT).scalar_one()


@contextmanager
def _opened(url: sa.URL) -> Iterator[sa.Connection]:
    engine = database.engine_for(url)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _sync_folder(folder: Path) -> None:
    """SQLite has synced the file, but not its new name."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _why(error: Exception) -> str:
    return (getattr(error, "strerror", None) or "").lower() or cause_of(error)
