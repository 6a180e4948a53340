"""Slow work that is done once, in the background, and kept for whoever asks next."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable, Iterator
from typing import Any, Generic, TypeVar

from alehouse.core.errors import Unavailable
from alehouse.language import _

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Work = Callable[[], Coroutine[Any, Any, T]]


class Jobs(Generic[K, T]):
    """The latest tasks by key. One that failed raises its error once, and is then tried anew.

    Work runs in the language of whoever asked first. So either its key holds that language, or
    its result holds no words.
    """

    def __init__(self, busy: str, kept: int = 32) -> None:
        """`busy` is the refusal when too many are under way. No more than `kept` ever are."""
        self._busy, self._kept = busy, kept
        self._tasks: dict[K, asyncio.Task[T]] = {}

    def __iter__(self) -> Iterator[K]:
        return iter(self._tasks)

    def start(self, key: K, work: Work[T], most_waiting: int | None = None) -> asyncio.Task[T]:
        """The key's task, which is made from `work` if there is none."""
        if key not in self._tasks:
            self._make_room(most_waiting or self._kept)
        task = self._tasks.pop(key, None) or asyncio.create_task(work())
        if task.done():
            task.result()
        self._tasks[key] = task
        return task

    async def result(self, key: K, work: Work[T], most_waiting: int | None = None) -> T:
        """Start and wait. A request that gives up doesn't take the work with it."""
        task = self.start(key, work, most_waiting)
        try:
            return await asyncio.shield(task)
        except Exception:
            if self._tasks.get(key) is task:
                self.forget(key)
            raise

    def forget(self, key: K) -> None:
        self._tasks.pop(key, None)

    async def aclose(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _make_room(self, most_waiting: int) -> None:
        done = [key for key, task in self._tasks.items() if task.done()]
        if len(self._tasks) - len(done) >= most_waiting:
            raise Unavailable("busy", _(self._busy))
        if len(self._tasks) >= self._kept:
            self._tasks.pop(done[0]).exception()  # or asyncio would log an error nobody fetched
