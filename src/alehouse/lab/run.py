"""Shares a job out among workers in batches, and merges what comes back."""

import pickle
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import redirect_stdout
from functools import lru_cache
from importlib.metadata import version
from operator import add

from alehouse.core.errors import InputError
from alehouse.lab.executors import Executor
from alehouse.lab.job import Job
from alehouse.lab.play import BotFault, play
from alehouse.lab.sums import Tallies, Tally

BATCH_SECONDS = 0.5
LARGEST_BATCH = 250

BatchResult = tuple[Tallies | BotFault, float]
"""What came of a batch, and the seconds that it took for each game."""

# A cluster's worker may have several threads, but bots keep caches that are not made for them.
_one_at_a_time = threading.Lock()


def run(job: Job, executor: Executor) -> Iterator[Tallies]:
    """The tallies so far, after each batch. The clock sizes the batches, but alters no result."""
    frozen, total = pickle.dumps(job), tuple(Tally() for _ in job.variants)
    release = version("alehouse")
    pending: dict[Future[BatchResult], int] = {}
    start, size, end = 0, 1, job.games
    fault: BotFault | None = None
    # After a fault the earlier games are finished, so that it is always the first that is told.
    while start < end or any(first < end for first in pending.values()):
        room = executor.room()
        while start < end and len(pending) < room:
            numbers = range(start, start + max(1, min(size, (end - start) // room)))
            pending[executor.submit(work, release, frozen, numbers)] = start
            start = numbers.stop
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            del pending[future]
            outcome, seconds = future.result()
            if not isinstance(outcome, BotFault):
                size = min(LARGEST_BATCH, 2 * size, 1 + int(BATCH_SECONDS / max(seconds, 1e-6)))
                total = tuple(map(add, total, outcome))
                yield total
            elif outcome.number < end:
                fault, end = outcome, outcome.number
    if fault:
        raise fault


def work(release: str, frozen: bytes, numbers: range) -> BatchResult:
    # What a bot prints must not get into the report.
    with _one_at_a_time, redirect_stdout(sys.stderr):
        job, started = _thaw(release, frozen), time.perf_counter()
        try:
            return play(job, numbers), (time.perf_counter() - started) / len(numbers)
        except BotFault as fault:
            return fault, 0.0


@lru_cache(maxsize=2)
def _thaw(release: str, frozen: bytes) -> Job:
    """The same games for every batch, with all the tables that they have built."""
    if (own := version("alehouse")) != release:
        raise InputError(f"a worker has Alehouse {own}, but this is {release}: install the same")
    job: Job = pickle.loads(frozen)
    return job
