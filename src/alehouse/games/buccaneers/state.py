"""A game of Beer Buccaneers at one moment: the order of a turn's steps, and what each one does."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.core.game import CHANCE, Move, Odds, State
from alehouse.games.buccaneers.dice import Dice, written
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.moves import SPARE, Draw, Lock, Raid, Roll
from alehouse.games.buccaneers.refusals import why_not
from alehouse.games.buccaneers.turn import Turn, split

if TYPE_CHECKING:
    from alehouse.games.buccaneers.game import Buccaneers

Phase = Literal["draw", "roll", "raid", "lock", "over"]


class LastTurn(Struct, frozen=True):
    """A finished turn, which stays on show while the next one begins."""

    seat: int
    roll: Dice
    """Its last roll."""
    dice: Turn
    before: Island
    after: Island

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
            "points": self.after.score - self.before.score,
            "ramparts": self.after.ramparts - self.before.ramparts,
        }


class BuccaneersState(State, frozen=True):
    game: "Buccaneers"
    seat: int
    """Whose turn it is, also while chance acts. At the end, the winner."""
    islands: tuple[Island, ...]
    phase: Phase = "draw"
    turn: Turn = Turn()
    roll: Dice = ()
    """This turn's latest roll, skulls and all."""
    last_turn: LastTurn | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.seat,) if self.actor is None else ()

    @property
    def island(self) -> Island:
        """That of the player whose turn it is."""
        return self.islands[self.seat]

    @property
    def at_stake(self) -> int:
        """The jugs that are locked or showing, which a bust would lose."""
        return self.turn.lock().jugs

    def raids(self) -> tuple[Raid, ...]:
        """One for each other player with a rampart standing."""
        return tuple(
            Raid(seat)
            for seat, island in enumerate(self.islands)
            if seat != self.seat and island.ramparts
        )

    def stopping(self, turn: Turn) -> Island:
        """The player's island if they stop with these dice locked."""
        return self.island.after_stop(turn.jugs, turn.shielded, self.game.rules.shields_score)

    def wins_with(self, turn: Turn) -> bool:
        """Whether stopping with these dice locked wins the game."""
        return self.stopping(turn).score >= self.game.rules.target

    def _moves(self) -> tuple[Move, ...]:
        return (*self.raids(), SPARE) if self.phase == "raid" else self.turn.choices()

    def _chances(self) -> Odds:
        return self.turn.draws() if self.phase == "draw" else self.game.rolls[self.turn.hand]

    def _allows(self, move: Move) -> bool:
        if self.phase == "draw":
            return self.turn.can_draw(move)
        if self.phase == "roll":
            return self.game.hands.get(move) == self.turn.hand
        return move in self._moves()

    def _why_not(self, move: Move) -> str:
        return why_not(self, move)

    def _apply(self, move: Move, events: list[Event]) -> "BuccaneersState":
        if type(move) is Draw:
            return self._draw(move, events)
        if type(move) is Roll:
            return self._roll(move, events)
        if type(move) is Lock:
            return self._lock(move, events)
        if type(move) is Raid:
            return self._raid(move.seat, events)
        events.append(Event("spared", self.seat))
        return replace(self, phase="lock")

    def _draw(self, move: Draw, events: list[Event]) -> "BuccaneersState":
        events.append(Event("drew", self.seat, {"colours": written(move.colours)}))
        return replace(self, phase="roll", turn=self.turn.draw(move))

    def _roll(self, move: Roll, events: list[Event]) -> "BuccaneersState":
        """Three skulls in a turn are a bust. Three boots in a roll earn a raid."""
        turn = self.turn.roll(move)
        events.append(Event("rolled", self.seat, {"dice": written(move.dice)}))
        phase = "raid" if turn.three_boots and self.raids() else "lock"
        rolled = replace(self, actor=self.seat, phase=phase, turn=turn, roll=move.dice)
        return rolled._bust(events) if turn.bust else rolled

    def _bust(self, events: list[Event]) -> "BuccaneersState":
        island = self.island.after_bust()
        events.append(Event("bust", self.seat, {"skulls": self.turn.skulls, "lost": self.at_stake}))
        if self.island.exposed:
            events.append(Event("collapsed", self.seat, {"lost": self.island.score}))
        else:
            events.append(Event("breached", self.seat, {"ramparts": island.ramparts}))
        return self._end_turn(self.turn, island, events)

    def _raid(self, victim: int, events: list[Event]) -> "BuccaneersState":
        """One of the victim's ramparts falls, and the turn goes on."""
        before = self.islands[victim]
        after = before.after_raid(self.game.rules.raid_collapses)
        facts = {"victim": victim, "ramparts": before.ramparts - 1}
        events.append(Event("raided", self.seat, facts))
        if after.ramparts > before.ramparts:
            events.append(Event("collapsed", victim, {"lost": before.score}))
        return replace(self, phase="lock", islands=self._with(victim, after))

    def _lock(self, move: Lock, events: list[Event]) -> "BuccaneersState":
        locking, _ = split(self.turn.showing, move.leave)
        facts = {"dice": written(locking), "left": written(move.leave), "again": move.again}
        events.append(Event("locked", self.seat, facts))
        turn = self.turn.lock(move.leave)
        if move.again:
            phase = "draw" if turn.must_draw else "roll"
            return replace(self, actor=CHANCE, phase=phase, turn=turn)
        return self._stop(turn, events)

    def _stop(self, turn: Turn, events: list[Event]) -> "BuccaneersState":
        before, island = self.island, self.stopping(turn)
        facts = {"points": island.score - before.score, "score": island.score}
        events.append(Event("banked", self.seat, facts))
        if island.ramparts > before.ramparts:
            events.append(Event("repaired", self.seat, {"ramparts": island.ramparts}))
        return self._end_turn(turn, island, events)

    def _end_turn(self, turn: Turn, island: Island, events: list[Event]) -> "BuccaneersState":
        """The dice go back in the jug. The target wins at once; otherwise the jug passes on."""
        game, islands = self.game, self._with(self.seat, island)
        last = LastTurn(self.seat, self.roll, turn, self.island, island)
        if island.score >= game.rules.target:
            events.append(Event("won", self.seat, {"score": island.score}))
            return BuccaneersState(game, None, self.seat, islands, "over", last_turn=last)
        next_seat = (self.seat + 1) % game.players
        return BuccaneersState(game, CHANCE, next_seat, islands, last_turn=last)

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
