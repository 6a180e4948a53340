"""The pages that lead to puzzles: a game's own, and the day's. Only a post opens a table."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response

from alehouse.core.errors import NotFound, unknown
from alehouse.core.game import Game
from alehouse.language import _
from alehouse.learn.practice import daily
from alehouse.learn.practice.series import Course, OwnBlunders
from alehouse.learn.practice.setting import course
from alehouse.learn.practice.tally import Tally
from alehouse.learn.puzzles import shipped, themes_of
from alehouse.screen.clock import span
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import go_to, live_page
from alehouse.web.http.services import PracticeDep
from alehouse.web.pages.menu import KindDep, offer, offers

router = new_router()


async def _with_puzzles(kind: KindDep) -> type[Game]:
    if not shipped(kind):
        raise NotFound("no_puzzles", _("{title} has no puzzles", title=kind.title))
    return kind


PuzzlingDep = Annotated[type[Game], Depends(_with_puzzles)]


def _known(theme: str, kind: type[Game]) -> str:
    if theme and theme not in themes_of(kind):
        raise NotFound("no_theme", str(unknown("theme", theme, themes_of(kind))))
    return theme


@router.get("/puzzles")
async def daily_page(request: Request, practice: PracticeDep, caller: CallerDep) -> Response:
    attempts = await practice.attempts(caller)
    return live_page(
        request,
        "learn/puzzles/daily.html",
        None,
        offers=[each for each in offers() if each.puzzles],
        attempts=attempts,
        left=daily.seconds_left(attempts.now),
        span=span,
    )


@router.get("/games/{name}/puzzles")
async def puzzles_page(
    request: Request, kind: PuzzlingDep, practice: PracticeDep, caller: CallerDep, theme: str = ""
) -> Response:
    chosen, attempts = themes_of(kind).get(_known(theme, kind)), await practice.attempts(caller)

    def tally(theme: str = "") -> Tally:
        return Tally.of(attempts, kind.name, [puzzle.id for puzzle in course(kind, theme)])

    blunders = await practice.blunders(caller, kind, attempts)
    return live_page(
        request,
        "learn/puzzles/game.html",
        None,
        game=offer(kind).game,
        attempts=attempts,
        chosen=chosen,
        every=tally(),
        themes={each: tally(each.id) for each in themes_of(kind).values()},
        own=Tally.of(attempts, kind.name, [blunder.id for blunder in blunders]),
        span=span,
    )


@router.post("/games/{name}/puzzles")
@counts_as("tables")
async def next_in_course(
    request: Request,
    kind: PuzzlingDep,
    practice: PracticeDep,
    caller: CallerDep,
    theme: Annotated[str, Form()] = "",
) -> Response:
    table_id = await practice.next_in(Course(_known(theme, kind)), kind, caller)
    return go_to(request, onward(kind, table_id, theme))


@router.post("/games/{name}/puzzles/own")
@counts_as("tables")
async def next_own_blunder(
    request: Request, kind: PuzzlingDep, practice: PracticeDep, caller: CallerDep
) -> Response:
    return go_to(request, onward(kind, await practice.next_in(OwnBlunders(), kind, caller)))


@router.post("/games/{name}/puzzles/daily")
@counts_as("tables")
async def daily_puzzle(
    request: Request, kind: PuzzlingDep, practice: PracticeDep, caller: CallerDep
) -> Response:
    return go_to(request, onward(kind, await practice.daily(kind, caller)))


def onward(kind: type[Game], table_id: str | None, theme: str = "") -> str:
    """The path of a puzzle's table, or else of the page that says why none is due."""
    if table_id:
        return f"/t/{table_id}"
    return f"/games/{kind.name}/puzzles" + (f"?theme={theme}" if theme else "")
