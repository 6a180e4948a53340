"""Asking for alerts, and following one. These routes exist only if the host has turned them on."""

from typing import Annotated

from fastapi import Request, Response
from pydantic import BaseModel, Field

from alehouse.language import current
from alehouse.players.alerts.message import tag_of
from alehouse.players.alerts.service import Alerts
from alehouse.players.alerts.subscription import Subscription
from alehouse.web.http.auth import BrowserDep, CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.manifest import manifest
from alehouse.web.http.render import as_json, go_to, root, to_table
from alehouse.web.http.services import TablesDep, kept

AlertsDep = Annotated[Alerts, kept("alerts")]

router = new_router()


class Keys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=100)


class Subscribing(BaseModel):
    """A browser's `PushSubscription`."""

    endpoint: str
    keys: Keys


@router.get("/me/alerts")
async def standing(alerts: AlertsDep, browser: BrowserDep) -> Response:
    return as_json({"key": alerts.public_key, "on": await alerts.is_on(browser)})


@router.post("/me/alerts", status_code=204)
@counts_as("moves")
async def subscribe(body: Subscribing, alerts: AlertsDep, browser: BrowserDep) -> None:
    keys = body.keys
    await alerts.subscribe(browser, Subscription(body.endpoint, keys.p256dh, keys.auth, current()))


@router.post("/me/alerts/stop", status_code=204)
@counts_as("moves")
async def stop(alerts: AlertsDep, browser: BrowserDep) -> None:
    await alerts.unsubscribe(browser)


@router.get("/turn/{tag}")
async def follow(tag: str, request: Request, tables: TablesDep, caller: CallerDep) -> Response:
    """To an alert's table, for a player of it. Anyone else gets their own home page."""
    for table in await tables.listings(caller):
        if tag_of(table.id) == tag:
            return to_table(request, table.id)
    return go_to(request, "/")


@router.get("/manifest.webmanifest")
async def describe_app(request: Request) -> Response:
    """An iPhone gives alerts only to a page that is on its home screen as an app."""
    return Response(manifest(f"{root(request)}/"), media_type="application/manifest+json")
