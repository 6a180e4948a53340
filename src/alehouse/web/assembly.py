"""What the app is made of both on a server and in a pocket, which has one device and no server."""

from fastapi import APIRouter, Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from alehouse.core.errors import InputError
from alehouse.web.http import errors
from alehouse.web.http.guard import Guard
from alehouse.web.http.languages import Languages
from alehouse.web.http.limits import Allowances, limited
from alehouse.web.learn import lessons, practice, puzzles
from alehouse.web.pages import home, language, position
from alehouse.web.server.settings import Settings
from alehouse.web.server.sharing import Sharing
from alehouse.web.setups import companion, setup
from alehouse.web.table import actions, hints, live, replay, review
from alehouse.web.table.first_view import draw_ahead


class App(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # Outside even the handler of crashes, so that its page has the safety headers too.
        return Guard(Languages(super().build_middleware_stack()), self.state.settings)

    def assemble(self, settings: Settings, *first: APIRouter) -> None:
        """Routes are tried in turn, so the busiest come first: a page's move, and then `first`."""
        self.state.settings, self.state.sharing = settings, Sharing(settings)
        self.state.allowances = Allowances(settings.limits)
        move = limited(actions.move, actions.move)
        self.add_route("/t/{id}/move", move, ["POST"], include_in_schema=False)
        for router in first:
            self.include_router(router)
        ahead = [Depends(draw_ahead)]
        for boards in (live, hints, replay, review):
            self.include_router(boards.router, include_in_schema=False, dependencies=ahead)
        learning = (lessons, puzzles, practice)
        for pages in (actions, home, setup, companion, position, language, *learning):
            self.include_router(pages.router, include_in_schema=False)
        for kind in (InputError, RequestValidationError, HTTPException, Exception):
            self.add_exception_handler(kind, errors.answer)
