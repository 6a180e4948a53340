"""Stands in for worker processes in a browser, which has neither processes nor threads."""

import asyncio
from collections.abc import Callable
from typing import NoReturn, TypeVar, TypeVarTuple

from alehouse.bots.opponents import Opponents
from alehouse.core.errors import Unavailable
from alehouse.core.game import Game
from alehouse.language import N_
from alehouse.workers.engines import Engines
from alehouse.workers.shared import SharedCause

T = TypeVar("T")
Args = TypeVarTuple("Args")


class InPlace:
    async def run(
        self, function: Callable[[*Args], T], *args: *Args, timeout: float | None = None
    ) -> T:
        """Nothing can stop the call, so it must be one that is known to be short."""
        await asyncio.sleep(0)  # whatever else is waiting goes first
        return function(*args)

    async def aclose(self) -> None:
        pass


class NoEngines(Engines):
    """A compile can't be done here, and a solve would hold everything up for minutes."""

    def start(self, game: Game) -> NoReturn:
        if Opponents.of(game).portable():
            cause = N_("the coach has yet to arrive on this device: stay online for a moment")
        else:
            cause = N_("with these rules, the coach needs a server")
        raise Unavailable("no_engine", SharedCause(cause))
