"""A real server on loopback, in this process, for tests over HTTP and in a browser."""

import threading
from contextlib import contextmanager
from pathlib import Path
from random import Random

from alehouse.core.match import draw
from alehouse.web.serving import Server
from alehouse.web.settings import Settings

NETWORK = "127.0.0.2"
"""Stands in for the local network, so that sharing stays on loopback."""


def scripted(moves=(), seed=0):
    """Chance that makes the given moves in order, and then goes on by its seed."""
    script, rng = list(moves), Random(seed)
    return lambda state: state.read(script.pop(0)) if script else draw(state, rng)


@contextmanager
def serve(data, *, seed=None, chance=None, **settings):
    """Run a server on a free port with its database in `data`, and give it: see its `url`.

    `seed` makes chance repeatable, and `chance` lists its first moves, such as `["die 6"]`.
    Other keywords are `Settings`, such as `patience=0` or `allowed_hosts=["pub.test"]`.
    """
    if chance is not None or seed is not None:
        settings["chance"] = scripted(chance or (), seed or 0)
    settings = {"port": 0, "interfaces": lambda: [NETWORK], **settings}
    ready = threading.Event()
    server = Server(Settings(data=Path(data), **settings), lambda _: ready.set())
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        assert ready.wait(30), "the server did not start"
        yield server
    finally:
        server.should_exit = True
        thread.join(30)
