"""What a trip of some length could be entered as, for each player and transport."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from alehouse.games.race.companion import text
from alehouse.games.race.companion.house_rules import TRANSPORTS
from alehouse.games.race.companion.rules.entries import TripEntry
from alehouse.games.race.companion.rules.pieces import Pieces
from alehouse.games.race.expansions.dice_master import BLACK, Dice, Die, names
from alehouse.games.race.expansions.market import COLOURS
from alehouse.language import _, listing


class Fare(Struct, frozen=True):
    colour: str
    beers: int
    lowerings: tuple[TripEntry, ...]
    """A whole entry for each colour that could go down. None can if this one is on 4."""


class TripOffer(Struct, frozen=True):
    """One trip, up to its last choices."""

    when: str
    """The picks that it is shown for."""
    trip: TripEntry
    """It takes a die if it earns one."""
    time: int
    """After any discount."""
    fares: tuple[Fare, ...]
    missed: str
    """Why it takes no die, if its transport has any."""


def spend_pick(trip: TripEntry) -> str:
    """Its own group for each player and transport, so that no pick outlives a change of mind."""
    return f"{_group(trip)}:{'+'.join(names(trip.spent))}"


def _group(trip: TripEntry) -> str:
    return f"spend-{trip.seat}-{trip.way}"


def trips(pieces: Pieces, time: int) -> Iterator[tuple[TripEntry, list[TripEntry]]]:
    """Each plain trip, and the same for each handful of dice that shortens it, fewest first."""
    for way in pieces.rules.ways:
        yield TripEntry(None, way, time), []
        for seat, held in enumerate(pieces.pool.held if pieces.rules.dice_master else ()):
            plain = TripEntry(seat, way, time)
            helped = (replace(plain, spent=dice) for dice in pieces.rules.dice.exchanges(held))
            yield plain, [trip for trip in helped if pieces.time_of(trip) is not None]


def offers(pieces: Pieces, trip: TripEntry) -> Iterator[TripOffer]:
    """A trip as each position of the tick boxes would have it."""
    spend = spend_pick(trip) if trip.spent else f"!{_group(trip)}"
    if not has_black_dice(pieces, trip.way):
        yield _offer(pieces, trip, spend)
        return
    yield _offer(pieces, trip, f"{spend} !route")
    named = _offer(pieces, replace(trip, named_route=True), f"{spend} route")
    if not (named.trip.taken and named.fares):
        yield named
        return
    # A fare's last tap makes the entry, so the die must be declined before it.
    yield replace(named, when=f"{named.when} !leave")
    left = replace(named.trip, taken=None)
    yield replace(named, when=f"{named.when} leave", fares=_fares(pieces, left, named.time))


def has_black_dice(pieces: Pieces, way: str) -> bool:
    return colour_of(pieces, way) == BLACK


def colour_of(pieces: Pieces, way: str) -> str | None:
    return pieces.rules.dice.colour_of(TRANSPORTS[way]) if pieces.rules.dice_master else None


def _offer(pieces: Pieces, trip: TripEntry, when: str) -> TripOffer:
    time, earned = pieces.time_of(trip) or 0, pieces.earned(trip)
    missed = _missed(pieces, trip, time, earned)
    trip = replace(trip, taken=None if trip.seat is None else earned)
    return TripOffer(when, trip, time, _fares(pieces, trip, time), missed)


def _missed(pieces: Pieces, trip: TripEntry, time: int, earned: Die | None) -> str:
    colour = colour_of(pieces, trip.way)
    if earned:
        return _("Tap who travelled, to take the die.") if trip.seat is None else ""
    if colour is None or (trip.way == "taxi" and not trip.named_route):
        return ""
    if not time:
        return _("A trip that costs no time earns no die.")
    if colour == BLACK and not trip.named_route:
        return _("Only the route between 15 and 28 earns a black die.")
    return _("No {die} lies on the board.", die=text.die_name(Die(colour, trip.time)))


def _fares(pieces: Pieces, trip: TripEntry, time: int) -> tuple[Fare, ...]:
    if trip.way != "taxi" or not time or pieces.market_fault:
        return ()
    market, fares = pieces.market, []
    for colour in COLOURS:
        paid = replace(trip, fare=market.fare(colour, time), paid=colour)
        lower = market.lowerable(colour) if colour in market.open_colours() else ()
        fares.append(Fare(colour, paid.fare, tuple(replace(paid, lowered=c) for c in lower)))
    return tuple(fares)


def on_a_trip(pieces: Pieces, dice: Dice) -> str:
    """What a handful would do for a trip."""
    benefit = pieces.rules.dice.benefit(dice)
    if benefit.free_trip:
        return _("a free trip")
    if not benefit.discount:
        return ""
    colours = {die.colour for die in dice}
    ways = [text.by(way) for way in pieces.rules.ways if colour_of(pieces, way) in colours]
    return _("{time} TU less {by}", time=benefit.discount, by=listing(ways, "or"))


def at_once(pieces: Pieces, dice: Dice) -> str:
    """The points or beers that a handful is exchanged for."""
    benefit = pieces.rules.dice.benefit(dice)
    return text.gains(dice, benefit.points, benefit.beers)
