"""Setting up a game's companion, which keeps track of it beside the real box."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import companion_of
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.tables import TableError
from alehouse.web import rule_form
from alehouse.web.auth import CallerDep, TablesDep
from alehouse.web.menu import KindDep
from alehouse.web.regular import Regular
from alehouse.web.render import page, to_table

router = APIRouter(prefix="/games/{name}/companion")


async def _companion(kind: KindDep) -> type[Game]:
    if companion := companion_of(kind):
        return companion
    raise HTTPException(404, f"{kind.title} has no companion")


CompanionDep = Annotated[type[Game], Depends(_companion)]


@router.get("")
async def companion_form(
    request: Request, kind: CompanionDep, tables: TablesDep, caller: CallerDep
) -> Response:
    return _form(
        request, kind, FormData({"name": Regular(caller, await tables.listings(caller)).name})
    )


@router.post("")
async def open_companion(
    request: Request, kind: CompanionDep, tables: TablesDep, caller: CallerDep
) -> Response:
    async with request.form(max_files=0, max_fields=200) as form:
        try:
            names = _typed_names(form, rule_form.players(kind, form))
            names = [name or f"Player {number}" for number, name in enumerate(names, 1)]
            companion = rule_form.game(kind, form, len(names))
            table = await tables.open_companion(companion, names, caller)
        except TableError:
            raise
        except InputError as error:
            return _form(request, kind, form, error)
    return to_table(request, table.id)


def _typed_names(form: FormData, count: int) -> list[str]:
    return ([str(name).strip() for name in form.getlist("name")] + [""] * count)[:count]


def _form(
    request: Request, kind: type[Game], form: FormData, error: InputError | None = None
) -> Response:
    return page(
        request,
        "companion.html",
        422 if error else 200,
        game=kind,
        form=form,
        names=_typed_names(form, kind.player_counts[-1]),
        fields=rule_form.fields(kind.Rules(), form),
        usual=rule_form.usual(kind),
        problem=str(error or ""),
        refused=error.field if error and error.field in kind.Rules.model_fields else None,
    )
