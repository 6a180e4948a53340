import os
import subprocess
import sys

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
