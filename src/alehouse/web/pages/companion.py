"""Setting up a game's companion, which keeps track of it beside the real box."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import companion_of
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.core.names import clean
from alehouse.language import _
from alehouse.screen import rule_fields
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import page, root, to_table
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep

router = new_router(prefix="/games/{name}/companion")


async def _companion(kind: KindDep) -> type[Game]:
    if companion := companion_of(kind):
        return companion
    raise HTTPException(404, _("{title} has no companion", title=kind.title))


CompanionDep = Annotated[type[Game], Depends(_companion)]


@router.get("")
async def companion_form(request: Request, kind: CompanionDep, caller: CallerDep) -> Response:
    return _form(request, kind, FormData({"name": (await visitor_of(request, caller)).name}))


@router.post("")
@counts_as("tables")
async def open_companion(
    request: Request, kind: CompanionDep, tables: TablesDep, caller: CallerDep
) -> Response:
    async with request.form(max_files=0, max_fields=200) as form:
        try:
            typed = _typed_names(form, rule_form.players(kind, form))
            names = [_name(text, number) for number, text in enumerate(typed, 1)]
            companion = rule_form.game(kind, form, len(names))
            table = await tables.open_companion(companion, names, caller)
        except InputError as error:
            if rule_form.sends_back(request, error):
                return _form(request, kind, form, error)
            raise
    return to_table(request, table.id)


def _name(typed: str, number: int) -> str:
    try:
        return clean(typed or f"Player {number}")
    except InputError as error:
        raise InputError(str(error), field=f"name-{number}") from None


def _typed_names(form: FormData, count: int) -> list[str]:
    return ([str(name).strip() for name in form.getlist("name")] + [""] * count)[:count]


def _form(
    request: Request, kind: type[Game], form: FormData, error: InputError | None = None
) -> Response:
    return page(
        request,
        "companion.html",
        422 if error else 200,
        here=request.url.path.removeprefix(root(request)),
        game=kind,
        form=form,
        names=_typed_names(form, kind.player_counts[-1]),
        fields=rule_fields.fields(kind.Rules(), form),
        usual=rule_fields.usual(kind.Rules()),
        error=error,
    )
