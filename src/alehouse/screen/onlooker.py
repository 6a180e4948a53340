"""Whose eyes a device looks through. Whatever a page shows of a game is drawn here."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from alehouse.core.events import Event, Voice
from alehouse.core.game import State, Step
from alehouse.drawing.board import Board, Scene
from alehouse.tables.model import Caller, Mode, Table, mode_of


class Moment(Struct, frozen=True):
    """A state, with the step that led to it and the one that followed, where they are known."""

    ply: int
    state: State
    step: Step | None = None
    following: Step | None = None

    @classmethod
    def now(cls, table: Table) -> Self:
        return cls(table.ply, table.state, table.recent[-1].step if table.recent else None)

    @property
    def turn(self) -> int | None:
        """The seat that acts, or that chance is about to act for."""
        if isinstance(self.state.actor, int):
            return self.state.actor
        events = self.following.events if self.following else ()
        return next((event.seat for event in events if event.seat is not None), None)


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the log."""

    text: str
    seat: int | None
    routine: bool = False
    """Whether the line before it matters more, where there is room for only one."""


class Onlooker:
    """A device at a table: a spectator, a player, or several players who pass it round."""

    def __init__(
        self, table: Table, caller: Caller, uncovered: int | None = None, mode: Mode | None = None
    ) -> None:
        """Give the table's `mode` where a host's own terms matter."""
        self.table, self.caller = table, caller
        self.mode, self.board = mode or mode_of(table.game.name), Board.of(table.game)
        self.seats = table.company.seats_of(caller)
        self.by_hand = [seat for seat in self.seats if not table.seats[seat].bot]
        shared = len(self.seats) > 1
        self.you = None if shared else next(iter(self.seats), None)
        """The log stays on show, so on a shared device it is a spectator's."""
        self.voice = Voice(table.company.names, self.you)
        self.covers = shared and table.game.secrets
        self.uncovered = uncovered if uncovered in self.seats else None

    @property
    def covered(self) -> bool:
        """Whether the device must change hands before the awaited seat's view is shown."""
        table = self.table
        return self.covers and table.awaits(self.caller) and table.actor != self.uncovered

    def seat_at(self, moment: Moment) -> int | None:
        """The seat whose view of a moment is shown."""
        if self.covers:
            return self.uncovered
        concerned = [event.seat for event in moment.step.events] if moment.step else []
        candidates = (moment.turn, *concerned, *self.seats)
        return next((seat for seat in candidates if seat in self.seats), None)

    def scene(self, moment: Moment, seat: int | None, *, playable: bool = False) -> Scene:
        view = moment.state.view(seat)
        events = moment.step.told(seat, self.voice) if moment.step else ()
        moves = view.moves() if playable and self.mode.may_move(self.table, self.caller) else ()
        stopped = self._stopped() if playable else ""
        company = self.table.company
        counting = company.counting and company.hints and not self.covers
        return Scene(view, self.voice, events, moves, None, moment.ply, counting, stopped)

    def _stopped(self) -> str:
        match self.table.company.ended:
            case "resigned":
                return " ".join(line.text for line in self.resignations().values())
            case "abandoned":
                return "The game stopped before its end."
        return ""

    def lines(self, steps: Iterable[Step | None]) -> Sequence[Line]:
        told = (event for step in steps if step for event in step.told(self.you, self.voice))
        return self._lines(told)

    def lines_of(self, scene: Scene, moment: Moment) -> Sequence[Line]:
        """A scene has them in words already, unless it is one seat's on a shared device."""
        alike = scene.view.seat == self.you
        return self._lines(scene.events) if alike else self.lines([moment.step])

    def _lines(self, told: Iterable[Event]) -> Sequence[Line]:
        routine = self.board.routine
        return [Line(event.text, event.seat, event.kind in routine) for event in told if event.text]

    def resignations(self) -> dict[int, Line]:
        """By seat. They are no moves, so no step tells of them."""
        seats = (number for number, seat in enumerate(self.table.seats) if seat.resigned)
        return {seat: Line(f"{self.voice.who(seat)} resigned.", seat) for seat in seats}

    def log(self) -> Sequence[Line]:
        """The recent steps, with each resignation where a bot took over, or else at the end."""
        table = self.table
        told = [[], *(list(self.lines([played.step])) for played in table.recent)]
        taken_over = {seat: move for seat, _, move in table.company.played_by}
        for seat, line in self.resignations().items():
            since = 0 if table.company.ended == "resigned" else table.length - taken_over[seat]
            told[max(0, min(len(table.recent), len(table.recent) - since))].append(line)
        return [line for lines in told for line in lines]

    def headline(self, turn: int | None) -> str:
        """Whose turn it is; empty if it is nobody's."""
        if turn is None:
            return ""
        return "Your turn" if turn == self.you else f"{self.voice.whose(turn)} turn"
