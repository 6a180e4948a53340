"""The coach's judge: chances from the engine, and why it ranks a move where it does."""

from typing import TYPE_CHECKING

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Game, Move, State, View
from alehouse.core.text import counted
from alehouse.games.buccaneers.bots.medium import threat
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import AGAIN, SPARE, Lock, Raid
from alehouse.games.buccaneers.rules.odds import CERTAIN, hauls
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd, seen
from alehouse.games.buccaneers.rules.turn import repairs
from alehouse.games.buccaneers.text.dice import spoken
from alehouse.language import listing

if TYPE_CHECKING:
    from alehouse.games.buccaneers.bots.engine import Engine

SLIM = 0.2
"""A smaller risk of a bust is called unlikely."""
BEHIND = 3
"""Trailing by so many points is a reason to roll."""
CLOSE = 0.001
"""Chances that differ by less are about the same."""
TELLING = 0.1
"""A smaller difference in the faces of an average roll explains nothing."""


class BuccaneersJudge(Judge):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.exact = game.players == 2

    @property
    def _engine(self) -> "Engine":
        from alehouse.games.buccaneers.bots.engine import engine  # loads numpy

        return engine(self.game)

    def standing(self, state: State) -> tuple[float, ...]:
        assert isinstance(state, BuccaneersState)
        return self._engine.standing(state)

    def advise(self, view: View, *, quick: bool = False) -> Advice:
        return self._engine.ranked(seen(view)) if view.moves() else []

    def reason(self, view: View, move: Move, voice: Voice) -> str:
        return Reasons(self._engine, seen(view), voice).of(move)


class Reasons:
    """Each reason argues the engine's verdict: for the best move, and against the others."""

    def __init__(self, engine: "Engine", state: BuccaneersState, voice: Voice) -> None:
        self.engine, self.state, self.voice = engine, state, voice
        self.rated = dict(engine.ranked(state))
        self.best = next(iter(self.rated))
        locks = [move for move in self.rated if isinstance(move, Lock)]
        self.stops = [move for move in locks if not move.again]
        self.rolls = [move for move in locks if move.again]

    def of(self, move: Move) -> str:
        if isinstance(move, Lock):
            return self._again(move) if move.again else self._stop(move)
        if isinstance(move, Raid):
            does = _raid(self.state, move.seat, self.voice)
            helps = self.rated[move] < self.rated[SPARE]
            return f"{does} That does them a favour." if helps else does
        if move == self.best:
            return (
                "A raid would only bring a rival with little to lose nearer to three new ramparts."
            )
        return "Leaves every rampart standing, though a raid costs nothing."

    def _stop(self, move: Lock) -> str:
        state = self.state
        stop, better = state.stopping(move), state.stopping(self.stops[0])
        does = _does(stop)
        if stop.won:
            return f"{does}."
        if stop.points < better.points:
            return f"{does}, throwing away {counted(better.points - stop.points, 'jug')}."
        if better.repaired and not stop.repaired:
            return f"{does}, but the rampart that three shields would raise is worth more."
        if self.best in self.rolls:
            return f"{does}, but stops too soon: {listing(self._spurs(self.rolls[0])[:2])}."
        if stop.points > state.stopping().points:
            return f"{does}, which a third locked shield would forfeit."
        if not self.rolls:
            return f"{does}, as too few dice are left to roll."
        if not state.risk(self.rolls[0]):
            return f"{does}, and another roll has nothing better to offer."
        return f"{does} and avoids a bust, which would cost {_stake(state)}."

    def _again(self, move: Lock) -> str:
        state = self.state
        if state.stopping(self.stops[0]).won:
            return "Passes up a win."
        if self.best not in self.rolls:
            if not state.risk(move):
                return "Can't bust on this roll, but stands to gain no more than stopping does."
            return f"Not worth the risk: a bust would cost {_stake(state)}. {self._odds(move)}"
        if move != self.best:
            return self._second_best(move, self.rolls[0])
        spurs = listing(self._spurs(move)[:2])
        said = f"A free roll: {spurs}."
        if state.risk(move):
            said = f"Worth the risk: {spurs}. {self._odds(move)}"
        if not move.leave:
            return said
        edge = self._edge(move, AGAIN) if AGAIN in self.rated else "keeps the turn going"
        leaving = f"Leaving it {edge}." if len(move.leave) == 1 else f"Leaving them {edge}."
        return f"{said} {leaving}"

    def _second_best(self, move: Lock, best: Lock) -> str:
        left = spoken(best.leave)
        if self.rated[best] - self.rated[move] < CLOSE:
            if best.leave:
                return f"About as good as leaving {left}."
            return "About as good as locking everything."
        if best.leave:
            return f"Leaving {left} is better: it {self._edge(best, move)}."
        return f"Locking everything is better: it {self._edge(best, move)}."

    def _spurs(self, move: Lock) -> list[str]:
        """What speaks for rolling on, the weightiest first. There is always something."""
        state, voice, risk = self.state, self.voice, self.state.risk(move)
        turn, island, target = state.turn.lock(move.leave), state.island, state.game.rules.target
        stop, spurs = state.stopping(self.stops[0]), []
        if not risk:
            spurs.append("the next roll can't be a bust")
        if (leader := threat(state)) is not None:
            needs = counted(target - state.islands[leader].score, "more point")
            spurs.append(f"{needs} would win it for {voice.whom(leader)}")
        elif (gap := max(each.score for each in state.islands) - stop.after.score) >= BEHIND:
            spurs.append(f"stopping leaves {voice.whom(state.seat)} {gap} points behind")
        # With a jug left unlocked, "more" could count from those showing or from those locked.
        if turn.jugs == state.at_stake and 0 < (short := target - island.score - turn.jugs) <= 2:
            spurs.append(f"{counted(short, 'more jug')} would win the game")
        if risk and state.at_stake <= 1 and not (island.exposed and island.score):
            spurs.append("only 1 point is at stake" if state.at_stake else "no points are at stake")
        if repairs(turn.shields + 1) and island.ramparts < RAMPARTS and not stop.repaired:
            spurs.append("one more shield would raise a rampart")
        gain = f"an average roll brings {self._average(move, 'jugs'):.1f} jugs"
        return [*spurs, f"{gain}, with a bust unlikely" if 0 < risk < SLIM else gain]

    def _odds(self, move: Lock) -> str:
        """The gamble in the coach's own figures, of which the move's chance is the average."""
        state, risk = self.state, self.state.risk(move)
        rivals = state.islands[state.seat + 1 :] + state.islands[: state.seat]
        bust = self.engine.between_turns(state.island.after_bust(), rivals)
        if risk > CERTAIN:
            return "The bust is certain."
        held = (self.rated[move] - risk * bust) / (1 - risk)
        won, lost, kept = map(_about, (held, bust, self.rated[self.stops[0]]))
        if won == lost:
            return "The game is all but decided either way."
        return (
            f"The chance to win is {won} if the roll holds and {lost} if not, "
            f"against {kept} for stopping."
        )

    def _average(self, move: Lock, face: str) -> float:
        odds = hauls(self.state.turn.lock(move.leave), self.state.game.sides)
        return sum(int(getattr(haul, face)) * probability for haul, probability in odds)

    def _edge(self, better: Lock, worse: Lock) -> str:
        """What one way to roll again has over another."""
        state = self.state
        good, bad = (state.turn.lock(move.leave) for move in (better, worse))
        if good.jugs > bad.jugs:
            return f"keeps {counted(good.jugs - bad.jugs, 'more jug')}"
        if good.shields > bad.shields and state.island.ramparts < RAMPARTS:
            return "keeps more shields towards a rampart"
        if state.risk(better) + CLOSE < state.risk(worse):
            return "makes a bust less likely"
        more, fewer = (self._average(move, "jugs") for move in (better, worse))
        if more >= fewer + TELLING:
            return f"brings more jugs, {more:.1f} a roll against {fewer:.1f}"
        fewer, more = (self._average(move, "skulls") for move in (better, worse))
        if more >= fewer + TELLING:
            return f"brings fewer skulls, {fewer:.1f} a roll against {more:.1f}"
        if len(good.locked) < len(bad.locked):
            return "keeps more dice in play, for a longer turn"
        return "leaves a better mix of dice for the rolls to come"


