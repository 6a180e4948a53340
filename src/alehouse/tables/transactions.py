"""Changes a table that other requests, and other servers, may be changing too."""

from collections.abc import Callable, Sequence

from alehouse.core.errors import InputError, Unavailable
from alehouse.tables.cache import Cache
from alehouse.tables.model.table import Table, Write
from alehouse.tables.storage.saving import Saver
from alehouse.tables.storage.store import Overtaken, out_of_reach


async def transact(
    cache: Cache, saver: Saver, table_id: str, plan: Callable[[Table], Sequence[Write]]
) -> Table:
    """Commit what `plan` proposes, this table's write first, and ask again if overtaken.

    A refusal, or having nothing to do, counts only once the copy is known to be current.
    """
    table, current = await cache.held(table_id), False
    while True:
        try:
            if writes := plan(table):
                await saver.save(writes)
                return writes[0].after
            if current:
                return table
        except InputError as error:
            if current or isinstance(error, Unavailable):
                raise
        except Overtaken:
            if (await cache.fresh(table_id)).version == table.version:
                raise out_of_reach() from None  # by nobody, so trying again would never end
        table, current = await cache.fresh(table_id), True
