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
from alehouse.tables import Tables, Unavailable
from alehouse.web import rule_form
from alehouse.web.auth import TablesDep
from alehouse.web.menu import KindDep
from alehouse.web.render import fragment

KEPT = 64
MOST_WAITING = 3
LONGEST_RUN = 60.0

router = APIRouter()


class Bench:
    """Makes one run at a time, so that the coach keeps a worker, and remembers the latest."""

    def __init__(self) -> None:
        self._kept: dict[Game, Results] = {}
        self._turn, self._waiting = asyncio.Lock(), 0

    async def results(self, tables: Tables, usual: Game, chosen: Game) -> Results:
        if chosen in self._kept:
            return self._kept[chosen]
        if self._waiting >= MOST_WAITING:
            raise Unavailable("busy", "the bots are busy with other rules: try again in a moment")
        self._waiting += 1
        try:
            async with self._turn:
                if chosen not in self._kept:
                    found = await tables.run(glance, usual, chosen, timeout=LONGEST_RUN)
                    self._kept = dict([*self._kept.items(), (chosen, found)][-KEPT:])
                return self._kept[chosen]
        finally:
            self._waiting -= 1


@router.post("/games/{name}/effects")
async def effects(request: Request, kind: KindDep, tables: TablesDep) -> Response:
    async with request.form(max_files=20, max_fields=200) as form:
        usual, chosen = await run_in_threadpool(_games, kind, form)
    if not hasattr(request.app.state, "bench"):
        request.app.state.bench = Bench()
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
    chosen = load(kind.name, players, rule_form.sent(kind, form), paths=False)
    usual = load(kind.name, players, kind.table_rules)
    return load(kind.name, players) if usual == chosen else usual, chosen
