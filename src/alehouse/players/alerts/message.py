"""What an alert says. It may be read off a locked screen, so it names nobody and has no link."""

import msgspec

from alehouse.core.catalogue import find
from alehouse.language import _, speaking
from alehouse.tables.model.caller import digest

SIZE = 512
"""All are padded to so many bytes, since the push service sees how long one is."""


def tag_of(table_id: str) -> str:
    """Stands for a table, whose id would let anyone in. Only its own players can look it up."""
    return digest(f"alert {table_id}")[:20]


def message(table_id: str, game: str, language: str) -> bytes:
    """As `alert-worker.js` reads it."""
    with speaking(language):
        words = {"title": _("Your turn"), "body": find(game).title}
    return msgspec.json.encode({**words, "tag": tag_of(table_id)}).ljust(SIZE)
