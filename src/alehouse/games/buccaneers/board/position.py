"""A turn at a real table, as it is entered for the coach. Whoever asks is seat 0."""

from typing import Annotated, Literal

from markupsafe import Markup
from msgspec.structs import replace
from pydantic import Field, PlainSerializer, PlainValidator

from alehouse.core.errors import InputError, unknown
from alehouse.core.game import State, View
from alehouse.drawing import macro
from alehouse.drawing.position import MOST, Edit, Entered, Listed, Numbers, PositionForm, Unfinished
from alehouse.games.buccaneers.board import PACKAGE, possible
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.rules.dice import ALL_DICE, DIE, HAND, Die, colours, without
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.moves import Roll
from alehouse.games.buccaneers.rules.notation import read_dice
from alehouse.games.buccaneers.rules.refusals import NoRaid
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.games.buccaneers.rules.turn import Turn
from alehouse.games.buccaneers.text.dice import named
from alehouse.language import N_, _

_Die = Annotated[Die, PlainValidator(lambda die: read_dice([str(die)])[0]), PlainSerializer(str)]
_Dice = Annotated[tuple[_Die, ...], Field(max_length=MOST), Listed]
_TO_TAP = (
    N_("tap the last die that you just rolled"),
    N_("tap two more dice that you just rolled"),
    N_("tap the three dice that you just rolled"),
)


class Position(Entered):
    scores: Numbers = ()
    """In the order of play from the asker. A player who is left out is as at the start."""
    ramparts: Numbers = ()
    locked: _Dice = ()
    """Before this roll."""
    roll: _Dice = ()
    decision: Literal["raid", "lock"] | None = None
    """By default a raid, where the roll allows one."""

    def islands(self, game: Buccaneers) -> tuple[Island, ...]:
        players = game.players
        scores = self.scores + game.rules.starting_scores(players)[len(self.scores) :]
        return tuple(map(Island, scores[:players], self.ramparts + (RAMPARTS,) * players))


class BuccaneersPositionForm(PositionForm[Position]):
    game: Buccaneers
    stylesheet = "board/position.css"

    def blank(self) -> Position:
        return Position()

    def draw(self, position: Position) -> Markup:
        islands = position.islands(self.game)
        state = BuccaneersState(self.game, 0, 0, islands, turn=Turn(showing=position.roll))
        asks = state.earns_raid or position.decision == "raid"
        decision = (position.decision or "raid") if asks else None
        form = macro(PACKAGE, "position.html", "form")
        names = {die: named(die) for die in DIE.values()}
        return form(position, islands, names, self.game.sides, decision)

    def tap(self, position: Position, words: list[str]) -> Edit:
        game = self.game
        islands, seats = position.islands(game), [*map(str, range(game.players))]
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

    def view(self, position: Position) -> View:
        game, islands = self.game, position.islands(self.game)
        locked, roll = tuple(sorted(position.locked)), tuple(sorted(position.roll))
        possible.check_islands(game, islands)
        possible.check_dice(game, locked, roll)
        if missing := HAND - len(roll):
            raise Unfinished(_(_TO_TAP[missing - 1]))
        turn = Turn(without(ALL_DICE, colours(locked + roll)), locked=locked).roll(Roll(roll))
        state = BuccaneersState(game, 0, 0, islands, "lock", turn, roll)
        if state.earns_raid and position.decision != "lock":
            return replace(state, phase="raid").view(0)
        if position.decision == "raid" and turn.three_boots:
            raise InputError(_("no rival has a rampart left to raid"))
        if position.decision == "raid":
            raise InputError(game.word_refusal(NoRaid("no boots")))
        return state.view(0)

    def after(self, position: Position, state: State) -> Edit:
        """After a raid the same roll is still to be locked. After a stop, it is the next turn's."""
        assert isinstance(state, BuccaneersState)
        edit = {
            "scores": [island.score for island in state.islands],
            "ramparts": [island.ramparts for island in state.islands],
        }
        if state.phase == "lock":
            return {**edit, "decision": "lock"}
        return {**edit, "locked": state.turn.locked, "roll": (), "decision": None}
