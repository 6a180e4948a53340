"""How a server is set up."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from ipaddress import ip_network
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import platformdirs
import sqlalchemy as sa

from alehouse.core.errors import InputError, unknown
from alehouse.core.text import quoted
from alehouse.tables.model import Terms
from alehouse.tables.storage.database import postgres_at, sqlite_in
from alehouse.web.server.network import LOOPBACK, local_addresses


def usual_data() -> Path:
    return platformdirs.user_data_path("alehouse", appauthor=False)


@dataclass(frozen=True)
class Limits:
    """For one address, but for `all_sockets`. 0 is no limit."""

    requests: int = 36_000
    moves: int = 18_000
    hints: int = 600
    effects: int = 300
    tables: int = 1000
    uploads: int = 120
    reviews: int = 300
    kits: int = 120
    sockets: int = 2000
    all_sockets: int = 10_000
    clubs: int = 300
    codes: int = 150
    archives: int = 60

    @classmethod
    def read(cls, settings: Iterable[str]) -> Self:
        """From words such as `tables=50`."""
        names, given = [field.name for field in fields(cls)], {}
        for setting in (word for words in settings for word in words.split(",") if word.strip()):
            name, _, number = (part.strip().lower() for part in setting.partition("="))
            if (name := name.replace("-", "_")) not in names:
                raise unknown("limit", name, names)
            if not re.fullmatch("[0-9]{1,12}", number):
                raise InputError(f"a limit looks like {name}=100, not {quoted(setting)}")
            given[name] = int(number)
        return cls(**given)


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=usual_data)
    database: str | None = field(default=None, repr=False)
    """PostgreSQL's address. With one, `data` is not used."""
    keep_days: int | None = None
    """How long a table is kept after its last change. Without it, for ever."""
    host: str = LOOPBACK
    port: int | None = None
    """Without one, the usual port or the next that is free. 0 is any free port."""
    share: bool = False
    public_url: str | None = None
    """The address in links. Its path, if any, is the root of every route."""
    allowed_hosts: Sequence[str] = ()
    """Names that the server answers to, besides this machine's and the public address's."""
    proxies: Sequence[str] = ()
    """Addresses and networks whose X-Forwarded-For is believed, besides this machine's."""
    alerts: str | None = None
    """Turns alerts on. It is where a push service can reach the host: an e-mail address or site."""
    push_stand_in: str | None = None
    """For tests, and so no flag sets it: the origin of a push service of their own."""
    limits: Limits = field(default_factory=Limits)
    terms: Terms = field(default_factory=Terms)
    interfaces: Callable[[], Sequence[str]] = local_addresses
    """The addresses to share on, the likeliest first."""

    def __post_init__(self) -> None:
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _read_url(self.public_url))
        if self.alerts is not None:
            object.__setattr__(self, "alerts", _read_contact(self.alerts))
            if not (self.public_url or "").startswith("https://"):
                raise InputError("browsers take alerts only over HTTPS: add --public-url https://…")
        for proxy in self.proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise InputError(
                    f"a proxy is an address or a network, such as 10.0.0.0/8, not {quoted(proxy)}"
                ) from None

    def database_url(self) -> sa.URL:
        return postgres_at(self.database) if self.database else sqlite_in(self.data)

    @property
    def root(self) -> str:
        """The path that the app lives under, such as `/games`; empty at the top."""
        return urlsplit(self.public_url or "").path


def _read_contact(given: str) -> str:
    """As VAPID wants it."""
    domain, contact = r"[\w-]+(?:\.[\w-]+)+", given.strip()
    if mail := re.fullmatch(rf"(?:mailto:)?([\w.+%'-]+@{domain})", contact, re.ASCII):
        return f"mailto:{mail[1]}"
    if site := re.fullmatch(rf"(https://{domain})/?", contact, re.ASCII):
        return site[1]
    raise InputError(
        "the contact for alerts must look like you@example.org or https://example.org, "
        f"not {quoted(given)}"
    )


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
