"""The objective cards in the reader's language: what they are called, and what they ask for."""

from collections.abc import Mapping
from itertools import groupby

from alehouse.core.caches import weak_cache
from alehouse.core.text import capital
from alehouse.games.race.map import Need, Place
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.text import card_names, words
from alehouse.language import N_, _, by_language, listing, ngettext

_OURS = frozenset(card_names.OURS)
_ORDERS = {
    "visited": N_("visit {goals}"),
    "tasted": N_("taste at {goals}"),
    "bought": N_("buy at {goals}"),
    "bottles": N_("be first to reach {goals}"),
    "coasters": N_("take {goals}"),
    "toasts": N_("propose {goals}"),
    "cheeses": N_("carry {goals}"),
    "beers": N_("carry {goals}"),
    "trips": N_("make {goals}"),
    "alcohol": N_("be on {goals} alcohol or more"),
}
_ORDERS_BY_NAME = {"tasted": N_("taste at {names}"), "bought": N_("buy at {names}")}
"""A name may take another preposition than `2 breweries` does."""


def name(game: RaceBase, card: int) -> str:
    """Ours are translated, and an owner's stay as they were typed. Cards count from 0."""
    typed = game.map.objectives[card].name
    return _(typed) if typed in _OURS else typed


def text(game: RaceBase, card: int) -> str:
    """What a card asks for, as one sentence."""
    return f"{heading(game, card)}."


@by_language(weak_cache(1024))
def heading(game: RaceBase, card: int) -> str:
    """What a card asks for, without a full stop."""
    orders = []
    for order, needs in groupby(game.map.objectives[card].needs, _order):
        goals = listing(_goal(need, game.map.by_number) for need in needs)
        orders.append(_(order, goals=goals, names=goals))
    whole, *others = orders
    for other in others:
        whole = _("{one_order}, and {another}", one_order=whole, another=other)
    return capital(whole)


def _order(need: Need) -> str:
    if need.places and need.at_least in (1, len(need.places)):
        return _ORDERS_BY_NAME.get(need.count, _ORDERS[need.count])
    return _ORDERS[need.count]


def _goal(need: Need, places: Mapping[int, Place]) -> str:
    """What follows the verb, such as `2 Trappist breweries`."""
    count = need.at_least
    match need.count:
        case "coasters":
            return words.coasters(count)
        case "toasts":
            return ngettext("{n} toast", "{n} toasts", count)
        case "cheeses":
            return words.cheeses(count)
        case "beers":
            return words.beers_of(need.colour, count) if need.colour else words.any_beers(count)
        case "trips":
            return _trips(need.transport, count)
        case "alcohol":
            return str(count)
    return _named(need, places) if need.places else _breweries(need)


def _trips(transport: str | None, count: int) -> str:
    match transport:
        case "bicycle":
            return ngettext("{n} trip by bicycle", "{n} trips by bicycle", count)
        case "public_transport":
            return ngettext("{n} trip by public transport", "{n} trips by public transport", count)
        case "hitchhiking":
            return ngettext("{n} trip by thumb or taxi", "{n} trips by thumb or taxi", count)
    return ngettext("{n} trip", "{n} trips", count)


def _named(need: Need, places: Mapping[int, Place]) -> str:
    names = [places[number].name for number in need.places if need.admits(places[number])]
    if need.at_least == len(names):
        return listing(names)
    if need.at_least == 1:
        return listing(names, "or")
    return _("{count} of {breweries}", count=need.at_least, breweries=listing(names))


def _breweries(need: Need) -> str:
    count, colour = need.at_least, need.colour
    match need.kind:
        case None:
            return _of_a_colour(colour, count)
        case "cheese":
            return _("{breweries} with cheese", breweries=_of_a_colour(colour, count))
        case "brussels":
            return _("{breweries} in Brussels", breweries=_of_a_colour(colour, count))
        case "trappist":
            found = ngettext("{n} Trappist brewery", "{n} Trappist breweries", count)
        case "special":
            found = ngettext("{n} special brewery", "{n} special breweries", count)
    return f"{found} ({words.colour(colour)})" if colour else found


def _of_a_colour(colour: str | None, count: int) -> str:
    match colour:
        case "black":
            return ngettext("{n} black brewery", "{n} black breweries", count)
        case "yellow":
            return ngettext("{n} yellow brewery", "{n} yellow breweries", count)
        case "red":
            return ngettext("{n} red brewery", "{n} red breweries", count)
        case "brown":
            return ngettext("{n} brown brewery", "{n} brown breweries", count)
    return ngettext("{n} brewery", "{n} breweries", count)
