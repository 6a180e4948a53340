"""Beer Buccaneers in a terminal: the islands, the dice and the choices."""

from collections import Counter

from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from alehouse.core.errors import IllegalMove
from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.core.text import quoted
from alehouse.drawing.terminal import Terminal
from alehouse.games.buccaneers.rules.dice import (
    DIE,
    Colours,
    Dice,
    Die,
    Face,
    colours,
    lockable,
    only,
)
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.moves import Lock
from alehouse.games.buccaneers.rules.notation import COLOURS, FACES, tokens
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd, seen
from alehouse.games.buccaneers.rules.turn import SHIELDS_TO_REPAIR, SKULLS_TO_BUST, Turn
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.dice import named, so_many
from alehouse.games.buccaneers.text.prompts import describe
from alehouse.language import N_, _, listing, ngettext, pgettext

Row = tuple[str, str, Text]

WIDTH = 80
DIE_WIDTH = 12
"""Within its frame."""
# A black die is drawn in grey, which shows on a dark terminal and a light one alike.
INK = {"green": "green", "blue": "dodger_blue1", "red": "red", "black": "grey54"}
ART = {
    "jug": (" .~~~.  ", " |   |] ", " '---'  "),
    "shield": ("|¯¯|¯¯|", "\\--+--/", " \\_|_/ "),
    "boot": (" |¯|    ", " | |__  ", " |____) "),
    "skull": (" .---. ", "( x x )", " |'''| "),
}
VERBS = {"s": "stop", "bank": "stop", "a": "again", "r": "again", "roll": "again"}
FILLER = {"again", "and", "a", "the", "leave"}


class BuccaneersTerminal(Terminal):
    shorter = N_(
        "`s`, `a`, `again leave blue shield`, and `a shield` or `a blue` where it can mean one die."
    )

    def draw(self, view: View, voice: Voice) -> RenderableType:
        state = seen(view)
        if (last := state.last_turn) and not state.roll:
            dice = _dice(_ending(last, voice), last.roll, _locked(last.dice), [])
        else:
            title = _under_way(state, voice)
            dice = _dice(title, state.roll, _locked(state.turn), _loose(state.turn))
        islands = _islands(state, voice, state.winners_without(self.resigned))
        return Constrain(Group(islands, dice), WIDTH)

    def menu(self, view: View, voice: Voice) -> RenderableType:
        """The moves that are worth a thought, under their numbers among all."""
        state, moves = seen(view), view.moves()
        shown = moves if state.phase == "raid" else _sensible(state)
        table = Table.grid(padding=(0, 1))
        for move in shown:
            number = Text(f"{moves.index(move) + 1:2})", "bold")
            table.add_row(number, Text(describe(state, move, voice)))
        if rest := len(moves) - len(shown):
            more = ngettext(
                "Type moves for {n} more way to leave dice.",
                "Type moves for {n} more ways to leave dice.",
                rest,
            )
            table.add_row("", Text(more, "dim"))
        return table

    def shorthand(self, view: View, typed: str) -> str:
        verb, *rest = tokens(typed.lower()) or [""]
        verb = VERBS.get(verb, verb)
        if verb == "raid" and not rest and len(raids := seen(view).raids()) == 1:
            return str(raids[0])
        if verb not in ("stop", "again") or rest[-1:] == ["leave"]:
            return typed
        rest = [part for word in rest for part in word.split(":") if part not in FILLER]
        dice, leave = lockable(seen(view).turn.showing), []
        while rest:
            word = rest.pop(0)
            if word in COLOURS and rest and rest[0] in FACES:
                leave.append(f"{word}:{rest.pop(0)}")
            else:
                leave.append(str(_meant(word, dice)))
        return " ".join([verb, "leave", *leave]) if leave else verb


def _islands(state: BuccaneersState, voice: Voice, winners: tuple[int, ...]) -> Table:
    target = state.game.rules.target
    table = Table(box=None, header_style="dim", padding=(0, 1))
    table.add_column(width=1)
    table.add_column(no_wrap=True, max_width=14)
    table.add_column(_("Points"), no_wrap=True)
    table.add_column(pgettext("score", "to {target}", target=target), no_wrap=True)
    table.add_column(_("Ramparts"), no_wrap=True)
    for seat, island in enumerate(state.islands):
        playing = seat == state.seat
        banked = min(island.score, target)
        staked = min(state.at_stake if playing else 0, target - banked)
        track = Text.assemble(
            ("●" * banked, "yellow"),
            ("○" * staked, "yellow"),
            ("·" * (target - banked - staked), "dim"),
        )
        ramparts = Text.assemble(
            "█ " * island.ramparts, ("_ " * (RAMPARTS - island.ramparts), "dim")
        )
        if island.exposed and island.score and not state.winners:
            ramparts.append(pgettext("island", "exposed"), "bold red")
        table.add_row(
            "★" * (seat in winners) if state.winners else "▸" * playing,
            Text(voice.name(seat), "bold" if playing else ""),
            Text(str(island.score), "bold", justify="right"),
            track,
            ramparts,
        )
    return table


