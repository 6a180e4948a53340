"""The race in a terminal. A turn fits 80 by 24, and the looks have the rest for the asking."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move, View
from alehouse.core.sheets import fold
from alehouse.drawing.terminal import Look, Terminal
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Stage, state_of
from alehouse.games.race.terminal import choices, overview, places, standings
from alehouse.games.race.terminal.cells import WIDTH, grid, way_name
from alehouse.games.race.text import words
from alehouse.games.race.text.events import deeds
from alehouse.language import N_, _, pgettext

LETTERS = {"b": "bike", "t": "train", "h": "hitch", "x": "taxi"}
MORE = N_("Also type: goals, map, places, way PLACE, players, key (marks, odds and fares)")


class RaceTerminal(Terminal):
    game: RaceBase
    looks = (
        Look("goals", N_("List the objectives, and how far each player has got."), standings.goals),
        Look(
            "players",
            N_("Show what everyone carries, and where their points come from."),
            standings.players,
        ),
        Look("map", N_("Draw the map."), places.sketch),
        Look(
            "places", N_("List every place with its beer, the nearest first."), places.by_distance
        ),
        Look(
            N_("way PLACE"),
            N_("Find the fastest way there, or by several: way kerkom, 22, home"),
            places.way,
        ),
        Look("key", N_("Explain the marks, and each way to travel."), choices.key),
    )
    shorter = N_(
        "`b 12` or `t orval` for a trip, `y` and `n`, or any words that fit only one other move."
    )
    tells_runs = True

    def draw(self, view: View, voice: Voice) -> RenderableType:
        state = state_of(view)
        if state.actor is None:
            winners = state.winners_without(self.resigned)
            return Constrain(standings.final_count(state, voice, winners), WIDTH)
        return Constrain(Group(overview.clock(state, voice), overview.notes(state, view)), WIDTH)

    def menu(self, view: View, voice: Voice) -> RenderableType:
        """The trips as one table of places and ways, and the other moves side by side."""
        state = state_of(view)
        numbers = {move: number for number, move in enumerate(view.moves(), 1)}
        if state.stage is not Stage.ACT:
            table = grid()
            for move, number in numbers.items():
                table.add_row(choices.numbered(number), Text(view.game.describe(view, move, voice)))
            return Constrain(table, WIDTH)
        others = choices.flowed(
            [*choices.dice_needed(state, numbers), *choices.entries(view, voice, numbers)]
        )
        return Constrain(
            Group(choices.routes(state, numbers), *others, Text(_(MORE), "dim")), WIDTH
        )

    def shorthand(self, view: View, typed: str) -> str:
        moves = [str(move) for move in view.moves() if not isinstance(move, m.Go)]
        if trip := re.fullmatch(r"([bthx])(?: (.+)|(\d+))", typed):
            return f"{LETTERS[trip[1]]} {trip[2] or trip[3]}"
        first, _space, there = typed.partition(" ")
        if there and (way := {fold(way_name(way)): way for way in self.game.ways}.get(fold(first))):
            return f"{way} {there}"
        yes, no = pgettext("typed answer", "yes"), pgettext("typed answer", "no")
        if typed in ("n", "no", no[0], no):
            return str(m.PASS)
        # Ending the day can't be taken back, so it has to be typed in full.
        moves = [move for move in moves if move != str(m.END)]
        if typed in ("y", "yes", yes[0], yes) and str(m.PASS) in moves:
            fitting = [move for move in moves if move != str(m.PASS)]
        else:
            fitting = [move for move in moves if _fits(_in_notation(typed), move)]
        return fitting[0] if len(fitting) == 1 and typed not in moves else typed

    def doubt(self, view: View, move: Move) -> str:
        state = state_of(view)
        if isinstance(move, m.Go):
            *others, trip = travel.versions(state, travel.plan(state, move))
            if trip.dice and not others:
                return _("Spend {dice} on it?", dice=words.dice(trip.dice))
        elif move == m.END and state.time_left > 1:
            return _("End your day with {time} TU unused?", time=state.time_left)
        return ""

    def recap(self, events: Sequence[Event], voice: Voice) -> Iterator[Event]:
        """All that a player did in a row, as one sentence. A host's own notes stay as they are."""
        for _key, group in groupby(
            events, lambda event: (event.seat, event.kind in e.EVENTS.kinds)
        ):
            run = list(group)
            read = [e.EVENTS.read(event) for event in run if event.kind in e.EVENTS.kinds]
            if done := [each for each in read if isinstance(each, e.Deed)]:
                run = [replace(run[0], text=deeds(self.game, done, voice))]
            yield from run


def _in_notation(typed: str) -> str:
    """A colour may be typed as the menu shows it."""
    colours = {words.colour(colour): colour for colour in COLOURS}
    return " ".join(colours.get(word, word) for word in typed.split())


def _fits(typed: str, notation: str) -> bool:
    """Whether each word typed begins a word of the move, in order. Numbers must be whole."""
    rest = iter(notation.split())
    return bool(typed) and all(
        any(word == part or (part.isalpha() and word.startswith(part)) for word in rest)
        for part in typed.split()
    )
