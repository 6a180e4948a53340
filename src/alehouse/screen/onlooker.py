"""Whose eyes a device looks through. Whatever a page shows of a game is drawn here."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Self

from msgspec import Struct

from alehouse.core.events import Event, Voice
from alehouse.core.game import State, Step
from alehouse.drawing.board import Board, Scene
from alehouse.language import N_, _
from alehouse.tables.model import Caller, Mode, Table, mode_of
from alehouse.tables.model.news import Kind, News

_NEWS: dict[Kind, tuple[str, str]] = {
    "resigned": (N_("{name} resigned."), N_("You resigned.")),
    "handed_over": (N_("A bot took over for {name}."), N_("A bot took over for you.")),
    "taken_back": (N_("{name} took over from the bot."), N_("You took over from the bot.")),
    "offered": (
        N_("The host made a link that gives {name}'s seat to another device."),
        N_("The host made a link that gives your seat to another device."),
    ),
    "given_back": (
        N_("The host gave {name}'s seat back, on another device."),
        N_("The host gave your seat back, on this device."),
    ),
    "moved": (N_("{name}'s seat moved to another device."), N_("Your seat moved to this device.")),
}
"""Each as it is told to others, and to the seat's player. The log leaves out the lobby's."""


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
    id: str = ""
    """Of a seat's news, which a page may be sent more than once."""


class Onlooker:
    """A device at a table: a spectator, a player, or several players who pass it round."""

    def __init__(
        self, table: Table, caller: Caller, uncovered: int | None = None, mode: Mode | None = None
    ) -> None:
        """Give the table's `mode` where a host's own terms matter."""
        self.table, self.caller = table, caller
        self.mode, self.board = (
            mode or mode_of(table.game.name, table.company),
            Board.of(table.game),
        )
        self.seats = table.company.seats_of(caller)
        self.by_hand = [seat for seat in self.seats if not table.seats[seat].bot]
        shared = len(self.seats) > 1
        self.you = None if shared else next(iter(self.seats), None)
        """The log stays on show, so on a shared device it is a spectator's."""
        self.voice = Voice.here(table.company.names, self.you)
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
        voice = self.table.game.spoken_in(self._voice_at(moment.state))
        events = moment.step.told(seat, voice) if moment.step else ()
        moves = view.moves() if playable and self.mode.may_move(self.table, self.caller) else ()
        stopped = self._stopped() if playable else ""
        company = self.table.company
        counting = company.counting and self.mode.helps_to_count(self.table) and not self.covers
        resigned = company.resigned
        marked = self.mode.marked(self.table, self.caller) if moves else None
        return Scene(
            view,
            voice,
            events,
            moves,
            marked,
            moment.ply,
            counting,
            stopped,
            resigned,
            set_up=not self.mode.replays_opening,
            halted=playable and bool(self.mode.standstill(self.table)),
        )

    @property
    def overruled(self) -> bool:
        """Whether the game was won on the board from a seat that had been given up."""
        return any(self.table.seats[seat].resigned for seat in self.table.state.winners)

    def _voice_at(self, state: State) -> Voice:
        """The rules credit their winner, who is not the person who resigned from that seat."""
        if state.actor is not None or not self.overruled:
            return self.voice
        resigned = self.table.company.resigned
        names = tuple(
            _("{name}'s bot", name=name) if seat in resigned else name
            for seat, name in enumerate(self.voice.names)
        )
        return Voice(names, None if self.you in resigned else self.you, self.voice.language)

    def _stopped(self) -> str:
        company = self.table.company
        if company.ended == "abandoned":
            return _("The game stopped before its end.")
        if company.ended == "resigned" or self.overruled:
            return " ".join(self._sentence("resigned", seat) for seat in company.resigned)
        return ""

    def lines(self, steps: Iterable[Step | None]) -> Sequence[Line]:
        told = (step.told(self.you, self._voice_at(step.after)) for step in steps if step)
        return self._lines(chain.from_iterable(told))

    def lines_of(self, scene: Scene, moment: Moment) -> Sequence[Line]:
        """A scene has them in words already, unless it is one seat's on a shared device."""
        alike = scene.view.seat == self.you
        return self._lines(scene.events) if alike else self.lines([moment.step])

    def _lines(self, told: Iterable[Event]) -> Sequence[Line]:
        routine = self.board.routine
        return [Line(event.text, event.seat, event.kind in routine) for event in told if event.text]

    def news(self, ply: int) -> list[Line]:
        """What befell the seats after the step at `ply`, and before the next."""
        return [line for news in self.table.news if news.ply == ply for line in self._told(news)]

    def _told(self, news: News) -> list[Line]:
        if news.kind not in _NEWS:
            return []
        name = f"{news.version} {news.seat} {news.kind}"
        return [Line(self._sentence(news.kind, news.seat), news.seat, id=name)]

    def _sentence(self, kind: Kind, seat: int) -> str:
        return _(_NEWS[kind][seat == self.you], name=self.voice.name(seat))

    def log(self) -> Sequence[Line]:
        """The recent steps, with the seats' news where it happened."""
        told = [(played.ply, self.lines([played.step])) for played in self.table.recent]
        told += [(news.ply, self._told(news)) for news in self.table.news]
        return [line for _ply, lines in sorted(told, key=lambda each: each[0]) for line in lines]

    def headline(self, turn: int | None, ply: int) -> str:
        """Whose turn it is; empty if it is nobody's."""
        if turn is None:
            return ""
        if self._bot_stepped_in(turn, ply):
            return self.voice.say(turn, "A bot plays for you", "A bot plays for {name}")
        return self.voice.say(turn, "Your turn", "{name}'s turn")

    def _bot_stepped_in(self, seat: int, ply: int) -> bool:
        """Whether a bot has a person's seat now, and had it by then."""
        if not (self.table.seats[seat].bot and self.table.seats[seat].holder):
            return False
        handed = (news for news in self.table.news if news.kind in ("resigned", "handed_over"))
        return all(news.ply <= ply for news in handed if news.seat == seat)
