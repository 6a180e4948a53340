"""The board's controls: which dice can be tapped, and what the buttons then say and play."""

from itertools import combinations
from typing import NamedTuple

from alehouse.drawing.board import Scene
from alehouse.games.buccaneers import words
from alehouse.games.buccaneers.dice import JUG, SHIELD, Dice, only
from alehouse.games.buccaneers.moves import Lock
from alehouse.games.buccaneers.odds import bust_risk
from alehouse.games.buccaneers.state import BuccaneersState


class Offer(NamedTuple):
    """A button. Without a move it is disabled, and its detail says why."""

    move: str
    label: str
    detail: str = ""
    marked: bool = False
    risk: float = 0


class Choice(NamedTuple):
    """The two buttons while just these dice of the roll are left unlocked."""

    left: tuple[int, ...]
    when: str
    jugs: int
    shields: int
    stop: Offer
    again: Offer


def picks(roll: Dice) -> dict[int, str]:
    """The pick that leaves a die unlocked, by its place in the roll."""
    return {place: f"leave{place}" for place, die in enumerate(roll) if die.face in (JUG, SHIELD)}


def choices(state: BuccaneersState, scene: Scene) -> list[Choice]:
    """One for each set of dice that can be left, beginning with none."""
    places = picks(state.roll)
    return [
        _choice(state, scene, places, left)
        for size in range(len(places) + 1)
        for left in combinations(places, size)
    ]


def _choice(
    state: BuccaneersState, scene: Scene, places: dict[int, str], left: tuple[int, ...]
) -> Choice:
    leave = tuple(state.roll[place] for place in left)
    turn, stop, again = state.turn.lock(leave), Lock(False, leave), Lock(True, leave)
    when = " ".join(pick if place in left else f"!{pick}" for place, pick in places.items())
    stopping = Offer(str(stop), "Stop", words.gain(state, stop), stop == scene.marked)
    if again in scene.moves:
        risk, marked = bust_risk(turn, state.game.sides), again == scene.marked
        rolling = Offer(str(again), "Roll again", words.risk(state, again), marked, risk)
    elif any(isinstance(move, Lock) and move.again for move in scene.moves):
        rolling = Offer(
            "", "Roll again", f"tap a {'shield' if turn.shielded else 'die'} to free it"
        )
    else:
        rolling = Offer("", "Roll again", "too few dice are left")
    return Choice(left, when, turn.jugs, len(only(turn.locked, SHIELD)), stopping, rolling)
