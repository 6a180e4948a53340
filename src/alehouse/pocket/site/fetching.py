"""Fetches Pyodide and the libraries' wheels, once, and checks each against its pinned hash."""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from alehouse.core.errors import InputError

PYODIDE = "pyodide@314.0.8"
PYODIDE_INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S4"
    "1dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
WHEELS = Path(__file__).with_name("wheels.txt")
# MarkupSafe has no wheel for Pyodide, but any other's Python files do.
PLATFORM = ["--python-version=3.14", "--only-binary=:all:", "--no-deps"]
PLATFORM += ["--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"]
OLDEST_NODE = 18


def node() -> str:
    found = shutil.which("node")
    version = run("ask Node its version", [found, "--version"]).strip() if found else "none"
    if not found or int(re.sub(r"^v|\..*", "", version) or 0) < OLDEST_NODE:
        raise InputError(
            f"building the site needs Node {OLDEST_NODE} or later with npm, and this machine has "
            f"{version}: get it from https://nodejs.org"
        )
    return found


def pyodide(kept: Path) -> Path:
    """Its npm package, as a file in the folder `kept`."""
    algorithm, _, encoded = PYODIDE_INTEGRITY.partition("-")
    wanted = base64.b64decode(encoded).hex()
    if not _whole(kept / wanted, algorithm):
        if not (npm := shutil.which("npm")):
            raise InputError("building the site needs npm, which comes with Node, to fetch Pyodide")
        _fetch("Pyodide", [npm, "pack", PYODIDE, "--fetch-retries=0"], kept, algorithm, [wanted])
    return kept / wanted


def wheels(kept: Path) -> list[Path]:
    wanted = re.findall(r"--hash=sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))
    if not all(_whole(kept / digest, "sha256") for digest in wanted):
        pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or ""]
        if not pip[0]:
            raise InputError("building the site needs pip, to fetch Python's libraries")
        command = [*pip, "download", "--retries=1", *PLATFORM, "--requirement", str(WHEELS)]
        _fetch("Python's libraries", command, kept, "sha256", wanted)
    return [kept / digest for digest in wanted]


def _whole(file: Path, algorithm: str) -> bool:
    """A file that is kept is named after its hash."""
    return file.is_file() and hashlib.new(algorithm, file.read_bytes()).hexdigest() == file.name


def _fetch(what: str, command: list[str], kept: Path, algorithm: str, wanted: list[str]) -> None:
    kept.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept) as folder:
        run(f"fetch {what}, which needs the network once", command, Path(folder))
        files = Path(folder).iterdir()
        came = {hashlib.new(algorithm, file.read_bytes()).hexdigest(): file for file in files}
        if not came.keys() >= set(wanted):
            raise InputError(f"what was fetched as {what} isn't what is pinned, so it is not used")
        for digest in wanted:
            came[digest].replace(kept / digest)


def run(purpose: str, command: Sequence[str | Path], folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        errors = [line for line in lines if re.search("(?i)error", line)] or lines
        raise InputError(f"can't {purpose}: {'; '.join(errors[:3])[:500] or 'it stopped'}")
    return done.stdout
