"""Opens the database and brings it up to date."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from alehouse.core.errors import InputError

FILE = "alehouse.sqlite3"


def sqlite_in(folder: Path) -> sa.URL:
    """The database of a data folder, which is made if need be and kept from other users."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / FILE).exists():
            (folder / FILE).touch(mode=0o600)
    except OSError as error:
        raise InputError(f"can't keep games in {folder}: {error.strerror}") from None
    return sa.URL.create("sqlite", database=str(folder / FILE))


def connect(url: sa.URL | str) -> sa.Engine:
    # Parameters hold cards, so they stay out of errors and logs.
    engine = sa.create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        sa.event.listen(engine, "connect", _tune_sqlite)
    try:
        migrate(engine)
    except (sa.exc.DBAPIError, InputError) as error:
        engine.dispose()
        where = engine.url.database if engine.dialect.name == "sqlite" else engine.url
        cause = getattr(error, "orig", error)
        raise InputError(f"can't use the database {where}: {cause}") from None
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "alehouse.tables:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.connect() as connection:
        found = MigrationContext.configure(connection).get_current_revision()
        if found is not None and found not in known:
            raise InputError("it was written by a newer Alehouse, so it is left as it is")
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # The driver would run each CREATE on its own, and a crash could leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
