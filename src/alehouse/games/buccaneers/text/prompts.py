"""The decision that a player faces, and what each move would do, in words."""

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import Lock, Raid, Spare
from alehouse.games.buccaneers.rules.odds import CERTAIN
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd
from alehouse.games.buccaneers.rules.turn import ToFree, Turn, busts
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.amounts import in_words
from alehouse.games.buccaneers.text.dice import spoken
from alehouse.language import _, ngettext


def prompt(state: BuccaneersState) -> str:
    if state.phase == "raid":
        return _("Three boots! Whose rampart will you kick down?")
    if state.turn.lock().must_stop:
        return capital(_at_an_end(state.turn))
    if busts(state.turn.skulls + 1):
        return _("One more skull is a bust. Stop, or roll again?")
    return _("Stop, or roll again?")


def _at_an_end(turn: Turn) -> str:
    """The prompt when locking everything would end the turn."""
    shields, free = in_words(turn.lock().shields), turn.to_free()
    if free is None and turn.lock().shielded:
        return _("{number} shields end your turn.", number=shields)
    if free is None:
        return _("Running out of dice ends your turn.")
    if free.shields and free.others:
        return _(
            "{number} shields, and too few dice: stop, or leave {shields} and {dice} "
            "and roll again?",
            number=shields,
            **_both(free),
        )
    if free.shields:
        return ngettext(
            "{number} shields: stop, or leave one unlocked and roll again?",
            "{number} shields: stop, or leave {n} unlocked and roll again?",
            free.shields,
            n=in_words(free.shields),
            number=shields,
        )
    return ngettext(
        "Too few dice: stop, or leave one unlocked and roll again?",
        "Too few dice: stop, or leave {n} unlocked and roll again?",
        free.others,
        n=in_words(free.others),
    )


def to_tap(free: ToFree | None) -> str:
    """Under a button to roll again that can't be pressed yet."""
    match free:
        case None:
            return _("too few dice are left")
        case (shields, 0):
            return ngettext("tap a shield to free it", "tap {n} shields to free them", shields)
        case (0, others):
            return ngettext("tap a die to free it", "tap {n} dice to free them", others)
    return _("tap {shields} and {dice}", **_both(free))


def _both(free: ToFree) -> dict[str, str]:
    return {
        "shields": ngettext("{n} shield", "{n} shields", free.shields),
        "dice": ngettext("{n} more die", "{n} more dice", free.others),
    }


def describe(state: BuccaneersState, move: Move, voice: Voice) -> str:
    match move:
        case Raid(seat):
            return _raid(state, seat, voice)
        case Spare():
            return _("Spare everyone")
        case Lock(again=True, leave=leave):
            bust = risk(state.risk(move))
            if leave:
                return _("Leave {dice}, roll again ({risk})", dice=spoken(leave), risk=bust)
            return _("Roll again ({risk})", risk=bust)
        case Lock(leave=leave):
            does = gain(state.stopping(move))
            if leave:
                return _("Leave {dice}, stop and {gain}", dice=spoken(leave), gain=does)
            return _("Stop and {gain}", gain=does)
    return str(move)


def _raid(state: BuccaneersState, seat: int, voice: Voice) -> str:
    island, (_after, collapses) = state.islands[seat], state.raiding(seat)
    points = amounts.points(island.score)
    if collapses:
        return voice.say(
            seat, "Raid you, wiping out {points}", "Raid {name}, wiping out {points}", points=points
        )
    return voice.say(
        seat,
        "Raid you ({points}, {standing} of {all} ramparts)",
        "Raid {name} ({points}, {standing} of {all} ramparts)",
        points=points,
        standing=island.ramparts,
        all=RAMPARTS,
    )


def gain(stop: TurnEnd) -> str:
    """What stopping would do, as a label: `bank 2 points`."""
    if not (n := stop.points):
        return _("raise a rampart") if stop.repaired else _("bank nothing")
    if stop.won:
        return ngettext("bank {n} point to win", "bank {n} points to win", n)
    if stop.repaired:
        return ngettext(
            "bank {n} point, raising a rampart", "bank {n} points, raising a rampart", n
        )
    return ngettext("bank {n} point", "bank {n} points", n)


def risk(chance: float) -> str:
    """The danger in the next roll: `12% to bust`."""
    if not chance:
        return _("no risk")
    if 0.99 < chance < CERTAIN:
        return _("over 99% to bust")
    return _("under 1% to bust") if chance < 0.01 else _("{chance:.0%} to bust", chance=chance)
