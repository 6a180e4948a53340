"""What a club's members and hosts do from its pages. An empty answer makes the page look again."""

import time
from typing import Annotated

from fastapi import Form, Request, Response
from msgspec.structs import replace

from alehouse.clubs import calendar, membership
from alehouse.clubs.club import Club, Sheet
from alehouse.core.errors import InputError
from alehouse.core.names import usable
from alehouse.language import _
from alehouse.tables.model.caller import new_secret
from alehouse.web.clubs.round_form import RoundFormDep
from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import BrowserDep, CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.links import invitation
from alehouse.web.http.render import as_json, done, fragment, go_to
from alehouse.web.http.services import PlayersDep

Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

router = new_router()


@router.post("/clubs")
@counts_as("clubs")
async def found(request: Request, clubs: ClubsDep, caller: CallerDep, name: Text = "") -> Response:
    return go_to(request, f"/c/{(await clubs.create(name, caller)).id}")


@router.post("/c/{id}/arrive")
@counts_as("moves")
async def arrive(
    id: str,
    clubs: ClubsDep,
    players: PlayersDep,
    browser: BrowserDep,
    caller: CallerDep,
    name: Text = "",
) -> Response:
    membership.refuse_a_namesake((await clubs.evening(id)).club, caller, name)
    await clubs.arrive(id, caller, name)
    if usable(name):
        await players.rename(browser, name, replacing=False)
    return done()


@router.post("/c/{id}/leave")
@counts_as("moves")
async def leave(id: str, clubs: ClubsDep, caller: CallerDep) -> Response:
    await clubs.leave(id, caller)
    return done()


@router.post("/c/{id}/claim")
@counts_as("moves")
async def claim(
    id: str, request: Request, clubs: ClubsDep, caller: CallerDep, token: Text
) -> Response:
    await clubs.accept_link(id, caller, token)
    return go_to(request, f"/c/{id}")


@router.post("/c/{id}/rounds")
@counts_as("tables")
async def start_round(id: str, form: RoundFormDep, clubs: ClubsDep, caller: CallerDep) -> Response:
    order = form.order((await clubs.evening(id)).club)
    await clubs.start_round(id, caller, order, after=(form.season, form.games))
    return done()


@router.post("/c/{id}/result")
@counts_as("moves")
async def enter_result(
    id: str,
    request: Request,
    clubs: ClubsDep,
    caller: CallerDep,
    key: Text,
    game: Text,
    member: Annotated[list[str], Form()] = [],  # noqa: B006 (FastAPI copies it)
    place: Annotated[list[int], Form()] = [],  # noqa: B006
) -> Response:
    rows = [(who, where) for who, where in zip(member, place, strict=False) if who]
    if len(dict(rows)) < len(rows):
        raise InputError(_("someone is in this result twice"))
    await clubs.enter(id, caller, key, game, dict(rows))
    return go_to(request, f"/c/{id}#standings")


@router.post("/c/{id}/games/{game}")
@counts_as("moves")
async def correct(
    id: str,
    game: str,
    request: Request,
    clubs: ClubsDep,
    caller: CallerDep,
    place: Annotated[list[int], Form()],
) -> Response:
    fixture, club = await clubs.correct(id, caller, game, place), (await clubs.evening(id)).club
    tonight = (fixture.season, fixture.evening) == (club.season, club.evening)
    page = "" if tonight else f"/season?number={fixture.season}&evening={fixture.evening}"
    return go_to(request, f"/c/{id}{page}#game-{game}")


@router.post("/c/{id}/games/{game}/end")
@counts_as("moves")
async def end_table(id: str, game: str, clubs: ClubsDep, caller: CallerDep) -> Response:
    await clubs.end_table(id, caller, game)
    return done()


@router.post("/c/{id}/games/{game}/void")
@counts_as("moves")
async def void(id: str, game: str, clubs: ClubsDep, caller: CallerDep, on: Flag) -> Response:
    await clubs.set_void(id, caller, game, on)
    return done()


@router.post("/c/{id}/evening")
@counts_as("moves")
async def evening(id: str, clubs: ClubsDep, caller: CallerDep, on: Flag) -> Response:
    await clubs.as_host(
        id, caller, lambda s: calendar.opened(s, time.time()) if on else calendar.closed(s.club)
    )
    return done()


@router.post("/c/{id}/season")
@counts_as("moves")
async def next_season(id: str, request: Request, clubs: ClubsDep, caller: CallerDep) -> Response:
    await clubs.as_host(id, caller, calendar.next_season)
    return go_to(request, f"/c/{id}")


@router.post("/c/{id}/name")
@counts_as("moves")
async def rename_club(id: str, clubs: ClubsDep, caller: CallerDep, name: Text = "") -> Response:
    await clubs.as_host(id, caller, lambda s: replace(s.club, name=membership.club_name(name)))
    return done()


@router.post("/c/{id}/members")
@counts_as("moves")
async def enrol(id: str, clubs: ClubsDep, caller: CallerDep, name: Text = "") -> Response:
    await clubs.as_host(id, caller, lambda sheet: membership.enrol(sheet.club, name))
    return done()


@router.post("/c/{id}/members/everyone")
@counts_as("moves")
async def everyone_is_here(id: str, clubs: ClubsDep, caller: CallerDep) -> Response:
    def decide(sheet: Sheet) -> Club:
        everyone = [member.id for member in sheet.club.roll]
        return membership.mark(sheet, everyone, True, time.time())

    await clubs.as_host(id, caller, decide)
    return done()


@router.post("/c/{id}/members/{member}/present")
@counts_as("moves")
async def mark(id: str, member: str, clubs: ClubsDep, caller: CallerDep, on: Flag) -> Response:
    await clubs.as_host(id, caller, lambda sheet: membership.mark(sheet, [member], on, time.time()))
    return done()


@router.post("/c/{id}/members/{member}/host")
@counts_as("moves")
async def set_host(
    id: str, member: str, request: Request, clubs: ClubsDep, caller: CallerDep, on: Flag
) -> Response:
    entry = await clubs.as_host(
        id, caller, lambda s: membership.set_host(s.club, s.club.member(member), on)
    )
    return done() if entry.club.is_host(caller) else go_to(request, f"/c/{id}")


@router.post("/c/{id}/members/{member}/name")
@counts_as("moves")
async def rename(
    id: str, member: str, clubs: ClubsDep, caller: CallerDep, name: Text = ""
) -> Response:
    await clubs.as_host(
        id, caller, lambda s: membership.rename(s.club, s.club.member(member), name)
    )
    return done()


@router.post("/c/{id}/members/{member}/remove")
@counts_as("moves")
async def remove(
    id: str, member: str, request: Request, clubs: ClubsDep, caller: CallerDep
) -> Response:
    entry = await clubs.as_host(
        id, caller, lambda sheet: membership.remove(sheet.club, sheet.club.member(member))
    )
    return done() if entry.club.is_host(caller) else go_to(request, f"/c/{id}")


@router.post("/c/{id}/members/{member}/link")
@counts_as("moves")
async def link(
    id: str, member: str, request: Request, clubs: ClubsDep, caller: CallerDep
) -> Response:
    token = new_secret()
    entry = await clubs.as_host(
        id, caller, lambda s: membership.offer_link(s.club, s.club.member(member), token)
    )
    invited, name = invitation(request, f"/c/{id}/claim#{token}"), entry.club.names[member]
    return as_json({"show": fragment(request, "clubs/link.html", invited=invited, name=name)})
