"""Why a move is refused, in the game's words."""

from typing import TYPE_CHECKING

from alehouse.core.game import Move
from alehouse.core.text import counted, listing
from alehouse.games.buccaneers.dice import BOOT, HAND, SKULL, without
from alehouse.games.buccaneers.moves import Draw, Lock, Raid, Roll, Spare
from alehouse.games.buccaneers.turn import Turn

if TYPE_CHECKING:
    from alehouse.games.buccaneers.state import BuccaneersState


def why_not(state: "BuccaneersState", move: Move) -> str:
    match state.phase, move:
        case "draw", Draw() as draw:
            return _draw(state.turn, draw)
        case "draw", _:
            return "dice must be drawn from the jug first"
        case "roll", Roll() as roll:
            return _roll(state, roll)
        case "roll", _:
            return "three dice are in hand, and they must be rolled first"
        case "raid", Raid() as raid:
            return _raid(state, raid.seat)
        case "raid", _:
            return f"three boots come first: play {listing(state.moves(), 'or')}"
        case _, Lock() as lock:
            return _lock(state.turn, lock)
        case _, Raid() | Spare() if not state.turn.three_boots:
            return "a raid takes three boots in one roll"
        case _, Raid() | Spare() if not state.raids():
            return "nobody else has a rampart standing: stop or roll 'again'"
        case _, Raid() | Spare():
            return "three boots allow one raid, and that choice is made: stop or roll 'again'"
    return "the dice are rolled: play 'stop' or 'again'"


def _draw(turn: Turn, move: Draw) -> str:
    wanted = HAND - len(turn.hand)
    if len(move.colours) != wanted:
        return f"it takes {counted(wanted, 'die', 'dice')} to make three in hand"
    return f"the jug doesn't hold those dice: it has {listing(turn.jug)}"


def _roll(state: "BuccaneersState", move: Roll) -> str:
    if tuple(die.colour for die in move.dice) == state.turn.hand:
        for colour, face in move.dice:
            if not state.game.sides[colour][face]:
                return f"a {colour} die has no {face} under these house rules"
    return f"the dice in hand are {listing(state.turn.hand)}"


def _raid(state: "BuccaneersState", seat: int) -> str:
    advice = f"play {listing(state.moves(), 'or')}"
    if seat == state.seat:
        return f"you can't raid your own ramparts: {advice}"
    if seat not in range(state.game.players):
        return f"there is no seat {seat}: {advice}"
    return f"seat {seat} has no rampart standing: {advice}"


def _lock(turn: Turn, move: Lock) -> str:
    for die in move.leave:
        if die.face is SKULL:
            return "skulls lock by themselves, and can't be left"
        if die.face is BOOT:
            return "boots are never locked, so there is no need to leave one"
    for die in without(move.leave, turn.showing):
        if die in turn.locked:
            return f"a locked {die.colour} {die.face} stays locked"
        if showing := turn.showing.count(die):
            return f"this roll shows only {counted(showing, f'{die.colour} {die.face}')}"
        return f"this roll shows no {die.colour} {die.face}"
    ways = [choice for choice in turn.choices() if choice.again]
    advice = f"stop, or play '{ways[0]}'" if ways else "you must stop"
    if turn.lock(move.leave).shielded:
        return f"three locked shields end the turn: {advice}"
    return f"that leaves fewer than three dice to roll: {advice}"
