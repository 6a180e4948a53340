"""A game's house rules as a form sends them."""

from collections.abc import AsyncIterator, Mapping
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from alehouse.core.errors import InputError, ServiceError
from alehouse.core.game import Game
from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.rules import spell
from alehouse.language import _
from alehouse.screen.rule_fields import PREFIX
from alehouse.web.http.render import by_script


async def _posted(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=20, max_fields=200) as form:
        yield form


FormDep = Annotated[FormData, Depends(_posted)]
"""A posted form of house rules. It may hold files, so read its rules in a thread."""


def players(kind: type[Game], form: FormData) -> int:
    count = str(form.get("players", kind.player_counts[0]))
    if count not in map(str, kind.player_counts):
        raise InputError(_("choose the number of players"))
    return int(count)


def game(
    kind: type[Game], form: FormData, players: int, files: Mapping[str, object] | None = None
) -> Game:
    """The game under a form's house rules, and those that kept `files` stand for.

    A refusal's `field` is the id of the rule at fault.
    """
    try:
        return kind(players, kind.Rules.read_form({**_sent(kind, form), **(files or {})}))
    except InputError as error:
        field = f"{PREFIX}{error.field}" if error.field in kind.Rules.model_fields else None
        raise InputError(str(error), field=field) from None


def for_people(kind: type[Game], form: FormData) -> FormData:
    """The form, with the board that people get unless it names one."""
    if any(str(form.get(PREFIX + name, "")).strip() for name in kind.board_rules):
        return form
    board = [(PREFIX + name, spell(value)) for name, value in kind.peoples_board().items()]
    return FormData([*form.multi_items(), *board])


def sends_back(request: Request, error: InputError) -> bool:
    """Whether the answer is the form again. A script shows the cause in the form that it has."""
    return not isinstance(error, ServiceError) and not by_script(request)


def has_uploads(form: FormData) -> bool:
    return bool(_files(form))


def uploads(form: FormData) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for name, upload in _files(form).items():
        upload.file.seek(0)
        found[name] = upload.file.read()
    return found


def _files(form: FormData) -> dict[str, UploadFile]:
    """By file name. A file field that was left empty sends one without a name."""
    return {
        value.filename: value
        for _name, value in form.multi_items()
        if isinstance(value, UploadFile) and value.filename
    }


def _sent(kind: type[Game], form: FormData) -> dict[str, object]:
    """An empty field means the default."""
    typed = {
        key.removeprefix(PREFIX): value
        for key, value in form.multi_items()
        if key.startswith(PREFIX) and isinstance(value, str) and value.strip()
    }
    return {**typed, **_uploaded(kind, form)}


def _uploaded(kind: type[Game], form: FormData) -> dict[str, object]:
    """The rules that are files, which the game reads."""
    owner, files = OwnersFiles.declared(kind), uploads(form)
    try:
        return owner.read(files) if owner and files else {}
    except InputError as error:
        raise InputError(str(error), field=min(kind.Rules.path_rules, default=None)) from None
