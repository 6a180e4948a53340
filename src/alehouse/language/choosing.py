"""Which language is in force, and caches that keep languages apart."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from alehouse.language.catalogues import ENGLISH, PSEUDO, languages

T = TypeVar("T")
Args = TypeVarTuple("Args")
Function = TypeVar("Function", bound=Callable[..., Any])

_current = ContextVar("language", default=ENGLISH)
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.IGNORECASE)

current: Callable[[], str] = _current.get


class speaking:  # noqa: N801  (it is used as `contextlib.suppress` is)
    """Puts a language in force for a `with` block, and for the tasks that start in it."""

    __slots__ = ("_language", "_token")

    def __init__(self, language: str) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _current.set(self._language)

    def __exit__(self, *error: object) -> None:
        _current.reset(self._token)


def call_in(language: str, function: Callable[[*Args], T], *args: *Args) -> T:
    with speaking(language):
        return function(*args)


def known(tag: str) -> str | None:
    """Our language for a tag such as `nl`, `fr-BE` or `nl_BE.UTF-8`, if we have it."""
    parts = re.split("[-_.@]", tag.strip().lower())
    ours = {language.lower(): language for language in (*languages(), PSEUDO)}
    return ours.get("_".join(parts[:2])) or ours.get(parts[0])


def preferred(accept_language: str) -> str:
    """The best that we have for a browser's `Accept-Language`."""
    wishes = filter(None, map(_WISH.fullmatch, accept_language.split(",", 50)))
    offers = [(weight, known(wish[1])) for wish in wishes if (weight := float(wish[2] or 1))]
    offers.sort(key=lambda offer: -offer[0])
    return next((language for _weight, language in offers if language), ENGLISH)


def by_language(cache: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """A cache of words, once for each language: `@by_language(lru_cache(256))`."""

    def decorate(function: Function) -> Function:
        copies = defaultdict[str, Callable[..., Any]](lambda: cache(function))

        @wraps(function)
        def look_up(*args: Any, **options: Any) -> Any:
            return copies[current()](*args, **options) if options else copies[current()](*args)

        return cast(Function, look_up)

    return decorate
