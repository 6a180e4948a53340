"""Takes subscriptions, and sends what is queued. Use it on one event loop, inside `async with`.

A move only adds rows to the queue. Every server looks there, and sends from threads of its own.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from alehouse.core.errors import InputError
from alehouse.core.extras import needs_extra
from alehouse.language import call_in, current
from alehouse.players.alerts.message import message
from alehouse.players.alerts.storage import Alert, AlertStore, enqueue
from alehouse.players.alerts.subscription import Subscription
from alehouse.players.player import Browser
from alehouse.players.service import Players
from alehouse.tables.service import Tables
from alehouse.tables.storage.store import Store

if TYPE_CHECKING:
    from alehouse.players.alerts.push import Pusher

GLANCE = 1.0
"""Seconds between looks at the queue."""
PAUSES = (60.0, 300.0, 1800.0, 7200.0, 60.0)
"""Seconds after each try before an alert is due again. The last is only that try's own time."""
SENDERS, BATCH = 8, 200

log = logging.getLogger(__name__)


def new_pusher(store: Store, contact: str, stand_in: str | None) -> "Pusher":
    try:
        from alehouse.players.alerts.push import Pusher, new_key
    except ImportError as error:
        raise needs_extra("alerts", error) from None
    return Pusher(AlertStore(store).key(new_key()), contact, stand_in)


class Alerts:
    def __init__(self, tables: Tables, players: Players, pusher: "Pusher") -> None:
        self._threads, self._players, self._pusher = tables.threads, players, pusher
        self._store = AlertStore(tables.store)
        self._senders = ThreadPoolExecutor(SENDERS, "alehouse-alerts")
        self.public_key = pusher.public_key
        tables.store.with_each_commit.append(enqueue)

    async def __aenter__(self) -> Self:
        self._sending = asyncio.create_task(self._keep_sending())
        return self

    async def __aexit__(self, *error: object) -> None:
        """Those under way are seen through, or the next start would send them again."""
        self._sending.cancel()
        await asyncio.wait([self._sending])
        await asyncio.to_thread(self._senders.shutdown, cancel_futures=True)

    async def is_on(self, browser: Browser) -> bool:
        return await self._subscription(browser) is not None

    async def subscribe(self, browser: Browser, subscription: Subscription) -> None:
        """A device has one subscription, which this replaces."""
        if subscription != await self._subscription(browser):
            await self._threads.quick(call_in, current(), self._pusher.check, subscription)
            device = (await self._players.enrol(browser)).device
            await self._threads.quick(self._store.subscribe, device, subscription)

    async def unsubscribe(self, browser: Browser) -> None:
        device = (await self._players.identify(browser.hashed)).device
        await self._threads.quick(self._store.unsubscribe, device)

    async def _subscription(self, browser: Browser) -> Subscription | None:
        device = (await self._players.identify(browser.hashed)).device
        return await self._threads.quick(self._store.subscription, device)

    async def _keep_sending(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with suppress(InputError):  # the database is away, and the store has logged it
                due = await self._threads.slow(self._store.due, BATCH)
                tries = (loop.run_in_executor(self._senders, self._try, alert) for alert in due)
                await asyncio.gather(*tries)
            await asyncio.sleep(GLANCE)

    def _try(self, alert: Alert) -> None:
        """The next try is set first, so that it also comes if this server dies in the middle."""
        try:
            if alert.tries >= len(PAUSES):
                self._store.drop(alert)
            elif self._store.claim(alert, PAUSES[alert.tries]):
                self._send(alert)
        except InputError:  # as above
            pass
        except Exception as error:  # its words might hold the endpoint
            log.error("An alert could not be sent (%s)", type(error).__name__)

    def _send(self, alert: Alert) -> None:
        subscription = self._store.subscription(alert.device)
        if subscription and (game := self._store.game_awaiting(alert)):
            words = message(alert.table_id, game, subscription.language)
            outcome = self._pusher.send(subscription, words)
            if outcome == "later":
                return
            if outcome == "gone":
                self._store.unsubscribe(alert.device, only=subscription)
        self._store.drop(alert)
