"""Lays out the Python that a pocket has: Alehouse and its libraries, less what it never imports."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import alehouse

Files = dict[str, bytes]
"""Contents by path, with forward slashes."""

PACKAGE = Path(alehouse.__file__).parent
_NOT_OURS = [
    *("*/__pycache__/*", "*.po", "locale/*.md", "games/*/print/*", "games/*/terminal*"),
    *("adapters/*", "cli/*", "clubs/*", "lab/*", "drawing/printing/*", "pocket/worker/*"),
    *("web/api/*", "web/clubs/*", "web/players/*", "web/static/*", "web/templates/clubs/*"),
]
_NOT_THEIRS = [
    *("*.pyi", "*.pxd", "*.pyx", "*.c", "*.h", "*.a", "*/tests/*", "*/testing/*", "*-linux-*.so"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/random/*"),
    *("numpy/*_tests.*.so", "numpy/_core/_simd.*", "numpy/_core/lib/*"),
    *("alembic/templates/*", "pydantic/v1/*", "pydantic/mypy.py", "idna/uts46data.py"),
    *("sqlalchemy/orm/*", "sqlalchemy/ext/[!_c]*", "*/.agents/*", "*.dist-info/[!e]*"),
]


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def without(files: Files, patterns: Iterable[str]) -> Files:
    patterns = list(patterns)
    return {name: body for name, body in files.items() if not _matches(name, patterns)}


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(name, each) or fnmatch(f"/{name}", each) for each in patterns)


def ours() -> Files:
    """With the entry points that the games are found by. A plug-in's is not among them."""
    installed = distribution("alehouse")
    games = installed.entry_points.select(group="alehouse.games")
    lines = ["[alehouse.games]", *(f"{game.name} = {game.value}" for game in games)]
    about = f"Metadata-Version: 2.1\nName: alehouse\nVersion: {installed.version}\n"
    package = without(files_in(PACKAGE), _NOT_OURS)
    return {f"alehouse/{name}": body for name, body in package.items()} | {
        "alehouse.dist-info/entry_points.txt": "\n".join(lines).encode(),
        "alehouse.dist-info/METADATA": about.encode(),
    }


def _unzipped(wheels: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for wheel in wheels:
        with ZipFile(wheel) as zipped:
            yield from ((name, zipped.read(name)) for name in zipped.namelist() if name[-1] != "/")


def theirs(wheels: Iterable[Path]) -> tuple[Files, Files]:
    """The libraries, and their licences."""
    files = dict(_unzipped(wheels))
    licences = ["*.dist-info/licenses/*", "*.dist-info/LICENSE*"]
    kept = {name: body for name, body in files.items() if _matches(name, licences)}
    return without(files, _NOT_THEIRS), kept
