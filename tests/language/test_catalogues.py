"""The catalogues are whole, and the check that says so can fail."""

from gettext import GNUTranslations

import pytest

from scripts.translations import catalogues, guides
from scripts.translations.checking import faults
from scripts.translations.compiling import SOURCE, compile_catalogues
from scripts.translations.extracting import uses

CODE = """
_("{name} took a jug.", name=name)
ngettext("a coin", "{n} coins", n)
voice.say(seat, "You won.", "{name} won.")
"""
PAGE = """{{ pgettext("button", "<b>Roll</b> {chance:.0%}", chance=1) }}"""
GUIDE = "# Rules\n{{ rules.target }}\n"
CATALOGUE = """
msgid "{name} took a jug."
msgstr "Un pichet {name:de |d’}."

msgid "a coin"
msgid_plural "{n} coins"
msgstr[0] "{n} pièce"
msgstr[1] "{n} pièces"

msgid "You won."
msgstr "Tu as gagné."

msgid "{name} won."
msgstr "{name} a gagné."

msgctxt "button"
msgid "<b>Roll</b> {chance:.0%}"
msgstr "<b>Lancer</b> {chance:.0%}"
"""


def test_every_message_and_guide_is_translated():
    """If not, run `python -m scripts.translations`."""
    assert {"nl", "fr"} <= set(catalogues.languages(SOURCE))
    assert not list(faults(SOURCE))


@pytest.fixture
def source(tmp_path):
    (tmp_path / "locale").mkdir()
    files = {"code.py": CODE, "page.html": PAGE, "guide.md": GUIDE, "locale/fr.po": CATALOGUE}
    for name, text in (files | {"locale/fr.md": "| **jug** | pichet | |"}).items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "guide.fr.md").write_text(guides.stamp(tmp_path / "guide.md") + GUIDE)
    assert not list(faults(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("code.py", "You won.", "You won!", "missing: 'You won!'"),
        ("code.py", "voice.say", "print", "stale: 'You won.'"),
        ("page.html", "Roll", "Throw", "missing: '<b>Throw"),
        ("code.py", '_("{name}', '_(f"{name}', "code.py:2: a message must be one plain string"),
        ("code.py", "name=name", "who=name", "code.py:2: no value is given for name"),
        ("locale/fr.po", "Tu as gagné.", "", "not translated"),
        ("locale/fr.po", 'msgid "You', '#, fuzzy\nmsgid "You', "not translated"),
        ("locale/fr.po", "{name} a gagné", "{nom} a gagné", "other placeholders"),
        ("locale/fr.po", "{name} a gagné", "{name a gagné", "unreadable placeholders"),
        ("locale/fr.po", "Lancer</b> {chance:.0%}", "Lancer</b> {chance}", "other placeholders"),
        ("locale/fr.po", "{n} pièces", "des pièces", "other placeholders in the plural"),
        ("locale/fr.po", "{n} pièces", "{n pièces", "unreadable placeholders"),
        ("locale/fr.po", "<b>Lancer</b>", "<b>Lancer", "other markup"),
        ("locale/fr.po", "Un pichet", "Une cruche", "the glossary has 'pichet' for 'jug'"),
        ("guide.md", "Rules", "The rules", "guide.fr.md: stale"),
        ("guide.fr.md", "# Rules", "Rules", "its headings are not"),
        ("guide.fr.md", "{{ rules.target }}", "10", "differ in using target"),
    ],
)
def test_a_fault_is_found(source, file, old, new, fault):
    path = source / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert fault in "\n".join(faults(source))


def test_a_misprint_is_left_out_so_that_it_breaks_no_page(source):
    path = source / "locale/fr.po"
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
    path.write_text(header + CATALOGUE.replace("{name} a gagné", "{Nom} a gagné"), "utf-8")
    compile_catalogues(source)
    with path.with_suffix(".mo").open("rb") as file:
        said = GNUTranslations(file).gettext
    assert [said("You won."), said("{name} won.")] == ["Tu as gagné.", "{name} won."]


def test_a_package_has_its_own_catalogue_which_must_agree_with_the_others(source):
    (source / "game/locale").mkdir(parents=True)
    (source / "game/words.py").write_text('_("You won.")')
    assert "game/locale/fr.po: missing" in "\n".join(faults(source)).replace("\\", "/")

    path = source / "game/locale/fr.po"
    wanted = catalogues.wanted(source, uses(source))[path.parent]
    catalogues.update(path, wanted, catalogues.translations(source, "fr"))
    assert not list(faults(source))

    path.write_text(path.read_text("utf-8").replace("Tu as gagné", "Gagné"), "utf-8")
    assert "agree or add a context" in "\n".join(faults(source))
