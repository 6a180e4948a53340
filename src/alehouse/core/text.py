"""Text that came from a person, made safe to show, and small helpers for sentences."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from alehouse.language import _

MAX_NAME = 40
MAX_LABEL = 120

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # comes along when text is copied from a terminal
_JOINERS = "\u180e\u200c\u200d"  # invisible, but emoji and several scripts need them
_TAGS = {letter: 0xE0000 + letter for letter in range(ord("a"), ord("z") + 1)}

FLAG = "\U0001f3f4(?:{})\U000e007f".format("gbeng|gbsct|gbwls".translate(_TAGS))
"""A pattern for the flags of England, Scotland and Wales, which are spelt in invisible tags."""
_SIGN = re.compile(f"{FLAG}|.", re.DOTALL)
_GAP = re.compile(r"\s{2,}|[^\S\xa0\u202f]")


def plain(text: str) -> str:
    """One line without control codes, direction overrides or runs of spaces.

    A no-break space that stands alone is kept, as French needs it.
    """
    if text.isprintable():
        return " ".join(text.split())
    kept = (
        sign
        for sign in _SIGN.findall(_COLOUR_CODE.sub("", text))
        if sign.isspace() or sign in _JOINERS or unicodedata.category(sign[0]) not in _UNPRINTABLE
    )
    return single_spaced("".join(kept))


def single_spaced(text: str) -> str:
    """As `" ".join(text.split())`, but for a no-break space that stands alone."""
    return _GAP.sub(" ", text.strip())


def as_typed(text: str) -> str:
    """`plain`, for what is kept or compared: every space is an ordinary one."""
    return " ".join(plain(text).split())


def quoted(value: object, longest: int = 60) -> str:
    """Somebody's input as an error message shows it: plain, short and in quotes."""
    text = str(value)
    return _("'{text}'", text=as_typed(text[:longest]) + ("…" if len(text) > longest else ""))


def misspelt(given: Iterable[str], wanted: Iterable[str]) -> tuple[str, str] | None:
    """A word that is passed over although it looks meant as one that is missing, and that one."""
    given, wanted = list(given), list(wanted)
    strange = [word for word in given if word not in wanted]
    for missing in (word for word in wanted if word not in given):
        if close := difflib.get_close_matches(missing, strange, 1, cutoff=0.85):
            return close[0], missing
    return None


def capital(text: str) -> str:
    """With its first letter in upper case. `str.capitalize` would lower the names in it."""
    return text[:1].upper() + text[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """`1 coin`, `2 coins`; `many` is for a plural that is not made with an s."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """A letter for each player, no two alike: Easy bot is E, and Easy bot 2 is 2."""
    found: list[str] = []
    for name in names:
        letters = [c.upper()[0] for c in name if c.isalnum()]
        last_word = [word[0].upper()[0] for word in name.split()[-1:] if word[0].isalnum()]
        found.append(
            next(c for c in [*letters[:1], *last_word, *letters, *"123456789"] if c not in found)
        )
    return tuple(found)


def _one_line(longest: int) -> AfterValidator:
    def check(text: str) -> str:
        text = unicodedata.normalize("NFC", as_typed(text))
        if not text.strip(_JOINERS + " "):
            raise ValueError(_("can't be empty"))
        if len(text) > longest:
            raise ValueError(_("can't be longer than {most} characters", most=longest))
        return text

    return AfterValidator(check)


Name = Annotated[str, _one_line(MAX_NAME)]
"""A name as files hold it. One that a player gives now must also pass `names.clean`."""

Label = Annotated[str, _one_line(MAX_LABEL)]
"""The name of a thing, such as a place or a card."""
