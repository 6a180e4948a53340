"""The cards of places: the ways to a neighbour side by side, and the journey to any other."""

from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.core.text import counted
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

NAMES = {"bike": "Bike", "train": "Train", "hitch": "Hitch", "taxi": "Taxi", "bribe": "Bribe"}


def neighbour(state: RaceState, there: int, legal: frozenset[Move]) -> DockCard:
    departures = state.game.departures[state.racer.place]
    gos = [go for way in state.game.ways if (go := m.Go(way, there)) in departures]
    tickets = [_ticket(state, go) if go in legal else _sold_out(state, go) for go in gos]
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
    title = f"{span} TU" if times else "no way"
    notes = [place.name, *["visited"] * (there in racer.visited)]
    if there in travel.taken_places(state, state.mover):
        title, notes = "closed", [place.name, "a rival is there"]
    return Tile(
        pictures.cap(place), title, notes, pick=f"place:{there}", leads_to=gos, look="race-stop"
    )


def _card(
    state: RaceState, seat: int, there: int, choices: list[Tile] | None = None, body: str = ""
) -> DockCard:
    place, pick = state.game.map.by_number[there], f"place:{there}"
    note = ", ".join([pictures.traits(place), *_draws(state, seat, there)])
    return DockCard(pick, place.name, note, choices or (), pictures.cap(place), pick, body=body)


def _draws(state: RaceState, seat: int, there: int) -> list[str]:
    """What a place still holds for a player."""
    racer = state.racers[seat]
    if there == GRAND_PLACE:
        return []
    if there in racer.visited:
        done = {"visited": True, "tasted": there in racer.tasted, "bought": there in racer.bought}
        return [*filter(done.get, done)]
    taken, goal = there in state.bottles_taken, there in objectives.named_places(state, seat)
    return ["bottle taken" if taken else "bottle waiting", *["an objective"] * goal]


def by_speed(versions: list[Trip]) -> list[Trip]:
    return sorted(versions, key=lambda each: (each.time, not each.free))


def _ticket(state: RaceState, go: m.Go) -> Tile:
    game, versions = state.game, travel.versions(state, travel.plan(state, go))
    trips = by_speed(versions)
    trip, quickest = trips[-1], trips[0]
    notes = [NAMES[go.way], _catch(state, trip)]
    caution = homeward.of_trip(state, quickest)
    if trip.dice and len(trips) == 1:
        notes.append("uses " + pictures.dice(trip.dice))
        caution = _spending(trip, caution)
    elif trip.dice:
        notes.append("needs dice")
    elif quickest.dice:
        notes.append(pictures.remembered("dock.discount", quickest.time))
    die, terms = travel.die_earned(state, trip), prompts.terms(state, versions)
    return Tile(
        pictures.sign(game, go.way),
        f"{trip.time} TU",
        notes,
        go,
        label=f"To {game.map.name_of(go.place)} {words.BY[go.way]}: {terms}",
        badge="+" + pictures.dice((die,)) if die else "",
        caution=caution,
    )


def _spending(trip: Trip, caution: Caution | None) -> Caution:
    """The rules don't ask about dice when only one handful will do, so the ticket does."""
    kept = counted(len(trip.dice) * HELD_POINTS, "point")
    text = f"This trip spends {words.dice(trip.dice)}, worth {kept} if kept."
    return Caution(f"{text} {caution.text}", caution.risk) if caution else Caution(text)


def _catch(state: RaceState, trip: Trip) -> str:
    """A trip's risk or its fare."""
    if trip.free or (trip.way in fares.PAID_WAYS and not trip.time):
        return "free"
    if trip.way in fares.PAID_WAYS:
        return fare(state, trip)
    return "never fails" if trip.way == "bike" else words.risk(state.game.numbers, trip.way)


def fare(state: RaceState, trip: Trip) -> str:
    """The beers that a ride takes, by their colours if there is no choice."""
    owed = 0 if state.market else fares.bribe(state, trip.time)
    ways_to_pay = (pay.beers for pay in fares.payments(state, replace(trip, owed=owed)))
    first, *others = sorted(ways_to_pay, key=sum)
    if owed and others:
        return counted(owed, "beer")
    return ("from " if others else "pay ") + pictures.cubes(first)


def _sold_out(state: RaceState, go: m.Go) -> Tile:
    listed = state.game.departures[state.racer.place][go]
    match travel.refusal(state, go):
        case refusals.NoFare(time):
            why = _shortfall(state, time)
        case refusals.NoTime():
            why = ["no time left"]
        case refusals.NoTrip(why="taken"):
            why = ["a rival", "is there"]
        case refusal:
            why = ["too drunk"] * (refusal == "too_drunk")
    return Tile(pictures.sign(state.game, go.way), f"{listed} TU", [NAMES[go.way], *why])


def _shortfall(state: RaceState, time: int) -> list[str]:
    """The fare that the backpack comes nearest to, and what it holds towards it."""
    backpack, market = state.racer.backpack, state.market
    if not market:
        bribe = counted(fares.bribe(state, time), "beer")
        return [f"needs {bribe}", f"you have {sum(backpack)}"]
    held = beers.by_colour(backpack)
    colour = min(market.open_colours(), key=lambda c: market.fare(c, time) - held.get(c, 0))
    fare = pictures.cubes(beers.of(colour, market.fare(colour, time)))
    return ["needs " + fare, f"you have {held.get(colour, 0)}"]
