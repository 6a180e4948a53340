"""Draws the boards' plain SVG on a PDF's page.

It knows `g`, the basic shapes, `path`, one-line `text`, `use` of an icon, and `foreignObject`
for running text, with transforms and the attributes in `_START`. Another element is an error,
so that new art can't silently go missing from a kit.
"""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, fromstring

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from alehouse.drawing.icons import SIZE
from alehouse.drawing.printing import fonts, prose, shapes

Style = Mapping[str, str]

_START: Style = {
    "fill": "#000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-dasharray": "",
    "opacity": "1",
    "font-family": "",
    "font-size": "16",
    "font-weight": "500",
    "text-anchor": "start",
}
_CAPS = ("butt", "round", "square")
_JOINS = ("miter", "round", "bevel")
_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Painter:
    """Draws on a canvas whose y runs downward, as SVG's does."""

    def __init__(self, canvas: Canvas, icons: Mapping[str, str]) -> None:
        self.canvas, self.icons = canvas, icons

    def draw(self, art: str) -> None:
        self._element(fromstring(f"<g>{art}</g>"), _START)

    def _element(self, element: Element, inherited: Style) -> None:
        style = {name: element.get(name, value) for name, value in inherited.items()}
        # A group's opacity is given to each of its parts, which differs only where they overlap.
        style["opacity"] = str(float(inherited["opacity"]) * float(element.get("opacity", 1)))
        self.canvas.saveState()
        if transform := element.get("transform"):
            self.canvas.transform(*shapes.matrix(transform))
        if element.tag in ("g", "svg"):
            for child in element:
                self._element(child, style)
        elif element.tag in ("text", "use", "foreignObject"):
            self.canvas.translate(float(element.get("x", 0)), float(element.get("y", 0)))
            self._placed(element, style)
        else:
            self._paint(shapes.outline(element.tag, element.attrib), style)
        self.canvas.restoreState()

    def _placed(self, element: Element, style: Style) -> None:
        if element.tag == "text":
            self._write(" ".join((element.text or "").split()), style)
        elif element.tag == "use":
            self.canvas.scale(*(float(element.attrib[side]) / SIZE for side in ("width", "height")))
            name = element.attrib["href"].removeprefix("#i-")
            self._paint(shapes.traced(self.icons[name]), style)
        else:
            prose.pour(self.canvas, element, lambda picture: self._element(picture, _START))

    def _paint(self, path: PDFPathObject, style: Style) -> None:
        canvas, filled, stroked = self.canvas, style["fill"] != "none", style["stroke"] != "none"
        if filled:
            canvas.setFillColor(*_ink(style, "fill"))
        if stroked:
            canvas.setStrokeColor(*_ink(style, "stroke"))
            canvas.setLineWidth(float(style["stroke-width"]))
            canvas.setLineCap(_CAPS.index(style["stroke-linecap"]))
            canvas.setLineJoin(_JOINS.index(style["stroke-linejoin"]))
            canvas.setDash(shapes.numbers(style["stroke-dasharray"]))
        rule = FILL_EVEN_ODD if style["fill-rule"] == "evenodd" else FILL_NON_ZERO
        canvas.drawPath(path, stroke=stroked, fill=filled, fillMode=rule)

    def _write(self, text: str, style: Style) -> None:
        canvas, text, size = self.canvas, fonts.printable(text), float(style["font-size"])
        weighted = fonts.BOLD if int(style["font-weight"]) >= 600 else fonts.TEXT
        font = fonts.DISPLAY if "Serif" in style["font-family"] else weighted
        canvas.scale(1, -1)
        canvas.setFont(font, size)
        canvas.setFillColor(*_ink(style, "fill"))
        canvas.drawString(
            -_ANCHORS[style["text-anchor"]] * canvas.stringWidth(text, font, size), 0, text
        )


def _ink(style: Style, paint: str) -> tuple[HexColor, float]:
    alpha = float(style["opacity"]) * float(style[f"{paint}-opacity"])
    digits = style[paint].removeprefix("#")
    return HexColor("#" + "".join(digit * (6 // len(digits)) for digit in digits)), alpha
