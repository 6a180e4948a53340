"""Brings a database's schema up to date, with Alembic."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from alehouse.core.errors import InputError

_MIGRATING = int.from_bytes(b"alehouse")  # the key of an advisory lock


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "alehouse.tables.storage:migrations")
    return config


def revision_of(connection: sa.Connection) -> str | None:
    """The schema's revision; none if there is no schema yet. An unknown one is refused."""
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_heads()
    if not known.issuperset(found):
        raise InputError("a newer Alehouse or another program wrote it, so it is left as it is")
    return next(iter(found), None)


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    """Upgrade in a transaction that the caller commits. Of two servers, one waits for the other."""
    if connection.dialect.name == "sqlite":
        # The driver would run each CREATE on its own, and a crash could leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATING)))
    revision_of(connection)
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
