"""Who is asking. A secret is hashed as it arrives, and only its hash goes any further."""

import hashlib
import secrets
from typing import Self

from msgspec import Struct

from alehouse.core.errors import Anonymous
from alehouse.language import _


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


class Caller(Struct, frozen=True):
    """A player, by one of their browsers, or a program. Either may hold seats and be a host."""

    holder: str | None = None
    """The hash that they take seats under, if a secret was shown."""
    also: frozenset[str] = frozenset()
    """Those of the browsers that have been added to the player, with what they held before."""

    @classmethod
    def of(cls, secret: str | None) -> Self:
        return cls(digest(secret) if secret else None)

    @property
    def holders(self) -> frozenset[str]:
        return self.also | {self.holder} if self.holder else self.also

    def owns(self, holder: str | None) -> bool:
        """Whether what is held under a hash is theirs."""
        return holder is not None and (holder == self.holder or holder in self.also)

    def known(self) -> str:
        """The hash, for what can't be done anonymously."""
        if self.holder is None:
            raise Anonymous("no_token", _("this needs a token, or a browser that keeps cookies"))
        return self.holder


NOBODY = Caller()
