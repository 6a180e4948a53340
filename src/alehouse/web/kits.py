"""Print kits to download: drawn in a worker process, once, and kept for whoever asks next."""

import asyncio
import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Self

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import FormData

from alehouse.core.game import Game
from alehouse.drawing.kit import paper_named
from alehouse.tables import Tables
from alehouse.web import rule_form
from alehouse.web.auth import TablesDep
from alehouse.web.jobs import Jobs
from alehouse.web.menu import KindDep
from alehouse.web.render import page, root
from alehouse.web.rule_form import FormDep

PATIENCE = 5.0
"""Seconds that a request waits for a kit, before it is sent to a page that asks again."""
LONGEST = 1800.0
MOST_WAITING = 8


@dataclass(frozen=True)
class Order:
    key: str
    """Stands for all that the kit depends on."""
    game: Game = field(compare=False)
    paper: str = field(compare=False)

    @classmethod
    def of(cls, game: Game, paper: str) -> Self:
        about = f"{game.name} {paper} {game.rules.model_dump_json()}"
        return cls(hashlib.sha256(about.encode()).hexdigest()[:32], game, paper)


class Printer(Jobs[Order, bytes]):
    def __init__(self) -> None:
        super().__init__("many kits are being drawn: try again in a minute")
        # House rules can take a long solve, which must not hold up the usual kit or fill the pool.
        self._queues = defaultdict[tuple[str, bool], asyncio.Lock](asyncio.Lock)

    async def collect(self, tables: Tables, order: Order) -> bytes | None:
        """The kit, if it is ready soon. The work goes on either way."""
        usual = not order.game.rules.changed()

        async def work() -> bytes:
            async with self._queues[order.game.name, usual]:
                return await tables.run(_pdf, order.game, order.paper, timeout=LONGEST)

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self.result(order, work, None if usual else MOST_WAITING)
        return None


def _pdf(game: Game, paper: str) -> bytes:
    from alehouse.drawing.printing import pdf  # only a worker needs reportlab

    return pdf(game, paper)


router = APIRouter()
Paper = Annotated[str, Query(max_length=20)]


@router.api_route("/games/{name}/kit.pdf", methods=["GET", "POST"])
async def game_kit(
    request: Request, kind: KindDep, form: FormDep, tables: TablesDep, paper: Paper = "a4"
) -> Response:
    """House rules come as the set-up form sends them, in the query or in the body."""
    given = FormData([*request.query_params.multi_items(), *form.multi_items()])
    game = await run_in_threadpool(rule_form.game, kind, given, kind.player_counts[0])
    return await _order(request, tables, game, paper)


@router.get("/t/{id}/kit.pdf")
async def table_kit(id: str, request: Request, tables: TablesDep, paper: Paper = "a4") -> Response:
    return await _order(request, tables, (await tables.get(id)).game, paper)


@router.get("/kits/{key}")
async def ordered_kit(key: str, request: Request, tables: TablesDep) -> Response:
    printer: Printer = request.app.state.printer
    if not (order := next((kept for kept in printer if kept.key == key), None)):
        raise HTTPException(404, "that kit is no longer kept: ask for it again on its game's page")
    if kit := await printer.collect(tables, order):
        return _download(kit, order)
    waiting = page(request, "kit.html", 202, game=order.game)
    waiting.headers.update({"refresh": "1", "retry-after": "1"})
    return waiting


async def _order(request: Request, tables: Tables, game: Game, paper: str) -> Response:
    if not game.parts.kit:
        raise HTTPException(404, f"{game.title} has no kit to print")
    printer: Printer = request.app.state.printer
    order = Order.of(game, paper_named(paper))
    if kit := await printer.collect(tables, order):
        return _download(kit, order)
    return RedirectResponse(f"{root(request)}/kits/{order.key}", 303)


def _download(kit: bytes, order: Order) -> Response:
    name = f"{order.game.name}-kit-{order.paper}.pdf"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(kit, media_type="application/pdf", headers=headers)
