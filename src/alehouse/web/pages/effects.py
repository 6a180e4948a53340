"""The set-up page's question to the lab: what do these rules change?"""

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from alehouse.bots import LEVELS
from alehouse.core.catalogue import load
from alehouse.core.game import Game
from alehouse.lab import words
from alehouse.screen.levels import level_name
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import fragment
from alehouse.web.http.services import LabDep
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.rule_form import FormDep

router = new_router()


@router.post("/games/{name}/effects")
@counts_as("effects")
async def effects(request: Request, kind: KindDep, form: FormDep, lab: LabDep) -> Response:
    usual, chosen = await run_in_threadpool(_games, kind, form)
    found = await lab.results(usual, chosen)
    bot = found.seats[0]
    panel = fragment(
        request,
        "effects.html",
        results=found,
        level=level_name(bot) if bot in LEVELS else bot,
        words=words,
        usual=usual,
        chosen=chosen,
        printed=usual.rules == kind.Rules() and bool(kind.table_rules),
    )
    return JSONResponse({"panel": panel})


def _games(kind: type[Game], form: FormData) -> tuple[Game, Game]:
    """The game as a table starts out, and as the form has it. If they are the same, what is left
    to ask about is the rules that a table preselects."""
    players = rule_form.players(kind, form)
    chosen = rule_form.game(kind, rule_form.for_people(kind, form), players)
    usual = load(kind.name, players, kind.table_rules)
    return load(kind.name, players) if usual == chosen else usual, chosen
