"""Those who wait for a table to change. Nothing queues for one: it is only woken."""

import asyncio


def _wake(*watchers: asyncio.Future[None]) -> None:
    for watcher in watchers:
        if not watcher.done():
            watcher.set_result(None)


class Watchers:
    def __init__(self) -> None:
        self.by_table: dict[str, set[asyncio.Future[None]]] = {}

    async def wait(self, table_id: str, timeout: float) -> None:
        loop = asyncio.get_running_loop()
        self.by_table.setdefault(table_id, set()).add(woken := loop.create_future())
        alarm = loop.call_later(timeout, _wake, woken)
        try:
            await woken
        finally:
            alarm.cancel()
            self.by_table[table_id].remove(woken)
            if not self.by_table[table_id]:
                del self.by_table[table_id]

    def wake(self, *table_ids: str) -> None:
        for table_id in table_ids:
            _wake(*self.by_table.get(table_id, ()))
