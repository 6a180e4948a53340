"""How the dice fell for a player, beside what the odds promised."""

from collections.abc import Sequence

from alehouse.core.game import Step
from alehouse.drawing.board import Luck
from alehouse.games.buccaneers.dice import GREEN, SIDES, Face, count
from alehouse.games.buccaneers.moves import Draw, Roll
from alehouse.games.buccaneers.odds import bust_risk
from alehouse.games.buccaneers.state import BuccaneersState


def luck(steps: Sequence[Step], seat: int) -> list[Luck]:
    """Each draw is set beside the jug that it came from, and each roll beside the dice in hand."""
    faces = {face: f"{face}s rolled".capitalize() for face in Face}
    rows = {label: [0.0, 0.0] for label in ("Green dice drawn", *faces.values(), "Busts")}

    def add(label: str, got: float, expected: float) -> None:
        rows[label][0] += got
        rows[label][1] += expected

    for step in steps:
        state, move = step.before, step.move
        assert isinstance(state, BuccaneersState)
        if state.seat != seat:
            continue
        turn, sides = state.turn, state.game.sides
        if isinstance(move, Draw):
            share = turn.jug.count(GREEN) / len(turn.jug)
            add("Green dice drawn", move.colours.count(GREEN), share * len(move.colours))
        elif isinstance(move, Roll):
            for face, label in faces.items():
                expected = sum(sides[colour][face] for colour in turn.hand) / SIDES
                add(label, count(move.dice, face), expected)
            add("Busts", turn.roll(move).bust, bust_risk(turn, sides))
    return [Luck(label, got, expected) for label, (got, expected) in rows.items()]
