"""The decision that a player faces, and what each move would do, in words."""

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import Lock, Raid, Spare
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd
from alehouse.games.buccaneers.rules.turn import busts
from alehouse.games.buccaneers.text.dice import spoken


def prompt(state: BuccaneersState) -> str:
    if state.phase == "raid":
        return "Three boots! Whose rampart will you kick down?"
    match state.turn.lock().must_stop:
        case "shields" if state.turn.way_on:
            return "Three shields: stop, or leave one unlocked and roll again?"
        case "shields":
            return "Three shields end your turn."
        case "dice" if state.turn.way_on:
            return "Too few dice: stop, or leave one unlocked and roll again?"
        case "dice":
            return "Running out of dice ends your turn."
    if busts(state.turn.skulls + 1):
        return "One more skull is a bust. Stop, or roll again?"
    return "Stop, or roll again?"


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
    return "under 1% to bust" if chance < 0.01 else f"{chance:.0%} to bust"
