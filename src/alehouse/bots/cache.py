"""Where compiled kernels and solutions are kept between runs."""

import hashlib
import io
import json
import os
import pickletools
import platform
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path

from alehouse.core.errors import InputError
from alehouse.core.files import write_text

Function = TypeVar("Function", bound=Callable[..., object])

_SEAL = "checksums.json"
_KERNEL_FILES = "*/*.nb[ic]"


def cache_folder() -> Path:
    """The user's cache folder, or $ALEHOUSE_CACHE. It is always safe to empty."""
    folder = Path(os.environ.get("ALEHOUSE_CACHE") or user_cache_path("alehouse"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    except OSError:
        pass
    # Named in the environment, so that the processes that we start use the same one.
    os.environ["ALEHOUSE_CACHE"] = tempfile.mkdtemp(prefix="alehouse-")
    return Path(os.environ["ALEHOUSE_CACHE"])


def compiled(function: Function) -> Function:
    """Compile a function with Numba at its first call, and keep the result for later runs."""
    import numba

    folder = _folder_of(function.__module__)
    _mend(folder)
    # Numba reads this as it wraps the function. The rest of the program keeps its own setting.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)  # type: ignore[attr-defined]
    try:
        return cast(Function, numba.njit(cache=True)(function))
    finally:
        numba.config.CACHE_DIR = theirs  # type: ignore[attr-defined]


def seal(*modules: str) -> None:
    """Note that these modules' kernels are compiled, with a checksum of each of their files."""
    for folder in map(_folder_of, modules):
        with suppress(OSError, InputError):  # a full disk costs only another compile
            folder.mkdir(parents=True, exist_ok=True)
            files = {
                file.name: (file.stat().st_ino, _checksum(file.read_bytes()))
                for file in folder.glob(_KERNEL_FILES)
            }
            write_text(folder / _SEAL, json.dumps(files))


def is_compiled(*modules: str) -> bool:
    """Whether they were sealed, and all their files are still whole. It needs no Numba."""
    return all([_mend(_folder_of(module)) for module in modules])  # noqa: C419 (mend them all)


def _folder_of(module: str) -> Path:
    # Numba unpickles its index before it sees that the source has changed, and that may name a
    # class that is gone. So each version of a module has a folder of its own.
    return cache_folder() / "kernels" / fingerprint(module)


def _mend(folder: Path) -> bool:
    """Remove the damaged files, which Numba would crash on. True if a seal stands unbroken."""
    try:
        seals = json.loads((folder / _SEAL).read_bytes())
        sealed = {name: (inode, checksum) for name, (inode, checksum) in seals.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        sealed = None
    whole = set()
    for file in folder.glob(_KERNEL_FILES):
        with suppress(OSError):  # another process may be mending it too
            if _is_whole(file, *(sealed or {}).get(file.name, (None, None))):
                whole.add(file.name)
            else:
                file.unlink()
    if sealed is not None and not whole.issuperset(sealed):
        with suppress(OSError):
            (folder / _SEAL).unlink()
        return False
    return sealed is not None


def _is_whole(file: Path, inode: int | None, checksum: str | None) -> bool:
    """Numba never writes into a file, but puts a new one in its place, which has no seal yet."""
    stat = file.stat()
    found, pickled = _examined(file, stat.st_ino, stat.st_size, stat.st_mtime_ns)
    return found == checksum or (pickled and stat.st_ino != inode)


@lru_cache(maxsize=256)
def _examined(file: Path, *version: int) -> tuple[str, bool]:
    """A file's checksum, and whether it holds pickles from end to end. None of them is run."""
    data = file.read_bytes()
    stream, pickles = io.BytesIO(data), 0
    try:
        while stream.tell() < len(data):
            deque(pickletools.genops(stream), 0)
            pickles += 1
    except ValueError:
        pickles = 0
    return _checksum(data), pickles > 0


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _source(module: str) -> Path:
    spec = find_spec(module)
    assert spec is not None
    return Path(str(spec.origin))


def checksum_of_sources(*modules: str) -> str:
    return _checksum(b"".join(_source(module).read_bytes() for module in modules))


@cache
def fingerprint(module: str) -> str:
    """All that makes Numba compile again."""
    source, numba = _source(module), find_spec("numba") and version("numba")
    stat = source.stat()
    facts = [numba, sys.version, platform.machine(), source, stat.st_mtime, stat.st_size]
    return _checksum(repr(facts).encode())[:16]
