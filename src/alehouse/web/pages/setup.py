"""Starting a game from a page: at once against a bot, or by setting up a table."""

import secrets
from typing import Annotated, get_args

from fastapi import Form, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core import names
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.core.record import HUMAN
from alehouse.drawing.board import Board
from alehouse.language import _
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

ME = "me"

router = new_router()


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
async def blank_form(request: Request, kind: KindDep, caller: CallerDep) -> Response:
    name = (await visitor_of(request, caller)).name
    return await form_page(
        request, kind, FormData({"name": name, "hints": "on", "counting": "on", "shuffle": "on"})
    )


@router.post("/games/{name}/new")
@counts_as("tables")
async def set_up(
    request: Request, kind: KindDep, form: FormDep, tables: TablesDep, caller: CallerDep
) -> Response:
    try:
        seats = _seats(kind, form)
        typed = str(form.get("name", "")).strip() or names.GUEST
        mine = {seats.index(ME): names.clean(typed)} if ME in seats else {}
        players, chosen = rule_form.players(kind, form), rule_form.for_people(kind, form)
        game = await run_in_threadpool(rule_form.game, kind, chosen, players)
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
            return await form_page(request, kind, form, error)
        raise
    return to_table(request, table.id)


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
    if "shuffle" in form:
        secrets.SystemRandom().shuffle(seats)
    return seats


def _turn_days(form: FormData) -> int:
    if (given := str(form.get("turn_days", 0))) not in map(str, get_args(TurnDays)):
        raise InputError(_("choose to play live, or a day or three days for a turn"))
    return int(given)


async def form_page(
    request: Request, kind: type[Game], form: FormData, error: InputError | None = None
) -> Response:
    """The set-up page, with all that was typed into it."""
    given, fields = form.getlist("seat") or [ME], rule_fields.fields(offer(kind).game.rules, form)
    return page(
        request,
        "setup.html",
        422 if error else 200,
        here=f"/games/{kind.name}/new",
        offer=offer(kind),
        form=form,
        seats=(given + [HUMAN] * kind.player_counts[-1])[: kind.player_counts[-1]],
        choices={ME: _("Me"), HUMAN: _("A friend")},
        chooser=Board.class_for(kind).chooser({field.name: field.value for field in fields}),
        fields=fields,
        usual=rule_fields.usual(offer(kind).game.rules),
        kept=await run_in_threadpool(rule_form.kept_files, kind, form) if error else "",
        presets=rule_fields.presets(kind),
        error=error,
    )
