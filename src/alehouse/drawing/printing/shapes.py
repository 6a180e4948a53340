"""SVG's shapes and transforms, as a PDF's."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache

from fontTools.misc.transform import Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from reportlab.pdfgen.pathobject import PDFPathObject

Point = tuple[float, float]


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"[-+]?\d*\.?\d+(?:e[-+]?\d+)?", text)]


def matrix(transforms: str) -> Transform:
    """The value of a `transform` attribute."""
    whole = Transform()
    for name, given in re.findall(r"(\w+)\(([^)]*)\)", transforms):
        match name, numbers(given):
            case "translate", offsets:
                whole = whole.translate(*offsets)
            case "scale", factors:
                whole = whole.scale(*factors)
            case "rotate", [angle, *centre]:
                x, y = centre or (0, 0)
                whole = whole.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case _:
                raise NotImplementedError(f"can't print the transform {name}({given})")
    return whole


def outline(tag: str, attributes: Mapping[str, str]) -> PDFPathObject:
    """The outline of a `rect`, `circle`, `ellipse`, `line`, `polygon` or `path`."""

    def lengths(*names: str) -> list[float]:
        return [float(attributes.get(name, 0)) for name in names]

    path = PDFPathObject()
    match tag:
        case "path":
            return traced(attributes["d"])
        case "polygon":
            return traced(f"M{attributes['points']}z")
        case "line":
            return traced("M{} {}L{} {}".format(*lengths("x1", "y1", "x2", "y2")))
        case "rect" if "rx" in attributes:
            x, y, width, height, radius = lengths("x", "y", "width", "height", "rx")
            path.roundRect(x, y, width, height, min(radius, width / 2, height / 2))
        case "rect":
            path.rect(*lengths("x", "y", "width", "height"))
        case "circle":
            path.circle(*lengths("cx", "cy", "r"))
        case "ellipse":
            x, y, across, down = lengths("cx", "cy", "rx", "ry")
            path.ellipse(x - across, y - down, 2 * across, 2 * down)
        case _:
            raise NotImplementedError(f"can't print <{tag}>")
    return path


@lru_cache(maxsize=512)
def traced(data: str) -> PDFPathObject:
    """The outline that path data describes."""
    pen = _Pen()
    parse_path(data, pen)
    return pen.path


class _Pen(BasePen):  # type: ignore[misc]
    """fontTools reads the data, and turns its arcs and quadratics into a PDF's cubic curves."""

    def __init__(self) -> None:
        super().__init__()
        self.path = PDFPathObject()

    def _moveTo(self, to: Point) -> None:  # noqa: N802
        self.path.moveTo(*to)

    def _lineTo(self, to: Point) -> None:  # noqa: N802
        self.path.lineTo(*to)

    def _curveToOne(self, first: Point, second: Point, to: Point) -> None:  # noqa: N802
        self.path.curveTo(*first, *second, *to)

    def _closePath(self) -> None:  # noqa: N802
        self.path.close()
