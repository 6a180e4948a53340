"""Starting a game from a page: at once against a bot, or by setting up a table."""

import secrets
from typing import Annotated, get_args

from fastapi import Form, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core import names
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.core.record import HUMAN
from alehouse.drawing.board import Board
from alehouse.language import _
from alehouse.players.boxes.service import Box
from alehouse.players.boxes.setup import Setup
from alehouse.screen import rule_fields
from alehouse.tables.model.company import TurnDays
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.newcomers import welcome
from alehouse.web.http.render import as_json, page, to_table
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep, offer
from alehouse.web.pages.rule_form import FormDep
from alehouse.web.setups import kept_setups, own_files
from alehouse.web.setups.box import BoxDep

ME = "me"

router = new_router()
router.include_router(own_files.router)


@router.post("/games/{name}/play")
@counts_as("tables")
async def play_now(
    request: Request,
    kind: KindDep,
    tables: TablesDep,
    caller: CallerDep,
    level: Annotated[str, Form()] = "easy",
    hints: Annotated[bool, Form()] = True,
) -> Response:
    visitor = await visitor_of(request, caller)
    name = visitor.name or names.GUEST
    seats = [HUMAN] + [level] * (kind.player_counts[0] - 1)
    rules = {**kind.table_rules, **kind.first_game_rules}
    table = await tables.create(kind.name, seats, caller, rules=rules, names={0: name}, hints=hints)
    return welcome(request, to_table(request, table.id), visitor, table)


@router.get("/games/{name}/new")
async def blank_form(request: Request, kind: KindDep, caller: CallerDep, box: BoxDep) -> Response:
    """As usual, but with the files that were last played with."""
    name, last = (await visitor_of(request, caller)).name, await box.last()
    chosen = {"name": name, own_files.CHOICE: last.files if last else ""}
    form = FormData(chosen | dict.fromkeys(kept_setups.SWITCHES, "on"))
    return await form_page(request, kind, box, form)


@router.post("/games/{name}/new")
@counts_as("tables")
async def set_up(
    request: Request,
    kind: KindDep,
    form: FormDep,
    tables: TablesDep,
    caller: CallerDep,
    box: BoxDep,
) -> Response:
    form = await own_files.taken_in(request, kind, form, box)
    try:
        seats = _seats(kind, form)
        if "shuffle" in form:
            secrets.SystemRandom().shuffle(seats)
        typed = str(form.get("name", "")).strip() or names.GUEST
        mine = {seats.index(ME): names.clean(typed)} if ME in seats else {}
        game = await own_files.game(kind, form, rule_form.players(kind, form), box)
        if kind.parts.owner:
            await box.keep_last(Setup(game.players, {}, files=str(form.get(own_files.CHOICE, ""))))
        table = await tables.create(
            kind.name,
            [HUMAN if seat == ME else seat for seat in seats],
            caller,
            rules=game.rules.model_dump(mode="json"),
            names=mine,
            hints="hints" in form,
            counting="counting" in form,
            turn_days=_turn_days(form),
        )
    except InputError as error:
        if rule_form.sends_back(request, error):
            return await form_page(request, kind, box, form, error)
        raise
    return to_table(request, table.id)


@router.post("/games/{name}/new/keep")
@counts_as("tables")
async def keep_setup(request: Request, kind: KindDep, form: FormDep, box: BoxDep) -> Response:
    form = await own_files.taken_in(request, kind, form, box)
    game = await own_files.game(kind, form, rule_form.players(kind, form), box)
    if rule_form.has_uploads(form):
        cause = _("your files are not kept yet: upload them first")
        raise InputError(cause, field=own_files.CHOICE)
    setup = Setup(
        game.players,
        kept_setups.rules_of(game),
        files=str(form.get(own_files.CHOICE, "")),
        seats=tuple((_seats(kind, form) + [HUMAN] * game.players)[: game.players]),
        shuffle="shuffle" in form,
        hints="hints" in form,
        counting="counting" in form,
        turn_days=_turn_days(form),
    )
    return await kept_setups.keep(request, kind, box, form, setup)


@router.post("/games/{name}/new/forget")
@counts_as("moves")
async def forget_setup(
    request: Request, kind: KindDep, box: BoxDep, setup: Annotated[str, Form()]
) -> Response:
    return await kept_setups.forget(request, kind, box, setup)


@router.get("/games/{name}/chooser")
async def chooser(request: Request, kind: KindDep) -> Response:
    """The picture of the board, for the house rules as the form has them just now."""
    fields = rule_fields.fields(kind.Rules(), request.query_params)
    typed = {field.name: field.value for field in fields}
    return as_json({"chooser": Board.class_for(kind).chooser(typed)})


def _seats(kind: type[Game], form: FormData) -> list[str]:
    given = [str(seat) for seat in form.getlist("seat")]
    seats = given[: rule_form.players(kind, form)]
    if ME in given and ME not in seats:  # it is among those that fewer players leave out
        seats[seats.index(HUMAN) if HUMAN in seats else -1] = ME
    if seats.count(ME) > 1:
        raise InputError(_("only one seat can be yours: choose 'A friend' for anyone else"))
    return seats


def _turn_days(form: FormData) -> int:
    if (given := str(form.get("turn_days", 0))) not in map(str, get_args(TurnDays)):
        raise InputError(_("choose to play live, or a day or three days for a turn"))
    return int(given)


async def form_page(
    request: Request, kind: type[Game], box: Box, form: FormData, error: InputError | None = None
) -> Response:
    """The set-up page, with all that was typed into it."""
    given, fields = form.getlist("seat") or [ME], rule_fields.fields(offer(kind).game.rules, form)
    return page(
        request,
        "setups/setup.html",
        422 if error else 200,
        here=f"/games/{kind.name}/new",
        offer=offer(kind),
        form=form,
        seats=(given + [HUMAN] * kind.player_counts[-1])[: kind.player_counts[-1]],
        choices={ME: _("Me"), HUMAN: _("A friend")},
        chooser=Board.class_for(kind).chooser({field.name: field.value for field in fields}),
        fields=fields,
        usual=rule_fields.usual(offer(kind).game.rules),
        setups=await kept_setups.offered(kind, box),
        file_names=await box.file_names() if kind.parts.owner else [],
        presets=rule_fields.presets(kind),
        error=error,
    )
