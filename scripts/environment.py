"""Makes the checkout's own Python environment, for run.py and check.py. Standard library only."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(*requirements: str) -> None:
    """Install folders of this checkout in editable form, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Alehouse needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = repr((requirements, str(ROOT))).encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists() or not _succeeds(PYTHON, "-c", "import pip", quiet=True):
        _create()
    editable = [word for requirement in requirements for word in ("--editable", requirement)]
    # Compiling every module takes longer than all the rest, so leave it to first use if we can.
    compiling = "--compile" if os.environ.get("PYTHONDONTWRITEBYTECODE") else "--no-compile"
    if not _succeeds(PYTHON, "-m", "pip", "install", "-qq", compiling, *editable):
        sys.exit("The libraries could not be installed. Check the network, and run this again.")
    stamp.touch()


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
