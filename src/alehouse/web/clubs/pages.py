"""A club's pages. Each asks for itself again every few seconds: see `render.live_page`."""

import asyncio
import secrets
import time
from itertools import groupby
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from alehouse.clubs import calendar, export, ratings
from alehouse.clubs.club import Sheet
from alehouse.clubs.standings import BYE, WIN, places, points, standings
from alehouse.core.catalogue import title_of
from alehouse.core.errors import Forbidden, NotFound
from alehouse.language import _
from alehouse.web.clubs.cards import cards, figure, scores
from alehouse.web.clubs.round_form import choices
from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import new_router
from alehouse.web.http.links import invitation
from alehouse.web.http.render import as_json, attachment, go_to, is_current, live_page, root
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.pages.menu import offers

router = new_router()


class Visit:
    """Someone's look at a club, with what all of its templates are given."""

    def __init__(self, request: Request, sheet: Sheet, caller: CallerDep) -> None:
        self.request, self.sheet, self.caller = request, sheet, caller
        self.club, self.me = sheet.club, sheet.club.member_of(caller)
        self.invited = invitation(request, f"/c/{self.club.id}#here")
        self.seat = sheet.last_round.get(self.me.id) if self.me else None
        ended = sum(bool(game.result) for game in sheet.games)
        self.state = sheet.version, self.club.closed, ended, self.invited.link, caller.holder

    def page(self, template: str, *besides: object, **more: Any) -> Response:
        """`besides` is whatever else changes what the page shows."""
        context = {
            "base": f"{root(self.request)}/c/{self.club.id}",
            "club": self.club,
            "names": self.club.names,
            "me": self.me,
            "host": self.club.is_host(self.caller),
            "seat": self.seat,
            "invited": self.invited,
            "figure": figure,
            "scoring": {"win": WIN, "bye": BYE, "of": points, "settled": ratings.SETTLED},
        }
        state = self.state, *besides
        return live_page(self.request, f"clubs/{template}.html", state, **context | more)

    def is_current(self, *besides: object) -> bool:
        return is_current(self.request, (self.state, *besides))


async def _visit(id: str, request: Request, clubs: ClubsDep, caller: CallerDep) -> Visit:
    return Visit(request, await clubs.evening(id), caller)


VisitDep = Annotated[Visit, Depends(_visit)]
UNCHANGED = 204


async def _tonight(visit: Visit, clubs: ClubsDep, template: str, **more: Any) -> Response:
    sheet, club = visit.sheet, visit.club
    live = await clubs.tables_in_play(sheet)
    play = [(table.actor, scores(table)) for table in live.values()]
    if visit.is_current(play):
        return Response(status_code=UNCHANGED)
    shown = cards(sheet, sheet.games, live)
    return visit.page(
        template,
        play,
        awaited=sheet.awaited,
        just_ended=calendar.just_ended(club, time.time()),
        current=[card for card in shown if card.game.fixture.round == club.round > 0],
        earlier=[card for card in shown if not card.game.fixture.round == club.round > 0][::-1],
        lines=standings(sheet.games, [member.id for member in club.present]),
        **more,
    )


@router.get("/c/{id}")
async def evening_page(visit: VisitDep, clubs: ClubsDep) -> Response:
    caller, polled = visit.caller, "x-stamp" in visit.request.headers
    name = "" if visit.me or polled else (await visitor_of(visit.request, caller)).name
    return await _tonight(visit, clubs, "evening", visitor_name=name, choices=choices)


@router.get("/c/{id}/screen")
async def screen_page(visit: VisitDep, clubs: ClubsDep) -> Response:
    """The same for whoever looks, since a host's own laptop may drive the screen."""
    return await _tonight(visit, clubs, "screen", me=None)


@router.get("/c/{id}/members")
async def members_page(visit: VisitDep) -> Response:
    visit.club.need_host(visit.caller)
    return Response(status_code=UNCHANGED) if visit.is_current() else visit.page("members")


@router.get("/c/{id}/claim")
async def claim_page(visit: VisitDep) -> Response:
    return Response(status_code=UNCHANGED) if visit.is_current() else visit.page("claim")


@router.get("/c/{id}/result")
async def result_form(visit: VisitDep) -> Response:
    visit.club.need_host(visit.caller)
    if visit.is_current():
        return Response(status_code=UNCHANGED)
    return visit.page("result", games=[each.game for each in offers()], key=secrets.token_hex())


@router.get("/c/{id}/games/{game}")
async def correction_form(id: str, game: str, visit: VisitDep, clubs: ClubsDep) -> Response:
    found = await clubs.game(id, visit.caller, game)
    if visit.is_current():
        return Response(status_code=UNCHANGED)
    (card,) = cards(visit.sheet, [found], {})
    return visit.page("correct", card=card, places=places(found))


@router.get("/c/{id}/season")
async def season_page(
    id: str,
    visit: VisitDep,
    clubs: ClubsDep,
    number: int | None = None,
    evening: int | None = None,
) -> Response:
    """With the games of one evening, by default the last."""
    if visit.is_current():
        return Response(status_code=UNCHANGED)
    sheet = await clubs.season(id, number)
    by_evening = sorted(sheet.games, key=lambda game: game.fixture.evening)
    evenings = {n: list(games) for n, games in groupby(by_evening, lambda g: g.fixture.evening)}
    evening = evening if evening in evenings else max(evenings, default=0)
    lines, rated = await asyncio.to_thread(
        lambda: (standings(sheet.games), ratings.by_game(sheet.games))
    )
    return visit.page(
        "season",
        names=sheet.club.names,
        number=number or sheet.club.season,
        lines=lines,
        rated={title_of(game): each for game, each in rated.items()},
        evenings=list(evenings),
        evening=evening,
        evening_lines=standings(evenings.get(evening, [])),
        played=cards(sheet, evenings.get(evening, []), {}),
    )


@router.get("/c/{id}/{which}.csv")
async def download(id: str, which: str, clubs: ClubsDep, number: int | None = None) -> Response:
    sheets = {"standings": export.standings_sheet, "games": export.games_sheet}
    if which not in sheets:
        raise NotFound("not_found", _("there is nothing at this address"))
    season = await clubs.season(id, number)
    name = f"season-{number or season.club.season}-{which}.csv"
    return attachment(name, await asyncio.to_thread(sheets[which], season), "text/csv")


async def _club_of(table_id: str, tables: TablesDep, clubs: ClubsDep, caller: CallerDep) -> Sheet:
    """A table's spectators don't get its club's link."""
    company = (await tables.get(table_id)).company
    sheet = await clubs.evening(company.club or "")
    if not (company.includes(caller) or any(map(caller.owns, sheet.club.holders))):
        raise Forbidden("not_member", _("ask one of this club's members for its link"))
    return sheet


@router.get("/t/{id}/club")
async def back_to_the_club(
    id: str, request: Request, tables: TablesDep, clubs: ClubsDep, caller: CallerDep
) -> Response:
    return go_to(request, f"/c/{(await _club_of(id, tables, clubs, caller)).club.id}")


@router.get("/t/{id}/club/next")
async def next_table(id: str, tables: TablesDep, clubs: ClubsDep, caller: CallerDep) -> Response:
    """Where the last round has put whoever is looking at one of a club's tables."""
    sheet = await clubs.evening((await tables.get(id)).company.club or "")
    me = sheet.club.member_of(caller)
    seat = sheet.last_round.get(me.id) if me else None
    if seat and seat.fixture.id != id and seat.fixture.kind == "bye":
        return as_json({"bye": seat.fixture.id})
    return as_json({"table": seat.fixture.id if seat and seat.in_play else None})
