"""A review as the terminal shows it."""

import re
import sys
from collections.abc import Iterator, Sequence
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
from alehouse.language import _, current, number, pgettext

BAR = 20
_BLOCKS = " ▁▂▃▄▅▆▇█"


def show(console: Console, record: Record, full: bool = False) -> None:
    """Do the review's work, with the plot filling in meanwhile.

    Someone at the keyboard gets a moment at a time, unless they asked for it in `full`.
    """
    review = Review(record, read_in=[current()])
    names = map(review.voice.name, range(review.game.players))
    console.print(*common.heading(review.game, names), "", sep="\n")
    coaching.get_coach_ready(review.game)
    if console.is_terminal and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False, transient=True) as live:
            for batch in review.batches():
                title = Text(_("Reviewing: {done:.0%}", done=review.progress), "bold")
                live.update(Group(title, *_plots(review, console.width, [])), refresh=True)
                review.take(examine(batch))
    else:
        review.complete()
    lapses = review.costliest() if full else review.moments()
    console.print(Group(*_lead(review), *_plots(review, console.width, lapses)))
    console.print("", Text(" ".join(words.notes(review)), "dim"), sep="\n")
    if review.veiled:
        return
    if full:
        console.print(Group(*_figures(review)))
    console.print("", Text(words.moments_title(len(lapses)), "bold"), sep="\n")
    asks = not full and bool(sys.stdin and sys.stdin.isatty()) and sys.stdout.isatty()
    for rank, lapse in enumerate(lapses, 1):
        if asks and not _goes_on(_("Enter shows moment {number}, and q stops.", number=rank)):
            break
        console.print(Group("", *_moment(review, rank, lapse)))
        if asks:
            console.print("", Text(_("Played: {move}", move=plain(lapse.played.label))), sep="\n")
            if not _goes_on(_("Look for a better move. Enter shows it, and q stops.")):
                break
        console.print("", _answer(review, lapse), sep="\n")
    if not full:
        more = _("For the figures behind it: {command}", command="alehouse review FILE --full")
        console.print("", Text(more, "dim"), sep="\n")


def _goes_on(prompt: str) -> bool:
    try:
        return input(f"\n{prompt} ").strip().lower() not in ("q", "quit", "exit")
    except (EOFError, KeyboardInterrupt):
        return False


def _lead(review: Review) -> Iterator[RenderableType]:
    yield Text(words.summary(review) or _("The game is unfinished."), "bold")
    if review.veiled:
        return
    table = grid("", "bold", "")
    table.columns[1].justify = "right"
    for account in review.accounts():
        filled = round(BAR * (account.accuracy or 0) / 100)
        bar = Text.assemble(
            ("━" * filled, common.seat_colour(account.seat)), ("·" * (BAR - filled), "dim")
        )
        table.add_row(_name(review, account.seat), words.accuracy(account.accuracy), bar)
    yield ""
    yield Text(_("Accuracy"), "bold")
    yield Padding.indent(table, 2)
    yield Text(" ".join(words.about_accuracy(review)), "dim")
    if luck := words.luck(review):
        yield ""
        yield Text(luck)


def _plots(review: Review, width: int, marked: Sequence[Lapse]) -> Iterator[RenderableType]:
    yield ""
    axis = _axis()
    columns, players = max(width - axis - 1, 10), review.game.players
    for seat in range(players) if players > 2 else [0]:
        yield from _plot(review, seat, columns, 3 if players > 2 else 9, marked)
    first, last = _move(review.first), number(review.last, ",")
    yield Text(f"{'':{axis}}{first}{last:>{max(columns - len(first), 1)}}", "dim")


def _name(review: Review, seat: int) -> Text:
    return Text(review.voice.name(seat), f"bold {common.seat_colour(seat)}")


def _naming(review: Review, seat: int, sentence: str) -> Text:
    """A sentence in which a seat's name has its colour."""
    text, name = Text(sentence), _name(review, seat)
    if whole := re.search(rf"(?<!\w){re.escape(name.plain)}(?!\w)", sentence):
        text.stylize(name.style, *whole.span())
    return text


