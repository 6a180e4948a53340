"""`alehouse backup` and `alehouse restore`."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
    with _tidy_if_stopped():
        copied = back_up(source, path)
    print(f"Backed up {counted(copied.tables, 'table')} to {path}")
    _warn_of(copied.damaged)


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
    with _tidy_if_stopped():
        copied = backup.restore(file.expanduser(), target)
    print(f"Restored {counted(copied.tables, 'table')} to {described(target)}")
    _warn_of(copied.damaged)


def _warn_of(damaged: Sequence[str]) -> None:
    from alehouse.core.text import plain

    for table_id in damaged:
        typer.echo(f"alehouse: table {plain(table_id)} is damaged, and was left out", err=True)


@contextmanager
def _tidy_if_stopped() -> Iterator[None]:
    """Unwind on SIGTERM, or when the terminal closes, as on Ctrl-C: a partial copy is removed."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    known = (getattr(signal, name) for name in names if hasattr(signal, name))
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