def _under_way(state: BuccaneersState, voice: Voice) -> str:
    if not state.at_stake:
        return voice.say(state.seat, "Your turn", "{name}'s turn")
    return voice.say(
        state.seat,
        "Your turn: {points} at stake",
        "{name}'s turn: {points} at stake",
        points=amounts.points(state.at_stake),
    )


def _ending(last: TurnEnd, voice: Voice) -> str:
    if last.outcome == "banked":
        points = amounts.points(last.points)
        return voice.say(last.seat, "You banked {points}", "{name} banked {points}", points=points)
    if last.outcome == "bust":
        return voice.say(last.seat, "You went bust", "{name} went bust")
    return voice.say(
        last.seat, "You went bust and lost everything", "{name} went bust and lost everything"
    )


def _dice(title: str, roll: Dice, locked: list[Row], loose: list[Row]) -> Panel:
    tray = Table.grid(padding=(0, 1))
    tray.add_row(
        *map(_die, roll), Group(Text(pgettext("die", "Locked"), "bold"), _rows(locked, gap=1))
    )
    body = Group(tray, _rows(loose, gap=3)) if loose else tray
    return Panel(body, box.ROUNDED, title=Text(title, "bold"), title_align="left", expand=False)


def _rows(rows: list[Row], gap: int) -> Table:
    table = Table.grid(padding=(0, gap))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return table


def _die(die: Die) -> Panel:
    ink = INK[str(die.colour)]
    # If one name takes two lines they all do, so that the dice are of one size.
    words = named(die)
    if any(len(named(each)) > DIE_WIDTH for each in DIE.values()):
        words = words.replace(" ", "\n", 1)
    picture = Text("\n".join(ART[str(die.face)]), ink)
    name = Text(words, f"bold {ink}", justify="center")
    frame = box.HEAVY if die.face is Face.SKULL else box.ROUNDED
    body = Group(Align.center(picture), Align.center(name))
    return Panel(body, frame, border_style=ink, width=DIE_WIDTH + 2, padding=0)


def _locked(turn: Turn) -> list[Row]:
    return [
        _row(_("Jugs"), colours(only(turn.locked, Face.JUG))),
        _row(_("Shields"), colours(only(turn.locked, Face.SHIELD)), SHIELDS_TO_REPAIR),
        _row(_("Skulls"), colours(only(turn.locked, Face.SKULL)), SKULLS_TO_BUST),
    ]


def _loose(turn: Turn) -> list[Row]:
    in_hand = [_row(_("In hand"), turn.hand)] if turn.hand else []
    return [*in_hand, _row(_("Still to draw"), turn.jug)]


def _row(label: str, dice: Colours, limit: int = 0) -> Row:
    tally = str(len(dice))
    if len(dice) < limit:
        tally = pgettext("dice", "{number} of {limit}", number=len(dice), limit=limit)
    each = (Text(so_many(colour, n), INK[str(colour)]) for colour, n in Counter(dice).items())
    return label, tally, Text(", ").join(each)


def _sensible(state: BuccaneersState) -> list[Lock]:
    """Each stop that no other outdoes, then each roll that gives up no more jugs than it must."""
    stops: dict[Island, Lock] = {}
    rolls: dict[Lock, int] = {}
    for move in state.turn.choices():
        if move.again:
            rolls[move] = len(only(move.leave, Face.JUG))
        else:
            stops.setdefault(state.stopping(move).after, move)

    def outdone(end: Island) -> bool:
        return any(o != end and o.score >= end.score and o.ramparts >= end.ramparts for o in stops)

    return [
        *(move for end, move in stops.items() if not outdone(end)),
        *(move for move, given_up in rolls.items() if given_up == min(rolls.values())),
    ]


def _meant(word: str, dice: Dice) -> Die:
    """The one kind of die that has this colour or face."""
    meant = [die for die in dict.fromkeys(dice) if word in map(str, die)]
    if not meant:
        raise IllegalMove(
            _("you can leave only a jug or shield of this roll, not {typed}", typed=quoted(word))
        )
    if len(meant) > 1:
        raise IllegalMove(_("say which die to leave: {dice}", dice=listing(meant, "or")))
    return meant[0]
