"""Advice for someone who lacks one of Alehouse's optional libraries."""

import re
import sys
from importlib.metadata import requires

from alehouse.core.errors import InputError


def needs_extra(extra: str, error: ImportError) -> InputError:
    """The error for a failed import, with a command that installs an extra for this very Python.

    It names the extra's own libraries: Alehouse is not on PyPI, where its name could be anyone's.
    """
    listed = re.compile(rf"(.+?) *; *extra == .{extra}.")
    libraries = [
        f'"{m[1]}"' for line in requires("alehouse") or () if (m := listed.fullmatch(line))
    ]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return InputError(
        f"{error.name or 'a library'} is missing. To add Alehouse's extra `{extra}`, run: "
        f"{python} -m pip install {' '.join(libraries)}"
    )
