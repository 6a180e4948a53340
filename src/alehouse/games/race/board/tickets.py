"""The cards of places: the ways to a neighbour side by side, and the journey to any other."""

from functools import cache

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.games.race.board import homeward, pictures
from alehouse.games.race.board.cards import Caution, DockCard, Tile
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.dice_master import HELD_POINTS
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import beers, objectives, refusals
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import fares, travel
from alehouse.games.race.rules.state import RaceState, Trip
from alehouse.games.race.text import prompts, words
from alehouse.language import _, by_language, pgettext


def neighbour(state: RaceState, there: int, legal: frozenset[Move]) -> DockCard:
    departures = state.game.departures[state.racer.place]
    gos = [go for way in state.game.ways if (go := m.Go(way, there)) in departures]
    tickets = [ticket(state, go) if go in legal else _sold_out(state, go) for go in gos]
    return _card(state, state.mover, there, choices=tickets)


def afar(state: RaceState, seat: int, there: int, journey: ways.Journey | None) -> DockCard:
    game = state.game
    legs = journey.legs if journey else ()
    stops = [
        (pictures.sign(game, leg.go.way), leg, game.map.by_number[leg.go.place]) for leg in legs
    ]
    return _card(state, seat, there, body=pictures.render("dock.journey", journey, stops))


def neighbours(state: RaceState, legal: frozenset[Move]) -> list[Tile]:
    """A tile for each place that is one route away."""
    return [_stop(state, there, legal) for there in state.game.map.exits[state.racer.place]]


def _stop(state: RaceState, there: int, legal: frozenset[Move]) -> Tile:
    place, racer = state.game.map.by_number[there], state.racer
    gos = [go for go in legal if isinstance(go, m.Go) and go.place == there]
    times = sorted({state.game.departures[racer.place][go] for go in gos})
    span = "–".join(map(str, times[:1] + times[1:][-1:]))
    title, name = words.tu(span) if times else _("no way"), pictures.name(place)
    notes = [name, pgettext("brewery", "visited")] if there in racer.visited else [name]
    if there in travel.taken_places(state, state.mover):
        title, notes = pgettext("brewery", "closed"), [name, _("a rival is there")]
    return Tile(
        pictures.cap(place), title, notes, pick=f"place:{there}", leads_to=gos, look="race-stop"
    )


def _card(
    state: RaceState, seat: int, there: int, choices: list[Tile] | None = None, body: str = ""
) -> DockCard:
    place, pick = state.game.map.by_number[there], f"place:{there}"
    note = ", ".join([pictures.traits(place), *_draws(state, seat, there)])
    name, art = pictures.name(place), pictures.cap(place)
    return DockCard(pick, name, note, choices or (), art, pick, body=body)


def _draws(state: RaceState, seat: int, there: int) -> list[str]:
    """What a place still holds for a player."""
    racer = state.racers[seat]
    if there == GRAND_PLACE:
        return []
    if there in racer.visited:
        return [
            pgettext("brewery", "visited"),
            *[pgettext("brewery", "tasted")] * (there in racer.tasted),
            *[pgettext("brewery", "bought")] * (there in racer.bought),
        ]
    bottle = _("bottle taken") if there in state.bottles_taken else _("bottle waiting")
    return [bottle, *[_("an objective")] * (there in objectives.named_places(state, seat))]


def uses(things: Markup) -> Markup:
    return Markup(_("uses {things}", things=things))


def in_hand(count: int) -> str:
    """The beers that count towards a price."""
    return pgettext("beers", "you have {n}", n=count)


@by_language(cache)
def _name(way: m.Way) -> str:
    return {
        "bike": pgettext("ticket", "Bike"),
        "train": pgettext("ticket", "Train"),
        "hitch": pgettext("ticket", "Hitch"),
        "taxi": pgettext("ticket", "Taxi"),
        "bribe": pgettext("ticket", "Bribe"),
    }[way]


def by_speed(versions: list[Trip]) -> list[Trip]:
    return sorted(versions, key=lambda each: (each.time, not each.free))


