"""Puts a server's app together."""

from asyncio import CancelledError
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, nullcontext, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from alehouse.clubs.service import Clubs
from alehouse.learn.practice.service import Practice
from alehouse.learn.progress.service import Progress
from alehouse.players.alerts.service import Alerts, new_pusher
from alehouse.players.boxes.service import Boxes
from alehouse.players.service import Players
from alehouse.tables.service import Tables
from alehouse.tables.storage.store import Store
from alehouse.web.api import routes as api
from alehouse.web.assembly import App
from alehouse.web.clubs import routes as clubs
from alehouse.web.http import errors
from alehouse.web.http.auth import Devices
from alehouse.web.http.cut_off import CutOff
from alehouse.web.http.limits import Limiter
from alehouse.web.learn import progress
from alehouse.web.players import alerts
from alehouse.web.players import routes as players
from alehouse.web.server.settings import Settings
from alehouse.web.setups import effects, kits
from alehouse.workers.coaching import CoachJobs
from alehouse.workers.kits import KitJobs
from alehouse.workers.lab import LabJobs


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Kept but checked, so that an upgrade never pairs an old script with a new page.
        response.headers["cache-control"] = "no-cache"
        return response


class _Gzip(GZipMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The API answers each move with all the rules, and squeezing a map costs more than a move.
        worth_it = scope.get("method") == "GET" and not errors.is_api(scope)
        await (super().__call__ if worth_it else self.app)(scope, receive, send)


class _App(App):
    def openapi(self) -> dict[str, Any]:
        # FastAPI's own bearer dependency would declare this, but it doesn't work for sockets.
        schema = super().openapi()
        schema["components"]["securitySchemes"] = api.BEARER
        return schema


def create_app(settings: Settings) -> FastAPI:
    """The app, with its database open and up to date."""
    store = Store(settings.database_url())
    pusher = new_pusher(store, settings.alerts, settings.push_stand_in) if settings.alerts else None

    def alerting(tables: Tables, players: Players) -> Alerts | nullcontext[None]:
        return Alerts(tables, players, pusher) if pusher else nullcontext()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.tables = tables = Tables(store, settings.terms, settings.keep_days)
        app.state.clubs, staff = Clubs(tables), tables.staff
        async with (
            tables,
            Players(tables) as app.state.players,
            alerting(tables, app.state.players) as app.state.alerts,
            Progress(tables) as app.state.progress,
            aclosing(CoachJobs(staff)) as app.state.coach,
            aclosing(KitJobs(staff)) as app.state.kits,
            aclosing(LabJobs(staff.background)) as app.state.lab,
        ):
            app.state.boxes = Boxes(tables)
            app.state.practice = Practice(tables, app.state.coach)
            staff.engines.prepare_all()
            with suppress(CancelledError):  # a second Ctrl-C skips the wait, but not the closing
                yield

    app = _App(
        title="Alehouse",
        summary="Tabletop games, for people and programs.",
        version=version("alehouse"),
        lifespan=lifespan,
        docs_url=None,  # these two pages would load scripts from another host
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.assemble(settings, api.router)
    for pages in (effects, kits, players, progress):
        app.include_router(pages.router, include_in_schema=False)
    app.include_router(clubs.router)
    if pusher:
        app.include_router(alerts.router, include_in_schema=False)
    app.mount("/static", _Static(directory=Path(__file__).parent / "static"), name="static")
    app.add_middleware(CutOff)
    app.add_middleware(Devices)
    app.add_middleware(Limiter, settings.limits, app.state.allowances)
    app.add_middleware(_Gzip, minimum_size=1400, compresslevel=5)
    return app
