"""The `alehouse` command.

Each command is one module, which imports what it needs when it runs, so that `--help` is instant.
"""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from alehouse.cli import (
    backup,
    lab,
    play,
    printing,
    puzzles,
    replay,
    review,
    rules,
    serve,
    site,
    solve,
)

_LOOKALIKES = dict(zip("─│╭╮╰╯└┤·●○▲▼▸→★◆✓█–−×…", "-|++++++.@o^v>>*#y#--x.", strict=True))
_LOOKALIKES |= {"‘": "'", "’": "'", "“": '"', "”": '"', "«": '"', "»": '"', "œ": "oe", "Œ": "OE"}


class _BareFlags:
    """Typer would list a flag as `--json <bool>`, as if it took a value."""

    def get_params(self, ctx: Any) -> Any:
        params = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""
        return params


class _Group(_BareFlags, TyperGroup):
    pass


class _Command(_BareFlags, TyperCommand):
    pass


app = typer.Typer(cls=_Group, add_completion=False, pretty_exceptions_enable=False)
_command = partial(app.command, cls=_Command)
_command()(serve.serve)
_command()(play.play)
_command()(replay.replay)
_command()(review.review)
_command()(puzzles.puzzles)
_command()(rules.rules)
_command()(solve.solve)
_command()(lab.lab)
_command("print")(printing.print_kit)
_command()(site.site)
_command()(backup.backup)
_command()(backup.restore)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"alehouse {version('alehouse')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def alehouse(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Tabletop games, with friends or against bots. On its own it opens them in your browser."""


def main(args: Sequence[str] | None = None) -> None:
    """Run a command. Bad input and trouble with a stream end in one line, not a traceback."""
    given = sys.argv[1:] if args is None else args
    codecs.register_error("lookalike", _lookalike)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "lookalike")
    with ExitStack() as lasting:
        _run(given or ["serve", "--open"], lasting)


def _run(given: Sequence[str], lasting: ExitStack) -> None:
    """What a command puts into `lasting`, which is its language, also holds for its error."""
    try:
        try:
            app(given, prog_name="alehouse", obj=lasting)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except ValueError as error:
        from alehouse.core.errors import Faults, InputError

        if not isinstance(error, InputError):
            raise
        _fail(*Faults.of(error).lines())
    except OSError as error:
        # Python flushes again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(_trouble(error))


def _trouble(error: OSError) -> str:
    from alehouse.core.errors import located
    from alehouse.core.files import cause_of
    from alehouse.language import _

    return located(str(error.filename or _("input or output")), cause_of(error))


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """Keeps a board and its words readable on a terminal that lacks their signs."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(sign) or _bare(sign) for sign in lacking), error.end


def _bare(sign: str) -> str:
    """A letter without its accent, or an ordinary space for a no-break one."""
    first = unicodedata.normalize("NFKD", sign)[0]
    return first if first.isascii() else "?"


def _fail(*causes: str) -> NoReturn:
    from alehouse.core.text import plain

    with suppress(OSError):
        typer.echo("\n".join(f"alehouse: {plain(cause)}" for cause in causes), err=True)
    sys.exit(1)
