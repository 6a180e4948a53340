"""`alehouse backup` and `alehouse restore`."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.serve import Data, Database, data_folder


def backup(
    file: Annotated[str, typer.Argument(help="A new file, or a folder for one with the date.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Copy all of a server's tables to one file, even while it serves."""
    from alehouse.core.text import counted
    from alehouse.tables.storage.backup import back_up
    from alehouse.tables.storage.database import FILE, postgres_at, sqlite_at

    path = Path(file).expanduser()
    if file.endswith(("/", os.sep)):
        path.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        path /= time.strftime("alehouse-%Y%m%d-%H%M%S.sqlite3", time.gmtime())
    source = postgres_at(database) if database else sqlite_at(data_folder(data) / FILE)
    print(f"Backed up {counted(back_up(source, path), 'table')} to {path}")


def restore(
    file: Annotated[Path, typer.Argument(help="What `alehouse backup` wrote.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Put a backup's tables into an empty data folder or database."""
    from alehouse.core.text import counted
    from alehouse.tables.storage import backup
    from alehouse.tables.storage.database import described, postgres_at, sqlite_in

    target = postgres_at(database) if database else sqlite_in(data_folder(data))
    count = backup.restore(file.expanduser(), target)
    print(f"Restored {counted(count, 'table')} to {described(target)}")
