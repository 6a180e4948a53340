"""The race in a terminal: the table, the routes from here, and quick ways to type a move."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.text import listing
from alehouse.games.race import beers, objectives, scoring, travel, ways
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import Dice
from alehouse.games.race.game import state_of
from alehouse.games.race.map import COLOURS, GRAND_PLACE
from alehouse.games.race.market import SATURATED
from alehouse.games.race.pieces import Racer, Stage
from alehouse.games.race.state import RaceState

WIDTH = 80
TRACK = 32
# Black is drawn in grey, which shows on a dark terminal and a light one alike.
INK = {"black": "grey54", "yellow": "yellow", "red": "red", "brown": "dark_orange3"}
LETTERS = {"b": "bike", "t": "train", "h": "hitch", "x": "taxi"}


def draw(view: View, voice: Voice) -> RenderableType:
    state = state_of(view)
    parts: list[RenderableType]
    if state.actor is None:
        parts = [_final_count(state, voice)]
    elif view.acting and state.stage is not Stage.ACT:  # a step of a move needs less of the table
        parts = [_belongings(state, voice), _expansions(state)]
    else:
        parts = [_clock(state, voice), "", _belongings(state, voice), "", _cards(state, voice), ""]
        parts += [_expansions(state), _home(state, view.seat)]
    return Constrain(Group(*parts), WIDTH)


def menu(view: View, voice: Voice) -> RenderableType:
    """The moves in their order, with the trips as one table of places and ways."""
    state, parts = state_of(view), list[RenderableType]()
    numbered = [(move, number) for number, move in enumerate(view.moves(), 1)]
    for are_trips, run in groupby(numbered, key=lambda pair: isinstance(pair[0], m.Go)):
        if are_trips:
            parts.append(_routes(state, dict(run)))
            continue
        parts.append(table := _table())
        for move, number in run:
            label = view.game.describe(view, move, voice)
            table.add_row(Text(f"{number:2})", "bold"), Text(str(move), "cyan"), Text(label))
        table.columns[0].no_wrap = table.columns[1].no_wrap = True
    if any(isinstance(move, m.Go) for move, _ in numbered):
        parts += _small_print(state)
    return Constrain(Group(*parts), WIDTH)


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


def _fits(typed: str, notation: str) -> bool:
    """Whether each word typed begins a word of the move, in order. Numbers must be whole."""
    words = iter(notation.split())
    return bool(typed) and all(
        any(word == part or (part.isalpha() and word.startswith(part)) for word in words)
        for part in typed.split()
    )


def _table(*headings: str | Text) -> Table:
    table = Table(box=None, show_header=bool(headings), header_style="dim", padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(heading)
    return table


def _short(words: str, width: int, style: str = "") -> Text:
    text = Text(words, style, no_wrap=True)
    text.truncate(width, overflow="ellipsis")
    return text


def _name(state: RaceState, voice: Voice, seat: int, width: int = 12) -> Text:
    return _short(voice.who(seat), width, "bold" if seat == state.actor else "")


def _place(state: RaceState, number: int, width: int) -> Text:
    return _short(state.game.map.by_number[number].name, width) + Text(f" #{number}", "dim")


def _clock(state: RaceState, voice: Voice) -> RenderableType:
    length = state.game.days[state.day]
    cells = min(length, TRACK)
    table = _table()
    for seat, racer in enumerate(state.racers):
        used = min(cells, math.ceil(racer.time * cells / length))
        table.add_row(
            "▸" if seat == state.actor else " ",
            _name(state, voice, seat),
            Text("█" * used) + Text("·" * (cells - used), "dim"),
            "asleep" if racer.asleep else f"{racer.time:2} TU",
            _place(state, racer.place, 19),
        )
    title = f"Day {state.day + 1} of {len(state.game.days)}"
    return Group(Text.assemble((title, "bold"), (f"  {length} TU of half an hour", "dim")), table)


def _belongings(state: RaceState, voice: Voice) -> Table:
    table = _table(
        " ", " ", "Points +end", "Alcohol", "Backpack", "Cheese", *["Dice"] * bool(state.dice)
    )
    for seat, racer in enumerate(state.racers):
        to_come = sum(scoring.at_the_end(state, seat).values())
        held = beers.by_colour(racer.backpack).items()
        backpack = Text(" ").join(
            Text(f"{count}\xa0{colour}", INK[colour]) for colour, count in held
        )
        table.add_row(
            " ",
            _name(state, voice, seat),
            Text.assemble((str(scoring.score(state, seat)), "bold"), (f" +{to_come}", "dim")),
            _alcohol(state, racer),
            backpack or Text("empty", "dim"),
            str(racer.cheeses),
            *([_dice(state.dice.held[seat])] if state.dice else []),
        )
    return table


def _alcohol(state: RaceState, racer: Racer) -> Text:
    numbers = state.game.numbers
    level = f"{racer.alcohol} of {numbers.max_alcohol}"
    return Text(f"{level}!", "red") if racer.alcohol >= numbers.too_drunk_to_cycle else Text(level)


def _dice(dice: Dice) -> Text:
    """`red[2][5] yellow[3]`"""
    faces: dict[str, str] = {}
    for die in dice:
        faces[die.colour] = f"{faces.get(die.colour, '')}[{die.face or 'x'}]"
    shown = [Text(f"{colour}{row}", INK[colour]) for colour, row in faces.items()]
    return Text(" ").join(shown) or Text("none", "dim")


def _expansions(state: RaceState) -> Table:
    table = _table()
    if state.market:
        prices = [
            Text(f"{colour} {level}{' (saturated)' * (level == SATURATED)}", INK[colour])
            for colour, level in zip(COLOURS, state.market.levels, strict=True)
        ]
        table.add_row(Text("Market    ", "bold"), Text("  ").join(prices))
    if state.dice:
        aside = Text("  aside: ", "dim") + _dice(state.dice.aside) if state.dice.aside else Text()
        table.add_row(Text("Dice board", "bold"), _dice(state.dice.board) + aside)
    return table


def _cards(state: RaceState, voice: Voice) -> RenderableType:
    """Each objective with every player's progress. Those that come next are only named."""
    game, seats = state.game, range(len(state.racers))
    table = _table(
        Text("Objectives", "bold not dim"), " ", *(_name(state, voice, s, 6) for s in seats)
    )
    for when, cards in (("now", objectives.open_cards(state)), ("at end", state.cards.final)):
        for card in cards:
            done = [objectives.progress(game, racer, card) for racer in state.racers]
            table.add_row(
                Text(f"{objectives.points(game, card):3} {when}", "dim", no_wrap=True),
                Text(game.map.objectives[card].describe(game.map.by_number)),
                *(
                    Text(f"{got}/{of}", "green" if got == of else "" if got else "dim")
                    for got, of in done
                ),
            )
    for column in (table.columns[0], *table.columns[2:]):
        column.no_wrap = True
    if coming := [game.map.objectives[card] for card in objectives.next_cards(state)]:
        texts = " ".join(card.describe(game.map.by_number) for card in coming)
        table.add_row(Text("    next", "dim"), Text(texts, "dim"))
    return table


