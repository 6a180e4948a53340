"""Second opinions on a decision, from ten times the effort of `best` and of the coach."""

from collections.abc import Iterator

from alehouse.core.game import Move, View
from alehouse.games.booty.bots.best.search import PLAY, Effort, Search, engine_for
from alehouse.games.booty.coach import THOROUGH
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.race.bots.best import search
from alehouse.games.race.coach import forecast
from alehouse.games.race.rules.state import RaceState, state_of

TIMES = 10


def opinions(view: View) -> Iterator[dict[Move, float]]:
    """Each has every move's chance to win. There is none for a game that doesn't search."""
    if isinstance(view, BootyView):
        searching = Search(engine_for(view.game), view)
        for effort in (PLAY._replace(each=1), THOROUGH):
            rated = searching.rate(Effort(*(TIMES * part for part in effort)))
            yield dict(zip(view.moves(), map(float, rated), strict=True))
    elif view.game.name == "race":
        yield from _race(state_of(view))


def _race(state: RaceState) -> Iterator[dict[Move, float]]:
    """As `best` plays, which fears being late, and as the rules score."""
    fit, seat = forecast.fitted(), state.mover
    ahead = forecast.Evidence.of(state).forecast(fit)
    for cautious in (True, False):
        rated = search.rate(state, cautious=cautious, width=TIMES * search.WIDTH)
        top = max(rated.values())
        yield {
            move: ahead.less(seat, fit.trust * (top - points)).chances()[seat]
            for move, points in rated.items()
        }
