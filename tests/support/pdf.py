"""Reads a kit back from what its pages really draw, in millimetres from the top left corner."""

import io
import re
from dataclasses import dataclass, field
from functools import cache, partial

import pytest
from fontTools.misc.transform import Transform
from pypdf import PdfReader

import alehouse
from alehouse.core.rules import parse_rules
from alehouse.drawing.printing import pdf
from alehouse.games.buccaneers.bots import card

MM = 72 / 25.4
_TOKEN = re.compile(rb"\((?:\\.|[^\\)])*\)|[^\s\[\]]+", re.DOTALL)


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self):
        return round(self.right - self.left, 1), round(self.bottom - self.top, 1)

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x, y):
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass
class Shape:
    points: list
    fill: str | None
    """As `#rrggbb`, if it is filled."""

    @property
    def box(self):
        xs, ys = zip(*self.points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))


@dataclass
class Area:
    """A page, or a piece: what is drawn within one clipping rectangle."""

    box: Box
    shapes: list = field(default_factory=list)
    words: list = field(default_factory=list)
    """(x, y, text)"""
    pieces: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join(" ".join(text for _, _, text in self.words).split())

    @property
    def look(self):
        """The same for two pieces with the same picture."""
        return self.text, tuple((shape.fill, len(shape.points)) for shape in self.shapes)

    def filled(self, colour):
        return [shape for shape in self.shapes if shape.fill == colour]


@cache
def kit(name, *rules, paper="a4"):
    """The pages of a game's kit, under rules such as `rows=8`."""
    return read(pdf(alehouse.load(name, rules=parse_rules(rules)), paper))


def read(data):
    return [_page(page) for page in PdfReader(io.BytesIO(data)).pages]


def titled(pages, title, back=False):
    """The pages whose footer has this in its title."""
    return [page for page in pages if title in page.text and ("the back" in page.text) == back]


def _page(page):
    width, height = (float(side) / MM for side in page.mediabox.upper_right)
    whole = Area(Box(0, 0, width, height))
    matrix, area, fill = Transform(1 / MM, 0, 0, -1 / MM, 0, height), whole, None
    saved, given, points, at = [], [], [], (0, 0)
    for token in _TOKEN.findall(page.get_contents().get_data()):
        if token[:1] in b"(/-.0123456789":
            given.append(token)
            continue
        match token:
            case b"q":
                saved.append((matrix, area, fill))
            case b"Q":
                matrix, area, fill = saved.pop()
            case b"cm":
                matrix = matrix.transform([*map(float, given)])
            case b"rg":
                fill = "#" + "".join(f"{round(float(part) * 255):02x}" for part in given)
            case b"m" | b"l" | b"c":
                points.append(matrix.transformPoint([*map(float, given[-2:])]))
            case b"re":
                x, y, across, down = map(float, given)
                points += matrix.transformPoints([(x, y), (x + across, y + down)])
            case b"W" | b"W*":
                area = Area(Shape(points, None).box)
                whole.pieces.append(area)
                points = []
            case b"S" | b"f" | b"f*" | b"B" | b"B*":
                area.shapes.append(Shape(points, None if token == b"S" else fill))
                points = []
            case b"Tm":
                at = matrix.transformPoint([*map(float, given[-2:])])
            case b"Tj":  # reportlab keeps ASCII in its place within a font's subset
                area.words.append((*at, _text(given[0])))
        given = []
    return whole


def _text(string):
    return re.sub(rb"\\([()])", rb"\1", string[1:-1]).decode("unicode_escape")


@pytest.fixture
def quick_card(monkeypatch):
    """Buccaneers' strategy card from a few decisions, in place of thousands."""
    monkeypatch.setattr(card, "card", partial(card.card, decisions=40))
