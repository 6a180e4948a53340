"""The table as every turn shows it."""

import math
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.core.text import counted
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.market import COLOURS, SATURATED
from alehouse.games.race.rules import alcohol, objectives, scoring
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.terminal import cells
from alehouse.games.race.terminal.cells import INK, WIDTH, faces, grid, short

TRACK = 16
LABEL = 11
"""The width of the first column."""

Line = tuple[str, Text]


def notes(state: RaceState, view: View) -> Table:
    seat = state.mover if view.seat is None else view.seat
    lines = [_carried(state, seat), *_expansions(state)]
    if not view.acting or state.stage is Stage.ACT:  # a step of a move needs less of the table
        lines += [*_nearest_goal(state, seat), _home(state, seat)]
    table = grid()
    table.add_column(style="bold", min_width=LABEL, no_wrap=True)
    for line in lines:
        table.add_row(*line)
    return table


def clock(state: RaceState, voice: Voice) -> Table:
    length = state.game.days[state.day]
    blocks = min(length, TRACK)
    day = Text(f"Day {state.day + 1} of {len(state.game.days)}".ljust(LABEL), "bold not dim")
    table = grid(day, f"Time used, of {length} TU", "At", "Alcohol", "Points")
    for seat, racer in enumerate(state.racers):
        used = min(blocks, math.ceil(racer.time * blocks / length))
        time = " asleep" if racer.asleep else f" {racer.time:2} TU"
        level = f"{racer.alcohol} of {state.game.numbers.max_alcohol}"
        to_come = sum(scoring.at_the_end(state, seat).values())
        table.add_row(
            Text("▸ " if seat == state.actor else "  ") + cells.name(state, voice, seat, LABEL - 2),
            Text.assemble("█" * used, ("·" * (blocks - used), "dim"), time),
            cells.place(state, racer.place, 15),
            Text(level) if alcohol.can_cycle(state, seat) else Text(f"{level}!", "red"),
            Text.assemble(
                (str(scoring.score(state, seat)), "bold"),
                (f", +{to_come} at end" if to_come else "", "dim"),
            ),
        )
    for column in table.columns:
        column.no_wrap = True
    return table


def _carried(state: RaceState, seat: int) -> Line:
    racer = state.racers[seat]
    things = [cells.backpack(racer)]
    if racer.cheeses:
        things.append(Text(counted(racer.cheeses, "cheese")))
    if state.dice:
        things.append(faces(state.dice.held[seat]))
    return "Backpack", Text(", ").join(things)


def _expansions(state: RaceState) -> Iterator[Line]:
    if state.market:
        prices = [
            Text(f"{colour} {level}{' (saturated)' * (level == SATURATED)}", INK[colour])
            for colour, level in zip(COLOURS, state.market.levels, strict=True)
        ]
        yield "Market", Text("  ").join(prices)
    if state.dice:
        aside = [Text("  aside: ", "dim"), faces(state.dice.aside)] if state.dice.aside else []
        yield "Dice board", Text.assemble(faces(state.dice.board), *aside)


def _nearest_goal(state: RaceState, seat: int) -> Iterator[Line]:
    game = state.game
    done = {
        card: objectives.progress(game, state.racers[seat], card)
        for card in objectives.unmet(state, seat)
    }
    if done:
        card = max(done, key=lambda card: done[card][0] / done[card][1])
        tally = " {}/{}, for {}".format(
            *done[card], counted(objectives.points(game, card), "point")
        )
        text = game.map.objectives[card].heading(game.map.by_number)
        yield "Next goal", short(f"{text}:", WIDTH - LABEL - 2 - len(tally)) + Text(tally)


def _home(state: RaceState, seat: int) -> Line:
    home = ways.way_home(state, seat)
    left = f"{home.time_left} TU left in the race"
    if home.verdict == "home":
        return "Way home", Text(f"At the Grand-Place, with {left}.")
    line = Text(f"Takes {cells.duration(home.journey)}, with {left}. " if home.journey else "")
    penalty = state.game.numbers.late_penalty
    warnings = {
        "risky": f"Hurry! It takes luck now, and being late costs {penalty} points.",
        "too far": f"Too far, unless dice save you: being late costs {penalty} points.",
    }
    return "Way home", line + Text(warnings.get(home.verdict, ""), "bold red")
