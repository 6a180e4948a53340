"""The cards of places: the ways to a neighbour side by side, and the journey to any other."""

from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.games.race import beers, fares, objectives, travel, ways
from alehouse.games.race import moves as m
from alehouse.games.race.board import homeward, kit
from alehouse.games.race.board.cards import Card, Choice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.pieces import Trip
from alehouse.games.race.prompts import terms
from alehouse.games.race.state import RaceState
from alehouse.games.race.words import BY

NAMES = {"bike": "Bike", "train": "Train", "hitch": "Hitch", "taxi": "Taxi", "bribe": "Bribe"}


def neighbour(state: RaceState, there: int, legal: frozenset[Move]) -> Card:
    departures = state.game.departures[state.racer.place]
    gos = [go for way in state.game.ways if (go := m.Go(way, there)) in departures]
    tickets = [_ticket(state, go) if go in legal else _sold_out(state, go) for go in gos]
    return _card(state, state.mover, there, choices=tickets)


def afar(state: RaceState, seat: int, there: int, journey: ways.Journey | None) -> Card:
    game = state.game
    legs = journey.legs if journey else ()
    stops = [(kit.sign(game, leg.go.way), leg, game.map.by_number[leg.go.place]) for leg in legs]
    return _card(state, seat, there, body=kit.render("dock.journey", journey, stops))


def neighbours(state: RaceState, legal: frozenset[Move]) -> list[Choice]:
    """A tile for each place that is one route away."""
    return [_stop(state, there, legal) for there in state.game.map.exits[state.racer.place]]


def _stop(state: RaceState, there: int, legal: frozenset[Move]) -> Choice:
    place, racer = state.game.map.by_number[there], state.racer
    gos = [go for go in legal if isinstance(go, m.Go) and go.place == there]
    times = sorted({state.game.departures[racer.place][go] for go in gos})
    span = "–".join(map(str, times[:1] + times[1:][-1:]))
    title = f"{span} TU" if times else "no way"
    notes = [place.name, *["visited"] * (there in racer.visited)]
    return Choice(
        kit.cap(place), title, notes, pick=f"place:{there}", leads_to=gos, look="race-stop"
    )


def _card(
    state: RaceState, seat: int, there: int, choices: list[Choice] | None = None, body: str = ""
) -> Card:
    place, pick = state.game.map.by_number[there], f"place:{there}"
    note = ", ".join([kit.traits(place), *_draws(state, seat, there)])
    return Card(pick, place.name, note, choices or (), kit.cap(place), pick, body=body)


def _draws(state: RaceState, seat: int, there: int) -> list[str]:
    """What a place still holds for a player."""
    racer = state.racers[seat]
    if there == GRAND_PLACE:
        return []
    if there in racer.visited:
        done = {"visited": True, "tasted": there in racer.tasted, "bought": there in racer.bought}
        return [*filter(done.get, done)]
    taken = any(there in other.bottles for other in state.racers)
    cards = (state.game.map.objectives[card] for card in objectives.unmet(state, seat))
    goal = any(there in need.places for card in cards for need in card.needs)
    return ["bottle taken" if taken else "bottle waiting", *["an objective"] * goal]


def versions(state: RaceState, trip: Trip) -> list[Trip]:
    """A trip with each handful of dice that it could be made with, or none, the quickest first."""
    spends = travel.spends(state, trip)
    found = [
        travel.with_dice(state, trip, s.dice) if isinstance(s, m.Spend) else trip for s in spends
    ]
    return sorted(found, key=lambda version: (version.time, not version.free))


def _ticket(state: RaceState, go: m.Go) -> Choice:
    game, trips = state.game, versions(state, travel.plan(state, go))
    trip, quickest = trips[-1], trips[0]
    notes = [NAMES[go.way], _catch(state, trip)]
    if trip.dice:
        notes.append("needs dice")
    elif quickest.dice:
        notes.append(kit.remembered("dock.discount", quickest.time))
    alarm, warning = homeward.of_trip(state, quickest)
    die = travel.die_earned(state, trip)
    return Choice(
        kit.sign(game, go.way),
        f"{trip.time} TU",
        notes,
        go,
        label=f"To {game.place_name(go.place)} {BY[go.way]}: {terms(state, go)}",
        badge="+" + kit.dice((die,)) if die else "",
        warning=warning,
        alarm=alarm,
    )


def _catch(state: RaceState, trip: Trip) -> str:
    """A trip's risk or its fare."""
    numbers = state.game.numbers
    if trip.free or (trip.way in fares.PAID_WAYS and not trip.time):
        return "free"
    match trip.way:
        case "train":
            return "late {} in {}".format(*numbers.late_odds)
        case "hitch":
            return "works {} in {}".format(*numbers.hitchhike_odds)
        case "taxi":
            first, *others = sorted((pay.beers for pay in fares.payments(state, trip)), key=sum)
            return ("from " if others else "pay ") + kit.cubes(first)
        case "bribe":
            return f"{trip.time * numbers.bribe_beers} beers"
    return "never fails"


def _sold_out(state: RaceState, go: m.Go) -> Choice:
    listed = state.game.departures[state.racer.place][go]
    if go.way == "bike" and not travel.can_cycle(state, state.mover):
        why = ["too drunk"]
    else:
        why = ["no time left"] if listed > state.time_left else _shortfall(state, listed)
    return Choice(kit.sign(state.game, go.way), f"{listed} TU", [NAMES[go.way], *why])


def _shortfall(state: RaceState, time: int) -> list[str]:
    """The fare that the backpack comes nearest to, and what it holds towards it."""
    backpack, market = state.racer.backpack, state.market
    if not market:
        bribe = counted(time * state.game.numbers.bribe_beers, "beer")
        return [f"needs {bribe}", f"you have {sum(backpack)}"]
    held = beers.by_colour(backpack)
    colour = min(market.open_colours(), key=lambda c: market.fare(c, time) - held.get(c, 0))
    fare = kit.cubes(beers.of(colour, market.fare(colour, time)))
    return ["needs " + fare, f"you have {held.get(colour, 0)}"]
