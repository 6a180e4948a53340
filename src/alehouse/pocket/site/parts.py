"""The few large files that a visitor's browser fetches, each of them gzipped."""

import gzip
import hashlib
import json
import shutil
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from alehouse.bots.cache import cache_folder
from alehouse.pocket.launch import BLANK, COMPILED
from alehouse.pocket.site import fetching, staging
from alehouse.pocket.site.staging import Files

REHEARSAL = Path(__file__).with_name("rehearsal.mjs")
LAST = "engine"
"""The part that a first game doesn't wait for: NumPy, and the tables of the perfect bot."""
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def bundle(files: Files) -> bytes:
    """As `unpack` in `worker/files.js` reads it."""
    index = json.dumps([[name, len(body)] for name, body in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def squeezed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


def checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def python(say: Callable[[str], object] = lambda line: None) -> Path:
    """A folder with Pyodide's scripts, the `licences`, and in `parts` all that makes up Python.

    It is made once for each state of Alehouse's own files, which hold the pins too.
    """
    ours, kept = staging.ours(), cache_folder() / "site"
    made = kept / "made" / checksum(bundle(ours))[:16]
    if not made.is_dir():
        node = fetching.node()
        say("Fetching Pyodide and the libraries, unless that has been done.")
        package, wheels = fetching.pyodide(kept), fetching.wheels(kept)
        say("Compiling. This takes about a minute.")
        with tempfile.TemporaryDirectory(dir=kept) as folder:
            write(Path(folder, "made"), _make(Path(folder), node, package, wheels, ours))
            made.parent.mkdir(exist_ok=True)
            if not made.is_dir():  # another build may have been quicker
                Path(folder, "made").rename(made)
        for older in set(made.parent.iterdir()) - {made}:
            shutil.rmtree(older, ignore_errors=True)
    return made


def _make(folder: Path, node: str, package: Path, wheels: list[Path], ours: Files) -> Files:
    with tarfile.open(package) as archive:
        names = (*_OF_PYODIDE, "pyodide-lock.json")
        pyodide = {n: file.read() for n in names if (file := archive.extractfile(f"package/{n}"))}
    (theirs, licences), stage = staging.theirs(wheels), folder / "stage"
    write(folder, pyodide)
    write(stage / "lib", ours | theirs)
    entry = (folder / "pyodide.mjs").resolve().as_uri()
    fetching.run("run Alehouse in Pyodide", [node, REHEARSAL, entry, stage])
    staged = staging.without(staging.files_in(stage), ["lib/alehouse/pocket/site/*"])
    own = ["lib/alehouse*", f"cache/{COMPILED}", f"cache/{BLANK}"]
    parts = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "python_stdlib.zip": staged.pop("python_stdlib.zip"),
        "alehouse": bundle(_take(staged, own)),
        LAST: bundle(_take(staged, ["lib/numpy/*", "cache/*"])),
        "libraries": bundle(staged),
    }
    lock = {**json.loads(pyodide["pyodide-lock.json"]), "packages": {}}
    texts = (f"\n\n==== {name}\n\n".encode() + body for name, body in licences.items())
    return {f"parts/{name}": squeezed(body) for name, body in parts.items()} | {
        "pyodide.js": pyodide["pyodide.mjs"],  # not every host knows what `.mjs` is
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "licences": b"".join(texts),
    }


def _take(files: Files, patterns: list[str]) -> Files:
    left = staging.without(files, patterns)
    return {name: files.pop(name) for name in [*files] if name not in left}


def write(folder: Path, files: Files) -> None:
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
