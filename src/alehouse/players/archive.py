"""A player's games as one file. It blocks."""

import io
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

from alehouse.core.errors import NotFound, Unavailable
from alehouse.players.history import day_of
from alehouse.tables.model import Caller, mode_of
from alehouse.tables.storage.store import Store, is_damaged

MOST_RECORDS = 2000
"""Each is replayed, so only the latest are taken."""


def archive(store: Store, caller: Caller, results: str) -> bytes:
    """A zip of their results' sheet, and of each record that its table would give out."""
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("results.csv", results)
        for listing in store.listings(caller.holders, MOST_RECORDS):
            if listing.company.status != "waiting" and (record := _record(store, listing.id)):
                name = f"{day_of(listing.created)}-{listing.game}-{listing.id}.json"
                zipped.writestr(name, record)
    return file.getvalue()


def _record(store: Store, table_id: str) -> str | None:
    """Past the cache, which one download would otherwise fill with old games."""
    try:
        with suppress(NotFound):
            table = store.load(table_id)
            if not mode_of(table.game.name, table.company).why_no_record(table):
                return table.record(store.moves(table)).dumps()
    except Unavailable as error:
        if not is_damaged(error):
            raise
    return None