def _home(state: RaceState, seat: int | None) -> Text:
    home = ways.way_home(state, state.mover if seat is None else seat)
    line = Text.assemble(("Way home   ", "bold"))
    if home.verdict == "home":
        return line + Text(f"At the Grand-Place, with {home.time_left} TU left in the race.")
    if home.journey:
        legs = ", ".join(str(leg.go) for leg in home.journey.legs)
        line += Text(f"{math.ceil(home.journey.time)} TU of the {home.time_left} left: {legs}. ")
    penalty = state.game.numbers.late_penalty
    warnings = {
        "risky": f"Hurry! It takes luck now, and being late costs {penalty} points.",
        "too far": f"Too far, unless dice save you: being late costs {penalty} points.",
    }
    return line + Text(warnings.get(home.verdict, ""), "bold red")


def _routes(state: RaceState, trips: dict[Move, int]) -> Table:
    game, here = state.game, state.racer.place
    table = _table("    To", "Beer", *(Text(f"    {way}", "cyan") for way in game.ways))
    for there in game.map.exits[here]:
        cells = []
        for go in (m.Go(way, there) for way in game.ways):
            listed = game.departures[here].get(go)
            if go in trips:
                cells.append(
                    Text(f"{trips[go]:2})", "bold") + Text(f" {listed}{_marks(state, go)}")
                )
            else:
                cells.append(Text(f"    {listed or '-'}", "dim"))
        table.add_row(Text("    ") + _place(state, there, 19), _offer(state, there), *cells)
    for column in table.columns[2:]:
        column.no_wrap = True
    return table


def _offer(state: RaceState, number: int) -> Text:
    """What a place has for the mover."""
    place = state.game.map.by_number[number]
    if number == GRAND_PLACE or place.colour is None:
        return Text("home", "dim")
    if number in state.racer.tasted & state.racer.bought:
        return Text("done", "dim")
    first = not any(number in racer.bottles for racer in state.racers)
    marks = "+" * first + "★" * place.special + "c" * place.cheese
    return Text(place.colour, INK[place.colour]) + Text(f" {marks}")


def _marks(state: RaceState, go: m.Go) -> str:
    """Whether a trip earns a die, and whether it puts the way home at risk."""
    trip, racer = travel.plan(state, go), state.racer
    there = state.with_racer(replace(racer, place=go.place, time=racer.time + trip.listed))
    risky = ways.way_home(there, state.mover).verdict in ("risky", "too far")
    return " TU" + "*" * bool(travel.die_earned(state, trip)) + "!" * risky


def _small_print(state: RaceState) -> Iterator[Text]:
    game, numbers = state.game, state.game.numbers
    terms = {
        "train": "is late {} in {}, by {} TU".format(*numbers.late_odds, numbers.late_time),
        "hitch": "works {} in {}, or loses {} TU".format(
            *numbers.hitchhike_odds, numbers.failed_hitchhike_time
        ),
        "bribe": f"costs {numbers.bribe_beers} beers a TU",
    }
    lines = ["; ".join(f"{way} {terms[way]}" for way in game.ways if way in terms)]
    if market := state.market:
        fares = (f"{market.fare(colour, 1)} {colour}" for colour in market.open_colours())
        lines.append(f"taxi costs {listing(fares, 'or')} beers a TU")
    if not travel.can_cycle(state, state.mover):
        lines.append("you are too drunk to cycle")
    lines.append(
        f"+ bottle  ★ special  c cheese  {'* earns a die  ' * bool(state.dice)}! risks the way home"
    )
    lines.append("a trip can be typed as b, t, h or x (taxi), and a place's # or name")
    return (Text(f"    {line}", "dim") for line in lines)


def _final_count(state: RaceState, voice: Voice) -> Table:
    seats = range(len(state.racers))
    counts = [scoring.breakdown(state, seat) for seat in seats]
    table = _table("Final count", *(_name(state, voice, seat) for seat in seats))
    for source, label in scoring.LABELS.items():
        if any(count.get(source) for count in counts):
            table.add_row(label, *(str(count.get(source, 0)) for count in counts))
    totals = (f"{'★ ' * (seat in state.winners)}{scoring.score(state, seat)}" for seat in seats)
    table.add_row("Total", *totals, style="bold")
    for column in table.columns[1:]:
        column.justify, column.min_width = "right", 7
    return table
