"""Players' reviewed games at a server. Use it on one event loop, inside `async with`."""

from collections.abc import Collection
from typing import NamedTuple, Self

from msgspec.structs import replace

from alehouse.core.catalogue import game_names
from alehouse.learn.progress.backlog import Backlog, note_endings
from alehouse.learn.progress.reviewer import Reviewer
from alehouse.learn.progress.storage import Summaries
from alehouse.learn.progress.summary import Reviewed
from alehouse.tables.model import Caller
from alehouse.tables.service import Tables

LATEST = 30
"""How many of a player's games of each kind are reviewed for them, if they never were."""


class Career(NamedTuple):
    games: dict[str, list[Reviewed]]
    """By the game's name. The last played come first, of both."""
    kept: Collection[str]
    """The ids of those whose tables, and so whose full reviews, are still there."""


class Progress:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._summaries, self._backlog = Summaries(tables.store), Backlog(tables.store)

    async def __aenter__(self) -> Self:
        self._tables.store.with_each_commit.append(note_endings)
        self._reviewer = Reviewer(self._tables, self._backlog)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._reviewer.aclose()

    async def career(self, caller: Caller) -> Career:
        """As far as it is known. Looking is what has the latest games reviewed, if need be."""
        career, news = await self._tables.threads.slow(self._look, caller)
        if news:
            self._reviewer.wake()
        return career

    def _look(self, caller: Caller) -> tuple[Career, bool]:
        installed = game_names()
        played = [
            each
            for each in self._summaries.of(caller)
            if each.result.game in installed and each.result.finished and not each.result.by_hand
        ]
        kept = set(self._tables.store.versions([each.result.id for each in played]))
        games: dict[str, list[Reviewed]] = {}
        wanted = set()
        for each in played:
            later = games.setdefault(each.result.game, [])
            if not each.up_to_date and each.result.id in kept and len(later) < LATEST:
                wanted.add(each.result.id)
            later.append(replace(each, awaited=each.result.id in wanted))
        return Career(games, kept), bool(wanted) and self._backlog.ask_for(wanted)
