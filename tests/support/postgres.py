"""A real PostgreSQL in a temporary folder, reached only by its socket there."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from functools import cache
from pathlib import Path

import pytest
from support.server import wait_for

_FOUND = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
INITDB = next((Path(path).resolve() for path in _FOUND if path), None)


class Postgres:
    def __init__(self, *settings):
        # Not pytest's folder: that is private to root, and too deep for a socket's name.
        self.folder = Path(tempfile.mkdtemp(prefix="alehouse-pg-"))
        self.url = f"postgresql://alehouse@/postgres?host={self.folder}"
        self._settings = [f"--{setting}" for setting in ("listen_addresses=", *settings)]
        self._options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        self.process = None
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self._options |= {"user": "nobody", "extra_groups": []}
        options = ["--username=alehouse", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        subprocess.run([INITDB, *options, "--no-sync", "data"], check=True, **self._options)
        self.start()

    def start(self):
        command = [INITDB.with_name("postgres"), "-D", "data", "-k", self.folder, *self._settings]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        wait_for(self._answers)

    def _answers(self):
        import psycopg

        assert self.process.poll() is None, "PostgreSQL did not start"
        try:
            return self.run("SELECT 1")
        except psycopg.OperationalError:
            return False

    def stop(self):
        """At once and without a checkpoint, as in a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def run(self, statement):
        import psycopg

        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def empty(self):
        """The address of a place with no tables. A schema is much cheaper than a database."""
        name = f"test_{uuid.uuid4().hex}"
        self.run(f"CREATE SCHEMA {name}")
        return f"{self.url}&options=-csearch_path%3D{name}&application_name={name}"


@cache
def postgres():
    """This process's server, which starts when it is first needed."""
    pytest.importorskip("psycopg", reason="the PostgreSQL tests need the extra `postgres`")
    if INITDB is None:
        pytest.skip("the PostgreSQL tests need its server, which is not installed")
    server = Postgres("fsync=off", "shared_buffers=16MB")
    atexit.register(server.close)
    return server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """What `--database` is given, on each kind of database in turn: nothing, for SQLite."""
    return postgres().empty() if request.param == "postgresql" else None
