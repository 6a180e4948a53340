"""A turn at a real table, as it is entered for the coach. Whoever asks is seat 0."""

from typing import Annotated, Literal

from markupsafe import Markup
from pydantic import Field, PlainSerializer, PlainValidator

from alehouse.core.errors import unknown
from alehouse.core.game import View
from alehouse.drawing import macro
from alehouse.drawing.position import MOST, Edit, Entered, Listed, Numbers, Unfinished
from alehouse.games.buccaneers import possible
from alehouse.games.buccaneers.dice import ALL_DICE, HAND, Colour, Die, Face, without
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.island import RAMPARTS, Island
from alehouse.games.buccaneers.moves import Roll, read_dice
from alehouse.games.buccaneers.state import BuccaneersState
from alehouse.games.buccaneers.turn import Turn

_Die = Annotated[Die, PlainValidator(lambda die: read_dice([str(die)])[0]), PlainSerializer(str)]
_Dice = Annotated[tuple[_Die, ...], Field(max_length=MOST), Listed]


class Position(Entered):
    scores: Numbers = ()
    """In the order of play from the asker. A player who is left out is as at the start."""
    ramparts: Numbers = ()
    locked: _Dice = ()
    """Before this roll."""
    roll: _Dice = ()
    decision: Literal["raid", "lock"] | None = None
    """By default a raid, where the roll allows one."""

    def islands(self, players: int) -> tuple[Island, ...]:
        scores, ramparts = self.scores + (0,) * players, self.ramparts + (RAMPARTS,) * players
        return tuple(map(Island, scores[:players], ramparts))


def form(game: Buccaneers, position: Position) -> Markup:
    islands = position.islands(game.players)
    palette = [Die(colour, face) for colour in Colour for face in Face]
    raid = possible.raid(position.roll, islands)
    decision = (position.decision or "raid") if raid or position.decision == "raid" else None
    draw = macro("alehouse.games.buccaneers", "position.html", "form")
    return draw(position, islands, palette, game.sides, decision)


def tap(game: Buccaneers, position: Position, words: list[str]) -> Edit:
    islands, seats = position.islands(game.players), [*map(str, range(game.players))]
    match words:
        case ["add", "roll", die]:
            so_far = position.roll if len(position.roll) < HAND else ()
            return {"roll": (*so_far, die), "decision": None}
        case ["add", "locked", die]:
            return {"locked": (*position.locked, die)}
        case ["remove", "roll", die]:
            return {"roll": without(position.roll, read_dice([die])), "decision": None}
        case ["remove", "locked", die]:
            return {"locked": without(position.locked, read_dice([die]))}
        case ["clear"]:
            return {"roll": (), "locked": (), "decision": None}
        case ["decision", decision]:
            return {"decision": decision}
        case ["score", seat, "1" | "-1" as step] if seat in seats:
            scores = [island.score for island in islands]
            scores[int(seat)] = max(min(scores[int(seat)] + int(step), game.rules.target), 0)
            return {"scores": scores}
        case ["ramparts", seat, standing] if seat in seats:
            ramparts: list[object] = [island.ramparts for island in islands]
            ramparts[int(seat)] = standing
            return {"ramparts": ramparts}
    raise unknown("tap", " ".join(words), ["add", "remove", "clear", "score", "ramparts"])


def view(game: Buccaneers, position: Position) -> View:
    islands = position.islands(game.players)
    locked, roll = tuple(sorted(position.locked)), tuple(sorted(position.roll))
    possible.check_islands(game, islands)
    possible.check_dice(game, locked, roll)
    if missing := HAND - len(roll):
        dice = ("the last die", "two more dice", "the three dice")[missing - 1]
        raise Unfinished(f"tap {dice} that you just rolled")
    if position.decision == "raid":
        possible.check_raid(roll, islands)
    raiding = possible.raid(roll, islands) and position.decision != "lock"
    jug = without(ALL_DICE, (die.colour for die in locked + roll))
    turn = Turn(jug, locked=locked).roll(Roll(roll))
    return BuccaneersState(game, 0, 0, islands, "raid" if raiding else "lock", turn, roll).view(0)


def after(position: Position, state: BuccaneersState) -> Edit:
    """After a raid the same roll is still to be locked. After a stop, it is the next turn's."""
    edit = {
        "scores": [island.score for island in state.islands],
        "ramparts": [island.ramparts for island in state.islands],
    }
    if state.phase == "lock":
        return {**edit, "decision": "lock"}
    return {**edit, "locked": state.turn.locked, "roll": (), "decision": None}
