"""All that a player can do about themselves. Use it on one event loop, inside `async with`.

Only `identify` answers from memory. Every change asks the database afresh who the browser is.
"""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Self, TypeVar, TypeVarTuple

from alehouse.core import names
from alehouse.core.errors import InputError
from alehouse.language import call_in, current
from alehouse.players.archive import archive
from alehouse.players.boxes.storage import BoxStore
from alehouse.players.codes import new_code, read_code
from alehouse.players.history import Played, results_sheet
from alehouse.players.player import Browser, Identity, Profile
from alehouse.players.removal import Removal
from alehouse.players.storage import PlayerStore
from alehouse.tables.model import Caller
from alehouse.tables.model.caller import digest, new_secret
from alehouse.tables.service import Tables

T = TypeVar("T")
Args = TypeVarTuple("Args")

KEPT = 20_000
"""How many browsers' and programs' identities stay in memory."""
GLANCE = 1.0
"""Seconds between looks for devices that another server has added or revoked."""


class Players:
    def __init__(self, tables: Tables) -> None:
        self._threads, self._games = tables.threads, tables.store
        self._store = PlayerStore(tables.store)
        # These read all of a player's games, and must leave threads for loading tables.
        self._long_work = asyncio.Lock()
        self._known: dict[str, Identity] = {}

    async def __aenter__(self) -> Self:
        self._following = asyncio.create_task(self._follow_other_servers())
        return self

    async def __aexit__(self, *error: object) -> None:
        self._following.cancel()
        await asyncio.wait([self._following])

    async def _follow_other_servers(self) -> None:
        seen: str | None = None
        while True:
            with suppress(InputError):  # the database is away, and the store has logged it
                if (epoch := await self._ask(self._store.epoch)) != seen:
                    self._known, seen = {}, epoch
            await asyncio.sleep(GLANCE)

    async def _ask(self, query: Callable[[*Args], T], *args: *Args) -> T:
        return await self._threads.quick(call_in, current(), lambda: query(*args))

    async def _regroup(self, change: Callable[[*Args], None], *args: *Args) -> None:
        """Make a change after which some device may be another player's."""
        await self._ask(change, *args)
        self._known = {}

    # Who is who

    async def identify(self, hashed: str) -> Identity:
        """By the hash of a secret. It may be a moment behind what another server has changed."""
        known = self._known  # if that is dropped meanwhile, an answer that is too old goes with it
        if (identity := known.get(hashed)) is None:
            identity = known[hashed] = await self._ask(self._store.identify, hashed)
            if len(known) > KEPT:
                del known[next(iter(known))]
        return identity

    async def profile(self, browser: Browser) -> Profile:
        """As the database has it now."""
        profile = await self._ask(self._store.profile, browser.hashed)
        if self._known.get(browser.hashed) != profile.identity:
            self._known.pop(browser.hashed, None)
        return profile

    async def enrol(self, browser: Browser) -> Identity:
        """Make sure that a browser has its rows in `players` and `devices`."""
        return await self._ask(self._store.enrol, browser)

    # The name

    async def name(self, caller: Caller) -> str:
        """The one that they chose, if any."""
        return await self._ask(self._store.name, caller) if caller.holder else ""

    async def rename(self, browser: Browser, name: str, *, replacing: bool = True) -> Caller:
        """Unless `replacing`, only a player who has no name takes it."""
        return await self._ask(self._store.set_name, browser, names.clean(name), replacing)

    async def remove_name(self, caller: Caller, besides: Mapping[str, Collection[int]]) -> None:
        """From tables, results and set-ups, with the seats by game that `besides` adds.

        Their own row is last, so that asking again after a crash still knows the name.
        """
        removal = Removal(self._games, caller, await self.name(caller), besides)
        async with self._long_work:
            await self._threads.slow(removal.run)
        await self._ask(BoxStore(self._games).clear_names, caller)
        await self._ask(self._store.clear_name, caller)

    # Games

    async def history(self, caller: Caller) -> list[Played]:
        """The latest first."""
        results = await self._threads.slow(self._store.results, caller)
        return [Played(result, caller) for result in results]

    async def with_tables(self, games: Sequence[Played]) -> Collection[str]:
        """The ids of those whose tables are still kept."""
        return await self._ask(self._games.versions, [game.result.id for game in games])

    async def archive(self, caller: Caller) -> bytes:
        sheet = results_sheet(await self.history(caller))
        async with self._long_work:
            return await self._threads.slow(archive, self._games, caller, sheet)

    # Devices

    async def offer_code(self, browser: Browser) -> str:
        """A code that adds one device. It replaces any other."""
        await self._ask(self._store.set_code, browser, digest(code := new_code()))
        return code

    async def offer_recovery(self, browser: Browser) -> str:
        """A token that adds a device as often as it is needed. It replaces any other."""
        await self._ask(self._store.set_recovery, browser, digest(token := new_secret()))
        return token

    async def with_code(self, browser: Browser, typed: str) -> Caller:
        """The player whom `use_code` would make a browser."""
        return await self._ask(self._store.with_code, browser, digest(read_code(typed)))

    async def with_recovery(self, token: str) -> Caller:
        """The player whom `use_recovery` would make a browser."""
        return await self._ask(self._store.with_recovery, digest(token))

    async def use_code(self, browser: Browser, typed: str) -> None:
        """The browser's player becomes the code's, with all of their devices, games and clubs."""
        await self._regroup(self._store.use_code, browser, digest(read_code(typed)))

    async def use_recovery(self, browser: Browser, token: str) -> None:
        await self._regroup(self._store.use_recovery, browser, digest(token))

    async def revoke(self, browser: Browser, device_id: str) -> None:
        """One of the player's devices becomes a blank player. What it held stays behind."""
        await self._regroup(self._store.revoke, browser, device_id)
