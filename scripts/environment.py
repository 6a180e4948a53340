"""Makes the checkout's own Python environment, for run.py and check.py. Standard library only."""

# An old Python, such as the one that comes with macOS, must get far enough to be told so.
from __future__ import annotations

import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIG = ROOT / "examples" / "pig"
TEST_CACHE = ROOT / ".pytest_cache" / "alehouse"
TEST_GAMES = VENV / "test-games"
"""On the path of the tests alone (see conftest.py), so that no player is offered what it holds."""


def install(*requirements: str) -> None:
    """Install folders of this checkout in editable form, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"Alehouse needs Python 3.11 or later, and this is {platform.python_version()}. "
            "Get one from https://www.python.org/downloads/; see docs/systems.md for which."
        )
    catalogues = sorted(ROOT.glob("src/**/locale/*.po"))  # installing compiles them
    sources = digest(*requirements, str(ROOT), ROOT / "pyproject.toml", *catalogues)
    stamp = VENV / f"installed-{sources}"
    compiled = all(path.with_suffix(".mo").exists() for path in catalogues)
    if not (stamp.exists() and PYTHON.exists() and compiled):
        _set_up(requirements)
        stamp.touch()
    _remove_stray_pig()


def install_test_games() -> None:
    """Install Pig where only the tests find it. That makes a copy, so a change installs it anew."""
    sources = sorted(
        path for path in PIG.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    stamp = TEST_GAMES / f"installed-{digest(*sources)}"
    if not stamp.exists():
        shutil.rmtree(TEST_GAMES, ignore_errors=True)
        _pip_install("--no-deps", "--target", TEST_GAMES, PIG)
        stamp.touch()


def digest(*parts: str | Path) -> str:
    """A short name for these words and the contents of these files."""
    contents = [part.read_bytes() if isinstance(part, Path) else part.encode() for part in parts]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


def _set_up(requirements: tuple[str, ...]) -> None:
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists() or not _succeeds(PYTHON, "-c", "import pip", quiet=True):
        _create()
    editable = [word for requirement in requirements for word in ("--editable", requirement)]
    # Compiling every module takes longer than all the rest, so leave it to first use if we can.
    compiling = "--compile" if os.environ.get("PYTHONDONTWRITEBYTECODE") else "--no-compile"
    _pip_install(compiling, *editable)


def _pip_install(*arguments: object) -> None:
    # Few have a compiler, and nobody the LLVM that Numba's source needs.
    wheels = ("--prefer-binary", "--only-binary=numba,llvmlite")
    if _succeeds(PYTHON, "-m", "pip", "install", "-qq", *wheels, *arguments):
        return
    if not _index_answers():
        sys.exit("The libraries could not be fetched. Check the network, and run this again.")
    sys.exit(
        "The libraries could not be installed, though the network works: pip says why above. "
        "If one is not made for this Python on this system, delete the folder .venv and run this "
        "with a Python that docs/systems.md lists. 3.13 suits them all."
    )


def _index_answers() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        options = ("--no-deps", "--no-cache-dir", "--retries=0", "--dest", folder)
        return _succeeds(PYTHON, "-m", "pip", "download", *options, "ifaddr", quiet=True)


def _remove_stray_pig() -> None:
    """Release 0.1's check.py left Pig among the player's games. A later one is the user's own."""
    looked = VENV / "stray-pig-removed"
    if looked.exists():
        return
    # check.py installed it in editable form, and the docs tell a user to install it plainly.
    origins = VENV.glob("**/site-packages/alehouse_pig-*.dist-info/direct_url.json")
    stray = any(
        json.loads(origin.read_bytes()).get("dir_info", {}).get("editable") for origin in origins
    )
    if not stray or _succeeds(PYTHON, "-m", "pip", "uninstall", "-qq", "--yes", "alehouse-pig"):
        looked.touch()


def _create() -> None:
    if not _succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            "Python could not make an environment in .venv. "
            "On Debian and Ubuntu it needs: sudo apt install python3-venv"
        )


def _succeeds(*command: object, quiet: bool = False) -> bool:
    # Set-up writes only to stderr, so that a first `run.py ... --json` is still clean JSON.
    output = subprocess.DEVNULL if quiet else sys.stderr
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    return done.returncode == 0
