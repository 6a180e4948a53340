"""What an owner writes for one of the map's words or places, and what is meant by it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from typing import get_args

from alehouse.core.errors import InputError
from alehouse.core.sheets import fold, in_any_language
from alehouse.core.text import quoted
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import layout
from alehouse.games.race.map.fit import Sign
from alehouse.games.race.map.objectives import Count, Kind
from alehouse.games.race.map.parts import LAST_NUMBER, TRANSPORTS
from alehouse.language import _, listing

_WORDS = {fold(w): w for w in (*COLOURS, *TRANSPORTS, *get_args(Count), *get_args(Kind), "x")}
_WORDS |= {"blond": "yellow", "blonde": "yellow", "bike": "bicycle", "hitchhike": "hitchhiking"}


def word(text: str) -> str:
    """As the models spell it, if it is one of their words."""
    folded = fold(text)
    found = _WORDS.get(folded) or in_any_language(layout.spellings).get(folded, "")
    return _WORDS.get(fold(found), text)


class Directory:
    """Finds a place's number from its name, however that is capitalised or accented."""

    def __init__(self, signs: Sequence[Sign], *, complete: bool) -> None:
        self._complete = complete and len(signs) > 1 and all(sign.name for sign in signs)
        self._numbers = defaultdict[str, list[int | None]](list)
        taken: set[int | None] = set()
        for number, name in signs:  # the second place with a number doesn't really have it
            self._numbers[fold(name)].append(None if number in taken else number)
            taken.add(number)
        self._spare = cycle(n for n in range(LAST_NUMBER, 0, -1) if n not in taken)
        self.stand_ins: set[int] = set()

    def number(self, name: str) -> int:
        """A stand-in if the place is, or may be, in a row that couldn't be read."""
        found = self._numbers.get(fold(name), [])
        if not found and self._complete:
            raise InputError(
                _(
                    "{name} is an unknown place: it is not in {file}",
                    name=quoted(name),
                    file=layout.PLACES,
                )
            )
        numbers = [number for number in found if number is not None]
        if len(numbers) > 1:
            raise InputError(
                _(
                    "{name} could be place {numbers}; give its number",
                    name=quoted(name),
                    numbers=listing(numbers, "or"),
                )
            )
        return numbers[0] if numbers else self.stand_in()

    def stand_in(self) -> int:
        """A number that no place has, so that what names an unknown place can be checked on."""
        self.stand_ins.add(number := next(self._spare))
        return number
