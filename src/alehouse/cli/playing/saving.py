"""Sees to it that a game in the terminal is never lost, however it stops."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from types import FrameType

import platformdirs
import typer

from alehouse.cli.options import LANGUAGE_VARIABLE
from alehouse.cli.playing.keyboard import Leaving
from alehouse.core.errors import InputError
from alehouse.core.match import Match
from alehouse.core.record import Record, Sitting
from alehouse.core.text import plain
from alehouse.language import ENGLISH, _, current

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Signalled(BaseException):
    """Ctrl-C, a closed terminal or `kill`."""

    def __init__(self, number: int) -> None:
        self.number = number


class RecordFile:
    """Keeps a match's record in a file."""

    def __init__(
        self,
        match: Match,
        names: Sequence[str],
        played_by: Sequence[Sitting],
        resigned: Sequence[int] = (),
    ) -> None:
        self.match, self.names, self.played_by = match, names, played_by
        self.resigned = resigned
        self.path: Path | None = None

    @contextmanager
    def keeping(self, save: Path | None, resumed: Path | None, precious: bool) -> Iterator[None]:
        """Save when the block ends. A `precious` game is saved even after an error."""
        if save:
            self.path = save
            # Writing now refuses a bad path before play starts. A pipe gets the record only once.
            if not (save.is_fifo() or save.is_char_device()):
                if not (resumed and save.exists() and save.samefile(resumed)):
                    _set_aside(save)
                self.record().write(save)
        elif resumed and resumed.is_file() and not self.match.over:
            self.path = resumed
        stopped = False
        with _handling(_stop):
            try:
                yield
            except Leaving:
                stopped = True
            except Signalled as signalled:
                stopped = True
                raise typer.Exit(128 + signalled.number) from None
            finally:
                with _handling(signal.SIG_IGN):
                    if self.path or (not self.match.over and (stopped or precious)):
                        self._announce(self._save())

    def checkpoint(self) -> None:
        """Save quietly, in case the power fails. Any trouble is dealt with by the last save."""
        if self.path and self.path.is_file():
            with suppress(InputError):
                self.record().write(self.path)

    def record(self) -> Record:
        return Record.of(self.match, self.names, self.played_by, resigned=self.resigned)

    def _save(self) -> Path:
        record = self.record()
        if self.path:
            try:
                record.write(self.path)
                return self.path
            except InputError as error:
                _say(f"alehouse: {error}", err=True)
        for folder in (Path(), platformdirs.user_data_path("alehouse", appauthor=False)):
            with suppress(OSError, InputError):
                return _write_new(record, folder)
        raise InputError(_("the game could not be saved: no folder can be written to"))

    def _announce(self, path: Path) -> None:
        saved = _("Saved in {file}.", file=plain(str(path)))
        if self.match.over:
            _say(f"\n{saved} {_('To see it again:')}\n  {_command('replay', str(path))}")
            _say(f"{_('To see how it was won:')}\n  {_command('review', str(path))}")
        else:
            _say(f"\n{saved} {_('To play on:')}\n  {_command('play', '--resume', str(path))}")


def _set_aside(path: Path) -> None:
    """Copy what a new game would replace, unless that is nothing or a game that is over."""
    if not path.is_file() or not path.stat().st_size:
        return
    with suppress(InputError):
        if (record := Record.read(path)).ended or record.replay().over:
            return
    names = (path.with_stem(f"{path.stem}-old-{number}") for number in count(1))
    kept = shutil.copy2(path, next(name for name in names if not name.exists()))
    _say(plain(_("What was in {file} is now in {copy}.", file=path, copy=kept)), err=True)


def _write_new(record: Record, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"alehouse-{record.game}-{number}.json"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # claims the name, should two games stop at once
            break
    try:
        record.write(path)
    except InputError:
        path.unlink()
        raise
    return path


def _command(*words: str) -> str:
    """A command that can be pasted, even if `alehouse` is not on the PATH."""
    program = ["alehouse"] if shutil.which("alehouse") else [sys.executable, "-m", "alehouse"]
    program = shlex.split(os.environ.get("ALEHOUSE_COMMAND", "")) or program  # set by run.py
    if current() != ENGLISH or os.environ.get(LANGUAGE_VARIABLE):
        words += ("--lang", current())
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return "".join(filter(str.isprintable, join([*program, *words])))


def _say(words: str, err: bool = False) -> None:
    """Say it on stderr if stdout is gone, and not at all if both are."""
    for to_stderr in (err, True):
        with suppress(OSError):
            typer.echo(words, err=to_stderr)
            return


def _stop(number: int, frame: FrameType | None) -> None:
    for each in _SIGNALS:  # a second Ctrl-C must not get in before the save
        signal.signal(each, signal.SIG_IGN)
    raise Signalled(number)


@contextmanager
def _handling(handler: Callable[[int, FrameType | None], None] | int) -> Iterator[None]:
    # A signal that is ignored, as under nohup, stays ignored.
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
