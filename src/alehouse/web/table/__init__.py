"""The page at a table's link: its lobby, its game, its end and its replay."""

from fastapi import APIRouter

from alehouse.web.table import actions, live, replay
from alehouse.web.table.actions import move

__all__ = ["PREFIX", "move", "router"]

PREFIX = "/t/{id}"

router = APIRouter()
for _part in (live, actions, replay):
    router.include_router(_part.router, prefix=PREFIX)
