"""Opens the database, SQLite or PostgreSQL, and brings it up to date."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from alehouse.core.errors import InputError
from alehouse.core.extras import needs_extra
from alehouse.tables.storage.schema import REVISION

FILE = "alehouse.sqlite3"

# Left to itself, libpq waits for many minutes on a host that has gone silent.
_POSTGRES_DEFAULTS = {
    "application_name": "alehouse",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


def sqlite_at(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def sqlite_in(folder: Path) -> sa.URL:
    """The database of a data folder, which is made if need be and kept from other users."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / FILE).exists():
            _create(folder / FILE)
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        raise InputError(f"can't keep games in {folder}: {cause}") from None
    if not os.access(folder / FILE, os.R_OK | os.W_OK):
        cause = f"this user may not read and write {FILE}, so check who owns it"
        raise InputError(f"can't keep games in {folder}: {cause}")
    return sqlite_at(folder / FILE)


def _create(file: Path) -> None:
    """What root makes in a service's folder, as in a restore, must be that service's to open."""
    with suppress(FileExistsError):
        descriptor = os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
        try:
            if sys.platform != "win32" and os.geteuid() == 0:
                folder = file.parent.stat()
                with suppress(OSError):  # some file systems have no owners to give it to
                    os.fchown(descriptor, folder.st_uid, folder.st_gid)
        finally:
            os.close(descriptor)


def postgres_at(address: str) -> sa.URL:
    """The database that `--database` names. No error repeats it, as it may hold a password."""
    try:
        url = sa.make_url(address.strip())
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise ValueError(url.drivername)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError(
            "the database must look like postgresql://user:password@host/name; "
            "for SQLite, give a folder with --data"
        ) from None
    return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})


def is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def described(url: sa.URL) -> str:
    """A database as people are told of it: never with its password."""
    if is_sqlite(url):
        return str(url.database)
    place = sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return place.render_as_string()


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones may quote a row, and so a card."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def is_damage(error: Exception) -> bool:
    """Whether what is stored can't be read, so that trying again is no use."""
    return _is(error, sqlite3.SQLITE_CORRUPT, "XX001", "XX002")


def is_full(error: Exception) -> bool:
    return _is(error, sqlite3.SQLITE_FULL, "53100")


def _is(error: Exception, sqlite_code: int, *postgres_states: str) -> bool:
    fault = getattr(error, "orig", None)
    if isinstance(fault, sqlite3.Error):
        return getattr(fault, "sqlite_errorcode", 0) & 0xFF == sqlite_code
    return getattr(fault, "sqlstate", None) in postgres_states


@contextmanager
def blaming(url: sa.URL) -> Iterator[None]:
    """Turns whatever goes wrong into an error that names the database."""
    try:
        yield
    except (sa.exc.SQLAlchemyError, InputError) as error:
        raise InputError(f"can't use the database {described(url)}: {cause_of(error)}") from None


def engine_for(url: sa.URL) -> sa.Engine:
    try:
        # Parameters hold cards, so they stay out of errors and logs.
        engine = sa.create_engine(url, hide_parameters=True, pool_size=10)
    except ImportError as error:
        raise needs_extra("postgres", error) from None
    if is_sqlite(url):
        sa.event.listen(engine, "connect", _tune_sqlite)
    return engine


def connect(url: sa.URL) -> sa.Engine:
    """An engine for a database that is ready to serve from."""
    engine = engine_for(url)
    try:
        with blaming(url), engine.connect() as connection:
            if not _is_up_to_date(connection):
                from alehouse.tables.storage.migrating import migrate  # Alembic is slow to import

                migrate(connection)
            connection.commit()
            if is_sqlite(url):  # only now, since one that is refused must stay untouched
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    except InputError:
        engine.dispose()
        raise
    return engine


def _is_up_to_date(connection: sa.Connection) -> bool:
    noted = sa.table("alembic_version", sa.column("version_num"))
    if not sa.inspect(connection).has_table(noted.name):
        return False
    return connection.scalars(noted.select()).all() == [REVISION]


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on a Mac, fsync leaves it in the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
