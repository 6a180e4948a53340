"""The coach at a table: hints during the game, and its review afterwards."""

from fastapi import APIRouter

from alehouse.web.coach import hints, review
from alehouse.web.table import PREFIX

__all__ = ["router"]

router = APIRouter()
for _part in (hints, review):
    router.include_router(_part.router, prefix=PREFIX)
