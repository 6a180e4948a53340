"""The house fonts, as the PDF's."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont


def _register(name: str) -> str:
    pdfmetrics.registerFont(TTFont(name, Path(__file__).with_name("fonts") / f"{name}.ttf"))
    return name


TEXT = _register("alegreya-sans-latin-500-normal")
BOLD = _register("alegreya-sans-latin-800-normal")
DISPLAY = _register("young-serif-latin-400-normal")
pdfmetrics.registerFontFamily(TEXT, normal=TEXT, bold=BOLD)


def printable(text: str) -> str:
    """Text in the letters that the fonts have: others lose their accents, or become `?`."""
    return "".join(map(_letter, text))


@cache
def _letter(char: str) -> str:
    known = pdfmetrics.getFont(TEXT).face.charToGlyph
    if char.isspace() or ord(char) in known:
        return char
    bare = unicodedata.normalize("NFKD", char)[0]
    return bare if ord(bare) in known else "?"
