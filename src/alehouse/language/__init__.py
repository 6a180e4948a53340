"""The reader's language. Code is written in English, and `_` puts it into the language in force.

    with speaking("fr"):
        _("{name} is {chance:.1%} to win.", name="Anna", chance=0.535)

A request, a command or a `Voice` sets that language, and English holds wherever none has. So a
message is translated where it is used: never at import, and never into a cache that isn't
`by_language`. Mark one that is defined ahead of its use with `N_`.
"""

from alehouse.language.catalogues import ENGLISH, PSEUDO, languages, speaks
from alehouse.language.choosing import by_language, call_in, current, known, preferred, speaking
from alehouse.language.messages import (
    N_,
    _,
    is_singular,
    listing,
    ngettext,
    npgettext,
    number,
    pgettext,
)

__all__ = [
    "ENGLISH",
    "N_",
    "PSEUDO",
    "_",
    "by_language",
    "call_in",
    "current",
    "is_singular",
    "known",
    "languages",
    "listing",
    "ngettext",
    "npgettext",
    "number",
    "pgettext",
    "preferred",
    "speaking",
    "speaks",
]
