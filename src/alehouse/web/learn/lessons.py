"""Starting a lesson and leaving one, and offering one to a newcomer."""

import asyncio
from typing import Annotated, Literal

from fastapi import Form, Request, Response
from pydantic import BaseModel

from alehouse.bots import ladder
from alehouse.core.errors import NotFound
from alehouse.core.game import Game
from alehouse.core.names import GUEST
from alehouse.core.record import HUMAN
from alehouse.drawing.lessons import Lesson
from alehouse.language import _
from alehouse.learn.lessons import LessonMode, find_lesson, following, laid_out, sequel_rules
from alehouse.tables.model import Caller, Table
from alehouse.tables.service import Tables
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.newcomers import note_taught
from alehouse.web.http.render import as_json, root, to_table
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.shelves import Shelves

router = new_router()


class Leaving(BaseModel):
    choice: Literal["play", "next"]


@router.post("/games/{name}/lessons/{lesson}")
@counts_as("tables")
async def start_lesson(
    request: Request,
    kind: KindDep,
    lesson: str,
    tables: TablesDep,
    caller: CallerDep,
    instead_of: Annotated[str, Form()] = "",
) -> Response:
    """The table that it is taken `instead_of` leaves the visitor's list, unplayed."""
    table = await _open(tables, kind, find_lesson(kind, lesson), caller)
    response = note_taught(request, to_table(request, table.id), kind)
    if not instead_of:
        return response
    shelves = Shelves(request, await visitor_of(request, caller))
    shelves.removed.add(instead_of)
    return shelves.kept_by(response)


@router.post("/t/{id}/leave-lesson")
@counts_as("tables")
async def leave_lesson(
    id: str, body: Leaving, request: Request, tables: TablesDep, caller: CallerDep
) -> Response:
    """For the next lesson, or for a game against the lowest level."""
    table = await tables.get(id)
    if not isinstance(mode := tables.mode(table), LessonMode):
        raise NotFound("no_lesson", _("there is no lesson at this table"))
    kind, lesson = type(table.game), mode.bookmark(table).lesson
    if body.choice == "next" and (next_lesson := following(kind, lesson)):
        opened = await _open(tables, kind, next_lesson, caller)
    else:
        seats, rules = [HUMAN, ladder(table.game)[0]], sequel_rules(kind, lesson)
        name = (await visitor_of(request, caller)).name or GUEST
        opened = await tables.create(kind.name, seats, caller, rules=rules, names={0: name})
    return as_json({"go": f"{root(request)}/t/{opened.id}"})


async def _open(tables: Tables, kind: type[Game], lesson: Lesson, caller: Caller) -> Table:
    return await tables.open_exercise(*await asyncio.to_thread(laid_out, kind, lesson, caller))
