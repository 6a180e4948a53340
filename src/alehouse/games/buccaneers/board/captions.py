"""What the board says: over the dice, in place of the buttons, and in tips for a newcomer."""

from alehouse.core.events import Voice
from alehouse.core.text import counted
from alehouse.games.buccaneers.rules.dice import lockable
from alehouse.games.buccaneers.rules.events import Collapsed, Happened, Raided, Spared
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.moves import AGAIN
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd
from alehouse.games.buccaneers.rules.turn import SHIELDS_TO_REPAIR, busts
from alehouse.games.buccaneers.text import events, prompts

TIPS = {
    "goal": "Roll jugs to fill your beer, and stop before you have three skulls.",
    "head_start": "Going first is an edge, so some players began with points to make up for it.",
    "stop": "Each jug is a point once you stop. Roll again for more, but three skulls spill them.",
    "leave": "Jugs and shields lock by themselves. Tap one to free it, and it is rolled again.",
    "shields": "Three locked shields end your turn, and rebuild a rampart if one has fallen.",
    "forfeit": "Three locked shields end your turn with no points, but rebuild a fallen rampart.",
    "exposed": "Your ramparts can't take another bust: it would cost you all your points.",
    "raid": "Tap a rival to fell a rampart. With one or none left, a bust takes all their points.",
    "overrun": "Tap a rival to fell a rampart. If it is their last, they lose all their points.",
}


def result(last: TurnEnd, target: int, voice: Voice) -> tuple[str, str]:
    """A title and a line on how a turn ended."""
    who, whom = voice.who(last.seat), voice.whom(last.seat)
    if last.won:
        return "The beer is saved!", f"{who} won with {counted(last.after.score, 'point')}."
    if last.outcome == "collapsed":
        lost = counted(last.before.score, "point") if last.before.score else "nothing"
        return "Overrun!", f"{who} went bust and lost {lost}. New ramparts went up."
    if last.outcome == "bust":
        if jugs := last.dice.lock().jugs:
            return "Bust!", f"{who} spilled {counted(jugs, 'jug')} and lost a rampart."
        return "Bust!", f"{who} lost a rampart."
    title = f"{counted(last.points, 'point')} for {whom}" if last.points else f"Nothing for {whom}"
    if last.repaired:
        return title, "Three shields rebuilt a rampart."
    return title, f"{target - last.after.score} more to win."


def under_way(state: BuccaneersState, happened: list[Happened], voice: Voice) -> tuple[str, str]:
    """A title and a line on a turn that has not ended."""
    if not state.roll and not state.last_turn:
        return "Save the beer!", _goal(state)
    match happened:
        case [*_, Collapsed(seat, lost)]:
            return "Overrun!", f"The raid cost {voice.whom(seat)} {counted(lost, 'point')}."
        case [*_, Raided() as raid]:
            return "Three boots!", events.raid(raid, voice)
        case [*_, Spared() as mercy]:
            return "Three boots!", events.word(mercy, voice)
    if state.phase == "raid":
        return "Three boots!", f"{voice.who(state.seat)} may kick down a rampart."
    title = "Your roll" if state.seat == voice.you else f"{voice.whose(state.seat)} roll"
    if not busts(state.turn.skulls + 1):
        return title, f"{counted(len(state.turn.jug), 'die', 'dice')} left in the jug."
    if cost := state.island.score - state.island.after_bust().score:
        return title, f"One more skull costs {counted(cost, 'banked point')}!"
    return title, "One more skull is a bust!"


def _goal(state: BuccaneersState) -> str:
    points = counted(state.game.rules.target, "point")
    if any(island.score for island in state.islands):
        return f"The first to {points} wins. Head starts count."
    return f"The first to {points} wins."


def to_rebuild(shields: int, island: Island) -> str:
    """Over the rack of shields."""
    if (missing := SHIELDS_TO_REPAIR - shields) <= 0:
        return "Turn ends"
    return f"{missing} to rebuild" if island.ramparts < RAMPARTS else f"{missing} to end turn"


def meanwhile(state: BuccaneersState, voice: Voice) -> str:
    """What stands in place of the buttons for someone who has no move."""
    if state.phase == "over":
        return f"Three cheers for {voice.whom(state.seat)}!"
    if state.phase == "raid":
        return "Whose rampart will fall?"
    if state.phase != "lock":
        return "Rolling again…" if state.roll else f"The jug goes to {voice.whom(state.seat)}."
    choice = "Your choice" if state.seat == voice.you else f"{voice.whose(state.seat)} choice"
    stop = prompts.gain(state.stopping())
    if AGAIN not in state.moves():
        return f"{choice}: {stop}."
    return f"{choice}: {stop}, or roll again ({prompts.risk(state.risk(AGAIN))})?"


def invitation(state: BuccaneersState, voice: Voice) -> str:
    """Under the button for a first roll. On a shared device it says who is to tap."""
    return "or tap the jug" if state.seat == voice.you else f"{voice.whose(state.seat)} turn"


def tips(state: BuccaneersState) -> tuple[str, ...]:
    """The tips that suit the player's next tap, the most pressing first."""
    rules = state.game.rules
    if state.phase == "raid":
        return ("overrun" if rules.raid_collapses else "raid",)
    if state.phase != "lock":
        return ("goal", "head_start") if any(rules.head_start or ()) else ("goal",)
    must_stop = state.turn.lock().must_stop
    suits = {
        "shields" if rules.shields_score else "forfeit": must_stop == "shields",
        "stop": not must_stop,
        "exposed": not must_stop and state.island.exposed and state.island.score,
        "leave": not must_stop and lockable(state.roll),
    }
    return tuple(kind for kind, suited in suits.items() if suited)
