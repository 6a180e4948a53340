"""Turns each `.po` into the `.mo` that Alehouse reads. The build runs this alone, with Babel."""

import os
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE = Path(__file__).parents[2] / "src" / "alehouse"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compile_catalogues(source: Path = SOURCE) -> None:
    """Those that have changed."""
    for compiled in source.rglob("locale/*.mo"):
        if not compiled.with_suffix(".po").exists():
            compiled.unlink()
    for path in source.rglob("locale/*.po"):
        compiled = path.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= path.stat().st_mtime_ns:
            draft = path.with_suffix(f".{os.getpid()}")  # a running server never reads half of one
            with draft.open("wb") as file:
                write_mo(file, read(path))
            draft.replace(compiled)
