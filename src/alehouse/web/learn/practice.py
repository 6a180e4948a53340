"""What leads from one table to the next: trying again, the next puzzle, and playing on."""

from typing import Annotated

from fastapi import Form, Request, Response

from alehouse.learn.practice.series import Course, Retry
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import go_to, root
from alehouse.web.http.services import PracticeDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.learn.puzzles import onward
from alehouse.web.table.answers import Answer
from alehouse.web.table.review import ReviewDep

router = new_router(prefix="/t/{id}")


@router.post("/retry")
@counts_as("tables")
async def retry(
    id: str,
    at: Annotated[int, Form()],
    request: Request,
    review: ReviewDep,
    practice: PracticeDep,
    caller: CallerDep,
) -> Response:
    table_id = await practice.retry(review, Retry(id, at), caller)
    return go_to(request, onward(type(review.game), table_id))


@router.post("/next-puzzle")
@counts_as("tables")
async def next_puzzle(
    id: str, request: Request, practice: PracticeDep, caller: CallerDep
) -> Answer:
    solving = await practice.solving(id, caller)
    kind, series = type(solving.table.game), solving.question.series
    theme = series.theme if isinstance(series, Course) else ""
    return {"go": root(request) + onward(kind, await practice.next_in(series, kind, caller), theme)}


@router.post("/play-on")
@counts_as("tables")
async def play_on(id: str, request: Request, practice: PracticeDep, caller: CallerDep) -> Answer:
    name = (await visitor_of(request, caller)).name
    return {"go": f"{root(request)}/t/{await practice.play_on(id, caller, name)}"}