def ticket(state: RaceState, go: m.Go) -> Tile:
    game, versions = state.game, travel.versions(state, travel.plan(state, go))
    trips = by_speed(versions)
    trip, quickest = trips[-1], trips[0]
    notes = [_name(go.way), _catch(state, trip)]
    caution = homeward.of_trip(state, quickest)
    if trip.dice and len(trips) == 1:
        notes.append(uses(pictures.dice(trip.dice)))
        caution = _spending(trip, caution)
    elif trip.dice:
        notes.append(_("needs dice"))
    elif quickest.dice:
        notes.append(pictures.remembered("dock.discount", quickest.time))
    die, terms = travel.die_earned(state, trip), prompts.terms(state, versions)
    place, way = game.map.name_of(go.place), words.by(go.way)
    return Tile(
        pictures.sign(game, go.way),
        words.tu(trip.time),
        notes,
        go,
        label=_("To {place} {by_way}: {terms}", place=place, by_way=way, terms=terms),
        badge="+" + pictures.dice((die,)) if die else "",
        caution=caution,
    )


def _spending(trip: Trip, caution: Caution | None) -> Caution:
    """The rules don't ask about dice when only one handful will do, so the ticket does."""
    dice, kept = words.dice(trip.dice), words.points(len(trip.dice) * HELD_POINTS)
    text = _("This trip spends {dice}, worth {points} if kept.", dice=dice, points=kept)
    return Caution(f"{text} {caution.text}", caution.risk) if caution else Caution(text)


def _catch(state: RaceState, trip: Trip) -> str:
    """A trip's risk or its fare."""
    if trip.free or (trip.way in fares.PAID_WAYS and not trip.time):
        return pgettext("trip", "free")
    if trip.way in fares.PAID_WAYS:
        return fare(state, trip)
    if trip.way == "bike":
        return _("never fails")
    # Four tickets stand abreast, so a language may need shorter words than its sentences have.
    if trip.way == "train":
        times, out_of = state.game.numbers.late_odds
        return pgettext("ticket", "late {times} in {out_of}", times=times, out_of=out_of)
    times, out_of = state.game.numbers.hitchhike_odds
    return pgettext("ticket", "works {times} in {out_of}", times=times, out_of=out_of)


def fare(state: RaceState, trip: Trip) -> str:
    """The beers that a ride takes, by their colours if there is no choice."""
    owed = 0 if state.market else fares.bribe(state, trip.time)
    ways_to_pay = (pay.beers for pay in fares.payments(state, replace(trip, owed=owed)))
    first, *others = sorted(ways_to_pay, key=sum)
    if owed and others:
        return words.any_beers(owed)
    if others:
        return Markup(pgettext("fare", "from {beers}", beers=pictures.cubes(first)))
    return Markup(pgettext("fare", "pay {beers}", beers=pictures.cubes(first)))


def _sold_out(state: RaceState, go: m.Go) -> Tile:
    listed = state.game.departures[state.racer.place][go]
    match travel.refusal(state, go):
        case refusals.NoFare(time):
            why = _shortfall(state, time)
        case refusals.NoTime():
            why = [_("no time left")]
        case refusals.NoTrip(why="taken"):
            why = [Markup(_("a rival <br>is there"))]
        case refusal:
            why = [_("too drunk")] * (refusal == "too_drunk")
    return Tile(pictures.sign(state.game, go.way), words.tu(listed), [_name(go.way), *why])


def _shortfall(state: RaceState, time: int) -> list[str]:
    """The fare that the backpack comes nearest to, and what it holds towards it."""
    backpack, market = state.racer.backpack, state.market
    if not market:
        return _lacking(words.any_beers(fares.bribe(state, time)), sum(backpack))
    held = beers.by_colour(backpack)
    colour = min(market.open_colours(), key=lambda c: market.fare(c, time) - held.get(c, 0))
    fare = pictures.cubes(beers.of(colour, market.fare(colour, time)))
    return _lacking(fare, held.get(colour, 0))


def _lacking(fare: str, held: int) -> list[str]:
    return [Markup(pgettext("fare", "needs {beers}", beers=fare)), in_hand(held)]
