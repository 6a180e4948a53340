"""What holds for every kit, and the drawing of SVG."""

import io
import re

import pytest
from pypdf import PdfReader
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from support import pdf

import alehouse
from alehouse.drawing import printing
from alehouse.drawing.printing.svg import Painter

pytestmark = pytest.mark.usefixtures("quick_card")
quick_card = pdf.quick_card

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
KITS = [("booty",), ("booty", "rows=14", "columns=8", "coins=30"), ("buccaneers",), ("race",)]


@pytest.fixture(params=[(kit, paper) for kit in KITS for paper in SIZES], ids=str)
def pages(request):
    kit, paper = request.param
    pages = pdf.kit(*kit, paper=paper)
    assert {page.box.size for page in pages} == {SIZES[paper]}
    return pages


def test_nothing_is_within_8_mm_of_the_papers_edge(pages):
    for page in pages:
        safe = pdf.Box(7.99, 7.99, page.box.right - 7.99, page.box.bottom - 7.99)
        for box in [each.box for each in page.pieces + page.shapes]:
            assert safe.holds(box.left, box.top)
            assert safe.holds(box.right, box.bottom)
        assert all(safe.holds(x, y) for x, y, _ in page.words)


def test_every_page_has_a_true_ruler(pages):
    for page in pages:
        lengths = {len(shape.points) // 2: shape.box.size[0] for shape in page.shapes}
        assert (lengths[51], lengths[9]) == (50, 50.8)  # by their ticks: millimetres, and inches


def test_backs_lie_behind_their_fronts_when_flipped_on_the_long_edge(pages):
    backs = [number for number, page in enumerate(pages, 1) if "the back" in page.text]
    assert backs == list(range(4, 4 + 2 * len(backs), 2))
    assert re.search(f"pages 3.{backs[-1]} on both sides", pages[1].pieces[0].text)
    for number in backs:
        front, back = pages[number - 2 : number]
        assert "long edge" in front.text
        assert back.pieces
        for behind, before in zip(back.pieces, front.pieces, strict=False):
            (x, y), width = before.box.centre, front.box.right
            assert behind.box.centre == pytest.approx((width - x, y), abs=0.01)
            assert behind.box.size == before.box.size


def test_every_edge_has_a_cut_mark_at_both_ends_and_none_is_on_a_piece(pages):
    for page in pages[2:]:
        if "the back" in page.text or "Score sheet" in page.text:
            continue
        marks = [shape.box for shape in page.shapes if sorted(shape.box.size) == [0, 3]]
        for box in (piece.box for piece in page.pieces):
            assert not any(box.holds(*mark.centre) for mark in marks)
            for x in (box.left, box.right):
                along = [m.top for m in marks if m.size[0] == 0 and abs(m.left - x) < 0.01]
                assert min(along) < box.top < box.bottom < max(along)
            for y in (box.top, box.bottom):
                along = [m.left for m in marks if m.size[1] == 0 and abs(m.top - y) < 0.01]
                assert min(along) < box.left < box.right < max(along)


@pytest.mark.parametrize("name", ["booty", "buccaneers", "race"])
def test_the_first_page_has_the_marked_rules_and_the_credit_in_the_house_fonts(name):
    game = alehouse.load(name)
    first = PdfReader(io.BytesIO(printing.pdf(game, "a4"))).pages[0]
    text = " ".join(first.extract_text().split())
    assert all(words in text for words in (game.title, game.credit, "Printed.", "Ruling."))
    fonts = {font.get_object()["/BaseFont"] for font in first["/Resources"]["/Font"].values()}
    assert {font.partition("+")[2].partition("-")[0] for font in fonts} == {
        "AlegreyaSans",
        "YoungSerif",
    }


def drawn(art):
    canvas = Canvas(None, (100 * mm, 100 * mm))
    canvas.transform(mm, 0, 0, -mm, 0, 100 * mm)
    Painter(canvas, {"block": "M0 0H512V256z"}).draw(art)
    return pdf.read(canvas.getpdfdata())[0]


@pytest.mark.parametrize(
    ("art", "box"),
    [
        ('<rect x="1" y="2" width="10" height="4" rx="9"/>', (1, 2, 11, 6)),
        ('<circle cx="10" cy="20" r="5"/>', (5, 15, 15, 25)),
        ('<ellipse cx="10" cy="20" rx="5" ry="2"/>', (5, 18, 15, 22)),
        ('<polygon points="1,2 5,-3 9,4"/>', (1, -3, 9, 4)),
        ('<path d="M10 10a5 5 0 015 5h-5z"/>', (10, 10, 15, 15)),
        ('<use href="#i-block" x="4" y="6" width="20" height="20"/>', (4, 6, 24, 16)),
        ('<path transform="translate(5) scale(2 3)" d="M1 1 2 2"/>', (7, 3, 9, 6)),
        ('<path transform="rotate(90 10 10)" d="M10 10h5"/>', (10, 10, 10, 15)),
    ],
)
def test_shapes_are_drawn_where_svg_puts_them_in_their_groups_colour(art, box):
    (shape,) = drawn(f'<g fill="#f80">{art}</g>').shapes
    assert tuple(vars(shape.box).values()) == pytest.approx(box, abs=0.01)
    assert shape.fill == "#ff8800"


@pytest.mark.parametrize("art", ["<image/>", '<g transform="skewX(9)"/>'])
def test_art_that_cant_be_printed_is_not_silently_left_out(art):
    with pytest.raises(NotImplementedError, match="can't print"):
        drawn(art)


def test_running_text_shrinks_to_fit_but_is_never_cropped():
    box = '<foreignObject width="40" height="20" font-size="9">{}</foreignObject>'
    page = drawn(box.format("<p>Ho for a jug</p>" * 5))
    assert len(page.words) == 5
    assert max(y for _, y, _ in page.words) < 20
    with pytest.raises(OverflowError):
        drawn(box.format("<p>Ho for a jug</p>" * 9))
