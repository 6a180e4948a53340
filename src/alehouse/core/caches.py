"""Caches that stay small although a player's map may be a hundred times the size of a move."""

import weakref
from collections.abc import Callable, Sized
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def sized_cache(most: int, room: int) -> Callable[[Function], Function]:
    """An `lru_cache` that also starts afresh whenever its results' lengths add up to `room`."""

    def decorate(function: Function) -> Function:
        taken = 0

        @lru_cache(most, typed=True)
        @wraps(function)
        def cached(*args: Any, **options: Any) -> Sized:
            nonlocal taken
            result: Sized = function(*args, **options)
            taken += len(result)
            if taken > room:
                cached.cache_clear()
                taken = len(result)
            return result

        return cast(Function, cached)

    return decorate


def weak_cache(most: int, room: int | None = None) -> Callable[[Function], Function]:
    """An `lru_cache` that doesn't keep its first argument alive: a game, with all of its map.

    So no result may refer to that. With `room`, it is a `sized_cache`.
    """

    def decorate(function: Function) -> Function:
        def call(owner: Callable[[], object], *args: Any, **options: Any) -> Any:
            return function(owner(), *args, **options)

        cached = lru_cache(most)(call) if room is None else sized_cache(most, room)(call)

        @wraps(function)
        def look_up(owner: object, *args: Any, **options: Any) -> Any:
            # While they are alive, weak references compare as what they refer to.
            return cached(weakref.ref(owner), *args, **options)

        return cast(Function, look_up)

    return decorate
