"""The report's plots, as SVG. Their text stays text, so the page's own type draws it."""

import io
import warnings
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from alehouse.lab import words
from alehouse.lab.results import Figure, Results

INK, MUTED, LINE = "#2a1c12", "#644c33", "#d9c59a"
COLOURS = ("#a96b14", "#1f6486", "#a82f24", "#2b6420", "#6f3f9e", "#4a4036")
"""For the variants in turn. Each also has a letter, so colour is never the only sign."""
MARKS = {"differs": " ★", "unsure": " ?", "noise": ""}
WIDTH, ROW, AXIS = 300, 19, 22
"""In points, which a phone shows at about a pixel each."""
LONGEST_LABEL = 20
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 14,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": LINE,
    "xtick.color": MUTED,
    "xtick.labelsize": 12,
    "ytick.color": MUTED,
    "ytick.labelsize": 12,
    "ytick.left": False,
}


def letter(number: int) -> str:
    """A variant's: A to Z, and then AA."""
    return (letter(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def intervals(results: Results, rows: Sequence[tuple[int, Figure]]) -> Markup:
    """One measure: a dot and its interval for each part and variant."""
    several = len(results.variants) > 1
    lines: list[str | tuple[int, Figure]] = []
    for number, figure in rows:
        if several and figure.part and figure.part not in lines:
            lines.append(figure.part)
        lines.append((number, figure))

    def name(number: int, figure: Figure) -> str:
        return _tag(results, number) if several else _short(figure.part)

    left = 14 + 6.3 * max(len(name(*row)) for row in rows)
    like = words.finest(figure for _, figure in rows)

    def draw(axes: Axes) -> None:
        def write(x: float, y: int, text: str, **style: Any) -> None:
            place = (x / WIDTH, y)
            axes.annotate(text, place, xycoords=("figure fraction", "data"), va="center", **style)

        for y, line in enumerate(lines):
            if isinstance(line, str):
                write(0, y, _short(line, 2 * LONGEST_LABEL), weight="bold")
                continue
            number, figure = line
            colour, verdict = (
                COLOURS[number % len(COLOURS)],
                figure.change and figure.change.verdict,
            )
            write(0, y, name(number, figure), color=MUTED)
            shown = words.amount(figure, like) + MARKS[verdict or "noise"]
            write(WIDTH - 58, y, shown, weight="bold" if verdict == "differs" else "normal")
            if figure.low is not None and figure.high is not None:
                axes.plot([figure.low, figure.high], [y, y], color=colour, lw=3, alpha=0.55)
            shape = "D" if several and number == results.baseline else "o"
            axes.plot(figure.value, y, shape, color=colour, ms=6.5, clip_on=False)
        axes.set(ylim=(len(lines) - 0.4, -0.6), yticks=[])
        axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        if like.share:
            axes.xaxis.set_major_formatter(PercentFormatter(1, _tick_decimals(axes)))

    return _svg(like.measure, draw, ROW * len(lines) + AXIS, left, right=68)


def lengths(results: Results) -> Markup:
    """The share of games that are over by each turn."""

    def draw(axes: Axes) -> None:
        for number, variant in enumerate(results.variants):
            turns, counts = zip(*variant.lengths, strict=True)
            shares = [done / variant.games for done in accumulate(counts)]
            colour, dashes = COLOURS[number % len(COLOURS)], ("-", "--", ":", "-.")[number % 4]
            axes.step(
                [0, *turns],
                [0, *shares],
                dashes,
                where="post",
                color=colour,
                label=_tag(results, number),
            )
        axes.set(ylim=(0, 1.02), yticks=[0, 0.5, 1], xlim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        if 1 < len(results.variants) <= len(COLOURS):
            axes.legend(frameon=False, fontsize=12, labelspacing=0.2)

    return _svg("lengths", draw, 150, left=38, right=10)


def _tag(results: Results, number: int) -> str:
    """A variant's name, or its letter if any name is too long for a plot."""
    fit = all(len(variant.name) <= LONGEST_LABEL for variant in results.variants)
    return results.variants[number].name if fit else letter(number)


def _tick_decimals(axes: Axes) -> int:
    low, high = axes.get_xlim()
    return 0 if high - low > 0.03 else 1 if high - low > 0.003 else 2


def _short(text: str, longest: int = LONGEST_LABEL + 4) -> str:
    return text if len(text) <= longest else f"…{text[1 - longest :]}"


def _svg(name: str, draw: Callable[[Axes], None], height: int, left: float, right: int) -> Markup:
    # The salt keeps ids the same from run to run, and apart from plot to plot.
    with matplotlib.rc_context(STYLE | {"svg.hashsalt": name}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the reader's browser will find one
        canvas = Canvas(figsize=(WIDTH / 72, height / 72), facecolor="none")
        box = left / WIDTH, AXIS / height, 1 - (left + right) / WIDTH, 1 - (AXIS + 4) / height
        axes = canvas.add_axes(box)
        axes.grid(axis="x")
        draw(axes)
        out = io.StringIO()
        unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        canvas.savefig(out, format="svg", metadata=unsigned)
    drawing = out.getvalue()
    return Markup(drawing[drawing.index("<svg") :].replace('<g id="', f'<g id="{name}-'))
