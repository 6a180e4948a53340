"""The coach's judge: chances from the engine, and reasons in the words of the table."""

from typing import TYPE_CHECKING

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.core.text import counted
from alehouse.games.buccaneers.dice import JUG, SHIELD, SIDES, SKULL, count, written
from alehouse.games.buccaneers.game import Buccaneers, seen
from alehouse.games.buccaneers.guess import threat
from alehouse.games.buccaneers.island import RAMPARTS
from alehouse.games.buccaneers.moves import Lock, Raid
from alehouse.games.buccaneers.odds import bust_risk
from alehouse.games.buccaneers.state import BuccaneersState
from alehouse.games.buccaneers.words import gain, spoken

if TYPE_CHECKING:
    from alehouse.games.buccaneers.engine import Engine


class BuccaneersJudge(Judge):
    game: Buccaneers

    def __init__(self, game: Buccaneers) -> None:
        super().__init__(game)
        self.exact = game.players == 2

    @property
    def _engine(self) -> "Engine":
        from alehouse.games.buccaneers.engine import engine  # loads numpy

        return engine(self.game)

    def standing(self, state: State) -> tuple[float, ...]:
        assert isinstance(state, BuccaneersState)
        return self._engine.standing(state)

    def advise(self, view: View, *, quick: bool = False) -> Advice:
        return self._engine.ranked(seen(view)) if view.moves() else []

    def reason(self, view: View, move: Move, voice: Voice) -> str:
        state = seen(view)
        if isinstance(move, Lock):
            return _again(state, move, voice) if move.again else _stop(state, move, voice)
        if isinstance(move, Raid):
            return _raid(state, move.seat, voice)
        return "Leaves every rampart standing, though a raid costs nothing."


judge = BuccaneersJudge


def _stop(state: BuccaneersState, move: Lock, voice: Voice) -> str:
    turn, whole = state.turn.lock(move.leave), state.turn.lock()
    after, usual = state.stopping(turn), state.stopping(whole)
    does = gain(state, move).replace("bank", "Banks").replace("raise a", "Raises a")
    if after.score >= state.game.rules.target:
        return f"{does}."
    if after.score > usual.score:
        return f"{does}, which a third locked shield would forfeit."
    if after.score < usual.score:
        return f"{does}, throwing away {counted(usual.score - after.score, 'jug')}."
    if after.ramparts < usual.ramparts:
        return f"{does}, but passes up the rampart that three shields would raise."
    if not whole.can_roll:
        return f"{does}: with everything locked, the turn is over."
    if risk := bust_risk(whole, state.game.sides):
        safe = f"{does} and avoids {_risk(risk)} of a bust, which would cost"
        return f"{safe} {_stake(state, whole.jugs)}.{_warning(state, voice)}"
    return f"{does}, though the next roll can't be a bust."


def _again(state: BuccaneersState, move: Lock, voice: Voice) -> str:
    turn = state.turn.lock(move.leave)
    if risk := bust_risk(turn, state.game.sides):
        danger = f"runs {_risk(risk)} of a bust, which would cost {_stake(state, turn.jugs)}"
    else:
        danger = "can't bust on the next roll"
    if state.stopping(state.turn.lock()).score >= state.game.rules.target:
        return f"Passes up a win, and {danger}."
    said = f"{_leaving(state, move)}. It {danger}" if move.leave else danger.capitalize()
    return f"{said}.{_warning(state, voice)}"


def _leaving(state: BuccaneersState, move: Lock) -> str:
    """What it does to leave those dice unlocked."""
    dice, whole = spoken(written(move.leave)), state.turn.lock()
    if whole.shielded:
        fallen = state.island.ramparts < RAMPARTS
        return f"Leaves {dice} to keep the turn going{', not to raise a rampart' * fallen}"
    if not whole.can_roll:
        return f"Leaves {dice} to have three dice to roll"
    if count(move.leave, JUG):
        return f"Gives up {dice} to roll {'them' if move.leave[1:] else 'it'} again"
    if move.leave[0] == move.leave[-1] and move.leave[0].face is SHIELD:
        colour = move.leave[0].colour
        sides = state.game.sides[colour]
        faces = f"{counted(sides[JUG], 'jug')} and {counted(sides[SKULL], 'skull')}"
        return f"Rolls {dice} again: a {colour} die has {faces} on its {SIDES} sides"
    return f"Rolls {dice} again, and draws fewer dice from the jug"


def _risk(chance: float) -> str:
    percent = round(100 * chance)
    if not percent:
        return "a tiny risk"
    return f"{'an' if percent in (8, 11, 18, *range(80, 90)) else 'a'} {percent}% risk"


def _stake(state: BuccaneersState, jugs: int) -> str:
    """What a bust would cost."""
    island, spilled = state.island, counted(jugs, "jug")
    if not island.exposed:
        return f"{spilled} and a rampart" if jugs else "only a rampart"
    if island.score:
        banked = counted(island.score, "banked point")
        return f"{spilled} and {banked}" if jugs else banked
    return f"{f'only {spilled}' if jugs else 'nothing'}, and put all three ramparts back up"


def _warning(state: BuccaneersState, voice: Voice) -> str:
    if (leader := threat(state)) is None:
        return ""
    needs = state.game.rules.target - state.islands[leader].score
    return f" {counted(needs, 'more point')} would win it for {voice.whom(leader)}."


def _raid(state: BuccaneersState, seat: int, voice: Voice) -> str:
    island, whose = state.islands[seat], voice.whose(seat)
    after = island.after_raid(state.game.rules.raid_collapses)
    points = counted(island.score, "point")
    if after.ramparts > island.ramparts:
        wipes = f"Wipes out {whose} {points}" if island.score else "Wipes out no points"
        return f"{wipes}, and puts all three of {whose} ramparts back up."
    if island.exposed:
        return f"Fells {whose} last rampart, so that one repair won't make that island safe."
    if after.exposed and island.score:
        return f"Leaves {whose} {points} one bust from being lost."
    return f"Leaves {voice.whom(seat)} {counted(after.ramparts, 'rampart')} to guard {points}."
