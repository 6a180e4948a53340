"""The house fonts are subsets, so a translation may need a letter that they lack."""

import io
import unicodedata

import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader
from support import pdf

import alehouse
from alehouse.drawing import printing
from alehouse.drawing.printing import fonts
from alehouse.language import _, languages, speaking
from scripts import print_fonts
from scripts.translations.compiling import SOURCE, forms, read

quick_card = pdf.quick_card

TRANSLATED = languages()[1:]
TYPOGRAPHY = "\xa0‘’“”«»–…œŒëïéÉÀÇ"
"""What a correction is likely to bring, whether or not a message has it now."""


@pytest.fixture(scope="module")
def drawable():
    """What every one of the fonts has."""
    tables = [TTFont(path).getBestCmap() for path in print_fonts.TARGET.glob("*.ttf")]
    assert len(tables) == 3
    return {chr(code) for code in set.intersection(*map(set, tables))} | {"\n"}


def texts(language):
    """Each translation with its file and its English."""
    for path in SOURCE.rglob(f"locale/{language}.po"):
        for message in filter(lambda message: message.id, read(path)):
            yield path, "".join(forms(message.id)), "".join(forms(message.string))
    for path in SOURCE.rglob(f"guide.{language}.md"):
        yield path, path.with_name("guide.md").read_text("utf-8"), path.read_text("utf-8")


def test_the_kits_fonts_are_copies_of_the_pages():
    assert print_fonts.MADE_FROM.read_text("utf-8") == print_fonts.digests(), "run print_fonts.py"


def test_the_fonts_have_dutch_and_french_typography(drawable):
    assert not set(TYPOGRAPHY) - drawable


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_fonts_have_all_that_a_translation_needs(language, drawable):
    """A symbol of the English, such as a star, is left to a browser's other fonts."""
    lacking = {
        (str(path.relative_to(SOURCE)), unicodedata.name(sign, repr(sign)))
        for path, english, text in texts(language)
        for sign in set(text) - drawable
        if sign not in english or not unicodedata.category(sign).startswith("S")
    }
    assert not lacking


@pytest.mark.usefixtures("quick_card")
@pytest.mark.parametrize("name", ["booty", "buccaneers", "race"])
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translated_kit_fits_its_pages_and_loses_no_letter(language, name, drawable, monkeypatch):
    printed = []
    monkeypatch.setattr(fonts, "printable", lambda text: printed.append(text) or text)
    with speaking(language):
        kit, making = printing.pdf(alehouse.load(name), "a4"), _("Making the kit")
    assert not set("".join(printed)) - drawable
    assert making in printed
    assert PdfReader(io.BytesIO(kit)).root_object["/Lang"] == language
