"""All of a club's routes."""

from fastapi import APIRouter

from alehouse.web.clubs import actions, api, house_rules, pages

router = APIRouter()
router.include_router(api.router)
for part in (pages, actions, house_rules):
    router.include_router(part.router, include_in_schema=False)
