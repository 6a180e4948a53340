"""What only a real process shows: its imports, its signals and its streams."""

import os
import signal
import subprocess
import sys
from importlib.metadata import version
from subprocess import PIPE

import pytest

from alehouse import Record

ALEHOUSE = [sys.executable, "-m", "alehouse"]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "alehouse", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    heavy = ("pydantic", "numpy", "numba", "fastapi", "sqlalchemy", "matplotlib", "alehouse.games")
    assert "alehouse.cli.play" in imported
    assert [module for module in imported if module.startswith(heavy)] == []


def test_version(run):
    assert run("--version").out == f"alehouse {version('alehouse')}\n"


def heed_signals():
    for number in (signal.SIGINT, signal.SIGHUP):  # the tests may be run in the background
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_the_game(number):
    command = [*ALEHOUSE, "play", "booty"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen(command, **pipes, preexec_fn=heed_signals) as process:
        while (byte := process.stdout.read(1)) != b">":
            assert byte
        process.send_signal(number)
        # This closes the input too: Python misses a signal that comes just before a read begins.
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (128 + number, b"")
    assert b"play --resume alehouse-booty-1.json" in out
    assert Record.read("alehouse-booty-1.json").moves


@pytest.mark.parametrize("command", ["rules booty --json", "play booty --seats random,random"])
def test_a_reader_that_has_gone_ends_it_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*ALEHOUSE, *command.split()], stdout=writer, stderr=PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_an_ascii_terminal_and_stray_bytes_do_no_harm():
    done = subprocess.run(
        [*ALEHOUSE, "play", "booty", "--seats", "you:Zoë,random", "--save", "g.json"],
        input=b"\xff\xfe\n1\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert Record.read("g.json").names[0] == "Zoë"


@pytest.mark.parametrize("command", ["--help", "play --help", "serve -h", "lab --help"])
def test_a_flag_shows_no_type(run, command):
    text = run(command).out
    assert "--help" in text
    assert "<bool>" not in text
