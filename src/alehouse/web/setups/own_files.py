"""An owner's files on the set-up page, such as a map: downloaded, uploaded, kept and chosen."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Form, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from starlette.datastructures import FormData

from alehouse.core.catalogue import load
from alehouse.core.errors import Faults, InputError, ServiceError
from alehouse.core.game import Game
from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.text import as_typed, quoted
from alehouse.drawing.board import Board
from alehouse.language import _
from alehouse.players.boxes.service import Box
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, fragment
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.pages.rule_form import FormDep
from alehouse.web.setups.box import BoxDep

CHOICE = "own-files"
"""The field that names the kept files to play with. Empty means ours."""


async def _need_files(kind: KindDep) -> None:
    if not kind.parts.owner:
        raise HTTPException(404, OwnersFiles.missing_from(kind))


router = new_router(prefix="/games/{name}/files", dependencies=[Depends(_need_files)])


@router.get(".zip")
async def download(kind: KindDep, box: BoxDep, own: str = "") -> Response:
    game = await asyncio.to_thread(_with_files, kind, await _kept(box, own))
    owner = OwnersFiles.of(game)
    file = "-".join([kind.name, *re.findall(r"\w+", owner.title().lower())])[:60]
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(file)}.zip"}
    archive = await asyncio.to_thread(owner.archive)
    return Response(archive, media_type="application/zip", headers=headers)


@router.get("/preview")
async def preview(request: Request, kind: KindDep, box: BoxDep, own: str = "") -> Response:
    game = await asyncio.to_thread(_with_files, kind, await _kept(box, own))
    picture = await asyncio.to_thread(Board.of(game).preview)
    caption = OwnersFiles.of(game).describe()
    return as_json(
        {"show": fragment(request, "setups/preview.html", picture=picture, caption=caption)}
    )


@router.post("")
@counts_as("tables")
async def upload(request: Request, kind: KindDep, form: FormDep, box: BoxDep) -> Response:
    try:
        name, replaced = await _keep(request, kind, form, box)
    except Faults as error:
        message = _("these files can't be used yet: mend them, and upload them again")
        return JSONResponse({"code": "invalid", "message": message, "faults": error.lines()}, 422)
    if replaced:
        said = _("Kept as “{name}”, in place of what you had under that name.", name=name)
    else:
        said = _("Kept as “{name}”. From now on you can simply choose it.", name=name)
    return as_json({"names": await box.file_names(), "chosen": name, "said": said})


@router.post("/forget")
@counts_as("moves")
async def forget(box: BoxDep, own: Annotated[str, Form()]) -> Response:
    await box.forget_files(own)
    said = _("“{name}” is forgotten.", name=as_typed(own))
    return as_json({"names": await box.file_names(), "chosen": "", "said": said})


async def taken_in(request: Request, kind: type[Game], form: FormData, box: Box) -> FormData:
    """A form that still holds files, with those kept and chosen: no page can fill a file field.

    If they can't be kept it stays as it is, and `game` reads them or says what is wrong.
    """
    if kind.parts.owner and rule_form.has_uploads(form):
        with suppress(InputError):
            name, _replaced = await _keep(request, kind, form, box)
            typed = [item for item in form.multi_items() if isinstance(item[1], str)]
            return FormData([*typed, (CHOICE, name)])
    return form


async def game(kind: type[Game], form: FormData, players: int, box: Box) -> Game:
    """The game for people under a form's house rules, with the files that it holds or names."""
    files = {} if rule_form.has_uploads(form) else await _kept(box, str(form.get(CHOICE, "")))
    chosen = rule_form.for_people(kind, form)
    return await asyncio.to_thread(rule_form.game, kind, chosen, players, files)


async def _kept(box: Box, name: str) -> Mapping[str, object]:
    if (rules := await box.files(name) if name else {}) is None:
        cause = _("{name} is no longer kept: upload it again, or choose another", name=quoted(name))
        raise InputError(cause, field=CHOICE)
    return rules


def _with_files(kind: type[Game], files: Mapping[str, object]) -> Game:
    return load(kind.name, rules={**kind.table_rules, **files}, paths=False)


async def _keep(request: Request, kind: type[Game], form: FormData, box: Box) -> tuple[str, bool]:
    """Gives their name, and whether others had it."""
    try:
        rules = await asyncio.to_thread(OwnersFiles.class_for(kind).read, rule_form.uploads(form))
        owner = OwnersFiles.of(await asyncio.to_thread(_with_files, kind, rules))
        old = await box.files(name := as_typed(owner.title()))
        if old is None:  # mending the same files over and over takes no more room
            request.app.state.allowances.spend(request, "uploads")
        await box.keep_files(name, rules)
    except ServiceError:
        raise
    except InputError as error:
        raise Faults.of(error) from None
    return name, old not in (None, rules)
