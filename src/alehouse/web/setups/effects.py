"""The set-up page's question to the lab: what do these rules change?"""

import asyncio
from typing import Annotated

from fastapi import Request
from fastapi.responses import JSONResponse, Response

from alehouse.bots import LEVELS
from alehouse.core.catalogue import load
from alehouse.core.game import Game
from alehouse.lab import words
from alehouse.screen.levels import level_name
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import fragment
from alehouse.web.http.services import kept
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.rule_form import FormDep
from alehouse.web.setups import own_files
from alehouse.web.setups.box import BoxDep
from alehouse.workers.lab import LabJobs

LabDep = Annotated[LabJobs, kept("lab")]

router = new_router()


@router.post("/games/{name}/effects")
@counts_as("effects")
async def effects(
    request: Request, kind: KindDep, form: FormDep, lab: LabDep, box: BoxDep
) -> Response:
    chosen = await own_files.game(kind, form, rule_form.players(kind, form), box)
    usual = await asyncio.to_thread(_to_compare, chosen)
    found = await lab.results(usual, chosen)
    bot = found.seats[0]
    panel = fragment(
        request,
        "setups/effects.html",
        results=found,
        level=level_name(bot) if bot in LEVELS else bot,
        words=words,
        usual=usual,
        chosen=chosen,
        printed=usual.rules == kind.Rules() and bool(kind.table_rules),
    )
    return JSONResponse({"panel": panel})


def _to_compare(chosen: Game) -> Game:
    """The game as a table starts out. If that is the chosen one, what is left to ask about is the
    rules that a table preselects."""
    usual = load(chosen.name, chosen.players, chosen.table_rules)
    return load(chosen.name, chosen.players) if usual == chosen else usual
