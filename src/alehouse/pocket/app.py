"""The app as a pocket has it: a server's, less all that needs other devices or processes."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import fields
from pathlib import Path

from msgspec.structs import replace
from starlette.formparsers import MultiPartParser

from alehouse.learn.practice.service import Practice
from alehouse.players.boxes.service import Boxes
from alehouse.players.service import Players
from alehouse.pocket import device
from alehouse.pocket.backup import LARGEST
from alehouse.tables.model import Terms
from alehouse.tables.service import Tables
from alehouse.tables.storage.store import Store
from alehouse.web.assembly import App
from alehouse.web.server.settings import Limits, Settings
from alehouse.workers.coaching import CoachJobs


def create_app(address: str, folder: Path, terms: Terms) -> App:
    """`address` is the site's, and `folder` holds its database."""
    MultiPartParser.spool_max_size = LARGEST  # a larger upload would need a thread
    unlimited = Limits(**{limit.name: 0 for limit in fields(Limits)})
    terms = replace(terms, served=False)
    app = App(openapi_url=None)
    app.assemble(Settings(folder, public_url=address, limits=unlimited, terms=terms))
    app.include_router(device.router)
    return app


@asynccontextmanager
async def running(app: App, store: Store) -> AsyncIterator[None]:
    """All that the app has in memory of the database lasts as long as this."""
    async with (
        Tables(store, app.state.settings.terms) as app.state.tables,
        Players(app.state.tables) as app.state.players,
        aclosing(CoachJobs(app.state.tables.staff)) as app.state.coach,
    ):
        app.state.boxes = Boxes(app.state.tables)
        app.state.practice = Practice(app.state.tables, app.state.coach)
        yield
