"""Finds English that is left in the pseudo-language, and text that doesn't fit its place.

with speaking(PSEUDO):
    assert not english_in(read_out(board.still()), allowed=["Anna"])
"""

import re
from html.parser import HTMLParser
from pathlib import Path

from alehouse.core.catalogue import find, game_names
from alehouse.language import PSEUDO

SPOKEN = ("aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt")
LITERAL = ("code", "kbd", "noscript", "script", "style")
"""Elements whose text is typed or run, and not read."""
PSEUDO_BROWSER = {"extra_http_headers": {"accept-language": PSEUDO}}
"""Options for `visit`."""

_WORD = re.compile(r"[^\W_]+")
_SQUARE = re.compile(r"[a-z]\d+")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._literal = [], 0

    def handle_starttag(self, tag, attrs):
        self._literal += tag in LITERAL
        self.texts += [value for name, value in attrs if name in SPOKEN and value]

    def handle_endtag(self, tag):
        self._literal -= tag in LITERAL

    def handle_data(self, data):
        if data.strip() and not self._literal:
            self.texts.append(" ".join(data.split()))


def read_out(*markup):
    """All that a person or a screen reader would read of some markup, shown or not."""
    reader = _Reader()
    reader.feed("".join(markup))
    return reader.texts


def on_page(page, but="nothing"):
    """As `read_out`, for a browser's page, less what is marked as a name or another language."""
    gather = """([spoken, skipped]) => {
        const texts = new Set();
        const visit = (element) => {
            if (element.matches(skipped)) return;
            for (const name of spoken) texts.add(element.getAttribute(name) ?? "");
            for (const node of element.childNodes) {
                if (node instanceof Text) texts.add(node.data.trim().replace(/\\s+/g, " "));
                else if (node instanceof Element) visit(node);
            }
        };
        [...document.documentElement.children].forEach(visit);
        return [...texts].filter(Boolean);
    }"""
    return page.evaluate(gather, [SPOKEN, ", ".join([*LITERAL, "[lang]", "[translate=no]", but])])


def english_in(texts, allowed=()):
    """The texts that have a word with a plain vowel, apart from titles and what is `allowed`."""
    titles = [kind.title for kind in map(find, game_names())]
    kept = sorted(["Alehouse", *titles, *allowed], key=len, reverse=True)
    names = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in kept))

    def is_english(word):
        plain = word.isascii() and len(word) > 1 and not _SQUARE.fullmatch(word)
        return plain and re.search("[aeiouy]", word, re.IGNORECASE)

    return sorted({t for t in texts if any(map(is_english, _WORD.findall(names.sub(" ", t))))})


def misfits(page):
    """The text on a page that is cut off, spills out of its box or overlaps other text."""
    return page.evaluate(Path(__file__).with_name("misfits.js").read_text())
