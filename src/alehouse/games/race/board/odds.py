"""A player's luck on the road, beside the odds."""

from collections.abc import Iterable

from alehouse.core.game import Step
from alehouse.drawing.board import Luck
from alehouse.games.race import moves as m
from alehouse.games.race.state import RaceState

_LABELS = {m.ON_TIME: "Trains on time", m.LATE: "Trains late", m.LIFT: "Cars that stopped"}


def luck(steps: Iterable[Step], seat: int) -> list[Luck]:
    got, expected = dict.fromkeys(_LABELS, 0), dict.fromkeys(_LABELS, 0.0)
    for step in steps:
        before = step.before
        assert isinstance(before, RaceState)
        for move, chance in before.chances() if before.mover == seat and before.trip else ():
            if isinstance(move, m.Plain) and move in _LABELS:
                got[move] += move == step.move
                expected[move] += chance
    return [
        Luck(name, got[move], expected[move]) for move, name in _LABELS.items() if expected[move]
    ]
