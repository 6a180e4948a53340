"""What the worker calls, once Pyodide is up."""

import gc
import tempfile
from collections.abc import Callable

from alehouse.pocket.mirror import Disk

COMPILED, BLANK = "templates", "blank.sqlite3"
"""What a site's build leaves in the cache: compiled templates, and a database to begin with."""


async def launch(address: str, disk: Disk, tell: Callable[[str], None]) -> object:
    """Gives `Gateway.answer`."""
    gc.disable()  # all that is imported stays, so looking through it would only slow the start
    from alehouse.bots.cache import cache_folder
    from alehouse.drawing.markup import compiled
    from alehouse.pocket.gateway import Gateway

    compiled.read(cache_folder() / COMPILED)
    blank = file.read_bytes() if (file := cache_folder() / BLANK).exists() else b""
    gateway = await Gateway(address, tempfile.mkdtemp(), disk, tell, blank=blank).open()
    gc.freeze()
    gc.enable()
    return gateway.answer
