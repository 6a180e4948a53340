"""A service worker can neither read nor set cookies, so the app's are kept in its database."""

import json
from contextlib import suppress
from http.cookies import SimpleCookie

from alehouse.core.errors import Unavailable
from alehouse.tables.storage.schema import shared_values
from alehouse.tables.storage.store import Store
from alehouse.web.http.auth import COOKIE

DEVICE = "this-device".ljust(43, "-")
"""Nobody else can call, so it need not be secret. All stored seats are held under it."""
_ROW = shared_values.c.name == "cookies"


class Jar:
    def __init__(self, store: Store) -> None:
        self._store = store
        with store.transaction() as connection:
            row = connection.execute(shared_values.select().where(_ROW)).first()
        self._cookies: dict[str, str] = json.loads(row.value) if row else {}

    @property
    def header(self) -> str:
        cookies = {**self._cookies, COOKIE: DEVICE}
        return "; ".join(f"{name}={value}" for name, value in cookies.items())

    def take(self, header: str) -> None:
        """Heed a `Set-Cookie`. If storage is full, it holds until the worker ends."""
        given = {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        cookies = {name: value for name, value in (self._cookies | given).items() if value}
        if cookies == self._cookies:
            return
        self._cookies, row = cookies, {"name": "cookies", "value": json.dumps(cookies)}
        with suppress(Unavailable), self._store.transaction() as connection:
            connection.execute(shared_values.delete().where(_ROW))
            connection.execute(shared_values.insert(), row)
