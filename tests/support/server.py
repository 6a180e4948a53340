"""A real server on loopback, in this process or its own, for tests over HTTP and in a browser."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from random import Random

import httpx
import pytest
from websockets.sync.client import connect

from alehouse.core.match import draw
from alehouse.learn.progress import backlog
from alehouse.tables.model import Terms
from alehouse.web.server.settings import Settings
from alehouse.web.serving import Server
from alehouse.workers import engines

NETWORK = "127.0.0.2"
"""Stands in for the local network, so that sharing stays on loopback."""


@pytest.fixture(scope="session", autouse=True)
def _engines_on_demand():
    """Servers in this process live for a moment, and each would begin a compile and abandon it.

    Nor do they review a game that has ended, unless a test looks at someone's progress.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engines, "FIRST_PAUSE", 3600)
        patch.setattr(backlog, "RESPITE", 3600)
        yield


def scripted(moves=(), seed=0):
    """Chance that makes the given moves in order, and then goes on by its seed."""
    script, rng = list(moves), Random(seed)
    return lambda state: state.read(script.pop(0)) if script else draw(state, rng)


@contextmanager
def serve(data, *, seed=None, chance=None, patience=None, **settings):
    """Run a server on a free port with its database in `data`, and give it: see its `url`.

    `seed` makes chance repeatable, and `chance` lists its first moves, such as `["die 6"]`.
    Other keywords are `Settings`, such as `allowed_hosts=["pub.test"]`.
    """
    terms = {} if patience is None else {"patience": patience}
    if chance is not None or seed is not None:
        terms["chance"] = scripted(chance or (), seed or 0)
    settings = {"port": 0, "terms": Terms(**terms), "interfaces": lambda: [NETWORK], **settings}
    ready = threading.Event()
    server = Server(Settings(data=Path(data), **settings), lambda _: ready.set())
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        assert ready.wait(120), "the server did not start"
        yield server
    finally:
        server.should_exit = True
        thread.join(30)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One seeded server for a module. A module that needs other settings defines its own."""
    with serve(tmp_path_factory.mktemp("data"), seed=1) as running:
        yield running


@pytest.fixture
def client(server):
    with client_of(server.url) as client:
        yield client


class Command:
    """`alehouse` in a process of its own, on a free port. Leaving the block kills it."""

    def __init__(self, data, *args, database=None, under=(), **environment):
        """`under` is a command that runs the server in its own place, such as `nice`."""
        environment = {"ALEHOUSE_PORT": "0", "ALEHOUSE_DATA": str(data), **environment}
        environment["ALEHOUSE_DATABASE"] = database or ""
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*under, sys.executable, "-c", "from alehouse.cli import main; main()", *args],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )

    @cached_property
    def url(self):
        """Waits until it serves."""
        found = re.search(r"(http\S+)/", self.process.stdout.readline())
        assert found, self.errors()
        return found[1]

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process, self._errors:
            self.process.kill()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def client_of(url, **options):
    return httpx.Client(base_url=url, trust_env=False, verify=False, timeout=120, **options)


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def sit_down(client, game="pig", players=2, bots=(), **body):
    """A full table's address, and each person's headers."""
    seats = ["human"] * players + list(bots)
    made = client.post("/api/tables", json={"game": game, "seats": seats, **body})
    url = f"/api/tables/{made.json()['id']}"
    joins = [client.post(f"{url}/seats", json={"name": f"P{n}"}).json() for n in range(players)]
    assert [join["seat"] for join in joins] == list(range(players))
    return url, [bearer(join["token"]) for join in joins]


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def listen(server_url, table_url, headers=None, **options):
    """A page's socket to the table at an address that `sit_down` gave."""
    url = f"ws{server_url.removeprefix('http')}/t/{table_url.rpartition('/')[2]}/socket"
    return connect(url, additional_headers=headers, proxy=None, open_timeout=120, **options)


def update(socket):
    """The next message that is more than a heartbeat."""
    return wait_for(lambda: json.loads(socket.recv(120)))
