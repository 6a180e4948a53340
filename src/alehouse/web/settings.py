"""How a server is set up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from alehouse.core.errors import InputError
from alehouse.core.game import Move, State
from alehouse.core.match import MAX_MOVES
from alehouse.core.text import quoted
from alehouse.tables.play import fair_chance
from alehouse.tables.service import PATIENCE
from alehouse.web.network import LOOPBACK, local_addresses


def usual_data() -> Path:
    return platformdirs.user_data_path("alehouse", appauthor=False)


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=usual_data)
    host: str = LOOPBACK
    port: int | None = None
    """Without one, the usual port or the next that is free. 0 is any free port."""
    share: bool = False
    public_url: str | None = None
    """The address in links. Its path, if any, is the root of every route."""
    allowed_hosts: Sequence[str] = ()
    """Names that the server answers to, besides this machine's and the public address's."""
    patience: float = PATIENCE
    most_plies: int = MAX_MOVES
    chance: Callable[[State], Move] = fair_chance
    interfaces: Callable[[], Sequence[str]] = local_addresses
    """The addresses to share on, the likeliest first."""

    def __post_init__(self) -> None:
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _read_url(self.public_url))

    @property
    def root(self) -> str:
        """The path that the app lives under, such as `/games`; empty at the top."""
        return urlsplit(self.public_url or "").path


def _read_url(given: str) -> str:
    """An address as a browser would state it in `Origin`, and then its path."""
    try:
        url = urlsplit(given.strip())
        usual_port = {"http": 80, "https": 443}[url.scheme]
        if not url.hostname or url.username or url.query or url.fragment or " " in url.geturl():
            raise ValueError(given)
        place = url.netloc.rpartition(":")[0] if url.port == usual_port else url.netloc
        return f"{url.scheme}://{place.lower().encode('idna').decode()}{url.path.rstrip('/')}"
    except (KeyError, ValueError):
        raise InputError(
            f"the public address must look like https://example.org/games, not {quoted(given)}"
        ) from None
