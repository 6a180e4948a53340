"""The coach's judge: chances from the engine, and why it ranks a move where it does."""

from typing import TYPE_CHECKING

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Game, Move, State, View
from alehouse.games.buccaneers.bots.medium import threat
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.rules.moves import AGAIN, SPARE, Lock, Raid
from alehouse.games.buccaneers.rules.odds import CERTAIN, hauls
from alehouse.games.buccaneers.rules.state import BuccaneersState, TurnEnd, seen
from alehouse.games.buccaneers.rules.turn import repairs
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.dice import spoken
from alehouse.language import _, listing, ngettext, number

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
            does = raid_does(self.state, move.seat, self.voice)
            helps = self.rated[move] < self.rated[SPARE]
            return f"{does} {_('That does them a favour.')}" if helps else does
        if move == self.best:
            return _(
                "A raid would only bring a rival with little to lose nearer to three new ramparts."
            )
        return _("Leaves every rampart standing, though a raid costs nothing.")

    def _stop(self, move: Lock) -> str:
        state = self.state
        stop, better = state.stopping(move), state.stopping(self.stops[0])
        does = _does(stop)
        if stop.won:
            return f"{does}."
        if stop.points < better.points:
            wasted = amounts.jugs(better.points - stop.points)
            return _("{does}, throwing away {jugs}.", does=does, jugs=wasted)
        if better.repaired and not stop.repaired:
            return _(
                "{does}, but the rampart that three shields would raise is worth more.", does=does
            )
        if self.best in self.rolls:
            spurs = listing(self._spurs(self.rolls[0])[:2])
            return _("{does}, but stops too soon: {reasons}.", does=does, reasons=spurs)
        if stop.points > state.stopping().points:
            return _("{does}, which a third locked shield would forfeit.", does=does)
        if not self.rolls:
            return _("{does}, as too few dice are left to roll.", does=does)
        if not state.risk(self.rolls[0]):
            return _("{does}, and another roll has nothing better to offer.", does=does)
        return _(
            "{does} and avoids a bust, which would cost {stake}.", does=does, stake=stake(state)
        )

    def _again(self, move: Lock) -> str:
        state = self.state
        if state.stopping(self.stops[0]).won:
            return _("Passes up a win.")
        if self.best not in self.rolls:
            if not state.risk(move):
                return _("Can't bust on this roll, but stands to gain no more than stopping does.")
            said = _("Not worth the risk: a bust would cost {stake}.", stake=stake(state))
            return f"{said} {self._odds(move)}"
        if move != self.best:
            return self._second_best(move, self.rolls[0])
        spurs = listing(self._spurs(move)[:2])
        if state.risk(move):
            said = f"{_('Worth the risk: {reasons}.', reasons=spurs)} {self._odds(move)}"
        else:
            said = _("A free roll: {reasons}.", reasons=spurs)
        if not move.leave:
            return said
        edge = self._edge(move, AGAIN) if AGAIN in self.rated else _("it keeps the turn going")
        leaving = ngettext(
            "Leaving that die helps: {reason}.",
            "Leaving those dice helps: {reason}.",
            len(move.leave),
            reason=edge,
        )
        return f"{said} {leaving}"

    def _second_best(self, move: Lock, best: Lock) -> str:
        left = spoken(best.leave)
        if self.rated[best] - self.rated[move] < CLOSE:
            if best.leave:
                return _("About as good as leaving {dice}.", dice=left)
            return _("About as good as locking everything.")
        edge = self._edge(best, move)
        if best.leave:
            return _("Leaving {dice} is better: {reason}.", dice=left, reason=edge)
        return _("Locking everything is better: {reason}.", reason=edge)

    def _spurs(self, move: Lock) -> list[str]:
        """Clauses that speak for rolling on, the weightiest first. There is always one."""
        state, risk = self.state, self.state.risk(move)
        turn, island, target = state.turn.lock(move.leave), state.island, state.game.rules.target
        stop, spurs = state.stopping(self.stops[0]), []
        if not risk:
            spurs.append(_("the next roll can't be a bust"))
        if pressure := self._pressure(stop):
            spurs.append(pressure)
        # With a jug left unlocked, "more" could count from those showing or from those locked.
        if turn.jugs == state.at_stake and 0 < (short := target - island.score - turn.jugs) <= 2:
            spurs.append(
                ngettext(
                    "{n} more jug would win the game", "{n} more jugs would win the game", short
                )
            )
        if risk and state.at_stake <= 1 and not (island.exposed and island.score):
            spurs.append(
                _("only 1 point is at stake") if state.at_stake else _("no points are at stake")
            )
        if repairs(turn.shields + 1) and island.ramparts < RAMPARTS and not stop.repaired:
            spurs.append(_("one more shield would raise a rampart"))
        jugs = self._average(move, "jugs")
        if 0 < risk < SLIM:
            gain = _("an average roll brings {jugs:.1f} jugs, with a bust unlikely", jugs=jugs)
        else:
            gain = _("an average roll brings {jugs:.1f} jugs", jugs=jugs)
        return [*spurs, gain]

    def _pressure(self, stop: TurnEnd) -> str | None:
        """A clause on a rival who is about to win, or far ahead."""
        state = self.state
        if (leader := threat(state)) is not None:
            needs = state.game.rules.target - state.islands[leader].score
            return self.voice.say(
                leader,
                "{points} would win it for you",
                "{points} would win it for {name}",
                points=ngettext("{n} more point", "{n} more points", needs),
            )
        if (gap := max(each.score for each in state.islands) - stop.after.score) >= BEHIND:
            return self.voice.say(
                state.seat,
                "stopping leaves you {points} behind",
                "stopping leaves {name} {points} behind",
                points=amounts.points(gap),
            )
        return None

    def _odds(self, move: Lock) -> str:
        """The gamble in the coach's own figures, of which the move's chance is the average."""
        state, risk = self.state, self.state.risk(move)
        rivals = state.islands[state.seat + 1 :] + state.islands[: state.seat]
        bust = self.engine.between_turns(state.island.after_bust(), rivals)
        if risk > CERTAIN:
            return _("The bust is certain.")
        held = (self.rated[move] - risk * bust) / (1 - risk)
        won, lost, kept = map(_about, (held, bust, self.rated[self.stops[0]]))
        if won == lost:
            return _("The game is all but decided either way.")
        return _(
            "The chance to win is {won} if the roll holds and {lost} if not, "
            "against {kept} for stopping.",
            won=won,
            lost=lost,
            kept=kept,
        )

    def _average(self, move: Lock, face: str) -> float:
        odds = hauls(self.state.turn.lock(move.leave), self.state.game.sides)
        return sum(int(getattr(haul, face)) * probability for haul, probability in odds)

    def _edge(self, better: Lock, worse: Lock) -> str:
        """A clause on what one way to roll again has over another."""
        state = self.state
        good, bad = (state.turn.lock(move.leave) for move in (better, worse))
        if good.jugs > bad.jugs:
            return ngettext("it keeps {n} more jug", "it keeps {n} more jugs", good.jugs - bad.jugs)
        if good.shields > bad.shields and state.island.ramparts < RAMPARTS:
            return _("it keeps more shields towards a rampart")
        if state.risk(better) + CLOSE < state.risk(worse):
            return _("it makes a bust less likely")
        more, fewer = (self._average(move, "jugs") for move in (better, worse))
        if more >= fewer + TELLING:
            return _(
                "it brings more jugs, {more:.1f} a roll against {fewer:.1f}", more=more, fewer=fewer
            )
        fewer, more = (self._average(move, "skulls") for move in (better, worse))
        if more >= fewer + TELLING:
            return _(
                "it brings fewer skulls, {fewer:.1f} a roll against {more:.1f}",
                fewer=fewer,
                more=more,
            )
        if len(good.locked) < len(bad.locked):
            return _("it keeps more dice in play, for a longer turn")
        return _("it leaves a better mix of dice for the rolls to come")


