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
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Trip, state_of
from alehouse.games.race.terminal.cells import WIDTH, faces, grid, offer, place, way_name
from alehouse.games.race.text import prompts, words
from alehouse.language import _, listing, pgettext

GAP = "  "


def numbered(number: int) -> Text:
    return Text.assemble((f"{number:2})", "bold"))


def entries(view: View, voice: Voice, numbers: dict[Move, int]) -> Iterator[Text]:
    """Each move but the trips. Those that differ only in a colour or a die share their words."""
    state, alike = state_of(view), defaultdict[str, list[Text]](list)
    for move, number in numbers.items():
        if isinstance(move, m.Toast):
            name, effect = voice.name(move.seat), prompts.effect(state, move)
            shared = _("Toast {name} ({effect}) with:", name=name, effect=effect)
            alike[shared].append(Text.assemble(numbered(number), " ", words.colour(move.colour)))
        elif isinstance(move, m.Exchange):
            given, gain = faces(move.dice).markup, prompts.brought_by(state, move.dice)
            swap = Text.from_markup(_("{dice} for {gain}", dice=given, gain=gain))
            alike[_("Exchange:")].append(Text.assemble(numbered(number), " ", swap))
        elif not isinstance(move, m.Go):
            yield Text.assemble(numbered(number), f" {prompts.describe(state, move, voice)}")
    for shared, (first, *rest) in alike.items():
        yield Text.assemble(shared, " ", first)
        yield from rest


def dice_needed(state: RaceState, numbers: dict[Move, int]) -> Iterator[Text]:
    """Which trips can't be made without dice, and the dice that go if there is no choice."""
    alike = defaultdict[Dice, list[int]](list)
    for go in travel.trips(state):
        *others, trip = travel.versions(state, travel.plan(state, go))
        if trip.dice:
            alike[() if others else trip.dice].append(numbers[go])
    for dice, trips in alike.items():
        either = listing(trips, "or")
        if dice:
            line = _("Going by {trips} spends {dice}", trips=either, dice=faces(dice).markup)
        else:
            line = _("Going by {trips} spends dice of your choice", trips=either)
        yield Text.assemble(Text.from_markup(line, style="bold"))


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
    headings = (Text(f"    {way_name(way)}", "cyan") for way in game.ways)
    table = grid(pgettext("a place", "To"), _("Beer"), *headings)
    for there in game.map.exits[here]:
        cells = []
        for go in (m.Go(way, there) for way in game.ways):
            listed = game.departures[here].get(go)
            if go in numbers:
                *others, trip = travel.versions(state, travel.plan(state, go))
                trip = travel.plan(state, go) if others else trip
                time = words.tu(trip.time) + _marks(state, trip)
                cells.append(numbered(numbers[go]).append(f" {time}"))
            else:
                cells.append(Text(f"    {words.tu(listed) if listed else '-'}", "dim"))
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


def key(view: View, voice: Voice, _typed: str) -> RenderableType:
    state = state_of(view)
    meanings = [
        (_("TU"), _("half an hour")),
        *((way_name(way), _terms(state, way)) for way in state.game.ways),
        (words.tu(1), _("without a number before it, a trip that you can't take now")),
        ("+", _("its bottle is still there, for the first to arrive")),
        ("★", _("a special brewery, with a coaster and extra points")),
        ("c", _("a purchase comes with cheese")),
        ("◆", _("a goal names it")),
        *([("*", _("the trip earns a die"))] if state.dice else []),
        ("!", _("the trip risks the way home; after alcohol, too drunk to cycle")),
        (_("at end"), _("points that the final count would add as things stand")),
    ]
    table = grid()
    for mark, meaning in meanings:
        table.add_row(Text(mark, "cyan"), meaning)
    return Constrain(table, WIDTH)


def _terms(state: RaceState, way: m.Way) -> str:
    """What a way to travel risks or costs."""
    numbers, market = state.game.numbers, state.market
    match way:
        case "bike":
            return _(
                "is sure, but ruled out from alcohol {level}", level=numbers.too_drunk_to_cycle
            )
        case "train":
            (times, out_of), time = numbers.late_odds, numbers.late_time
            return _(
                "is late {times} in {out_of}, by {time} TU", times=times, out_of=out_of, time=time
            )
        case "hitch":
            risk, time = words.risk(numbers, way), numbers.failed_hitchhike_time
            return _("{odds}, or loses {time} TU", odds=risk, time=time)
        case "taxi" if market:
            fares = (
                words.short_beers(each, market.fare(each, 1)) for each in market.open_colours()
            )
            return _("costs {fares} beers a TU", fares=listing(fares, "or"))
    return _("costs {beers} a TU", beers=words.any_beers(numbers.bribe_beers))
