"""The moves on offer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from rich.console import RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.text import counted
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Trip, state_of
from alehouse.games.race.terminal.cells import WIDTH, faces, grid, offer, place
from alehouse.games.race.text import prompts
from alehouse.language import listing

GAP = "  "


def numbered(number: int) -> Text:
    return Text.assemble((f"{number:2})", "bold"))


def entries(view: View, voice: Voice, numbers: dict[Move, int]) -> Iterator[Text]:
    """Each move but the trips. Those that differ only in a colour or a die share their words."""
    state, alike = state_of(view), defaultdict[str, list[Text]](list)
    for move, number in numbers.items():
        if isinstance(move, m.Toast):
            shared = f"Toast {voice.whom(move.seat)} ({prompts.effect(state, move)}) with"
            alike[shared].append(Text.assemble(numbered(number), f" {move.colour}"))
        elif isinstance(move, m.Exchange):
            brings = f" for {prompts.brought_by(state, move.dice)}"
            alike["Exchange"].append(Text.assemble(numbered(number), " ", faces(move.dice), brings))
        elif not isinstance(move, m.Go):
            yield Text.assemble(numbered(number), f" {prompts.describe(state, move, voice)}")
    for shared, (first, *rest) in alike.items():
        yield Text.assemble(f"{shared}: ", first)
        yield from rest


def dice_needed(state: RaceState, numbers: dict[Move, int]) -> Iterator[Text]:
    """Which trips can't be made without dice, and the dice that go if there is no choice."""
    alike = defaultdict[Dice, list[int]](list)
    for go in travel.trips(state):
        *others, trip = travel.versions(state, travel.plan(state, go))
        if trip.dice:
            alike[() if others else trip.dice].append(numbers[go])
    for dice, trips in alike.items():
        spent = faces(dice) if dice else "dice of your choice"
        yield Text.assemble((f"Going by {listing(trips, 'or')} spends ", "bold"), spent)


def flowed(entries: Iterable[Text]) -> list[Text]:
    """As many to a line as fit whole."""
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + len(GAP) + entry.cell_len <= WIDTH:
            lines[-1].append(GAP).append(entry)
        else:
            lines.append(entry)
    return lines


def routes(state: RaceState, numbers: dict[Move, int]) -> Table:
    game, here = state.game, state.racer.place
    table = grid("To", "Beer", *(Text(f"    {way}", "cyan") for way in game.ways))
    for there in game.map.exits[here]:
        cells = []
        for go in (m.Go(way, there) for way in game.ways):
            listed = game.departures[here].get(go)
            if go in numbers:
                *others, trip = travel.versions(state, travel.plan(state, go))
                trip = travel.plan(state, go) if others else trip
                cells.append(numbered(numbers[go]).append(f" {trip.time} TU{_marks(state, trip)}"))
            else:
                cells.append(Text(f"    {f'{listed} TU' if listed else '-'}", "dim"))
        table.add_row(place(state, there, 19), offer(state, there), *cells)
    for column in table.columns[1:]:
        column.no_wrap = True
    return table


def _marks(state: RaceState, trip: Trip) -> str:
    """Whether a trip earns a die, and whether it puts the way home at risk."""
    racer = state.racer
    there = state.with_racer(replace(racer, place=trip.goal, time=racer.time + trip.time))
    risky = ways.way_home(there, state.mover).verdict in ("risky", "too far")
    return "*" * bool(travel.die_earned(state, trip)) + "!" * risky


def key(view: View, voice: Voice, _: str) -> RenderableType:
    state = state_of(view)
    game, numbers = state.game, state.game.numbers
    terms = {
        "bike": f"is sure, but ruled out from alcohol {numbers.too_drunk_to_cycle}",
        "train": "is late {} in {}, by {} TU".format(*numbers.late_odds, numbers.late_time),
        "hitch": "works {} in {}, or loses {} TU".format(
            *numbers.hitchhike_odds, numbers.failed_hitchhike_time
        ),
        "bribe": f"costs {counted(numbers.bribe_beers, 'beer')} a TU",
    }
    if market := state.market:
        fares = (f"{market.fare(colour, 1)} {colour}" for colour in market.open_colours())
        terms["taxi"] = f"costs {listing(fares, 'or')} beers a TU"
    meanings = {
        "TU": "half an hour",
        **{way: terms[way] for way in game.ways},
        "1 TU": "without a number before it, a trip that you can't take now",
        "+": "its bottle is still there, for the first to arrive",
        "★": "a special brewery, with a coaster and extra points",
        "c": "a purchase comes with cheese",
        "◆": "a goal names it",
        **({"*": "the trip earns a die"} if state.dice else {}),
        "!": "the trip risks the way home; after alcohol, too drunk to cycle",
        "at end": "points that the final count would add as things stand",
    }
    table = grid()
    for mark, meaning in meanings.items():
        table.add_row(Text(mark, "cyan"), meaning)
    return Constrain(table, WIDTH)
