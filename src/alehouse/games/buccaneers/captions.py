"""What the board says: over the dice, in place of the buttons, and in tips for a newcomer."""

from alehouse.core.events import Voice
from alehouse.core.text import counted
from alehouse.drawing.board import Scene
from alehouse.games.buccaneers import words
from alehouse.games.buccaneers.dice import JUG, SHIELD, only
from alehouse.games.buccaneers.moves import AGAIN, STOP
from alehouse.games.buccaneers.state import BuccaneersState, LastTurn
from alehouse.games.buccaneers.turn import SHIELDS_TO_REPAIR, SKULLS_TO_BUST

TIPS = {
    "goal": "Roll jugs to fill your beer, and stop before you have three skulls.",
    "stop": "Each jug is a point once you stop. Roll again for more, but three skulls spill them.",
    "leave": "Jugs and shields lock by themselves. Tap one to free it, and it is rolled again.",
    "shields": "Three locked shields rebuild a rampart and end your turn. Tap one to roll on.",
    "exposed": "Your ramparts can't take another bust: it would cost you all your points.",
    "raid": "Tap a rival to fell a rampart. With one or none left, a bust takes all their points.",
}


def _whose(voice: Voice, seat: int) -> str:
    return "Your" if seat == voice.you else voice.whose(seat)


def result(state: BuccaneersState, last: LastTurn, voice: Voice) -> tuple[str, str]:
    """A title and a line on how a turn ended."""
    who = voice.who(last.seat)
    if state.winners:
        return "The beer is saved!", f"{who} won with {counted(last.after.score, 'point')}."
    if last.outcome == "collapsed":
        lost = counted(last.before.score, "point") if last.before.score else "nothing"
        return "Overrun!", f"{who} went bust and lost {lost}. New ramparts went up."
    if last.outcome == "bust":
        jugs = last.dice.lock().jugs
        spilled = f"spilled {counted(jugs, 'jug')} and " if jugs else ""
        return "Bust!", f"{who} {spilled}lost a rampart."
    points = last.after.score - last.before.score
    title = f"{counted(points, 'point') if points else 'Nothing'} for {voice.whom(last.seat)}"
    if last.after.ramparts > last.before.ramparts:
        return title, "Three shields rebuilt a rampart."
    return title, f"{state.game.rules.target - last.after.score} more to win."


def under_way(state: BuccaneersState, scene: Scene) -> tuple[str, str]:
    """A title and a line on a turn that has not ended."""
    voice, turn = scene.voice, state.turn
    title = f"{_whose(voice, state.seat)} roll"
    if not state.roll and not state.last_turn:
        return "Save the beer!", f"The first to {counted(state.game.rules.target, 'point')} wins."
    for event in reversed(scene.events):
        if event.kind == "collapsed" and event.seat is not None:
            lost = counted(event.facts["lost"], "point")
            return "Overrun!", f"The raid cost {voice.whom(event.seat)} {lost}."
        if event.kind in ("raided", "spared"):
            return "Three boots!", event.text.removeprefix("Three boots! ")
    if state.phase == "raid":
        return "Three boots!", f"{voice.who(state.seat)} may kick down a rampart."
    if turn.skulls == SKULLS_TO_BUST - 1:
        cost = state.island.score if state.island.exposed else 0
        danger = f"costs {counted(cost, 'point')}" if cost else "is a bust"
        return title, f"One more skull {danger}!"
    return title, f"{counted(len(turn.jug), 'die', 'dice')} left in the jug."


def to_rebuild(shields: int) -> str:
    """Over the rack of shields."""
    missing = SHIELDS_TO_REPAIR - shields
    return f"{missing} to rebuild" if missing > 0 else "Turn ends"


def meanwhile(state: BuccaneersState, voice: Voice) -> str:
    """What stands in place of the buttons for someone who has no move."""
    if state.phase == "over":
        return f"Three cheers for {voice.whom(state.seat)}!"
    if state.phase == "raid":
        return "Whose rampart will fall?"
    if state.phase != "lock":
        return "Rolling again…" if state.roll else f"The jug goes to {voice.whom(state.seat)}."
    stop = f"{_whose(voice, state.seat)} choice: {words.gain(state, STOP)}"
    if AGAIN not in state.turn.choices():
        return f"{stop}."
    return f"{stop}, or roll again ({words.risk(state, AGAIN)})?"


def invitation(state: BuccaneersState, voice: Voice) -> str:
    """Under the button for a first roll. On a shared device it says who is to tap."""
    return "or tap the jug" if state.seat == voice.you else f"{voice.whose(state.seat)} turn"


def tips(state: BuccaneersState) -> tuple[str, ...]:
    """The tips that suit the player's next tap, the most pressing first."""
    if state.phase != "lock":
        return ("raid",) if state.phase == "raid" else ("goal",)
    whole = state.turn.lock()
    suits = {
        "shields": whole.shielded and any(choice.again for choice in state.turn.choices()),
        "stop": whole.can_roll,
        "exposed": whole.can_roll and state.island.exposed and state.island.score > 0,
        "leave": whole.can_roll and bool(only(state.roll, JUG, SHIELD)),
    }
    return tuple(kind for kind, suited in suits.items() if suited)
