"""Whether a map's parts fit together, even while some of them can't be read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from alehouse.games.race.map.objectives import Need, Objective
from alehouse.games.race.map.parts import GRAND_PLACE, Place
from alehouse.language import _, ngettext

MAX_ROUTES_AT_A_PLACE = 20  # with four ways to travel each, a turn stays under 100 moves


class Misfit(NamedTuple):
    """A part that doesn't fit the rest. It says which, so that a reader can name the line."""

    cause: str
    section: Literal["places", "routes", "numbers", "objectives"]
    item: int | None = None


class Sign(NamedTuple):
    """What other parts know a place by."""

    number: int | None
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.name else str(self.number)


@dataclass(frozen=True)
class Draft:
    """A map's parts in their order, with None for what couldn't be read.

    Nothing is a misfit that mending one of those, or another misfit, might put right.
    """

    signs: Sequence[Sign]
    places: Sequence[Place | None]
    ends: Sequence[tuple[int, int] | None]
    objectives: Sequence[Objective | None]
    black_route: Sequence[int]
    has_every_place: bool = True
    has_every_route: bool = True
    stand_ins: Collection[int] = ()
    """The numbers that stand for names which were not found."""

    def misfits(self) -> Iterator[Misfit]:
        yield from self._among_places()
        yield from (of_routes := list(self._among_routes()))
        if not of_routes and self._is_wholly_joined_up:
            yield from self._out_of_reach()
        yield from self._among_objectives()
        for number in filter(self._is_no_brewery, self.black_route):
            cause = _(
                "black_route names {number}, which is not a brewery; [] means none", number=number
            )
            yield Misfit(cause, "numbers")

    @cached_property
    def _signs(self) -> dict[int, Sign]:
        return {sign.number: sign for sign in reversed(self.signs) if sign.number is not None}

    @property
    def _knows_every_number(self) -> bool:
        """One that is given twice may be a slip for another."""
        return self.has_every_place and len(self._signs) == len(self.signs)

    @property
    def _is_wholly_joined_up(self) -> bool:
        known = self._knows_every_number and self.has_every_route and GRAND_PLACE in self._signs
        return known and all(ends and set(ends) <= self._signs.keys() for ends in self.ends)

    def _is_unknown(self, number: int) -> bool:
        told = number == GRAND_PLACE or number in self.stand_ins or len(self.signs) < 2
        return self._knows_every_number and number not in self._signs and not told

    def _is_no_brewery(self, number: int) -> bool:
        return number == GRAND_PLACE or self._is_unknown(number)

    def _among_places(self) -> Iterator[Misfit]:
        numbers: set[int] = set()
        for index, (number, _name) in enumerate(self.signs):
            if number in numbers:
                cause = _("two places have the number {number}", number=number)
                yield Misfit(cause, "places", index)
            elif number is not None:
                numbers.add(number)
        if not self._knows_every_number or None in self.places:
            return
        if GRAND_PLACE not in numbers:
            cause = _("there is no place {number}, where the race starts", number=GRAND_PLACE)
            yield Misfit(cause, "places")
        elif len(numbers) == 1:
            yield Misfit(_("there is no brewery"), "places")

    def _among_routes(self) -> Iterator[Misfit]:
        if self.has_every_route and not self.ends:
            yield Misfit(_("there are no routes"), "routes")
        neighbours = defaultdict[int, set[int]](set)
        for index, ends in enumerate(self.ends):
            for cause in self._joining(*ends, neighbours) if ends else ():
                yield Misfit(cause, "routes", index)

    def _joining(self, one: int, other: int, neighbours: dict[int, set[int]]) -> Iterator[str]:
        for end in filter(self._is_unknown, (one, other)):
            yield _("a route leads to {number}, an unknown place", number=end)
        if one not in self._signs or other not in self._signs:
            return
        if other in neighbours[one]:
            if self._knows_every_number:
                yield _(
                    "a second route joins {one} and {other}; one route serves both directions",
                    one=self._signs[one],
                    other=self._signs[other],
                )
            return
        for here, there in ((one, other), (other, one)):
            neighbours[here].add(there)
            if len(neighbours[here]) == MAX_ROUTES_AT_A_PLACE + 1:
                yield _(
                    "{place} has more than {most} routes",
                    place=self._signs[here],
                    most=MAX_ROUTES_AT_A_PLACE,
                )

    def _out_of_reach(self) -> Iterator[Misfit]:
        """The first place of each group that is cut off, since one route would join them all."""
        groups = {number: {number} for number in self._signs}
        for one, other in filter(None, self.ends):
            if groups[one] is not groups[other]:
                joined = groups[one] | groups[other]
                groups |= dict.fromkeys(joined, joined)
        told = set(groups[GRAND_PLACE])
        for index, sign in enumerate(self.signs):
            if sign.number is not None and sign.number not in told:
                told |= groups[sign.number]
                cause = _(
                    "{place} can't be reached: no routes lead there from {start}",
                    place=sign,
                    start=self._signs[GRAND_PLACE],
                )
                yield Misfit(cause, "places", index)

    def _among_objectives(self) -> Iterator[Misfit]:
        names: set[str] = set()
        for index, card in enumerate(self.objectives):
            if card is None:
                continue
            if card.name.casefold() in names:
                cause = _("two objectives are called {card}", card=card.name)
                yield Misfit(cause, "objectives", index)
            names.add(card.name.casefold())
            for need in card.needs:
                for cause in self._flaws(card.name, need):
                    yield Misfit(cause, "objectives", index)

    def _flaws(self, card: str, need: Need) -> Iterator[str]:
        for number in filter(self._is_no_brewery, need.places):
            yield _(
                "the objective {card} names {number}, which is not a brewery",
                card=card,
                number=number,
            )
        named = all(number != GRAND_PLACE and number in self._signs for number in need.places)
        if not (need.counts_breweries and named and self._knows_every_number and self.signs[1:]):
            return
        fitting = sum(place is None or need.admits(place) for place in self.places)
        if need.at_least > fitting:
            yield ngettext(
                "the objective {card} can't be met: it takes {n} such brewery, the map has {has}",
                "the objective {card} can't be met: it takes {n} such breweries, the map has {has}",
                need.at_least,
                card=card,
                has=fitting,
            )
