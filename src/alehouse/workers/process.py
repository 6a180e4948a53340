"""A worker process: it runs the calls that arrive on its input, and ends when its server does."""

import ctypes
import io
import os
import pickle
import signal
import sys
import threading
import traceback
from functools import lru_cache
from queue import SimpleQueue
from typing import Any, BinaryIO

from alehouse.core.caches import weak_cache
from alehouse.core.errors import IllegalMove, InputError
from alehouse.core.game import Game

HEADER = 8
_PR_SET_PDEATHSIG = 1


class _Pickler(pickle.Pickler):
    """Sends a game so that it arrives as the same object each time, with all it has cached."""

    def reducer_override(self, value: object) -> Any:
        return (_thaw, (_freeze(value),)) if isinstance(value, Game) else NotImplemented


@weak_cache(32)
def _freeze(game: Game) -> bytes:
    return pickle.dumps(game)


@lru_cache(maxsize=32)
def _thaw(frozen: bytes) -> Any:
    return pickle.loads(frozen)


def pack(message: object) -> bytes:
    """A message, after its length."""
    body = io.BytesIO()
    _Pickler(body).dump(message)
    return body.tell().to_bytes(HEADER) + body.getvalue()


def _listen(source: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    while header := source.read(HEADER):
        calls.put(source.read(int.from_bytes(header)))
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pack(("done", function(*args)))
    except InputError as error:
        kind = IllegalMove if isinstance(error, IllegalMove) else InputError
        return pack(("refused", kind(str(error), field=error.field)))
    except Exception as error:
        # Where it failed but not what it said, which might name a card.
        where = "".join(traceback.format_tb(error.__traceback__))
        return pack(("failed", f"{type(error).__name__}\n{where}"))


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take the server's pipes off the standard streams, where libraries would meddle with them."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading NumPy looks at the standard input, and hangs while a thread reads it.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # so that a stray print can't garble an answer
    return calls, answers


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # A compiled kernel may keep `_listen` from running for minutes.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        # Being in the background, it could be stopped for writing to the terminal.
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        os.nice(niceness)
    source, answers = _private_pipes()
    calls = SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(source, calls), daemon=True).start()
    while True:
        answers.write(_answer(calls.get()))
        answers.flush()
