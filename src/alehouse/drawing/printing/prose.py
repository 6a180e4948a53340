"""Running text, poured into an SVG `foreignObject` and made smaller until it fits.

The box has `width`, `height` and a greatest `font-size` in millimetres, and may have `columns`.
It holds `h2`, `p`, `small`, `ol`, `ul` and `table`, whose `widths` are its columns' proportions
and whose cells hold text or one `svg`. Within text, `b` is bold and `mark` is a lead-in.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Table

from alehouse.drawing.printing import fonts

INK, ACCENT, RULE = "#2a1c12", "#8a2a1e", "#b8a583"
SMALLEST = 6.0
"""In points."""
GUTTER = 7 * mm

Draw = Callable[[Element], None]
Row = tuple[Flowable, float]
"""Something to draw, and its height."""


def pour(canvas: Canvas, box: Element, draw: Draw) -> None:
    """Fill a box whose corner is at the origin. `draw` draws the pictures in its tables."""
    width, height, size = (float(box.attrib[key]) * mm for key in ("width", "height", "font-size"))
    count = int(box.get("columns", 1))
    measure = (width - GUTTER * (count - 1)) / count
    while True:
        flowables = (each for part in box for each in _flowables(part, size, measure, draw))
        columns = _balanced([(each, each.wrap(measure, height)[1]) for each in flowables], count)
        if max(map(_depth, columns)) <= height:
            break
        if (size := size - 0.2) < SMALLEST:
            raise OverflowError("the text doesn't fit its box")
    canvas.scale(1 / mm, -1 / mm)
    for number, column in enumerate(columns):
        for (flowable, _), bottom in zip(column, _bottoms(column), strict=True):
            flowable.drawOn(canvas, number * (measure + GUTTER), -bottom)


def _bottoms(column: list[Row]) -> list[float]:
    steps = (tall + (each.getSpaceBefore() if n else 0) for n, (each, tall) in enumerate(column))
    return list(accumulate(steps))


def _depth(column: list[Row]) -> float:
    return max(_bottoms(column), default=0)


def _balanced(rows: list[Row], count: int) -> list[list[Row]]:
    """The shallowest way to fill the columns when each begins at a heading."""
    if count == 1 or not rows:
        return [rows]
    breaks = (n for n, (each, _) in enumerate(rows) if each.getKeepWithNext())
    ways = ([rows[:n], *_balanced(rows[n:], count - 1)] for n in breaks)
    return min(ways, key=lambda columns: max(map(_depth, columns)), default=[rows])


def _style(size: float, **changes: object) -> ParagraphStyle:
    usual = {"fontName": fonts.TEXT, "textColor": INK, "spaceBefore": size * 0.42}
    return ParagraphStyle("", **usual | {"fontSize": size, "leading": size * 1.2} | changes)


def _flowables(part: Element, size: float, measure: float, draw: Draw) -> Iterator[Flowable]:
    match part.tag:
        case "h2":
            look = {"fontName": fonts.DISPLAY, "textColor": ACCENT, "spaceBefore": size * 1.1}
            yield Paragraph(_inline(part), _style(size * 1.25, keepWithNext=True, **look))
        case "p" | "small":
            yield Paragraph(_inline(part), _style(size * (1 if part.tag == "p" else 0.85)))
        case "ol" | "ul":
            ordered = part.tag == "ol"
            look = {"bulletFontName": fonts.BOLD, "bulletFontSize": size, "bulletColor": ACCENT}
            style = _style(size, leftIndent=size * (1.2 if ordered else 0.9), **look)
            style.spaceBefore = size * 0.25
            for number, item in enumerate(part, 1):
                yield Paragraph(_inline(item), style, str(number) if ordered else "•")
        case "table":
            yield _table(part, size, measure, draw)
        case _:
            raise NotImplementedError(f"can't print <{part.tag}> among text")


def _table(table: Element, size: float, measure: float, draw: Draw) -> Table:
    def filled(cell: Element) -> Flowable:
        if (picture := cell.find("svg")) is not None:
            return _Picture(picture, draw)
        font = fonts.BOLD if cell.tag == "th" else fonts.TEXT
        return Paragraph(_inline(cell), _style(size, fontName=font, alignment=_centred(cell)))

    shares = [float(share) for share in table.attrib["widths"].split()]
    whole = (0, 0), (-1, -1)
    return Table(
        [[filled(cell) for cell in row] for row in table],
        [measure * share / sum(shares) for share in shares],
        spaceBefore=size * 0.5,
        style=[
            ("FONT", *whole, fonts.TEXT),
            ("VALIGN", *whole, "MIDDLE"),
            ("LINEBELOW", *whole, 0.4, RULE),
            ("LEFTPADDING", *whole, 0),
            ("RIGHTPADDING", *whole, size * 0.4),
            ("TOPPADDING", *whole, size * 0.2),
            ("BOTTOMPADDING", *whole, size * 0.3),
        ],
    )


def _centred(cell: Element) -> int:
    return int(cell.get("align") == "center")


def _inline(element: Element) -> str:
    """An element's text as reportlab's markup, in which a user's text can be nothing but text."""
    parts = [escape(fonts.printable(element.text or ""))]
    for child in element:
        inner = f"<b>{_inline(child)}</b>"
        parts.append({"b": inner, "mark": f'<font color="{ACCENT}">{inner}</font>'}[child.tag])
        parts.append(escape(fonts.printable(child.tail or "")))
    return "".join(parts)


class _Picture(Flowable):  # type: ignore[misc]
    """An `svg` whose `width` and `height` are in millimetres."""

    def __init__(self, picture: Element, draw: Draw) -> None:
        super().__init__()
        self.picture, self.paint = picture, draw
        self.width, self.height = (float(picture.attrib[key]) * mm for key in ("width", "height"))

    def draw(self) -> None:
        self.canv.translate(0, self.height)
        self.canv.scale(mm, -mm)
        self.paint(self.picture)
