"""The lab at the terminal: a run with its progress bar, and the results as text and files."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import count
from pathlib import Path

import typer
from rich import progress
from rich.console import Console, RenderResult, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alehouse.cli.output import coaching, common
from alehouse.core.errors import InputError
from alehouse.core.files import write_text
from alehouse.core.game import Game
from alehouse.core.text import plain
from alehouse.drawing.terminal import grid
from alehouse.lab import executors, words
from alehouse.lab.job import Job
from alehouse.lab.play import BotFault, examples
from alehouse.lab.results import Figure, Results
from alehouse.lab.run import run
from alehouse.lab.sums import Tallies

MARKS = {"differs": (" *", "bold yellow"), "unsure": (" ?", "yellow"), "noise": ("", "")}
NARROWEST_COLUMN = 26


def check_files(*paths: Path | None) -> None:
    """Refuse now what could not be written after hours of play."""
    given = [path for path in paths if path]
    for path in given:
        if path.suffix.lower() in (".pdf", ".xlsx"):
            raise InputError(f"can't write {plain(str(path))}: --out is HTML, and --csv is CSV")
        if path.is_dir():
            raise InputError(f"can't write {plain(str(path))}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"can't write {plain(str(path))}: there is no such folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"can't write {plain(str(path))}: it is read-only")
    if len({path.resolve() for path in given}) < len(given):
        raise InputError("--csv and --out name the same file")


def run_job(
    job: Job, workers: int | None, scheduler: str | None
) -> tuple[Tallies, InputError | None]:
    """The tallies of whatever was finished, and what stopped the run unless that was Ctrl-C."""
    tallies: Tallies = ()
    trouble = None
    try:
        if scheduler is None:
            for level, game in job.unready():
                coaching.get_ready(f"The {level} bot", game, level)
            starting = executors.pool(min(workers or executors.cores(), job.games))
        else:
            starting = executors.cluster(scheduler)
        with starting as executor, _progress(job) as show:
            for tallies in run(job, executor):
                show(tallies)
    except KeyboardInterrupt:
        if not tallies:
            typer.echo("Stopped before any game had finished.", err=True)
    except BotFault as fault:
        raise InputError(f"{fault}. {_keep(fault, job)}") from None
    except InputError as error:
        trouble = error
    return tallies, trouble


def _keep(fault: BotFault, job: Job) -> str:
    stem = f"fault-{job.game.name}-{fault.number + 1}"
    paths = (Path(f"{stem}{f'-{copy}' if copy > 1 else ''}.json") for copy in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        fault.record.write(path)
    except InputError as error:
        return f"Its record is lost: {error}"
    return f"The record up to that move is in {path}"


@contextmanager
def _progress(job: Job) -> Iterator[Callable[[Tallies], None]]:
    """On stderr: a bar in a terminal, and a line for each tenth in a log."""
    console, total = Console(stderr=True, highlight=False), job.games * len(job.variants)
    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
    )
    quiet = not console.is_interactive
    with progress.Progress(*columns, console=console, transient=True, disable=quiet) as bar:
        task, tenths = bar.add_task(f"0 of {total:,} games", total=total), 0

        def show(tallies: Tallies) -> None:
            nonlocal tenths
            done, cut = sum(t.games for t in tallies), sum(t.unfinished for t in tallies)
            line = f"{done:,} of {total:,} games" + f", {cut:,} unfinished" * bool(cut)
            bar.update(task, completed=done, description=line)
            if quiet and tenths < (tenths := 10 * done // total):
                console.print(line)

        yield show


def publish(found: Results, game: Game, as_json: bool, csv: Path | None, out: Path | None) -> None:
    """Print the results and write their files. Trouble with one doesn't cost the others."""
    try:
        if as_json:
            common.print_json(found.to_json())
        else:
            console = common.open_console()
            console.print(_summary(found, game, console.width))
    finally:
        try:
            if csv:
                _write(csv, found.to_csv())
        finally:
            if out:
                from alehouse.lab.report import report  # loads matplotlib

                _write(out, report(found, game))


def check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror
        raise InputError(f"can't write to {plain(str(folder))}: {cause}") from None
    check_files(folder / "example.json")


def save_examples(job: Job, tallies: Tallies, folder: Path) -> None:
    for number, (variant, tally) in enumerate(zip(job.variants, tallies, strict=True), 1):
        rules = re.sub(r"\W+", "-", variant.name)[:60].strip("-")
        with redirect_stdout(sys.stderr):  # a bot may print
            found = examples(job, variant, tally)
        for name, record in found.items():
            _write(folder / f"{job.game.name}-{number}-{rules}-{name}.json", record.dumps())
    typer.echo("Watch one with `alehouse replay FILE`, or open it on the home page.", err=True)


def _write(path: Path, text: str) -> None:
    write_text(path, text)
    typer.echo(f"Wrote {plain(str(path))}", err=True)


@group()
def _summary(found: Results, game: Game, width: int) -> RenderResult:
    yield Text(game.title, "bold")
    yield Text(f"{words.setting(found)} {words.shared_rules(found)}".strip())
    abreast = max(1, width // NARROWEST_COLUMN - 1)
    for first in range(0, len(found.variants), abreast):
        yield Text()
        yield _table(found, range(len(found.variants))[first : first + abreast])
    marks = " * differs from the baseline, and ? may." * (len(found.variants) > 1)
    yield Text(f"\n95% intervals are in brackets.{marks}", "dim")
    for warning in words.warnings(found):
        yield Text(f"\n{warning}", "yellow")
    for each in words.comparisons(found):
        yield Text(f"\n{each.variant} against {found.variants[found.baseline].name}", "bold")
        lines = [Text(line) for line in each.differs or [each.opening]]
        lines += [Text(line, "dim") for line in (*each.unsure, each.noise) if line]
        yield from (Padding(line, (0, 0, 0, 2), expand=False) for line in lines)


def _table(found: Results, numbers: range) -> Table:
    table = grid(*[""] * (1 + len(numbers)))
    for column in table.columns[1:]:
        column.max_width = NARROWEST_COLUMN
    if len(found.variants) > 1:
        names = (found.variants[n].name + " (baseline)" * (n == found.baseline) for n in numbers)
        table.add_row("", *(Text(name, "bold cyan") for name in names))
    for rows in found.by_measure().values():
        parts = {figure.part: figure for _, figure in rows}
        if "" not in parts:
            table.add_row(Text(rows[0][1].title))
        for part, figure in parts.items():
            cells = (_cell(found.variants[number].figure(*figure.key)) for number in numbers)
            table.add_row(Text(f"  {part}" if part else figure.title), *cells)
    return table


def _cell(figure: Figure | None) -> Text:
    if figure is None:
        return Text("–", "dim")
    mark, style = MARKS[figure.change.verdict if figure.change else "noise"]
    interval = f" ({words.span(figure, figure)})"
    return Text.assemble((words.amount(figure), style), (interval, "dim"), (mark, style))