def _move(at: int) -> str:
    return _("move {number:,}", number=at)


def _axis() -> int:
    """The columns to the left of a plot: its widest label, a gap and a line."""
    return len(number(1, ".0%")) + 2


def _plot(
    review: Review, seat: int, columns: int, rows: int, marked: Sequence[Lapse]
) -> Iterator[Text]:
    """One seat's chance as an area, in eighths of a row, over a line that marks the lapses."""
    chances, positions = [each[seat] for each in review.chances()], len(review.steps) + 1
    heights, colour = [], common.seat_colour(seat)
    for column in range(columns):
        start = column * positions // columns
        span = chances[start : max((column + 1) * positions // columns, start + 1)]
        if span:
            heights.append(round(8 * rows * (span[-1] if column == columns - 1 else fmean(span))))
    axis, title = _axis(), _("{name}'s chance to win", name=review.voice.name(seat))
    yield Text.assemble(" " * axis, _naming(review, seat, title))
    labels = {0: number(0, ".0%"), rows // 2: number(0.5, ".0%"), rows - 1: number(1, ".0%")}
    for row in reversed(range(rows)):
        label = labels.get(row, "")
        line = Text.assemble((f"{label:>{axis - 2}} {'┤' if label else '│'}", "dim"))
        for height in heights:
            block = _BLOCKS[min(max(height - 8 * row, 0), 8)]
            line.append(*(("·", "dim") if block == " " and row == rows // 2 else (block, colour)))
        yield line
    marks = [Text("─", "dim")] * columns
    for rank, lapse in reversed(list(enumerate(marked, 1))):
        if rank < 10 and (lapse.seat == seat or review.game.players == 2):
            column = (lapse.at - review.first) * columns // positions
            marks[column] = Text(str(rank), f"bold {common.seat_colour(lapse.seat)}")
    yield Text.assemble((f"{'└':>{axis}}", "dim"), *marks)


def _figures(review: Review) -> Iterator[RenderableType]:
    ledger, seats = words.ledger(review), range(review.game.players)
    table = grid("", *["" for _seat in seats], gap=3)
    for column in table.columns[1:]:
        column.justify = "right"
    table.add_row("", *(_name(review, seat) for seat in seats))
    for row, (label, figures) in enumerate(ledger.items(), 1):
        table.add_row(label, *figures, style="bold" if row == len(ledger) else "")
    yield ""
    yield Padding.indent(table, 2)
    yield Text(words.about_ledger(review), "dim")
    if swings := review.swings():
        yield ""
        yield Text(_("The greatest strokes of luck"), "bold")
        table = grid("dim", "", "")
        for swing in swings:
            gain = Text.assemble(_name(review, swing.seat), f" {words.signed(swing.gain)}")
            table.add_row(_move(swing.at + 1), gain, Text(plain(swing.text)))
        yield Padding.indent(table, 2)


def _moment(review: Review, rank: int, lapse: Lapse) -> Iterator[RenderableType]:
    """The position as the player had it."""
    cost = words.signed(-lapse.cost)
    sentence = _(
        "{name} at move {number:,}: {cost}",
        name=review.voice.name(lapse.seat),
        number=lapse.at + 1,
        cost=f"{cost}, {words.a_grade(lapse.grade)}" if lapse.grade else cost,
    )
    title = Text.assemble(f"{rank}. ", _naming(review, lapse.seat, sentence))
    yield Rule(title, align="left", style="dim")
    yield common.board(review.state(lapse.at).view(lapse.seat), review.voice)


def _answer(review: Review, lapse: Lapse) -> RenderableType:
    table = grid("", "bold", "")
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    rows = (pgettext("move", "Played"), "red", lapse.played), (_("Better"), "green", lapse.better)
    for word, style, option in rows:
        chance = words.percent(option.chance, review.exact)
        table.add_row(Text(word, style), chance, coaching.explained(option))
    return Padding.indent(table, 2)
