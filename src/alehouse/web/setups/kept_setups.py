"""The set-ups that a player keeps, on a game's set-up page and on its companion's."""

from fastapi import Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from alehouse.core.errors import InputError, ServiceError
from alehouse.core.game import Game
from alehouse.core.record import HUMAN
from alehouse.core.text import as_typed
from alehouse.language import _
from alehouse.players.boxes.service import Box
from alehouse.players.boxes.setup import Setup
from alehouse.screen.rule_fields import PREFIX, fields
from alehouse.web.http.render import as_json, fragment
from alehouse.web.setups.own_files import CHOICE

NAME = "setup-name"
SWITCHES = ("shuffle", "hints", "counting")


def rules_of(game: Game) -> dict[str, str]:
    return {field.name: field.value for field in fields(game.rules) if field.control != "files"}


def values(kind: type[Game], setup: Setup) -> dict[str, list[str]]:
    """What the form's controls hold under a set-up, by their names. It leaves the others alone."""
    found = {PREFIX + name: [value] for name, value in setup.rules.items()}
    found |= {"players": [str(setup.players)], CHOICE: [setup.files]}
    absent = kind.player_counts[-1] - setup.players
    if any(setup.names):
        found["name"] = [*setup.names, *[""] * absent]
    if setup.seats:
        found |= {"seat": [*setup.seats, *[HUMAN] * absent], "turn_days": [str(setup.turn_days)]}
        found |= {switch: ["on"] * getattr(setup, switch) for switch in SWITCHES}
    return found


def as_form(kind: type[Game], setup: Setup) -> FormData:
    return FormData([(name, v) for name, each in values(kind, setup).items() for v in each])


async def offered(kind: type[Game], box: Box) -> list[tuple[str, Setup, dict[str, list[str]]]]:
    return [(name, setup, values(kind, setup)) for name, setup in (await box.setups()).items()]


async def keep(
    request: Request, kind: type[Game], box: Box, form: FormData, setup: Setup
) -> Response:
    try:
        name = await box.keep_setup(str(form.get(NAME, "")), setup)
    except InputError as error:
        if isinstance(error, ServiceError):
            raise
        raise InputError(str(error), field=NAME) from None
    said = _("Kept as “{name}”. It is at the top of this page.", name=name)
    return await _redrawn(request, kind, box, said)


async def forget(request: Request, kind: type[Game], box: Box, name: str) -> Response:
    await box.forget_setup(name)
    return await _redrawn(request, kind, box, _("“{name}” is forgotten.", name=as_typed(name)))


async def _redrawn(request: Request, kind: type[Game], box: Box, said: str) -> Response:
    setups = await offered(kind, box)
    parts = {
        f"setups-{part}": fragment(request, f"setups/{part}.html", setups=setups)
        for part in ("choice", "list")
    }
    return as_json({"parts": parts, "said": said})
