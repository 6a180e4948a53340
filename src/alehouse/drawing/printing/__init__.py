"""Prints a game's kit as a PDF. See `alehouse.drawing.kit` for what a game gives it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from markupsafe import Markup
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from alehouse.core.game import Game
from alehouse.core.rules import spell
from alehouse.drawing.icons import outlines
from alehouse.drawing.kit import HEIGHT, PAPERS, WIDTH, Block, Kit, KitMaker, Piece, Sheet
from alehouse.drawing.markup import macro
from alehouse.drawing.printing import fonts, layout
from alehouse.drawing.printing.svg import Painter
from alehouse.language import _, current

FOOTER = 12.0
FIRST_SHEET = 3
"""The page after the rules and the instructions. It is odd, so that it is a sheet's front."""


def pdf(game: Game, paper: str) -> bytes:
    """The kit of a game that has one, on one of `PAPERS` and in the language in force.

    The same input gives the same bytes.
    """
    kit = KitMaker.of(game).make()
    sheets = sorted(kit.sheets, key=lambda sheet: not sheet.two_sided)
    numbered, last = [], FIRST_SHEET - 1
    for sheet in sheets:
        numbered.append((last + 1, sheet))
        last += 1 + sheet.two_sided

    document = _Document(game, paper, kit, last)
    document.print(_page(_("Rules"), _macro("rules", game, kit, _changed(game))))
    document.print(_page(_("Making the kit"), _macro("making", kit, paper, numbered, last)))
    for sheet in sheets:
        document.print(sheet)
    return bytes(document.canvas.getpdfdata())


def _macro(name: str, *arguments: object) -> Markup:
    return macro("alehouse.drawing", "print.html", name)(*arguments)


def _page(title: str, art: Markup) -> Sheet:
    return Sheet(title, "", [Block([Piece(WIDTH, HEIGHT, art)], cut=False)])


def _changed(game: Game) -> list[str]:
    """The house rules that were someone's choice, which the board that people get is not."""
    changed, board = game.rules.changed(), game.peoples_board()
    usual = board if board == {name: changed.get(name) for name in board} else ()
    return [f"{name}={spell(value)}" for name, value in changed.items() if name not in usual]


class _Document:
    def __init__(self, game: Game, paper: str, kit: Kit, pages: int) -> None:
        self.game, self.size, self.pages = game, PAPERS[paper], pages
        points = [side * mm for side in self.size]
        self.canvas = Canvas(
            None, points, invariant=True, initialFontName=fonts.TEXT, lang=current()
        )
        self.canvas.setTitle(_("{title}: a kit to print", title=game.title))
        self.canvas.setAuthor("Alehouse")
        self.canvas.setSubject(_(game.credit))
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.painter = Painter(self.canvas, outlines("alehouse.drawing") | outlines(kit.icons))

    def print(self, sheet: Sheet) -> None:
        with self._side(sheet, back=False):
            self._lay(layout.fronts(sheet), back=False)
            self.painter.draw(_macro("cut_marks", list(layout.cut_marks(sheet))))
        if sheet.two_sided:
            with self._side(sheet, back=True):
                self._lay(layout.backs(sheet), back=True)

    @contextmanager
    def _side(self, sheet: Sheet, *, back: bool) -> Iterator[None]:
        """A page in millimetres, from the corner of the room that is centred on it."""
        canvas, (width, height), page = self.canvas, self.size, self.canvas.getPageNumber()
        if not back:
            canvas.bookmarkPage(str(page))
            canvas.addOutlineEntry(sheet.title, str(page))
        canvas.translate((width - WIDTH) / 2 * mm, (height + HEIGHT + FOOTER) / 2 * mm)
        canvas.scale(mm, -mm)
        yield
        self.painter.draw(_macro("footer", self.game, sheet, back, page, self.pages))
        canvas.showPage()

    def _lay(self, placed: Iterable[layout.Placed], *, back: bool) -> None:
        for x, y, piece in placed:
            if art := piece.back if back else piece.front:
                self.canvas.saveState()
                self.canvas.translate(x, y)
                edge = self.canvas.beginPath()
                edge.rect(0, 0, piece.width, piece.height)
                self.canvas.clipPath(edge, stroke=0)
                self.painter.draw(art)
                self.canvas.restoreState()
