"""The set-up page's question to the lab: what do these rules change?"""

import asyncio

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import load
from alehouse.core.game import Game
from alehouse.lab import words
from alehouse.lab.glance import glance
from alehouse.lab.results import Results
from alehouse.tables import Tables
from alehouse.web import rule_form
from alehouse.web.auth import TablesDep
from alehouse.web.jobs import Jobs
from alehouse.web.menu import KindDep
from alehouse.web.render import fragment
from alehouse.web.rule_form import FormDep

KEPT = 64
MOST_WAITING = 3
LONGEST_RUN = 60.0

router = APIRouter()


class Bench(Jobs[Game, Results]):
    """Makes one run at a time, so that the coach keeps a worker, and remembers the latest."""

    def __init__(self) -> None:
        super().__init__("the bots are busy with other rules: try again in a moment", KEPT)
        self._turn = asyncio.Lock()

    async def results(self, tables: Tables, usual: Game, chosen: Game) -> Results:
        async def work() -> Results:
            async with self._turn:
                return await tables.run(glance, usual, chosen, timeout=LONGEST_RUN)

        return await self.result(chosen, work, MOST_WAITING)


@router.post("/games/{name}/effects")
async def effects(request: Request, kind: KindDep, form: FormDep, tables: TablesDep) -> Response:
    usual, chosen = await run_in_threadpool(_games, kind, form)
    found = await request.app.state.bench.results(tables, usual, chosen)
    panel = fragment(
        request,
        "effects.html",
        results=found,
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
    chosen = rule_form.game(kind, form, players)
    usual = load(kind.name, players, kind.table_rules)
    return load(kind.name, players) if usual == chosen else usual, chosen
