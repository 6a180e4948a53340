"""The table as every turn shows it."""

import math
from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.market import COLOURS, SATURATED
from alehouse.games.race.rules import alcohol, objectives, scoring
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.terminal import cells
from alehouse.games.race.terminal.cells import INK, WIDTH, faces, grid, short
from alehouse.games.race.text import cards, words
from alehouse.language import _, pgettext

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
    day = pgettext("narrow", "Day {day} of {days}", day=state.day + 1, days=len(state.game.days))
    table = grid(
        Text(day.ljust(LABEL), "bold not dim"),
        _("Time used, of {time} TU", time=length),
        pgettext("a place", "At"),
        _("Alcohol"),
        _("Points"),
    )
    for seat, racer in enumerate(state.racers):
        used = min(blocks, math.ceil(racer.time * blocks / length))
        time = pgettext("narrow", "asleep") if racer.asleep else words.tu(f"{racer.time:2}")
        level = pgettext(
            "narrow", "{level} of {most}", level=racer.alcohol, most=state.game.numbers.max_alcohol
        )
        to_come = sum(scoring.at_the_end(state, seat).values())
        table.add_row(
            Text("▸ " if seat == state.actor else "  ") + cells.name(state, voice, seat, LABEL - 2),
            Text.assemble("█" * used, ("·" * (blocks - used), "dim"), " ", time),
            cells.place(state, racer.place, 15),
            Text(level) if alcohol.can_cycle(state, seat) else Text(f"{level}!", "red"),
            Text.assemble(
                (str(scoring.score(state, seat)), "bold"),
                (", " + _("+{points} at end", points=to_come) if to_come else "", "dim"),
            ),
        )
    for column in table.columns:
        column.no_wrap = True
    return table


def _carried(state: RaceState, seat: int) -> Line:
    racer = state.racers[seat]
    things = [cells.backpack(racer)]
    if racer.cheeses:
        things.append(Text(words.cheeses(racer.cheeses)))
    if state.dice:
        things.append(faces(state.dice.held[seat]))
    return _("Backpack"), Text(", ").join(things)


def _expansions(state: RaceState) -> Iterator[Line]:
    if state.market:
        prices = [
            Text(_price(words.colour(colour), level), INK[colour])
            for colour, level in zip(COLOURS, state.market.levels, strict=True)
        ]
        yield _("Market"), Text("  ").join(prices)
    if state.dice:
        dice = faces(state.dice.board)
        if state.dice.aside:
            dice = Text.assemble(dice, "  ", (_("aside:"), "dim"), " ", faces(state.dice.aside))
        yield pgettext("narrow", "Dice board"), dice


def _price(colour: str, level: int) -> str:
    if level == SATURATED:
        return _("{colour} {level} (saturated)", colour=colour, level=level)
    return f"{colour} {level}"


def _nearest_goal(state: RaceState, seat: int) -> Iterator[Line]:
    game = state.game
    done = {
        card: objectives.progress(game, state.racers[seat], card)
        for card in objectives.unmet(state, seat)
    }
    if done:
        card = max(done, key=lambda card: done[card][0] / done[card][1])
        (got, needed), points = done[card], words.points(objectives.points(game, card))
        tally = _("{got}/{needed}, for {points}", got=got, needed=needed, points=points)
        goal = _("{goal}:", goal=cards.heading(game, card))
        line = Text.assemble(short(goal, WIDTH - LABEL - 3 - len(tally)), " ", tally)
        yield pgettext("narrow", "Next goal"), line


def _home(state: RaceState, seat: int) -> Line:
    home = ways.way_home(state, seat)
    label, left = pgettext("narrow", "Way home"), home.time_left
    if home.verdict == "home":
        return label, Text(_("At the Grand-Place, with {left} TU left in the race.", left=left))
    line = Text()
    if home.journey:
        time = cells.duration(home.journey)
        line.append(_("Takes {time}, with {left} TU left in the race.", time=time, left=left) + " ")
    penalty = words.points(state.game.numbers.late_penalty)
    warnings = {
        "risky": _("Hurry! It takes luck now, and being late costs {points}.", points=penalty),
        "too far": _("Too far, unless dice save you: being late costs {points}.", points=penalty),
    }
    return label, line.append(warnings.get(home.verdict, ""), "bold red")
