"""Work that serves several people, who may each read another language."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Self, TypeVar

from alehouse.language import ENGLISH, _, speaking

T = TypeVar("T")


def shared_task(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """It runs in English, and not in the language of the request that happened to start it."""
    with speaking(ENGLISH):
        return asyncio.create_task(work)


class SharedCause(str):
    """The message of an error that may reach them all: `SharedCause(N_("the disk is full"))`.

    It is translated anew by each `str(error)`, and so for whoever is being answered.
    """

    _values: dict[str, object]

    def __new__(cls, message: str, /, **values: object) -> Self:
        cause = super().__new__(cls, message)
        cause._values = values
        return cause

    def __str__(self) -> str:
        return _(super().__str__(), **self._values)
