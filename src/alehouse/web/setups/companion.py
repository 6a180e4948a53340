"""Setting up a game's companion, which keeps track of it beside the real box."""

from typing import Annotated

from fastapi import Depends, Form, HTTPException, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import companion_of
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.core.names import clean
from alehouse.language import _
from alehouse.players.boxes.service import Box
from alehouse.players.boxes.setup import Setup
from alehouse.screen import rule_fields
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import page, root, to_table
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.rule_form import FormDep
from alehouse.web.setups import kept_setups
from alehouse.web.setups.box import box_of

router = new_router(prefix="/games/{name}/companion")


async def _companion(kind: KindDep) -> type[Game]:
    if companion := companion_of(kind):
        return companion
    raise HTTPException(404, _("{title} has no companion", title=kind.title))


CompanionDep = Annotated[type[Game], Depends(_companion)]


async def _box(request: Request, caller: CallerDep, kind: CompanionDep) -> Box:
    return box_of(request, caller, kind)


BoxDep = Annotated[Box, Depends(_box)]


@router.get("")
async def companion_form(
    request: Request, kind: CompanionDep, caller: CallerDep, box: BoxDep
) -> Response:
    """As it was last used."""
    last = await box.last()
    form = kept_setups.as_form(kind, last) if last else FormData()
    if "name" not in form:
        form = FormData([*form.multi_items(), ("name", (await visitor_of(request, caller)).name)])
    return await _form(request, kind, box, form)


@router.post("")
@counts_as("tables")
async def open_companion(
    request: Request,
    kind: CompanionDep,
    form: FormDep,
    tables: TablesDep,
    caller: CallerDep,
    box: BoxDep,
) -> Response:
    try:
        companion, setup = _read(kind, form)
        await box.keep_last(setup)
        names = [name or f"Player {number}" for number, name in enumerate(setup.names, 1)]
        table = await tables.open_companion(companion, names, caller)
    except InputError as error:
        if rule_form.sends_back(request, error):
            return await _form(request, kind, box, form, error)
        raise
    return to_table(request, table.id)


@router.post("/keep")
@counts_as("tables")
async def keep_setup(request: Request, kind: CompanionDep, form: FormDep, box: BoxDep) -> Response:
    return await kept_setups.keep(request, kind, box, form, _read(kind, form)[1])


@router.post("/forget")
@counts_as("moves")
async def forget_setup(
    request: Request, kind: CompanionDep, box: BoxDep, setup: Annotated[str, Form()]
) -> Response:
    return await kept_setups.forget(request, kind, box, setup)


def _read(kind: type[Game], form: FormData) -> tuple[Game, Setup]:
    typed = _typed_names(form, rule_form.players(kind, form))
    names = tuple(_name(text, number) for number, text in enumerate(typed, 1))
    companion = rule_form.game(kind, form, len(names))
    return companion, Setup(len(names), kept_setups.rules_of(companion), names=names)


def _name(typed: str, number: int) -> str:
    try:
        return typed and clean(typed)
    except InputError as error:
        raise InputError(str(error), field=f"name-{number}") from None


def _typed_names(form: FormData, count: int) -> list[str]:
    return ([str(name).strip() for name in form.getlist("name")] + [""] * count)[:count]


async def _form(
    request: Request, kind: type[Game], box: Box, form: FormData, error: InputError | None = None
) -> Response:
    return page(
        request,
        "setups/companion.html",
        422 if error else 200,
        here=request.url.path.removeprefix(root(request)),
        game=kind,
        form=form,
        names=_typed_names(form, kind.player_counts[-1]),
        fields=rule_fields.fields(kind.Rules(), form),
        usual=rule_fields.usual(kind.Rules()),
        setups=await kept_setups.offered(kind, box),
        error=error,
    )
