"""A game of Beer Buccaneers at one moment: the order of a turn's steps, and what each one does."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import CHANCE, Move, Odds, OpenView, State, View
from alehouse.games.buccaneers.rules import events as ev
from alehouse.games.buccaneers.rules import refusals
from alehouse.games.buccaneers.rules.base import BuccaneersBase
from alehouse.games.buccaneers.rules.dice import Dice, colours, written
from alehouse.games.buccaneers.rules.island import Island
from alehouse.games.buccaneers.rules.moves import SPARE, STOP, Draw, Lock, Raid, Roll, Spare
from alehouse.games.buccaneers.rules.odds import bust_risk
from alehouse.games.buccaneers.rules.turn import Turn, split

Phase = Literal["draw", "roll", "raid", "lock", "over"]


class TurnEnd(Struct, frozen=True):
    """How a turn ended, which stays on show while the next one begins, or how it would end."""

    seat: int
    roll: Dice
    """Its last roll."""
    dice: Turn
    before: Island
    after: Island
    won: bool = False

    @property
    def points(self) -> int:
        return self.after.score - self.before.score

    @property
    def repaired(self) -> bool:
        """For a stop: whether it raises a rampart."""
        return self.after.ramparts > self.before.ramparts

    @property
    def outcome(self) -> Literal["banked", "bust", "collapsed"]:
        if not self.dice.bust:
            return "banked"
        return "collapsed" if self.before.exposed else "bust"

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "outcome": self.outcome,
            "roll": written(self.roll),
            "locked": written(self.dice.locked),
            "points": self.points,
            "ramparts": self.after.ramparts - self.before.ramparts,
        }


class BuccaneersState(State, frozen=True):
    game: BuccaneersBase
    seat: int
    """Whose turn it is, also while chance acts. At the end, the winner."""
    islands: tuple[Island, ...]
    phase: Phase = "draw"
    turn: Turn = Turn()
    roll: Dice = ()
    """This turn's latest roll, skulls and all."""
    last_turn: TurnEnd | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.seat,) if self.actor is None else ()

    def _standings(self) -> list[tuple[int]]:
        return [(island.score,) for island in self.islands]

    @property
    def island(self) -> Island:
        """That of the player whose turn it is."""
        return self.islands[self.seat]

    @property
    def at_stake(self) -> int:
        """The jugs that are locked or showing, which a bust would lose."""
        return self.turn.lock().jugs

    @property
    def earns_raid(self) -> bool:
        """Three boots in one roll earn a raid, if there is anyone to raid."""
        return self.turn.three_boots and bool(self.raids())

    def raids(self) -> tuple[Raid, ...]:
        return tuple(Raid(seat) for seat in range(self.game.players) if not self._immune(seat))

    def _immune(self, seat: int) -> Literal["oneself", "no seat", "no rampart"] | None:
        """A raid is on another player, who has a rampart standing."""
        if seat == self.seat:
            return "oneself"
        if seat not in range(self.game.players):
            return "no seat"
        return None if self.islands[seat].ramparts else "no rampart"

    def raiding(self, victim: int) -> tuple[Island, bool]:
        """What a raid leaves of an island, and whether that is by a collapse."""
        after = self.islands[victim].after_raid(self.game.rules.raid_collapses)
        return after, after.ramparts > self.islands[victim].ramparts

    def stopping(self, move: Lock = STOP) -> TurnEnd:
        """How the turn ends if the player locks as this move does, and stops."""
        rules, turn, before = self.game.rules, self.turn.lock(move.leave), self.island
        after = before.after_stop(turn.jugs, turn.shielded, rules.shields_score)
        return TurnEnd(self.seat, self.roll, turn, before, after, after.wins(rules.target))

    def risk(self, move: Lock) -> float:
        """The probability of a bust if the player locks as this move does, and rolls again."""
        return bust_risk(self.turn.lock(move.leave), self.game.sides)

    def _moves(self) -> tuple[Move, ...]:
        return (*self.raids(), SPARE) if self.phase == "raid" else self.turn.choices()

    def _chances(self) -> Odds:
        return self.turn.draws() if self.phase == "draw" else self.game.rolls[self.turn.hand]

    def _allows(self, move: Move) -> bool:
        if type(move) is Draw and self.phase == "draw":
            return not self.turn.refuses_draw(move)
        if type(move) is Roll and self.phase == "roll":
            return self.game.hands.get(move) == self.turn.hand
        return move in self.moves()

    def _why_not(self, move: Move) -> str:
        refusal = self._refusal(move)
        return self.game.word_refusal(refusal) if refusal else super()._why_not(move)

    def _refusal(self, move: Move) -> refusals.Refusal | None:
        turn = self.turn
        match self.phase, move:
            case "draw", Draw() as draw:
                return turn.refuses_draw(draw)
            case "roll", Roll(dice):
                in_hand = colours(dice) == turn.hand
                return self.game.refuses_faces(dice) if in_hand else refusals.NotInHand(turn.hand)
            case "raid", Raid(seat):
                cause = self._immune(seat)
                return refusals.WrongVictim(cause, seat, self.moves()) if cause else None
            case "raid", Spare():
                return None
            case "lock", Lock() as lock:
                return turn.refuses_lock(lock)
            case "lock", Raid() | Spare() if self.earns_raid:
                return refusals.NoRaid("chosen")
            case "lock", Raid() | Spare():
                return refusals.NoRaid("no victim" if turn.three_boots else "no boots")
        return refusals.OutOfOrder(self.phase, self.moves())

    def _apply(self, move: Move, events: list[ev.Happened]) -> "BuccaneersState":
        if type(move) is Draw:
            return self._draw(move, events)
        if type(move) is Roll:
            return self._roll(move, events)
        if type(move) is Lock:
            return self._lock(move, events)
        if type(move) is Raid:
            return self._raid(move.seat, events)
        events.append(ev.Spared(self.seat))
        return replace(self, phase="lock")

    def _draw(self, move: Draw, events: list[ev.Happened]) -> "BuccaneersState":
        events.append(ev.Drew(self.seat, written(move.colours)))
        return replace(self, phase="roll", turn=self.turn.draw(move))

    def _roll(self, move: Roll, events: list[ev.Happened]) -> "BuccaneersState":
        """Three skulls in a turn are a bust. Otherwise the player has the choice."""
        events.append(ev.Rolled(self.seat, written(move.dice)))
        turn = self.turn.roll(move)
        rolled = replace(self, actor=self.seat, phase="lock", turn=turn, roll=move.dice)
        if turn.bust:
            return rolled._bust(events)
        return replace(rolled, phase="raid") if rolled.earns_raid else rolled

    def _bust(self, events: list[ev.Happened]) -> "BuccaneersState":
        before, after = self.island, self.island.after_bust()
        events.append(ev.Bust(self.seat, self.turn.skulls, self.at_stake))
        if before.exposed:
            events.append(ev.Collapsed(self.seat, before.score))
        else:
            events.append(ev.Breached(self.seat, after.ramparts))
        return self._end_turn(TurnEnd(self.seat, self.roll, self.turn, before, after), events)

    def _raid(self, victim: int, events: list[ev.Happened]) -> "BuccaneersState":
        """One of the victim's ramparts falls, and the turn goes on."""
        before, (after, collapses) = self.islands[victim], self.raiding(victim)
        events.append(ev.Raided(self.seat, victim, before.ramparts - 1))
        if collapses:
            events.append(ev.Collapsed(victim, before.score))
        return replace(self, phase="lock", islands=self._with(victim, after))

    def _lock(self, move: Lock, events: list[ev.Happened]) -> "BuccaneersState":
        locking, _ = split(self.turn.showing, move.leave)
        events.append(ev.Locked(self.seat, written(locking), written(move.leave), move.again))
        if not move.again:
            return self._stop(self.stopping(move), events)
        turn = self.turn.lock(move.leave)
        return replace(self, actor=CHANCE, phase="draw" if turn.must_draw else "roll", turn=turn)

    def _stop(self, end: TurnEnd, events: list[ev.Happened]) -> "BuccaneersState":
        events.append(ev.Banked(self.seat, end.points, end.after.score))
        if end.repaired:
            events.append(ev.Repaired(self.seat, end.after.ramparts))
        return self._end_turn(end, events)

    def _end_turn(self, end: TurnEnd, events: list[ev.Happened]) -> "BuccaneersState":
        """The dice go back in the jug. The target wins at once; otherwise the jug passes on."""
        game, islands = self.game, self._with(self.seat, end.after)
        if end.won:
            events.append(ev.Won(self.seat, end.after.score))
            return BuccaneersState(game, None, self.seat, islands, "over", last_turn=end)
        return BuccaneersState(game, CHANCE, (self.seat + 1) % game.players, islands, last_turn=end)

    def _with(self, seat: int, island: Island) -> tuple[Island, ...]:
        return (*self.islands[:seat], island, *self.islands[seat + 1 :])

    def _table(self) -> dict[str, Any]:
        return {
            "scores": [island.score for island in self.islands],
            "ramparts": [island.ramparts for island in self.islands],
            "target": self.game.rules.target,
            "turn": self.seat,
            "phase": self.phase,
            "jug": written(self.turn.jug),
            "hand": written(self.turn.hand),
            "showing": written(self.turn.showing),
            "locked": written(self.turn.locked),
            "roll": written(self.roll),
            "at_stake": self.at_stake,
            "last_turn": self.last_turn and self.last_turn.to_json(),
        }


def seen(view: View) -> BuccaneersState:
    """The state behind a view. Nothing in this game is hidden."""
    assert isinstance(view, OpenView)
    assert isinstance(view.state, BuccaneersState)
    return view.state
