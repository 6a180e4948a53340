"""Who is offered a game's first lesson: once, at the table that their first Play now opens."""

from fastapi import Request, Response

from alehouse.core.game import Game
from alehouse.drawing.lessons import Lesson
from alehouse.learn.lessons import lessons_of
from alehouse.screen.visitor import Visitor
from alehouse.tables.model import Table
from alehouse.web.http.auth import remember

_TAUGHT = "alehouse_taught"
"""The games whose lessons a browser has been offered, or has begun."""
_DUE = "alehouse_offer"
"""The table whose page has yet to make the offer."""


def note_taught(request: Request, response: Response, kind: type[Game]) -> Response:
    remember(request, response, _TAUGHT, ".".join(sorted({*_taught(request), kind.name})))
    return response


def welcome(request: Request, response: Response, visitor: Visitor, table: Table) -> Response:
    """The answer that leads to a new table. `visitor` is as they were before it."""
    kind = type(table.game)
    met = {*_taught(request), *(listing.game for listing in visitor.listings)}
    if kind.name in met or not lessons_of(kind):
        return response
    remember(request, response, _DUE, table.id)
    return note_taught(request, response, kind)


def lesson_due(request: Request, table: Table) -> Lesson | None:
    due = request.cookies.get(_DUE) == table.id
    return next(iter(lessons_of(type(table.game))), None) if due else None


def note_offered(request: Request, response: Response) -> None:
    remember(request, response, _DUE, "")


def _taught(request: Request) -> list[str]:
    return [name for name in request.cookies.get(_TAUGHT, "").split(".") if name]
