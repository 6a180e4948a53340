"""Print kits to download: drawn in a worker process, once, and kept for whoever asks next."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, NamedTuple

from fastapi import APIRouter, FastAPI, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import load
from alehouse.core.game import Game
from alehouse.drawing.kit import paper_named
from alehouse.tables import Tables, Unavailable
from alehouse.web import rule_form
from alehouse.web.auth import TablesDep
from alehouse.web.menu import KindDep
from alehouse.web.render import page, root

PATIENCE = 5.0
"""Seconds that a request waits for a kit, before it is sent to a page that asks again."""
LONGEST = 1800.0
KEPT, MOST_WAITING = 32, 8


class Order(NamedTuple):
    game: Game
    paper: str
    task: asyncio.Task[bytes]


class Printer:
    """The latest orders, by a key that stands for all that a kit depends on."""

    def __init__(self) -> None:
        self.orders: dict[str, Order] = {}
        # House rules can take a long solve, which must not hold up the usual kit or fill the pool.
        self._queues = defaultdict[tuple[str, bool], asyncio.Lock](asyncio.Lock)

    def order(self, tables: Tables, game: Game, paper: str) -> str:
        about = f"{game.name} {paper} {game.rules.model_dump_json()}"
        key = hashlib.sha256(about.encode()).hexdigest()[:32]
        if key not in self.orders:
            usual, done = not game.rules.changed(), self._done()
            if not usual and len(self.orders) - len(done) >= MOST_WAITING:
                raise Unavailable("busy", "many kits are being drawn: try again in a minute")
            if len(self.orders) >= KEPT:
                self.orders.pop(done[0]).task.exception()
            work = self._draw(tables, game, paper, self._queues[game.name, usual])
            self.orders[key] = Order(game, paper, asyncio.create_task(work))
        return key

    def _done(self) -> list[str]:
        return [key for key, order in self.orders.items() if order.task.done()]

    async def _draw(self, tables: Tables, game: Game, paper: str, queue: asyncio.Lock) -> bytes:
        async with queue:
            return await tables.run(_pdf, game, paper, timeout=LONGEST)

    async def collect(self, key: str) -> bytes | None:
        """The kit, if it is ready soon. One that failed raises its error, and can be tried anew."""
        task = self.orders[key].task
        await asyncio.wait([task], timeout=PATIENCE)
        if task.done() and task.exception():
            self.orders.pop(key, None)
        return task.result() if task.done() else None

    async def close(self) -> None:
        tasks = [order.task for order in self.orders.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _pdf(game: Game, paper: str) -> bytes:
    from alehouse.drawing.printing import pdf  # only a worker needs reportlab

    return pdf(game, paper)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.printer = Printer()
    yield
    await app.state.printer.close()


router = APIRouter(lifespan=_lifespan)
Paper = Annotated[str, Query(max_length=20)]


@router.api_route("/games/{name}/kit.pdf", methods=["GET", "POST"])
async def game_kit(
    request: Request, kind: KindDep, tables: TablesDep, paper: Paper = "a4"
) -> Response:
    """House rules come as the set-up form sends them, in the query or in the body."""
    async with request.form(max_files=20, max_fields=200) as form:
        given = FormData([*request.query_params.multi_items(), *form.multi_items()])
        game = await run_in_threadpool(
            lambda: load(kind.name, rules=rule_form.sent(kind, given), paths=False)
        )
    return await _order(request, tables, game, paper)


@router.get("/t/{id}/kit.pdf")
async def table_kit(id: str, request: Request, tables: TablesDep, paper: Paper = "a4") -> Response:
    return await _order(request, tables, (await tables.get(id)).game, paper)


@router.get("/kits/{key}")
async def ordered_kit(key: str, request: Request) -> Response:
    printer: Printer = request.app.state.printer
    if not (order := printer.orders.get(key)):
        raise HTTPException(404, "that kit is no longer kept: ask for it again on its game's page")
    if kit := await printer.collect(key):
        return _download(kit, order.game, order.paper)
    waiting = page(request, "kit.html", 202, game=order.game)
    waiting.headers.update({"refresh": "1", "retry-after": "1"})
    return waiting


async def _order(request: Request, tables: Tables, game: Game, paper: str) -> Response:
    if game.part("kit") is None:
        raise HTTPException(404, f"{game.title} has no kit to print")
    printer: Printer = request.app.state.printer
    paper = paper_named(paper)
    key = printer.order(tables, game, paper)
    if kit := await printer.collect(key):
        return _download(kit, game, paper)
    return RedirectResponse(f"{root(request)}/kits/{key}", 303)


def _download(kit: bytes, game: Game, paper: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{game.name}-kit-{paper}.pdf"'}
    return Response(kit, media_type="application/pdf", headers=headers)
