"""Pig: roll a die as often as you dare. A 1 loses the turn's points; holding banks them."""

from typing import Any

from msgspec.structs import replace
from pydantic import Field

from alehouse import CHANCE, Event, Game, HouseRules, IllegalMove, Move, State


class PigRules(HouseRules):
    target: int = Field(default=100, ge=1, le=200, description="Points to win.")


class Say(Move, frozen=True):
    word: str

    def __str__(self) -> str:
        return self.word


class Die(Move, frozen=True):
    pips: int

    def __str__(self) -> str:
        return f"die {self.pips}"


ROLL, HOLD = Say("roll"), Say("hold")
ODDS = tuple((Die(pips), 1 / 6) for pips in range(1, 7))


class PigState(State, frozen=True):
    game: "Pig"
    turn: int
    scores: tuple[int, ...]
    at_stake: int = 0

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.turn,) if self.actor is None else ()

    def _standings(self) -> list[tuple[int]]:
        return [(score,) for score in self.scores]

    def _moves(self) -> tuple[Move, ...]:
        return (ROLL, HOLD) if self.at_stake else (ROLL,)

    def _chances(self) -> tuple[tuple[Move, float], ...]:
        return ODDS

    def _apply(self, move: Move, events: list[Event]) -> State:
        if move == ROLL:
            return replace(self, actor=CHANCE)
        if isinstance(move, Die):
            events.append(Event("rolled", self.turn, {"pips": move.pips}))
            if move.pips > 1:
                return replace(self, actor=self.turn, at_stake=self.at_stake + move.pips)
            events.append(Event("lost", self.turn, {"points": self.at_stake}))
            return self._next_turn(self.scores)
        events.append(Event("banked", self.turn, {"points": self.at_stake}))
        scores = list(self.scores)
        scores[self.turn] += self.at_stake
        if scores[self.turn] >= self.game.rules.target:
            return PigState(self.game, None, self.turn, tuple(scores))
        return self._next_turn(tuple(scores))

    def _next_turn(self, scores: tuple[int, ...]) -> State:
        seat = (self.turn + 1) % self.game.players
        return PigState(self.game, seat, seat, scores)

    def _table(self) -> dict[str, Any]:
        return {"scores": list(self.scores), "at_stake": self.at_stake}


class Pig(Game):
    name = "pig"
    title = "Pig"
    blurb = "Roll as often as you dare, but a 1 loses all that you haven't banked."
    credit = "A traditional dice game."
    player_counts = range(2, 5)
    Rules = PigRules
    rules: PigRules

    def start(self) -> State:
        return PigState(self, 0, 0, (0,) * self.players)

    def parse(self, notation: str) -> Move:
        for move in (ROLL, HOLD, *dict(ODDS)):
            if str(move) == notation:
                return move
        raise IllegalMove("in Pig you can roll or hold")
