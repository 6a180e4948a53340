"""A player's box for each game. Keeping and forgetting can both safely be repeated."""

from collections.abc import Callable, Mapping
from typing import TypeVar, TypeVarTuple

import msgspec

from alehouse.core.errors import InputError
from alehouse.core.names import shows
from alehouse.core.text import MAX_NAME, as_typed
from alehouse.language import _, call_in, current
from alehouse.players.boxes.setup import Setup
from alehouse.players.boxes.storage import BoxStore, Kind
from alehouse.tables.model import Caller
from alehouse.tables.service import Tables
from alehouse.tables.storage.threads import Threads

T = TypeVar("T")
Args = TypeVarTuple("Args")

LARGEST: dict[Kind, int] = {"last": 10_000, "setup": 10_000, "files": 500_000}
"""Bytes, as stored."""

_read_setup = msgspec.json.Decoder(Setup).decode


class Boxes:
    def __init__(self, tables: Tables) -> None:
        self._threads, self._store = tables.threads, BoxStore(tables.store)

    def of(self, caller: Caller, game: str) -> "Box":
        return Box(self._threads, self._store, caller, game)


class Box:
    """What one player keeps for one game, or for its companion."""

    def __init__(self, threads: Threads, store: BoxStore, caller: Caller, game: str) -> None:
        self._threads, self._store, self._caller, self._game = threads, store, caller, game

    async def _ask(self, query: Callable[[Caller, str, *Args], T], *args: *Args) -> T:
        return await self._threads.quick(
            call_in, current(), lambda: query(self._caller, self._game, *args)
        )

    async def _put(self, kind: Kind, name: str, value: object) -> None:
        if len(content := msgspec.json.encode(value)) > LARGEST[kind]:
            most = LARGEST[kind] // 1000
            raise InputError(_("that is too large to keep: the most is {most} kB", most=most))
        await self._ask(self._store.put, kind, name, content.decode())

    # The set-up that was last used

    async def last(self) -> Setup | None:
        content = await self._ask(self._store.content, "last", "")
        return _read_setup(content) if content else None

    async def keep_last(self, setup: Setup) -> None:
        await self._put("last", "", setup)

    # Named set-ups

    async def setups(self) -> dict[str, Setup]:
        contents = await self._ask(self._store.contents, "setup")
        return {name: _read_setup(content) for name, content in contents.items()}

    async def keep_setup(self, typed: str, setup: Setup) -> str:
        """Gives its name. It replaces any other of that name."""
        if not shows(name := as_typed(typed)):
            raise InputError(_("give the set-up a name"))
        if len(name) > MAX_NAME:
            raise InputError(_("a name can't be longer than {most} characters", most=MAX_NAME))
        await self._put("setup", name, setup)
        return name

    async def forget_setup(self, name: str) -> None:
        await self._ask(self._store.forget, "setup", name)

    # An owner's files, as the house rules that they stand for

    async def file_names(self) -> list[str]:
        return await self._ask(self._store.names, "files")

    async def files(self, name: str) -> dict[str, object] | None:
        content = await self._ask(self._store.content, "files", name)
        return msgspec.json.decode(content, type=dict[str, object]) if content else None

    async def keep_files(self, name: str, rules: Mapping[str, object]) -> None:
        """They replace any others of that name."""
        await self._put("files", name, rules)

    async def forget_files(self, name: str) -> None:
        await self._ask(self._store.forget, "files", name)
