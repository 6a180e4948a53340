"""Runs a game at one terminal: tells what happens, asks the people, and keeps their secrets."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from random import Random, SystemRandom

from rich.text import Text

from alehouse.bots import bot
from alehouse.cli.output import coaching, common
from alehouse.cli.playing.keyboard import Keyboard
from alehouse.cli.playing.seats import SeatChoice
from alehouse.core.events import Event, Voice
from alehouse.core.game import CHANCE, Game, Move, Step, View
from alehouse.core.match import MAX_MOVES, Match
from alehouse.core.names import with_bots_in_full
from alehouse.core.rules import spell
from alehouse.drawing.terminal import Terminal
from alehouse.language import _, listing

PAUSE = 0.3
"""Seconds before each line that the person didn't bring about just now."""
RECAP = 12
"""The most moves that a resumed game tells again."""
FORCED = "forced"


class TerminalGame:
    """It sits in every seat of the match, and passes each decision on to a bot or a person."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[SeatChoice],
        moves: Sequence[str],
        seed: int | None,
        fast: bool,
        hints: bool,
        resigned: Sequence[int] = (),
    ) -> None:
        self.game, self.seats, self.resigned = game, seats, resigned
        bots = [number for number, seat in enumerate(seats) if not seat.human]
        self.names = with_bots_in_full([seat.name for seat in seats], bots)
        self.match = Match(game)
        self.steps = [self.match.play(move) for move in moves]
        self.people = [number for number, seat in enumerate(seats) if seat.human]
        # The count of moves is in the seed, or a resumed game would see its first dice again.
        self.rng = SystemRandom() if seed is None else Random(f"{seed} {len(moves)}")
        for number in bots:
            coaching.get_ready(Voice.here(self.names).name(number), game, seats[number].player)
        self.bots = {
            number: bot(seat.player, game, self.rng.getrandbits(64))
            for number, seat in enumerate(seats)
            if not seat.human
        }
        self.console = common.open_console()
        self.keyboard = Keyboard(self.console, hints, shared=len(self.people) > 1)
        self.paced = bool(self.people) and self.console.file.isatty() and not fast
        self.covered = game.secrets and len(self.people) > 1
        self.looking = self.people[0] if len(self.people) == 1 else None
        """Whose secrets the screen may show."""
        self.told = dict.fromkeys([None, *self.people], max(0, len(self.steps) - RECAP))
        """How many steps each listener has heard."""
        self.terminal = Terminal.of(game)
        self.fresh = False
        """Whether the next line answers a move that a person has just typed."""
        self.before_asking: Callable[[], None] = lambda: None

    @property
    def voice(self) -> Voice:
        return Voice.here(self.names, self.looking)

    def run(self, before_asking: Callable[[], None]) -> None:
        """Play to the end or to the limit of moves, unless a person leaves."""
        self.before_asking = before_asking
        self._welcome()
        try:
            if not self.covered:
                self._tell()
            mover = None
            for step in self.match.steps([self] * len(self.seats), self.rng, MAX_MOVES):
                self.steps.append(step)
                mover = mover if step.before.actor is CHANCE else step.before.actor
                if self.terminal.tells_runs and step.after.actor in (CHANCE, mover):
                    continue  # a run is told when it is over
                if not self.covered or self.looking is not None:
                    self._tell(paced=self.paced)
        finally:
            if self.covered and self.looking is not None:
                self.keyboard.wipe()
        if self.covered:
            self.looking, self.told[None] = None, min(self.told[seat] for seat in self.people)
        self._tell()
        view = self.match.state.view(self.looking)
        board = common.board(view, self.voice, resigned=self.resigned)
        self.console.print("", board, "", sep="\n")
        if not self.match.over:
            self.console.print(_("Play stopped at the limit of {most:,} moves.", most=MAX_MOVES))
        self.console.print(common.outcome(self.match.state, self.voice, resigned=self.resigned))

    def choose(self, view: View) -> Move:
        seat, moves = view.seat, view.moves()
        assert seat is not None
        if len(moves) == 1:
            return moves[0]
        if seat in self.bots:
            thinking = Text(_("{name} is thinking", name=self.voice.name(seat)), "dim")
            with self.console.status(thinking) if self.paced else nullcontext():
                return self.bots[seat].choose(view)
        self.before_asking()
        if self.covered and seat != self.looking:
            self._change_places(seat)
        self._tell()
        caller = self.voice.name(seat) if len(self.people) > 1 else ""
        move = self.keyboard.ask_move(self.match.state, view, self.voice, caller)
        self.fresh = True
        return move

    def _welcome(self) -> None:
        players = map(self._introduced, range(len(self.seats)))
        for line in common.heading(self.game, players):
            self.console.print(line)
        if self.steps:
            self.console.print(_("Resumed after move {number:,}.", number=len(self.steps)))
        elif self.people:
            usual, changed = self.game.Rules().model_dump(mode="json"), self.game.rules.changed()
            for name, value in self.game.table_rules.items():
                if name in changed and spell(changed[name]) == spell(value):
                    note = _(
                        "{rule} is preselected for people; {option} undoes that.",
                        rule=f"{name}={spell(value)}",
                        option=f"--rule {name}={spell(usual[name])}",
                    )
                    self.console.print(note, style="dim")
        if self.people:
            words = listing(["help", "rules", "quit"], "or")
            how = _("Type a move or its number, or {words}.", words=words)
            on = _("Hints are on: type {word}.", word="hint")
            self.console.print(how, on if self.keyboard.hints else _("Hints are off."), style="dim")
        self.console.print()

    def _introduced(self, seat: int) -> str:
        if seat in self.people:
            return self.voice.say(seat, "{name} (you)", "{name} (person)")
        return _("{name} (bot)", name=self.voice.name(seat))

    def _tell(self, paced: bool = False) -> None:
        """Bring whoever is looking up to date."""
        events: list[Event] = []
        for step in self.steps[self.told[self.looking] :]:
            if note := self._forced(step):
                events.append(note)
            events += [event for event in step.told(self.looking, self.voice) if event.text]
        for event in self.terminal.recap(events, self.voice):
            if event.kind != FORCED:
                if paced and not self.fresh:
                    time.sleep(PAUSE)
                self.fresh = False
            common.log(self.console, [event], dim=event.kind == FORCED)
        self.told[self.looking] = len(self.steps)

    def _forced(self, step: Step) -> Event | None:
        """A note that a move was made for a person, unless that would give a secret away."""
        seat = step.before.actor
        if not isinstance(seat, int) or seat not in self.people or len(step.before.moves()) > 1:
            return None
        if self.game.secrets and seat != self.looking:
            return None
        text = self.voice.say(
            seat, "Your only move: {move}.", "{name}'s only move: {move}.", move=step.move
        )
        return Event(FORCED, seat, text=text)

    def _change_places(self, seat: int) -> None:
        name = self.voice.name(seat)
        if self.looking is not None:
            self.keyboard.wait(
                _("{name} is next. Press Enter to hide your side of the table.", name=name)
            )
            self.keyboard.wipe()
            self.looking = None
        self.keyboard.wait(
            _("Pass the keyboard to {name}. Press Enter when nobody else can see.", name=name)
        )
        self.looking = seat
