"""The moves on offer, and quick ways to type one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.text import listing
from alehouse.games.race import moves as m
from alehouse.games.race import travel, ways
from alehouse.games.race.game import state_of
from alehouse.games.race.pieces import Stage
from alehouse.games.race.state import RaceState
from alehouse.games.race.terminal.cells import WIDTH, faces, grid, offer, place

LETTERS = {"b": "bike", "t": "train", "h": "hitch", "x": "taxi"}
MORE = "Also type: goals, map, places, way PLACE, players, key (marks, odds and fares)"
GAP = "  "


def menu(view: View, voice: Voice) -> RenderableType:
    """The trips as one table of places and ways, and the other moves side by side."""
    state = state_of(view)
    numbers = {move: number for number, move in enumerate(view.moves(), 1)}
    if state.stage is not Stage.ACT:
        table = grid()
        for move, number in numbers.items():
            table.add_row(_number(number), Text(view.game.describe(view, move, voice)))
        return Constrain(table, WIDTH)
    others = _flowed(_entries(view, voice, numbers))
    return Constrain(Group(_routes(state, numbers), *others, Text(MORE, "dim")), WIDTH)


def _number(number: int) -> Text:
    return Text.assemble((f"{number:2})", "bold"))


def _entries(view: View, voice: Voice, numbers: dict[Move, int]) -> Iterator[Text]:
    """Each move but the trips. Those that differ only in a colour or a die share their words."""
    alike: dict[str, list[Text]] = defaultdict(list)
    for move, number in numbers.items():
        if isinstance(move, m.Go):
            continue
        label = view.game.describe(view, move, voice)
        if isinstance(move, m.Toast):
            shared = f"Toast {voice.whom(move.seat)} ({label.rpartition(': ')[2]}) with"
            alike[shared].append(Text.assemble(_number(number), f" {move.colour}"))
        elif isinstance(move, m.Exchange):
            brings = label.rpartition(" for ")[2].partition(",")[0]
            alike["Exchange"].append(
                Text.assemble(_number(number), " ", faces(move.dice), f" for {brings}")
            )
        else:
            yield Text.assemble(_number(number), f" {label}")
    for shared, (first, *rest) in alike.items():
        yield Text.assemble(f"{shared}: ", first)
        yield from rest


def _flowed(entries: Iterable[Text]) -> list[Text]:
    """As many to a line as fit whole."""
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + len(GAP) + entry.cell_len <= WIDTH:
            lines[-1].append(GAP).append(entry)
        else:
            lines.append(entry)
    return lines


def _routes(state: RaceState, numbers: dict[Move, int]) -> Table:
    game, here = state.game, state.racer.place
    table = grid("To", "Beer", *(Text(f"    {way}", "cyan") for way in game.ways))
    for there in game.map.exits[here]:
        cells = []
        for go in (m.Go(way, there) for way in game.ways):
            listed = game.departures[here].get(go)
            if go in numbers:
                cells.append(_number(numbers[go]).append(f" {listed} TU{_marks(state, go)}"))
            else:
                cells.append(Text(f"    {f'{listed} TU' if listed else '-'}", "dim"))
        table.add_row(place(state, there, 19), offer(state, there), *cells)
    for column in table.columns[1:]:
        column.no_wrap = True
    return table


def _marks(state: RaceState, go: m.Go) -> str:
    """Whether a trip earns a die, and whether it puts the way home at risk."""
    trip, racer = travel.plan(state, go), state.racer
    there = state.with_racer(replace(racer, place=go.place, time=racer.time + trip.listed))
    risky = ways.way_home(there, state.mover).verdict in ("risky", "too far")
    return "*" * bool(travel.die_earned(state, trip)) + "!" * risky


def key(view: View, voice: Voice, _: str) -> RenderableType:
    """Explain the marks, and each way to travel."""
    state = state_of(view)
    game, numbers = state.game, state.game.numbers
    terms = {
        "bike": f"is sure, but ruled out from alcohol {numbers.too_drunk_to_cycle}",
        "train": "is late {} in {}, by {} TU".format(*numbers.late_odds, numbers.late_time),
        "hitch": "works {} in {}, or loses {} TU".format(
            *numbers.hitchhike_odds, numbers.failed_hitchhike_time
        ),
        "bribe": f"costs {numbers.bribe_beers} beers a TU",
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


def shorthand(view: View, typed: str) -> str:
    """`b 12` or `t orval` for a trip, `y` and `n`, or any words that fit only one other move."""
    moves = [str(move) for move in view.moves() if not isinstance(move, m.Go)]
    if trip := re.fullmatch(r"([bthx])(?: (.+)|(\d+))", typed):
        return f"{LETTERS[trip[1]]} {trip[2] or trip[3]}"
    if typed in ("n", "no"):
        return str(m.PASS)
    # Ending the day can't be taken back, so it has to be typed in full.
    moves = [move for move in moves if move != str(m.END)]
    if typed in ("y", "yes") and str(m.PASS) in moves:
        fitting = [move for move in moves if move != str(m.PASS)]
    else:
        fitting = [move for move in moves if _fits(typed, move)]
    return fitting[0] if len(fitting) == 1 and typed not in moves else typed


def doubt(view: View, move: Move) -> str:
    """What to ask of someone who has picked a move by its number."""
    left = state_of(view).time_left
    return f"End your day with {left} TU unused?" if move == m.END and left > 1 else ""


def _fits(typed: str, notation: str) -> bool:
    """Whether each word typed begins a word of the move, in order. Numbers must be whole."""
    words = iter(notation.split())
    return bool(typed) and all(
        any(word == part or (part.isalpha() and word.startswith(part)) for word in words)
        for part in typed.split()
    )
