"""Finds a map's four files in a folder, a zip or an upload, and keeps each one's faults."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

from alehouse.core.archives import is_litter, is_zip, unzipped
from alehouse.core.errors import InputError, located
from alehouse.core.files import decode, read_bytes
from alehouse.core.text import plain
from alehouse.games.race.map import layout
from alehouse.language import _

_WORKBOOKS = ("xlsx", "xls", "ods", "numbers")


@dataclass
class Source:
    """One of the files. It has no text if it is missing or can't be read."""

    name: str
    text: str | None = None
    _faults: list[tuple[int, str]] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        return [fault for _line, fault in sorted(self._faults, key=lambda pair: pair[0])]

    def note(self, error: InputError, line: int = 0) -> None:
        """An error that already says where it is."""
        self._faults.append((line, str(error)))

    @contextmanager
    def noting(self, line: int = 0) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.note(error, line)

    def blame(self, cause: object, line: int | None = None) -> None:
        self._faults.append((line or 0, located(self.name, cause, line)))

    def line_of(self, key: str, index: int = 0) -> int | None:
        """The line that sets a TOML key or opens its table, if there is one."""
        lines = self._lines.get(key)
        return lines[min(index, len(lines) - 1)] if lines else None

    @cached_property
    def _lines(self) -> Mapping[str, list[int]]:
        """The TOML parser keeps no positions, so a line is found again by its first word."""
        lines = defaultdict[str, list[int]](list)
        for number, line in enumerate((self.text or "").split("\n"), 1):
            key, *rest = re.split(r"[=\]]", line, maxsplit=1)
            if rest:
                lines[key.strip(" \t\xa0[\"'").lower()].append(number)
        return lines


def at_path(path: Path) -> list[Source]:
    if is_zip(path.name) and not path.is_dir():
        return among(unzipped({path.name: read_bytes(path)}), plain(str(path)))
    try:
        names = [each.name for each in path.iterdir()]
    except NotADirectoryError:
        cause = _("{path} is a file; give the folder or the zip that holds the map", path=path)
        raise InputError(cause) from None
    except OSError as error:
        cause = _("can't open the map's folder {path}: {cause}", path=path, cause=error.strerror)
        raise InputError(cause) from None

    def lacking(files: str) -> str:
        return _(
            "{where} has no {files}; "
            "`alehouse rules race --export DIR` writes all four files to start from",
            where=plain(str(path)),
            files=files,
        )

    def opened(name: str) -> tuple[str, bytes]:
        return str(path / name), read_bytes(path / name)

    return _sources(names, plain(str(path)), opened, lacking)


def among(files: Mapping[str, bytes], where: str) -> list[Source]:
    def lacking(names: str) -> str:
        return _(
            "{where} has no {files}; it takes all four files together, changed or not",
            where=where,
            files=names,
        )

    # A browser may send a path, with either kind of slash.
    return _sources(files, where, lambda name: (PureWindowsPath(name).name, files[name]), lacking)


def _sources(
    names: Iterable[str],
    where: str,
    opened: Callable[[str], tuple[str, bytes]],
    lacking: Callable[[str], str],
) -> list[Source]:
    own = {name: PureWindowsPath(name).name.casefold() for name in sorted(names)}
    own = {name: base for name, base in own.items() if not is_litter(name)}
    sources, missing = {file: Source(file) for file in layout.FILES}, []
    for file, source in sources.items():
        stem, suffix = file.split(".")
        exact = [name for name, base in own.items() if base == file]
        found = exact or _renamed(own, stem, (suffix, f"{suffix}.txt"))
        with source.noting():
            if len(found) > 1:
                both = {"where": where, "one": plain(found[0]), "other": plain(found[1])}
                raise InputError(_("{where} has both {one} and {other}; keep one", **both))
            if found:
                name, data = opened(found[0])
                source.name, source.text = plain(name), decode(data, name)
            elif suffix == "csv" and (workbooks := _renamed(own, stem, _WORKBOOKS)):
                cause = _("save it as CSV, under the name {file}", file=file)
                raise InputError(located(plain(workbooks[0]), cause))
            else:
                missing.append(file)
    if missing:
        sources[missing[0]].note(InputError(lacking(", ".join(missing))))
    return list(sources.values())


def _renamed(bases: Mapping[str, str], stem: str, suffixes: Iterable[str]) -> list[str]:
    """Browsers and editors make `places (1).csv`, `Copy of places.csv` or `numbers.toml.txt`."""
    word, ends = re.compile(rf"(?<![a-z]){stem}(?![a-z])"), tuple(f".{each}" for each in suffixes)
    return [name for name, base in bases.items() if base.endswith(ends) and word.search(base)]
