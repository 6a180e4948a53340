"""Adding a device to a player, by a code or their recovery link, and revoking one."""

from typing import Annotated

from fastapi import Form, Request, Response

from alehouse.players.codes import MINUTES
from alehouse.players.player import Browser
from alehouse.tables.model import Caller
from alehouse.web.http.auth import BrowserDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.links import invitation
from alehouse.web.http.render import as_json, done, fragment, go_to, live_page
from alehouse.web.http.services import PlayersDep, SharingDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.players.fresh import FreshCallerDep

Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

router = new_router(prefix="/me")


def _show(request: Request, template: str, **context: object) -> Response:
    return as_json({"show": fragment(request, f"players/{template}.html", **context)})


@router.post("/code")
@counts_as("moves")
async def offer_code(
    request: Request,
    browser: BrowserDep,
    players: PlayersDep,
    sharing: SharingDep,
    share: Flag = False,
) -> Response:
    if share:
        await sharing.share(request)
    code = await players.offer_code(browser)
    invited = invitation(request, f"/me/add#{code}")
    return _show(request, "code", code=code, invited=invited, minutes=MINUTES)


@router.post("/recovery")
@counts_as("moves")
async def offer_recovery(request: Request, browser: BrowserDep, players: PlayersDep) -> Response:
    token = await players.offer_recovery(browser)
    return _show(request, "recovery", link=invitation(request, f"/me/recover#{token}").link)


@router.post("/devices/{device}/revoke")
@counts_as("moves")
async def revoke(
    device: str, request: Request, browser: BrowserDep, players: PlayersDep, caller: FreshCallerDep
) -> Response:
    await players.revoke(browser, device)
    stays = (await players.identify(browser.hashed)).caller == caller
    return done() if stays else go_to(request, "/me")


@router.get("/add")
async def code_page(request: Request) -> Response:
    return live_page(request, "players/add.html", None)


@router.get("/recover")
async def recovery_page(request: Request) -> Response:
    return live_page(request, "players/recover.html", None)


@router.post("/add")
@counts_as("codes")
async def use_code(
    request: Request, browser: BrowserDep, players: PlayersDep, code: Text = "", sure: Flag = False
) -> Response:
    player = await players.with_code(browser, code)
    if not sure and await _would_share(request, browser, player):
        return await _ask(request, player, "add", code=code)
    await players.use_code(browser, code)
    return go_to(request, "/me")


@router.post("/recover")
@counts_as("codes")
async def use_recovery(
    request: Request, browser: BrowserDep, players: PlayersDep, token: Text = "", sure: Flag = False
) -> Response:
    player = await players.with_recovery(token)
    if not sure and await _would_share(request, browser, player):
        return await _ask(request, player, "recover", token=token)
    await players.use_recovery(browser, token)
    return go_to(request, "/me")


async def _would_share(request: Request, browser: Browser, player: Caller) -> bool:
    """Whether a browser has anything that it would give away, were the link someone else's."""
    services = request.app.state
    profile = await services.players.profile(browser)
    caller = profile.identity.caller
    return caller != player and bool(
        len(profile.devices) > 1
        or await services.tables.listings(caller, 1)
        or await services.clubs.of(caller)
        or await services.players.history(caller)
    )


async def _ask(request: Request, player: Caller, path: str, **fields: str) -> Response:
    name = (await visitor_of(request, player)).name
    return _show(request, "merge", name=name, path=path, fields=fields)
