"""Hears from PostgreSQL of every change, whichever server made it."""

import logging
import threading
from collections.abc import Callable

import sqlalchemy as sa

from alehouse.tables.storage.database import cause_of

CHANNEL = "alehouse"
"""A notice is a table's id and its new version, and so holds no card."""
PAUSE = 0.5

log = logging.getLogger(__name__)


class Listener(threading.Thread):
    """Calls `heard` on its own thread. What is sent while it reconnects is lost to it."""

    def __init__(self, engine: sa.Engine, heard: Callable[[str, int], object]) -> None:
        super().__init__(name="alehouse-listen", daemon=True)
        self._engine, self._heard = engine, heard
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def run(self) -> None:
        import psycopg

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        connected = True
        while not self._closed.is_set():
            try:
                with psycopg.connect(**options, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    connected = True
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=PAUSE):
                            self._pass_on(notice.payload)
            except psycopg.Error as error:
                if connected:
                    log.warning("Not hearing from the database for now: %s", cause_of(error))
                connected = False
                self._closed.wait(PAUSE)

    def _pass_on(self, payload: str) -> None:
        table_id, _, version = payload.partition(" ")
        if version.isdecimal() and not self._closed.is_set():
            self._heard(table_id, int(version))