def _does(stop: TurnEnd) -> str:
    """The main clause of a reason to stop."""
    points = counted(stop.points, "point")
    if stop.won:
        return f"Banks {points} to win"
    if stop.repaired:
        return f"Banks {points}, raising a rampart" if stop.points else "Raises a rampart"
    return f"Banks {points}" if stop.points else "Banks nothing"


def _stake(state: BuccaneersState) -> str:
    """What a bust would cost. A jug that is left unlocked counts, since stopping could bank it."""
    island, jugs = state.island, state.at_stake
    spilled = counted(jugs, "jug")
    if not island.exposed:
        return f"{spilled} and a rampart" if jugs else "a rampart but no points"
    if island.score:
        banked = counted(island.score, "banked point")
        return f"{spilled} and {banked}" if jugs else banked
    return f"{spilled if jugs else 'nothing'} while putting all three ramparts back up"


def _about(chance: float) -> str:
    """Near either end the tenths tell."""
    if 0.05 < chance < 0.95:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def _raid(state: BuccaneersState, seat: int, voice: Voice) -> str:
    island, whose = state.islands[seat], voice.whose(seat)
    (after, collapses), points = state.raiding(seat), counted(island.score, "point")
    if collapses and island.score:
        return f"Wipes out {whose} {points}, and puts all three of {whose} ramparts back up."
    if collapses:
        return f"Wipes out no points, and puts all three of {whose} ramparts back up."
    if island.exposed:
        return f"Fells {whose} last rampart, so that one repair won't make that island safe."
    if after.exposed and island.score:
        return f"Leaves {whose} {points} one bust from being lost."
    return f"Leaves {voice.whom(seat)} with {counted(after.ramparts, 'rampart')} to guard {points}."
