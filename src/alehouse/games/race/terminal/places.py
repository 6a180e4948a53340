"""For planning a tour: where the places lie, how far they are, and the way to them."""

import math

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE, Place
from alehouse.games.race.rules import alcohol, notation
from alehouse.games.race.rules.state import RaceState, state_of
from alehouse.games.race.terminal import cells
from alehouse.games.race.terminal.cells import INK, WIDTH, grid
from alehouse.games.race.text import words
from alehouse.language import _, listing, pgettext

ROWS = 21
NAME = 12
"""So short that any row of the map has room for two labels."""
TALL = 3
"""About how many columns make the distance of a row."""


def sketch(view: View, voice: Voice, _typed: str) -> RenderableType:
    state = state_of(view)
    spots, named = state.game.map.places, cells.wanted(state)
    rows: list[dict[int, Text]] = [{} for _row in range(max(ROWS, math.ceil(len(spots) / 2)))]
    across = _shares([spot.position.real for spot in spots])
    down = _shares([spot.position.imag for spot in spots])
    for spot, x, y in zip(spots, across, down, strict=True):
        label = _label(state, spot, named)
        _pin(rows, label, x * (WIDTH - label.cell_len), y * (len(rows) - 1))
    lines = []
    for row in rows:
        lines.append(line := Text())
        for column, label in sorted(row.items()):
            line.append(" " * (column - line.cell_len)).append(label)
    key = _("@ you  & a rival  ✓ visited  ◆ named by a goal  See also: places, way PLACE")
    return Group(*lines, Text(key, "dim"))


def _shares(values: list[float]) -> list[float]:
    least, most = min(values), max(values)
    return [(value - least) / (most - least or 1) for value in values]


def _label(state: RaceState, spot: Place, named: set[int]) -> Text:
    here = spot.number == state.racer.place
    marks = {
        "@": here,
        "&": not here and any(racer.place == spot.number for racer in state.racers),
        "◆": spot.number in named,
        "✓": spot.number in state.racer.visited and not here,
    }
    shown = "".join(mark for mark, due in marks.items() if due)
    label = Text(f"{shown}{spot.number}", "bold")
    if not spot.brussels:  # their names would push the whole country aside
        label = Text.assemble(label, " ", cells.short(spot.name, NAME))
    label.stylize(f"{INK.get(spot.colour or '', 'bold')}{' reverse' * here}")
    return label


def _pin(rows: list[dict[int, Text]], label: Text, x: float, y: float) -> None:
    """Put a label in the free room that is nearest to where it belongs."""
    width, free = label.cell_len, []
    for number, row in enumerate(rows):
        taken = [(start - width - 1, start + other.cell_len + 1) for start, other in row.items()]
        free += [
            (math.hypot(column - x, TALL * (number - y)), number, column)
            for column in range(WIDTH - width)
            if not any(left <= column <= right for left, right in taken)
        ]
    _distance, number, column = min(free)
    rows[number][column] = label


def by_distance(view: View, voice: Voice, _typed: str) -> RenderableType:
    state = state_of(view)
    times = {
        number: journey.time if (journey := ways.fastest(state, state.mover, number)) else math.inf
        for number in state.game.map.by_number
    }
    entries = [
        (
            str(math.ceil(time)) if time < math.inf else "-",
            cells.place(state, number, 18),
            cells.offer(state, number),
        )
        for number, time in sorted(times.items(), key=lambda pair: pair[1])
    ]
    table, half = (
        grid(*[_("TU"), pgettext("on the map", "Place"), _("Beer")] * 2),
        math.ceil(len(entries) / 2),
    )
    for row in range(half):
        table.add_row(*(cell for entry in entries[row::half] for cell in entry))
    table.columns[0].justify = table.columns[3].justify = "right"
    return Constrain(table, WIDTH)


def way(view: View, voice: Voice, typed: str) -> RenderableType:
    state = state_of(view)
    game, here, cycling = state.game, state.racer.place, alcohol.can_cycle(state, state.mover)
    asked = [part.strip() for part in typed.split(",") if part.strip()]
    stops = [notation.read_place(part.removeprefix("#").strip(), game.map) for part in asked]
    if not stops:
        raise InputError(
            _("say where to, by a place's number or name, as in {trip}", trip="way home")
        )
    legs: list[ways.Leg] = []
    for stop in stops:
        if not (journey := ways.towards(game, stop, "likely", cycling).get(here)):
            name = game.map.name_of(stop)
            raise InputError(
                _("there is no way to {place}", place=name)
                if cycling
                else _("there is no way to {place} without the bicycle", place=name)
            )
        legs, here = [*legs, *journey.legs], stop
    table = grid(
        pgettext("on a keyboard", "Type"),
        pgettext("a place", "To"),
        _("Beer"),
        pgettext("time", "Listed"),
    )
    table.padding = (0, 2, 0, 0)
    for leg in legs:
        there = leg.go.place
        table.add_row(
            Text(str(leg.go), "cyan"),
            cells.place(state, there, 30),
            cells.offer(state, there),
            words.tu(leg.listed),
        )
    whole = cells.duration(ways.Journey(tuple(legs), sum(leg.time for leg in legs)))
    takes = _(
        "That takes {time} without dice or beer; you have {left} left today.",
        time=whole,
        left=state.time_left,
    )
    notes = [takes if legs else _("You are there.")]
    if here != GRAND_PLACE and (back := ways.towards(game, GRAND_PLACE).get(here)):
        notes.append(_("Home is {time} from there.", time=cells.duration(back)))
    onward = listing(
        f"{game.map.by_number[number].name} #{number}" for number in game.map.exits[here]
    )
    notes.append(_("Routes lead on to {places}.", places=onward))
    return Constrain(Group(*[table] * bool(legs), *map(Text, notes)), WIDTH)
