"""What happened and what a move would do, in words for players."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move
from alehouse.core.text import counted, listing
from alehouse.games.buccaneers.dice import written
from alehouse.games.buccaneers.island import RAMPARTS
from alehouse.games.buccaneers.moves import Lock, Raid, Spare
from alehouse.games.buccaneers.odds import bust_risk
from alehouse.games.buccaneers.state import BuccaneersState
from alehouse.games.buccaneers.turn import SKULLS_TO_BUST

NUMBERS = ("no", "one", "two", "three", "four", "five")


def word(event: Event, voice: Voice) -> str:
    assert event.seat is not None, "every event here is about a seat"
    who, whose, facts = voice.who(event.seat), voice.whose(event.seat), event.facts
    match event.kind:
        case "rolled":
            return f"{who} rolled {spoken(facts['dice'])}."
        case "locked" if facts["left"]:
            then = " and rolled on" if facts["again"] else ""
            return f"{who} left {spoken(facts['left'])} unlocked{then}."
        case "bust":
            spilled = f" and spilled {counted(facts['lost'], 'jug')}" if facts["lost"] else ""
            return f"{NUMBERS[facts['skulls']].capitalize()} skulls! {who} went bust{spilled}."
        case "breached":
            return f"One of {whose} ramparts fell, leaving {NUMBERS[facts['ramparts']]}."
        case "collapsed":
            lost = f"took {counted(facts['lost'], 'point')}" if facts["lost"] else "found no beer"
            return f"The buccaneers overran {whose} island and {lost}! Three new ramparts went up."
        case "raided":
            victim, left = voice.whose(facts["victim"]), facts["ramparts"]
            if not left:
                return f"Three boots! {who} kicked down {victim} last rampart."
            return f"Three boots! {who} kicked down one of {victim} ramparts."
        case "spared":
            return f"Three boots, but {voice.whom(event.seat)} showed mercy."
        case "banked" if facts["points"]:
            return f"{who} banked {counted(facts['points'], 'point')}, making {facts['score']}."
        case "banked":
            return f"{who} stopped with nothing to bank."
        case "repaired":
            return f"Three shields! {who} raised a rampart, making {NUMBERS[facts['ramparts']]}."
        case "won":
            return f"{who} saved the beer and won with {counted(facts['score'], 'point')}!"
    return ""


def spoken(dice: list[str]) -> str:
    """Dice in notation as one would say them: `two green jugs and a red skull`."""
    names = [die.replace(":", " ") for die in dice]
    return listing(
        f"a {name}" if names.count(name) == 1 else f"{NUMBERS[names.count(name)]} {name}s"
        for name in dict.fromkeys(names)
    )


def prompt(state: BuccaneersState) -> str:
    if state.phase == "raid":
        return "Three boots! Whose rampart will you kick down?"
    whole = state.turn.lock()
    if not whole.can_roll:
        if any(choice.again for choice in state.turn.choices()):
            cause = "Three shields" if whole.shielded else "Too few dice"
            return f"{cause}: stop, or leave one unlocked and roll again?"
        return f"{'Three shields end' if whole.shielded else 'Running out of dice ends'} your turn."
    if whole.skulls == SKULLS_TO_BUST - 1:
        return "One more skull is a bust. Stop, or roll again?"
    return "Stop, or roll again?"


def describe(state: BuccaneersState, move: Move, voice: Voice) -> str:
    match move:
        case Raid(seat):
            return _raid(state, seat, voice)
        case Spare():
            return "Spare everyone"
        case Lock(again, leave):
            label = (
                f"roll again ({risk(state, move)})" if again else f"stop and {gain(state, move)}"
            )
            if leave:
                label = f"leave {spoken(written(leave))}, {label}"
            return label.capitalize()
    return str(move)


def gain(state: BuccaneersState, move: Lock) -> str:
    """What stopping would do: `bank 2 points`."""
    before, after = state.island, state.stopping(state.turn.lock(move.leave))
    points = after.score - before.score
    banked = f"bank {counted(points, 'point') if points else 'nothing'}"
    if after.score >= state.game.rules.target:
        return f"{banked} to win"
    if after.ramparts > before.ramparts:
        return f"{banked}, raising a rampart" if points else "raise a rampart"
    return banked


def risk(state: BuccaneersState, move: Lock) -> str:
    """The danger in the next roll: `12% to bust`."""
    chance = bust_risk(state.turn.lock(move.leave), state.game.sides)
    if not chance:
        return "no risk"
    return "under 1% to bust" if chance < 0.01 else f"{chance:.0%} to bust"


def _raid(state: BuccaneersState, seat: int, voice: Voice) -> str:
    island = state.islands[seat]
    points = counted(island.score, "point")
    if island.exposed and state.game.rules.raid_collapses:
        return f"Raid {voice.whom(seat)}, wiping out {points}"
    return f"Raid {voice.whom(seat)} ({points}, {island.ramparts} of {RAMPARTS} ramparts)"
