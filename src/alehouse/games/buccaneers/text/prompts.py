"""The decision that a player faces, and what each move would do, in words."""

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital, counted
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import Lock, Raid, Spare
from alehouse.games.buccaneers.rules.odds import CERTAIN
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd
from alehouse.games.buccaneers.rules.turn import ToFree, Turn, busts
from alehouse.games.buccaneers.text.dice import NUMBERS, spoken


def prompt(state: BuccaneersState) -> str:
    if state.phase == "raid":
        return "Three boots! Whose rampart will you kick down?"
    if state.turn.lock().must_stop:
        return _at_an_end(state.turn)
    if busts(state.turn.skulls + 1):
        return "One more skull is a bust. Stop, or roll again?"
    return "Stop, or roll again?"


def _at_an_end(turn: Turn) -> str:
    """The prompt when locking everything would end the turn."""
    shields, free = capital(NUMBERS[turn.lock().shields]), turn.to_free()
    if free is None and turn.lock().shielded:
        return f"{shields} shields end your turn."
    if free is None:
        return "Running out of dice ends your turn."
    if free.shields and free.others:
        return f"{shields} shields, and too few dice: stop, or leave {_both(free)} and roll again?"
    if free.shields:
        return f"{shields} shields: stop, or leave {NUMBERS[free.shields]} unlocked and roll again?"
    return f"Too few dice: stop, or leave {NUMBERS[free.others]} unlocked and roll again?"


def to_tap(free: ToFree | None) -> str:
    """Under a button to roll again that can't be pressed yet."""
    match free:
        case None:
            return "too few dice are left"
        case (1, 0):
            return "tap a shield to free it"
        case (shields, 0):
            return f"tap {shields} shields to free them"
        case (0, 1):
            return "tap a die to free it"
        case (0, others):
            return f"tap {others} dice to free them"
    return f"tap {_both(free)}"


def _both(free: ToFree) -> str:
    return f"{counted(free.shields, 'shield')} and {counted(free.others, 'more die', 'more dice')}"


def describe(state: BuccaneersState, move: Move, voice: Voice) -> str:
    match move:
        case Raid(seat):
            island, (_, collapses) = state.islands[seat], state.raiding(seat)
            whom, points = voice.whom(seat), counted(island.score, "point")
            if collapses:
                return f"Raid {whom}, wiping out {points}"
            return f"Raid {whom} ({points}, {island.ramparts} of {RAMPARTS} ramparts)"
        case Spare():
            return "Spare everyone"
        case Lock(again=True, leave=leave):
            left, bust = spoken(leave), risk(state.risk(move))
            return f"Leave {left}, roll again ({bust})" if leave else f"Roll again ({bust})"
        case Lock(leave=leave):
            left, does = spoken(leave), gain(state.stopping(move))
            return f"Leave {left}, stop and {does}" if leave else f"Stop and {does}"
    return str(move)


def gain(stop: TurnEnd) -> str:
    """What stopping would do: `bank 2 points`."""
    points = counted(stop.points, "point")
    if stop.won:
        return f"bank {points} to win"
    if stop.repaired:
        return f"bank {points}, raising a rampart" if stop.points else "raise a rampart"
    return f"bank {points}" if stop.points else "bank nothing"


def risk(chance: float) -> str:
    """The danger in the next roll: `12% to bust`."""
    if not chance:
        return "no risk"
    if 0.99 < chance < CERTAIN:
        return "over 99% to bust"
    return "under 1% to bust" if chance < 0.01 else f"{chance:.0%} to bust"