def _does(stop: TurnEnd) -> str:
    """The main clause of a reason to stop, which could stand alone."""
    if not (n := stop.points):
        return _("Raises a rampart") if stop.repaired else _("Banks nothing")
    if stop.won:
        return ngettext("Banks {n} point to win", "Banks {n} points to win", n)
    if stop.repaired:
        return ngettext(
            "Banks {n} point, raising a rampart", "Banks {n} points, raising a rampart", n
        )
    return ngettext("Banks {n} point", "Banks {n} points", n)


def stake(state: BuccaneersState) -> str:
    """What a bust would cost. A jug that is left unlocked counts, since stopping could bank it."""
    island, jugs = state.island, state.at_stake
    spilled = amounts.jugs(jugs)
    if not island.exposed:
        return _("{jugs} and a rampart", jugs=spilled) if jugs else _("a rampart but no points")
    if island.score:
        banked = amounts.banked_points(island.score)
        return listing([spilled, banked]) if jugs else banked
    if jugs:
        return _("{jugs} while putting all three ramparts back up", jugs=spilled)
    return _("nothing while putting all three ramparts back up")


def _about(chance: float) -> str:
    """Near either end the tenths tell."""
    if 0.05 < chance < 0.95:
        return number(chance, ".0%")
    sign = "<" if chance < 0.001 else ">" if chance > 0.999 else ""
    return sign + number(min(max(chance, 0.001), 0.999), ".1%")


def raid_does(state: BuccaneersState, seat: int, voice: Voice) -> str:
    island, (after, collapses) = state.islands[seat], state.raiding(seat)
    points = amounts.points(island.score)
    if collapses and island.score:
        return voice.say(
            seat,
            "Wipes out your {points}, and puts all three of your ramparts back up.",
            "Wipes out {name}'s {points}, and puts all three of {name}'s ramparts back up.",
            points=points,
        )
    if collapses:
        return voice.say(
            seat,
            "Wipes out no points, and puts all three of your ramparts back up.",
            "Wipes out no points, and puts all three of {name}'s ramparts back up.",
        )
    if island.exposed:
        return voice.say(
            seat,
            "Fells your last rampart, so that one repair won't make that island safe.",
            "Fells {name}'s last rampart, so that one repair won't make that island safe.",
        )
    if after.exposed and island.score:
        return voice.say(
            seat,
            "Leaves your {points} one bust from being lost.",
            "Leaves {name}'s {points} one bust from being lost.",
            points=points,
        )
    return voice.say(
        seat,
        "Leaves you with {ramparts} to guard {points}.",
        "Leaves {name} with {ramparts} to guard {points}.",
        ramparts=amounts.ramparts(after.ramparts),
        points=points,
    )
