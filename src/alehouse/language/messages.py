"""Looks a message up, and fills in its `{placeholders}` the way that its language does.

A number follows its format, such as `{chance:.1%}`, with the language's own signs. A translation
may give a value a word that elides: `{name:de |d’}` is `de Ben`, but `d’Anna`.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from string import Formatter
from typing import Literal

from alehouse.language.catalogues import ENGLISH, catalogue
from alehouse.language.choosing import current

_FIRST_LETTER = re.compile(r"(?:<[^>]*>)*(.?)", re.DOTALL)


def _(message: str, /, **values: object) -> str:
    language = current()
    if language == ENGLISH:
        return message.format_map(values) if values else message
    text = _translated(language, None, message)
    return _filler(text)(values) if values else text


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English that has several translations: `pgettext("beer", "red")`."""
    return _filled(_translated(current(), context, message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that suits a number, which is the message's `{n}`."""
    return _filled(_counted(current(), None, one, many, n), {"n": n, **values})


def npgettext(context: str, one: str, many: str, n: int, /, **values: object) -> str:
    return _filled(_counted(current(), context, one, many, n), {"n": n, **values})


def N_(message: str) -> str:  # noqa: N802  (gettext's usual name)
    """Marks a message for the catalogues, and leaves it to be translated where it is used."""
    return message


def number(value: float, form: str = "g") -> str:
    """As `format` writes it, but with the language's signs: `0.535` and `.1%` give `53,5 %`."""
    text = format(value, form)
    if current() == ENGLISH:
        return text
    signs = {ord("."): pgettext("decimal sign", "."), ord(","): pgettext("thousands", ",")}
    digits = text.removesuffix("%").translate(signs)
    return _("{number}%", number=digits) if text.endswith("%") else digits


def is_singular(n: int) -> bool:
    """For text that isn't in a catalogue. French counts 0 as it does 1."""
    # The two forms must differ, and nobody reads them.
    forms = [npgettext("any two forms", "one", "many", count) for count in (1, n)]
    return forms[0] == forms[1]


def listing(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    first = ", ".join(words[:-1])
    if last == "or":
        return _("{first} or {last}", first=first, last=words[-1])
    return _("{first} and {last}", first=first, last=words[-1])


@lru_cache(16_384)
def _translated(language: str, context: str | None, message: str) -> str:
    if language == ENGLISH or not message:  # an empty one would fetch the catalogue's header
        return message
    found = catalogue(language)
    return found.gettext(message) if context is None else found.pgettext(context, message)


@lru_cache(16_384)
def _counted(language: str, context: str | None, one: str, many: str, n: int) -> str:
    if language == ENGLISH:
        return one if abs(n) == 1 else many
    found = catalogue(language)
    if context is None:
        return found.ngettext(one, many, abs(n))
    return found.npgettext(context, one, many, abs(n))


def _filled(text: str, values: Mapping[str, object]) -> str:
    return _filler(text)(values) if values else text


@lru_cache(16_384)
def _filler(text: str) -> Callable[[Mapping[str, object]], str]:
    """A board has dozens of messages, so each is parsed only once."""
    pieces = list(Formatter().parse(text))
    if not any(form for _words, _name, form, _conversion in pieces):
        return text.format_map
    return lambda values: "".join(
        [
            words if name is None else words + _local(values[name], form or "")
            for words, name, form, _conversion in pieces
        ]
    )


def _local(value: object, form: str) -> str:
    if "|" in form:
        whole, elided = form.split("|")
        return f"{elided if _opens_with_a_vowel(str(value)) else whole}{value}"
    return number(value, form) if form and isinstance(value, int | float) else format(value, form)


@lru_cache(1024)
def _opens_with_a_vowel(text: str) -> bool:
    """An h or a y may or may not sound, and before a name the whole word is never wrong."""
    found = _FIRST_LETTER.match(text)
    letter = unicodedata.normalize("NFD", found[1] if found else "")[:1].lower()
    return bool(letter) and letter in "aeiouæœ"
