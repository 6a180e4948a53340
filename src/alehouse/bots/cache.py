"""Where compiled kernels and solutions are kept between runs."""

import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar, cast

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., object])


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

    # Numba unpickles its index before it sees that the source has changed, and that may name a
    # class that is gone. So each version of a module has a folder of its own.
    folder = cache_folder() / "kernels" / _fingerprint((function.__module__,))
    # Numba reads this as it wraps the function. The rest of the program keeps its own setting.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)  # type: ignore[attr-defined]
    try:
        return cast(Function, numba.njit(cache=True)(function))
    finally:
        numba.config.CACHE_DIR = theirs  # type: ignore[attr-defined]


def stamp(*modules: str) -> Path:
    """A file to touch once these modules' kernels are compiled. It can be told without Numba."""
    return cache_folder() / "kernels" / f"compiled-{_fingerprint(modules)}"


@cache
def _fingerprint(modules: tuple[str, ...]) -> str:
    """All that makes Numba compile again."""
    facts: list[object] = [version("numba"), sys.version, platform.machine()]
    for module in modules:
        spec = find_spec(module)
        assert spec is not None
        source = Path(str(spec.origin))
        facts += [source, source.stat().st_mtime, source.stat().st_size]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
