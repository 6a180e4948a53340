"""The coach's judge: chances from the engine, and reasons in the words of the table."""

from typing import TYPE_CHECKING

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.games.buccaneers.game import Buccaneers, seen
from alehouse.games.buccaneers.reasons import Reasons
from alehouse.games.buccaneers.state import BuccaneersState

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
        return Reasons(self._engine, seen(view), voice).of(move)


judge = BuccaneersJudge
