"""All of a player's routes."""

from alehouse.web.http.limits import new_router
from alehouse.web.players import devices, name, pages

router = new_router()
for part in (pages, name, devices):
    router.include_router(part.router)
