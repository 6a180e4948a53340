"""A game's house rules as a form sends them."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.rules import spell
from alehouse.screen.rule_fields import PREFIX


async def _posted(request: Request) -> AsyncIterator[FormData]:
    async with request.form(max_files=20, max_fields=200) as form:
        yield form


FormDep = Annotated[FormData, Depends(_posted)]
"""A posted form of house rules. It may hold files, so read its rules in a thread."""


def players(kind: type[Game], form: FormData) -> int:
    count = str(form.get("players", kind.player_counts[0]))
    if count not in map(str, kind.player_counts):
        raise InputError("choose the number of players")
    return int(count)


def game(kind: type[Game], form: FormData, players: int) -> Game:
    """The game under a form's house rules. They come from someone else, so can't name a file."""
    return kind(players, kind.Rules.read(sent(kind, form), paths=False))


def for_people(kind: type[Game], form: FormData) -> FormData:
    """The form, with the board that people get unless it names one."""
    if any(str(form.get(PREFIX + name, "")).strip() for name in kind.board_rules):
        return form
    board = [(PREFIX + name, spell(value)) for name, value in kind.peoples_board().items()]
    return FormData([*form.multi_items(), *board])


def sent(kind: type[Game], form: FormData) -> dict[str, object]:
    """The rules in a form. An empty field means the default, and files are read by the game."""
    rules: dict[str, object] = {}
    uploads: dict[str, bytes] = {}
    for key, value in form.multi_items():
        if isinstance(value, UploadFile):
            if value.filename:
                uploads[value.filename] = value.file.read()
        elif key.startswith(PREFIX) and value.strip():
            rules[key.removeprefix(PREFIX)] = value
    if uploads and (owner := OwnersFiles.declared(kind)):
        rules |= owner.upload(uploads)
    return rules
