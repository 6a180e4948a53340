"""Takes the worker's requests to the app, and lets no answer out until what it shows is stored."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

import sqlalchemy as sa
from starlette.types import Message

from alehouse.core.errors import Unavailable
from alehouse.language import N_
from alehouse.pocket.app import create_app, running
from alehouse.pocket.cookies import Jar
from alehouse.pocket.mirror import Disk, Fault, Mirror
from alehouse.tables.model import Terms
from alehouse.tables.storage.database import FILE, sqlite_at
from alehouse.tables.storage.store import Store
from alehouse.workers.shared import SharedCause

REFUSING = 10.0
"""Seconds for which nothing is written after storing has failed, unless the player asks again."""

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Gateway:
    def __init__(
        self,
        address: str,
        folder: str | Path,
        disk: Disk,
        tell: Callable[[str], None],
        terms: Terms = Terms(),  # noqa: B008
        blank: bytes = b"",
    ) -> None:
        """`tell` hears `changed` when a table has, and `stalled` when a bot's move is refused.

        `blank` is an empty database, which saves a new device the making of one.
        """
        self.app = create_app(address, Path(folder), terms)
        self._file, self._disk, self._tell = Path(folder, FILE), disk, tell
        self._blank = blank
        self._turn, self._open = asyncio.Lock(), AsyncExitStack()
        self._fault: Fault = ""
        self._refusing_until, self._posting, self._is_open = 0.0, False, False

    async def open(self) -> Self:
        """Begin from what is stored, and forget all else."""
        await self.aclose()
        stored = bytes(await self._disk.read())
        self._mirror = Mirror(self._disk, self._file, stored, self._blank)
        self._open.callback(self._mirror.close)
        store = Store(sqlite_at(self._file))
        store.with_each_commit.append(lambda connection, writes: self._tell("changed"))
        sa.event.listen(store.engine, "before_execute", self._before_execute)
        self._jar = Jar(store)
        await self._open.enter_async_context(running(self.app, store))
        self._is_open = True
        return self

    async def aclose(self) -> None:
        self._is_open = False
        await self._open.aclose()

    async def answer(
        self, method: str, url: str, headers: Iterable[Sequence[str]], body: bytes | memoryview
    ) -> Answer:
        """If storing fails, the app goes back to what is stored, and is asked again."""
        request = method, url, [(name, value) for name, value in headers], bytes(body)
        async with self._turn:
            if method == "POST":
                self._posting, self._refusing_until = True, 0.0
            try:
                if not self._is_open:  # since even reading failed
                    await self.open()
                answer = await self._ask(*request)
                while not self._refusing and (fault := await self._store()):
                    if fault != "overtaken":
                        self._fault, self._refusing_until = fault, time.monotonic() + REFUSING
                    await self.open()
                    answer = await self._ask(*request)
                return answer
            finally:
                self._posting = False

    async def _store(self) -> Fault:
        """A post that changes nothing may say that it is done already, which must be so on disk."""
        return await self._mirror.update(regardless=self._posting)

    @property
    def _refusing(self) -> bool:
        return time.monotonic() < self._refusing_until

    def _before_execute(self, connection: object, statement: object, *others: object) -> None:
        if not (self._refusing and isinstance(statement, sa.Insert | sa.Update | sa.Delete)):
            return
        if not self._posting:
            self._tell("stalled")
        if self._fault == "full":
            cause = N_("this device is full, so that was not saved: make room on it and try again")
        else:
            cause = N_("this browser would not store that, so it was not saved: try again")
        raise Unavailable("storage_failed", SharedCause(cause))

    async def _ask(
        self, method: str, url: str, headers: list[tuple[str, str]], body: bytes
    ) -> Answer:
        parts, root = urlsplit(url), self.app.state.settings.root
        headers = [*headers, ("host", parts.netloc), ("cookie", self._jar.header)]
        scope = {
            "type": "http",
            "method": method,
            "scheme": parts.scheme,
            "root_path": root,
            "path": root + unquote(parts.path.removeprefix(root)),
            "query_string": parts.query.encode(),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers],
        }
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            await self.app(scope, receive, send)
        except Exception:  # the app has answered with its error page
            log.exception("A request failed")
        start, *rest = sent
        given = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
        for cookie in (value for name, value in given if name == "set-cookie"):
            self._jar.take(cookie)
        passed = [(name, value) for name, value in given if name != "set-cookie"]
        return Answer(start["status"], passed, b"".join(part["body"] for part in rest))
