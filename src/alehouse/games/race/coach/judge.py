"""The race's judge: a forecast of the final scores, less what `best` finds that a move gives up."""

from functools import lru_cache

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.core.match import shares
from alehouse.games.race.coach import forecast, reasons
from alehouse.games.race.rules.state import RaceState, Stage, state_of
from alehouse.language import speaking


class RaceJudge(Judge):
    def standing(self, state: State) -> tuple[float, ...]:
        assert isinstance(state, RaceState)
        if state.actor is None:
            return shares(state)
        if state.stage is not Stage.ROAD:
            return _forecast(state).chances()
        # One car or one delay can decide the race, which no bell curve shows.
        outcomes = [(p, self.standing(state.play(luck))) for luck, p in state.chances()]
        seats = range(self.game.players)
        return tuple(sum(p * chances[seat] for p, chances in outcomes) for seat in seats)

    def advise(self, view: View, *, quick: bool = False) -> Advice:
        """It is always as thorough as `best`, which is quick enough, so the two never disagree."""
        if not view.moves():
            return []
        state = state_of(view)
        ahead, losses = _forecast(state), forecast.losses(state)
        return [
            (move, ahead.less(state.mover, forecast.fitted().trust * loss).chances()[state.mover])
            for move, loss in losses.items()
        ]

    def reason(self, view: View, move: Move, voice: Voice) -> str:
        with speaking(voice.language):
            return reasons.reason(state_of(view), move, voice, forecast.losses(state_of(view)))


@lru_cache(maxsize=4)
def _forecast(state: RaceState) -> forecast.Forecast:
    return forecast.Evidence.of(state).forecast(forecast.fitted())
