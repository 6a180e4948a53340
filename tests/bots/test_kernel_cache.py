import importlib
import os
import subprocess
import sys

import pytest

from alehouse.bots import cache

KERNEL = """
from typing import NamedTuple

from alehouse.bots.cache import compiled

class {name}(NamedTuple):
    pints: int

@compiled
def doubled(order):
    return 2 * order.pints

print(doubled({name}(21)))
"""


def test_a_kernel_of_an_older_release_is_never_read(tmp_path):
    environment = os.environ | {"ALEHOUSE_CACHE": str(tmp_path / "cache")}
    for name in ("Order", "RenamedOrder"):
        (tmp_path / "kernel.py").write_text(KERNEL.format(name=name))
        command = [sys.executable, "-B", "-c", "import kernel"]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (done.stderr, done.stdout) == ("", "42\n")


def zero_the_middle(file):
    with file.open("r+b") as stream:
        stream.seek(file.stat().st_size // 4)
        stream.write(bytes(64))


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: os.truncate(file, file.stat().st_size // 2),
    "overwritten": lambda file: file.write_text("shopping list"),
    "zeroed": zero_the_middle,
    "removed": lambda file: file.unlink(),
}


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Imports the kernel as a new process would, and says how often it had to be compiled."""
    (tmp_path / "pints.py").write_text(KERNEL.format(name="Order"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path / "cache"))
    cache.fingerprint.cache_clear()

    def run():
        sys.modules.pop("pints", None)
        module = importlib.import_module("pints")
        assert module.doubled(module.Order(4)) == 8
        return module.doubled.stats.cache_misses.total()

    yield run
    del sys.modules["pints"]


@pytest.mark.parametrize("kind", ["nbc", "nbi"])
def test_a_damaged_kernel_is_not_ready_and_is_compiled_again(kernel, tmp_path, kind):
    kernel()
    for name, damage in DAMAGE.items():
        cache.seal("pints")
        assert cache.is_compiled("pints")
        damage(*tmp_path.rglob(f"*.{kind}"))
        assert not cache.is_compiled("pints"), name
        kernel()
        assert len(list(tmp_path.rglob("*.nb?"))) == 2


def test_a_kernel_heals_without_a_seal_and_without_being_asked(kernel, tmp_path):
    kernel()
    cache.seal("pints")
    for file in (*tmp_path.rglob("*.nbc"), *tmp_path.rglob("*.json")):
        file.write_bytes(b"")
    assert kernel() == 1
    assert not cache.is_compiled("pints")


def test_a_kernel_that_is_compiled_for_another_type_keeps_its_seal(kernel):
    kernel()
    cache.seal("pints")
    pints = sys.modules["pints"]
    assert pints.doubled(pints.Order(0.5)) == 1
    assert cache.is_compiled("pints")
