"""A pseudo-language: English with an accent on every vowel, and a third longer."""

import math
import re
from gettext import NullTranslations

_ACCENTED = str.maketrans("aeiouyAEIOUY", "àéîöûÿÀÉÎÖÛÝ")
_VOWEL = re.compile("[àéîöûÿÀÉÎÖÛÝ]")
_KEPT = re.compile(r"(\{[^}]*\}|<[^>]*>|&\w+;|`[^`]*`)")  # placeholders, markup and commands
_MISSING = "\0"


def stretched(message: str) -> str:
    pieces = _KEPT.split(message)
    pieces[::2] = map(_stretched, pieces[::2])
    return "".join(pieces)


def _stretched(text: str) -> str:
    text = text.translate(_ACCENTED)
    vowels, extra = len(_VOWEL.findall(text)), math.ceil(len(text) / 3)
    shares = (extra * (n + 1) // vowels - extra * n // vowels for n in range(vowels))
    return _VOWEL.sub(lambda vowel: vowel[0] + vowel[0].lower() * next(shares), text)


class PseudoTranslations(NullTranslations):
    """Changes only what its fallbacks translate, so a message in no catalogue shows as English."""

    def seal(self) -> None:
        self.add_fallback(_Missing())

    def gettext(self, message: str) -> str:
        return _if_known(super().gettext(message), message)

    def pgettext(self, context: str, message: str) -> str:
        return _if_known(super().pgettext(context, message), message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _if_known(super().ngettext(msgid1, msgid2, n), msgid1 if n == 1 else msgid2)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        found = super().npgettext(context, msgid1, msgid2, n)
        return _if_known(found, msgid1 if n == 1 else msgid2)


def _if_known(found: str, english: str) -> str:
    return english if found == _MISSING else stretched(english)


class _Missing(NullTranslations):
    def gettext(self, *message: object) -> str:
        return _MISSING

    pgettext = ngettext = npgettext = gettext  # type: ignore[assignment]
