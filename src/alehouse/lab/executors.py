"""Where batches are played: in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, NamedTuple

from alehouse.core.errors import InputError
from alehouse.core.extras import needs_extra
from alehouse.core.text import plain, quoted

CONNECT_SECONDS = 10


class Executor(NamedTuple):
    submit: Callable[..., Future[Any]]
    room: Callable[[], int]
    """How many batches to have out at once: two a worker, so that none stands idle."""


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _at_once(function: Callable[..., Any], *args: object) -> Future[Any]:
    future = Future[Any]()
    future.set_result(function(*args))
    return future


ALONE = Executor(_at_once, lambda: 1)


@contextmanager
def pool(workers: int) -> Iterator[Executor]:
    """Worker processes that leave Ctrl-C to this one, and end when it does. One needs no pool."""
    if workers == 1:
        yield ALONE
        return
    others = set(multiprocessing.active_children())
    processes = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)

    def submit(function: Callable[..., Any], *args: object) -> Future[Any]:
        with _ctrl_c_held():  # this may start a worker, which inherits the hold
            return processes.submit(function, *args)

    try:
        yield Executor(submit, lambda: 2 * workers)
    except BrokenProcessPool:
        raise InputError("a worker process died: it was killed, or a bot crashed it") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # a batch of one slow game could take minutes
        processes.shutdown()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """A Dask scheduler's workers. It plays a lost worker's batches again on the others."""
    try:
        import distributed
    except ImportError as error:
        raise needs_extra("cluster", error) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = plain(str(error))
        raise InputError(f"can't reach a Dask scheduler at {quoted(address)}: {cause}") from None
    try:
        with client:
            # Workers may come and go, so they are counted each time.
            yield Executor(
                client.get_executor(pure=False).submit, lambda: 2 * max(1, len(client.nthreads()))
            )
    except distributed.KilledWorker:
        raise InputError("the same games killed several workers: a bot may crash them") from None
    except (OSError, CancelledError):
        raise InputError(f"the scheduler at {quoted(address)} was lost") from None
