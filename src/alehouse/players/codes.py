"""The code that adds a device: short enough to type, and so good only for a few minutes."""

import re
import secrets

from alehouse.core.errors import InputError
from alehouse.language import _

MINUTES = 10
LENGTH = 8
_SIGNS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily misread


def new_code() -> str:
    return _in_halves("".join(secrets.choice(_SIGNS) for _sign in range(LENGTH)))


def read_code(typed: str) -> str:
    """A code as it was given out, whatever its case, spaces and dashes."""
    signs = re.sub(r"[\W_]", "", typed).upper()
    if len(signs) != LENGTH:
        raise InputError(_("a code has {n} letters and digits", n=LENGTH), field="code")
    return _in_halves(signs)


def _in_halves(signs: str) -> str:
    return f"{signs[: LENGTH // 2]}-{signs[LENGTH // 2 :]}"
