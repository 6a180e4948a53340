"""A review as the terminal shows it."""

from collections.abc import Iterator
from statistics import fmean

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from alehouse.cli.output import coaching, common
from alehouse.coach import words
from alehouse.coach.findings import examine
from alehouse.coach.review import Lapse, Review
from alehouse.core.record import Record
from alehouse.core.text import plain
from alehouse.drawing.terminal import grid

BOARDS = 3
AXIS = 6
"""Columns to the left of a plot."""
_BLOCKS = " ▁▂▃▄▅▆▇█"


def show(console: Console, record: Record) -> None:
    """Do the review's work, with the plot and the sums filling in meanwhile."""
    review = Review(record)
    names = map(review.voice.name, range(review.game.players))
    console.print(*common.heading(review.game, names), "", sep="\n")
    coaching.get_ready("The coach", review.game)
    if console.is_terminal and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False, transient=True) as live:
            for batch in review.batches():
                live.update(Group(*_overview(review, console.width)), refresh=True)
                review.take(examine(batch))
    else:
        review.complete()
    console.print(Group(*_overview(review, console.width), *_lessons(review)))


def _overview(review: Review, width: int) -> Iterator[RenderableType]:
    if review.done:
        yield Text(words.summary(review) or "The game is unfinished.", "bold")
    else:
        yield Text(f"Reviewing: {review.progress:.0%}", "bold")
    yield ""
    columns, players = max(width - AXIS - 1, 10), review.game.players
    for seat in range(players) if players > 2 else [0]:
        yield from _plot(review, seat, columns, rows=3 if players > 2 else 9)
    first, last = f"move {review.first:,}", f"{review.last:,}"
    yield Text(f"{'':{AXIS}}{first}{last:>{max(columns - len(first), 1)}}", "dim")
    if ledger := words.ledger(review):
        table = grid("", *[""] * players, gap=3)
        for column in table.columns[1:]:
            column.justify = "right"
        table.add_row("", *(_name(review, seat) for seat in range(players)))
        for number, (label, figures) in enumerate(ledger.items(), 1):
            table.add_row(label, *figures, style="bold" if number == len(ledger) else "")
        yield ""
        yield Padding.indent(table, 2)
    yield ""
    yield Text(" ".join(words.notes(review)), "dim")


def _name(review: Review, seat: int) -> Text:
    return Text(review.voice.name(seat), f"bold {common.seat_colour(seat)}")


def _plot(review: Review, seat: int, columns: int, rows: int) -> Iterator[Text]:
    """One seat's chance as an area, in eighths of a row, over a line that marks the lapses."""
    chances, positions = [each[seat] for each in review.chances()], len(review.steps) + 1
    heights, colour = [], common.seat_colour(seat)
    for column in range(columns):
        start = column * positions // columns
        span = chances[start : max((column + 1) * positions // columns, start + 1)]
        if span:
            heights.append(round(8 * rows * (span[-1] if column == columns - 1 else fmean(span))))
    yield Text.assemble(" " * AXIS, _name(review, seat), "'s chance to win")
    for row in reversed(range(rows)):
        label = {0: "0%", rows // 2: "50%", rows - 1: "100%"}.get(row, "")
        line = Text.assemble((f"{label:>4} {'┤' if label else '│'}", "dim"))
        for height in heights:
            block = _BLOCKS[min(max(height - 8 * row, 0), 8)]
            line.append(*(("·", "dim") if block == " " and label == "50%" else (block, colour)))
        yield line
    marks = [Text("─", "dim")] * columns
    for number, lapse in reversed(list(enumerate(review.costliest(), 1))):
        if number < 10 and (lapse.seat == seat or review.game.players == 2):
            column = (lapse.at - review.first) * columns // positions
            marks[column] = Text(str(number), f"bold {common.seat_colour(lapse.seat)}")
    yield Text.assemble((f"{'└':>{AXIS}}", "dim"), *marks)


def _lessons(review: Review) -> Iterator[RenderableType]:
    if swings := review.swings():
        yield ""
        yield Text("The greatest strokes of luck", "bold")
        table = grid("dim", "", "")
        for swing in swings:
            gain = Text.assemble(_name(review, swing.seat), f" {words.signed(swing.gain)}")
            table.add_row(f"move {swing.at:,}", gain, Text(plain(swing.text)))
        yield Padding.indent(table, 2)
    lapses = review.costliest()
    if review.veiled:
        return
    yield ""
    yield Text("The costliest decisions" if lapses else "No decision cost anything much.", "bold")
    for number, lapse in enumerate(lapses, 1):
        yield ""
        yield from _lapse(review, number, lapse)


def _lapse(review: Review, number: int, lapse: Lapse) -> Iterator[RenderableType]:
    grade = f", a {lapse.grade}" if lapse.grade else ""
    cost = f" at move {lapse.at + 1:,}: {words.signed(-lapse.cost)}{grade}"
    title = Text.assemble(f"{number}. ", _name(review, lapse.seat), cost)
    yield Rule(title, align="left", style="dim")
    if number <= BOARDS:
        yield common.board(review.state(lapse.at).view(lapse.seat), review.voice)
        yield ""
    table = grid("", "bold", "")
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for word, style, option in ("Played", "red", lapse.played), ("Better", "green", lapse.better):
        chance = words.percent(option.chance, review.exact)
        table.add_row(Text(word, style), chance, coaching.explained(option))
    yield Padding.indent(table, 2)
