"""Print kits to download."""

from typing import Annotated

from fastapi import HTTPException, Query, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.drawing.kit import KitMaker, paper_named
from alehouse.language import _
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, attachment, by_script, go_to, page, root, wants_page
from alehouse.web.http.services import TablesDep, kept
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.rule_form import FormDep
from alehouse.web.setups import own_files
from alehouse.web.setups.box import BoxDep
from alehouse.web.setups.setup import form_page
from alehouse.workers.kits import KitJobs, Order

KitsDep = Annotated[KitJobs, kept("kits")]

router = new_router()
Paper = Annotated[str, Query(max_length=20)]


@router.api_route("/games/{name}/kit.pdf", methods=["GET", "POST"])
@counts_as("kits")
async def game_kit(
    request: Request, kind: KindDep, form: FormDep, kits: KitsDep, box: BoxDep, paper: Paper = "a4"
) -> Response:
    """House rules come as the set-up form sends them, in the query or in the body."""
    form = await own_files.taken_in(request, kind, form, box)
    given = FormData([*request.query_params.multi_items(), *form.multi_items()])
    try:
        game = await own_files.game(kind, given, kind.player_counts[0], box)
        return await _order(request, kits, game, paper)
    except InputError as error:
        if form and wants_page(request) and rule_form.sends_back(request, error):
            return await form_page(request, kind, box, form, error)
        raise


@router.get("/t/{id}/kit.pdf")
@counts_as("kits")
async def table_kit(
    id: str, request: Request, tables: TablesDep, kits: KitsDep, paper: Paper = "a4"
) -> Response:
    return await _order(request, kits, (await tables.get(id)).game, paper)


@router.get("/kits/{key}")
async def ordered_kit(key: str, request: Request, kits: KitsDep) -> Response:
    if not (order := next((kept for kept in kits if kept.key == key), None)):
        raise HTTPException(
            404, _("that kit is no longer kept: ask for it again on its game's page")
        )
    kit = await kits.collect(order)
    if by_script(request):
        return _progress(request, order, ready=bool(kit))
    if kit:
        return _download(kit, order)
    waiting = page(request, "setups/kit.html", 202, game=order.game)
    waiting.headers.update({"refresh": "1", "retry-after": "1"})
    return waiting


async def _order(request: Request, kits: KitJobs, game: Game, paper: str) -> Response:
    if not game.parts.kit:
        raise HTTPException(404, KitMaker.missing_from(type(game)))
    order = Order.of(game, paper_named(paper))
    kit = await kits.collect(order)
    if by_script(request):
        return _progress(request, order, ready=bool(kit))
    return _download(kit, order) if kit else go_to(request, f"/kits/{order.key}")


def _progress(request: Request, order: Order, *, ready: bool) -> Response:
    """For the set-up form, which stays while its kit is drawn."""
    return as_json({"download" if ready else "wait": f"{root(request)}/kits/{order.key}"})


def _download(kit: bytes, order: Order) -> Response:
    return attachment(f"{order.game.name}-kit-{order.paper}.pdf", kit, "application/pdf")
