"""Keeps a copy of the database in the browser's storage, since Pyodide's files are only in memory.

The copy is the database's file cut into blocks, of which only those that changed are written.
"""

import sqlite3
from pathlib import Path
from typing import Literal, Protocol

BLOCK = 8192
"""Stored copies are cut like this, so never change it."""

Fault = Literal["", "full", "overtaken", "failed"]
"""`overtaken`: what is stored is no longer what was read, as when someone has cleared it."""


class Disk(Protocol):
    """See `worker/disk.js`."""

    async def read(self) -> bytes | memoryview:
        """All the blocks in order."""

    async def write(self, count: int, changed: list[tuple[int, bytes]]) -> Fault:
        """All or nothing. `count` is how many blocks there are afterwards."""


class Mirror:
    def __init__(self, disk: Disk, file: Path, stored: bytes, blank: bytes) -> None:
        """Lay out what is `stored` as the database's file, which nothing may have open."""
        for suffix in ("-wal", "-shm", "-journal"):
            file.with_name(file.name + suffix).unlink(missing_ok=True)
        file.write_bytes(stored or blank)
        self._disk, self._stored = disk, stored
        self._watcher = sqlite3.connect(file)
        self._seen: int | None = None

    def close(self) -> None:
        self._watcher.close()

    async def update(self, *, regardless: bool) -> Fault:
        """Store all that has been committed. Writing `regardless` shows if we are overtaken."""
        (version,) = self._watcher.execute("PRAGMA data_version").fetchone()
        if version == self._seen and not regardless:
            return ""
        image, stored = self._watcher.serialize(), self._stored
        view, starts = memoryview(image), range(0, len(image), BLOCK)
        changed = [
            (number, image[at : at + BLOCK])
            for number, at in enumerate(starts)
            if not stored.startswith(view[at : at + BLOCK], at)
        ]
        if (changed or regardless) and (fault := await self._disk.write(len(starts), changed)):
            return fault
        self._stored, self._seen = image, version
        return ""
