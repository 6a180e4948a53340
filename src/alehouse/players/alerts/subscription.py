"""Where a device's alerts go. A visitor supplies the address, so only a few are ever taken."""

import re

from msgspec import Struct

_PUSH_SERVICE = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com
        | updates\.push\.services\.mozilla\.com
        | [a-z0-9-]+\.push\.apple\.com
        | [a-z0-9-]+\.notify\.windows\.com
    )(:443)?""",
    re.VERBOSE,
)
# Matched whole, and not parsed, so that no library can read another host out of it than we do.
_ENDPOINT = re.compile(r"(https?://[^/]+)/[\w.~%:/?&=+-]{1,2000}", re.ASCII)


class Subscription(Struct, frozen=True):
    """It is stored as JSON: only add fields."""

    endpoint: str
    p256dh: str
    auth: str
    """With `p256dh`, what an alert is encrypted to, so that the push service can't read it."""
    language: str


def push_service(endpoint: str, stand_in: str | None = None) -> str | None:
    """The origin of an endpoint, if it is one of the browsers' known push services."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return None
    known = found[1] == stand_in or _PUSH_SERVICE.fullmatch(found[1])
    return found[1].removesuffix(":443") if known else None
