"""What a person types during a game."""

import sys
from contextlib import suppress

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from alehouse.cli.output import coaching, common
from alehouse.cli.output.guide import guide
from alehouse.core.errors import IllegalMove, InputError
from alehouse.core.events import Voice
from alehouse.core.game import MAX_NOTATION, Move, State, View, tidied
from alehouse.core.text import as_typed, plain
from alehouse.drawing.terminal import Terminal, grid, move_list
from alehouse.language import N_, _, pgettext

WORDS = {
    "hint": N_("Ask the coach to rank your moves."),
    "moves": N_("List every legal move, with its notation."),
    "board": N_("Draw the table again. So does Enter."),
    "rules": N_("Read how to play, and the house rules of this game."),
    "quit": N_("Save the game and leave. So does Ctrl-C."),
}
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the last code empties the scrollback


class Leaving(Exception):
    """The person quit, or their input was closed."""


def read_move(state: State, view: View, typed: str) -> Move:
    """The move for a number in the list, notation, the game's shorthand or a word's beginning."""
    moves, typed = view.moves(), tidied(typed)
    if len(typed) > MAX_NOTATION:
        return state.read(typed)
    if typed.isdecimal():
        if not 1 <= int(typed) <= len(moves):
            raise IllegalMove(
                _(
                    "there is no move {number}: they go from 1 to {last}",
                    number=int(typed),
                    last=len(moves),
                )
            )
        return moves[int(typed) - 1]
    return state.read(Terminal.of(view.game).shorthand(view, typed))


class Keyboard:
    def __init__(self, console: Console, hints: bool, shared: bool) -> None:
        self.console, self.hints, self.counting = console, hints, hints and not shared
        self.live = bool(sys.stdin and sys.stdin.isatty())
        if self.live:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() the arrow keys)

    def ask_move(self, state: State, view: View, voice: Voice, caller: str) -> Move:
        """Show the table and ask until the answer is a legal move. `caller` says who is asked."""
        self._show(view, voice)
        looks = {look.usage.split()[0]: look.show for look in Terminal.of(view.game).looks}
        away = False  # whether something else has pushed the table out of sight
        while True:
            way_back = _("(Enter shows the table)") + " " if away else ""
            typed = self._line(f"{way_back}{caller}> ").lower()
            word, _space, rest = typed.partition(" ")
            match typed:
                case "help" | "?":
                    self._help(view)
                case "hint" if self.hints:
                    coaching.give_hint(self.console, view, voice)
                case "hint":
                    self._refuse(_("hints are off at this table"))
                case "moves":
                    self.console.print(move_list(view, voice))
                case "board" | "":
                    self._show(view, voice)
                    away = False
                case "rules":
                    self.console.print(guide(view.game))
                    away = True
                case _ if word in looks:
                    try:
                        self.console.print(looks[word](view, voice, rest[:MAX_NOTATION]))
                        away = True
                    except InputError as error:
                        self._refuse(error)
                case _:
                    try:
                        move = read_move(state, view, typed)
                    except IllegalMove as error:
                        self._refuse(error)
                        continue
                    if not typed.isdecimal() or self._means(view, move):
                        self.console.print()
                        return move

    def _means(self, view: View, move: Move) -> bool:
        """A number is easily mistyped, so a game may ask before a move that throws much away."""
        question = self.live and Terminal.of(view.game).doubt(view, move)
        return not question or self._affirms(question)

    def _affirms(self, question: str) -> bool:
        """English answers do in every language, as English commands do."""
        yes, no = pgettext("typed answer", "yes"), pgettext("typed answer", "no")
        return self._line(f"{question} ({yes[0]}/{no[0]}) ").lower() in ("y", "yes", yes[0], yes)

    def wait(self, message: str) -> None:
        self.console.print()
        self.console.print(Text(message, "bold"))
        self._line("")

    def agrees(self, question: str) -> bool:
        """Whether the answer is yes. Nobody is asked unless a person is at the keyboard."""
        with suppress(Leaving, KeyboardInterrupt):
            return self.live and self._affirms(question)
        return False

    def wipe(self) -> None:
        """Leave nothing for the next person to scroll back to, or to call up with an arrow key."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        with suppress(OSError):  # the terminal may be gone
            if self.console.is_dumb_terminal or self.console.legacy_windows:
                self.console.line(200)
            elif self.live or self.console.is_terminal:
                print(_WIPE, end="", flush=True)

    def _refuse(self, cause: InputError | str) -> None:
        self.console.print(Text(_("No: {cause}.", cause=plain(str(cause))), "red"))

    def _show(self, view: View, voice: Voice) -> None:
        self.console.print(common.board(view, voice, self.counting))
        self.console.print()
        self.console.print(Text(view.game.prompt(view), "bold"))
        self.console.print(Terminal.of(view.game).menu(view, voice))

    def _help(self, view: View) -> None:
        self.console.print(
            _("Type a move's number, such as 1, or the move: {move}", move=view.moves()[0])
        )
        terminal, table = Terminal.of(view.game), grid("cyan", "")
        if terminal.shorter:
            self.console.print(_("Shorter: {forms}", forms=_(terminal.shorter)))
        for look in terminal.looks:
            table.add_row(_(look.usage), _(look.about))
        for word, effect in WORDS.items():
            if self.hints or word != "hint":
                table.add_row(word, _(effect))
        self.console.print(Padding.indent(table, 2))

    def _line(self, prompt: str) -> str:
        try:
            typed = as_typed(input(prompt).lstrip("\ufeff"))
        except (EOFError, RuntimeError):  # input() raises the second if there is no stdin at all
            raise Leaving from None
        if not self.live:
            print(typed[:MAX_NOTATION])  # a terminal would have echoed it
        if typed.lower() in ("quit", "exit", "q"):
            raise Leaving
        return typed
