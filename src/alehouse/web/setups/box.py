"""The caller's box for the game that a route names."""

from typing import Annotated

from fastapi import Depends, Request

from alehouse.core.game import Game
from alehouse.players.boxes.service import Box, Boxes
from alehouse.tables.model import Caller
from alehouse.web.http.auth import CallerDep
from alehouse.web.pages.menu import KindDep


def box_of(request: Request, caller: Caller, kind: type[Game]) -> Box:
    boxes: Boxes = request.app.state.boxes
    return boxes.of(caller, kind.name)


async def _box(request: Request, caller: CallerDep, kind: KindDep) -> Box:
    return box_of(request, caller, kind)


BoxDep = Annotated[Box, Depends(_box)]
