"""What the board says: over the dice, in place of the buttons, and in tips for a newcomer."""

from alehouse.core.events import Voice
from alehouse.games.buccaneers.rules.dice import lockable
from alehouse.games.buccaneers.rules.events import Collapsed, Happened, Raided, Spared
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.moves import AGAIN
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd
from alehouse.games.buccaneers.rules.turn import SHIELDS_TO_REPAIR, busts
from alehouse.games.buccaneers.text import amounts, events, prompts
from alehouse.language import N_, _, ngettext

TIPS = {
    "goal": N_("Roll jugs to fill your beer, and stop before you have three skulls."),
    "head_start": N_(
        "Going first is an edge, so some players began with points to make up for it."
    ),
    "stop": N_(
        "Each jug is a point once you stop. Roll again for more, but three skulls spill them."
    ),
    "leave": N_("Jugs and shields lock by themselves. Tap one to free it, and it is rolled again."),
    "shields": N_("Three locked shields end your turn, and rebuild a rampart if one has fallen."),
    "forfeit": N_(
        "Three locked shields end your turn with no points, but rebuild a fallen rampart."
    ),
    "exposed": N_("Your ramparts can't take another bust: it would cost you all your points."),
    "raid": N_(
        "Tap a rival to fell a rampart. With one or none left, a bust takes all their points."
    ),
    "overrun": N_(
        "Tap a rival to fell a rampart. If it is their last, they lose all their points."
    ),
}


def result(last: TurnEnd, target: int, voice: Voice) -> tuple[str, str]:
    """A title and a line on how a turn ended."""
    seat = last.seat
    if last.won:
        points = amounts.points(last.after.score)
        won = voice.say(seat, "You won with {points}.", "{name} won with {points}.", points=points)
        return _("The beer is saved!"), won
    if last.outcome == "collapsed":
        return _("Overrun!"), _collapse(last, voice)
    if last.outcome == "bust":
        return _("Bust!"), _breach(last, voice)
    if last.points:
        points = amounts.points(last.points)
        title = voice.say(seat, "{points} for you", "{points} for {name}", points=points)
    else:
        title = voice.say(seat, "Nothing for you", "Nothing for {name}")
    if last.repaired:
        return title, _("Three shields rebuilt a rampart.")
    return title, ngettext("{n} more to win.", "{n} more to win.", target - last.after.score)


def _collapse(last: TurnEnd, voice: Voice) -> str:
    if not last.before.score:
        return voice.say(
            last.seat,
            "You went bust and lost nothing. New ramparts went up.",
            "{name} went bust and lost nothing. New ramparts went up.",
        )
    return voice.say(
        last.seat,
        "You went bust and lost {points}. New ramparts went up.",
        "{name} went bust and lost {points}. New ramparts went up.",
        points=amounts.points(last.before.score),
    )


def _breach(last: TurnEnd, voice: Voice) -> str:
    if not (jugs := last.dice.lock().jugs):
        return voice.say(last.seat, "You lost a rampart.", "{name} lost a rampart.")
    return voice.say(
        last.seat,
        "You spilled {jugs} and lost a rampart.",
        "{name} spilled {jugs} and lost a rampart.",
        jugs=amounts.jugs(jugs),
    )


def under_way(state: BuccaneersState, happened: list[Happened], voice: Voice) -> tuple[str, str]:
    """A title and a line on a turn that has not ended."""
    if not state.roll and not state.last_turn:
        return _("Save the beer!"), _goal(state)
    match happened:
        case [*_, Collapsed(seat, lost)]:
            return _("Overrun!"), voice.say(
                seat,
                "The raid cost you {points}.",
                "The raid cost {name} {points}.",
                points=amounts.points(lost),
            )
        case [*_, Raided() as raid]:
            return _("Three boots!"), events.raid(raid, voice)
        case [*_, Spared() as mercy]:
            return _("Three boots!"), events.word(mercy, voice)
    if state.phase == "raid":
        return _("Three boots!"), voice.say(
            state.seat, "You may kick down a rampart.", "{name} may kick down a rampart."
        )
    return voice.say(state.seat, "Your roll", "{name}'s roll"), _outlook(state)


def _outlook(state: BuccaneersState) -> str:
    if not busts(state.turn.skulls + 1):
        left = len(state.turn.jug)
        return ngettext("{n} die left in the jug.", "{n} dice left in the jug.", left)
    if cost := state.island.score - state.island.after_bust().score:
        return _("One more skull costs {points}!", points=amounts.banked_points(cost))
    return _("One more skull is a bust!")


def _goal(state: BuccaneersState) -> str:
    points = amounts.points(state.game.rules.target)
    if any(island.score for island in state.islands):
        return _("The first to {points} wins. Head starts count.", points=points)
    return _("The first to {points} wins.", points=points)


def to_rebuild(shields: int, island: Island) -> str:
    """Over the rack of shields."""
    if (missing := SHIELDS_TO_REPAIR - shields) <= 0:
        return _("Turn ends")
    if island.ramparts < RAMPARTS:
        return _("{number} to rebuild", number=missing)
    return _("{number} to end turn", number=missing)


def meanwhile(state: BuccaneersState, voice: Voice, *, halted: bool = False) -> str:
    """What stands in place of the buttons for someone who has no move."""
    seat = state.seat
    if state.phase == "over":
        return voice.say(seat, "Three cheers for you!", "Three cheers for {name}!")
    if state.phase == "raid":
        return _("Whose rampart will fall?")
    if state.phase != "lock" and state.roll:
        if halted:
            return voice.say(seat, "You chose to roll again.", "{name} chose to roll again.")
        return _("Rolling again…")
    if state.phase != "lock":
        return voice.say(seat, "The jug goes to you.", "The jug goes to {name}.")
    gain = prompts.gain(state.stopping())
    if AGAIN not in state.moves():
        return voice.say(seat, "Your choice: {gain}.", "{name}'s choice: {gain}.", gain=gain)
    return voice.say(
        seat,
        "Your choice: {gain}, or roll again ({risk})?",
        "{name}'s choice: {gain}, or roll again ({risk})?",
        gain=gain,
        risk=prompts.risk(state.risk(AGAIN)),
    )


def invitation(state: BuccaneersState, voice: Voice) -> str:
    """Under the button for a first roll. On a shared device it says who is to tap."""
    return voice.say(state.seat, "or tap the jug", "{name}'s turn")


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
