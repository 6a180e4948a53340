"""The board's controls: which dice can be tapped, and what the buttons then say and play."""

from itertools import combinations
from typing import NamedTuple

from alehouse.drawing.board import Compared, Scene
from alehouse.games.buccaneers.rules.dice import Dice, lockable
from alehouse.games.buccaneers.rules.moves import Lock
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.games.buccaneers.text import prompts
from alehouse.language import _, pgettext


class Button(NamedTuple):
    """Without a move it is disabled, and its detail says why."""

    move: str
    label: str
    detail: str = ""
    marked: bool = False
    risk: float = 0
    compared: Compared | None = None


class ButtonPair(NamedTuple):
    """The two buttons while just these dice of the roll are left unlocked."""

    left: tuple[int, ...]
    when: str
    jugs: int
    shields: int
    stop: Button
    again: Button


def picks(roll: Dice) -> dict[int, str]:
    """The pick that leaves a die unlocked, by its place in the roll."""
    return {place: f"leave{place}" for place, die in enumerate(roll) if die in lockable(roll)}


def choices(state: BuccaneersState, scene: Scene) -> list[ButtonPair]:
    """One for each set of dice that can be left, beginning with none."""
    places = picks(state.roll)
    return [
        _choice(state, scene, places, left)
        for size in range(len(places) + 1)
        for left in combinations(places, size)
    ]


def played_as(state: BuccaneersState, scene: Scene, lock: Lock) -> tuple[Button, tuple[int, ...]]:
    """The button that makes a move, and the places in the roll of the dice that it leaves."""
    pairs = choices(state, scene)
    offers = ((pair.again if lock.again else pair.stop, pair.left) for pair in pairs)
    return next(offer for offer in offers if offer[0].move == str(lock))


def _choice(
    state: BuccaneersState, scene: Scene, places: dict[int, str], left: tuple[int, ...]
) -> ButtonPair:
    leave = tuple(state.roll[place] for place in left)
    stop, again = Lock(False, leave), Lock(True, leave)
    end = state.stopping(stop)
    when = " ".join(pick if place in left else f"!{pick}" for place, pick in places.items())
    stopping = Button(
        str(stop), pgettext("rolling", "Stop"), prompts.gain(end), stop == scene.marked
    )
    label = _("Roll again")
    if again in scene.moves:
        risk = state.risk(again)
        rolling = Button(str(again), label, prompts.risk(risk), again == scene.marked, risk)
    else:
        rolling = Button("", label, prompts.to_tap(state.turn.to_free(leave)))
    return ButtonPair(left, when, end.dice.jugs, end.dice.shields, stopping, rolling)
