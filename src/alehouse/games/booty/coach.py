"""The engine's estimates as a judge of positions and moves."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Game, Move, State, View
from alehouse.core.match import shares
from alehouse.core.text import counted
from alehouse.games.booty.cards import HAND, NAMES, spoken
from alehouse.games.booty.engine.hands import odds, tally
from alehouse.games.booty.engine.search import PLAY, Effort, Ending, Search, engine_for
from alehouse.games.booty.game import Booty
from alehouse.games.booty.grid import Square, moved
from alehouse.games.booty.moves import Draw, Play
from alehouse.games.booty.state import BootyState
from alehouse.games.booty.view import BootyView

QUICK = Effort(answered=80, each=2)
THOROUGH = Effort(answered=2 * PLAY.answered, pursued=2 * PLAY.pursued, each=16)
NOTABLE = 0.15
"""A smaller chance of a plunder of one's own isn't mentioned."""


class BootyJudge(Judge):
    game: Booty

    def standing(self, state: State) -> tuple[float, ...]:
        """The mover ends its turn as looks best to it, and that is weighed with both hands seen."""
        assert isinstance(state, BootyState)
        if state.actor is None:
            return shares(state)
        table = state.table
        if table.phase in ("deal", "turn_up"):
            return 0.5, 0.5
        if table.phase == "draw":
            if len(state.deck) < HAND - len(state.hands[table.mover]):
                return self.standing(state.play(Draw(state.deck[0])))
            table = replace(table, phase="play", mover=1 - table.mover, turn=table.turn + 1)
        seat = table.mover
        view = self.game.view_of(replace(state, actor=seat, table=table), seat)
        search = Search(engine_for(self.game), view)
        plan, guard = divmod(int(search.glances.argmax()), self.game.board.columns)
        rival = odds(state.hands[1 - seat], tally(state.deck))
        chance = float(search.glance(slice(plan, plan + 1), rival)[0, guard].clip(0, 1))
        return (1 - chance, chance) if seat else (chance, 1 - chance)

    def advise(self, view: View, *, quick: bool = False) -> Advice:
        if not view.moves():
            return []
        rated = _search(view).rate(QUICK if quick else THOROUGH)
        moves, order = view.moves(), np.argsort(-rated, kind="stable")
        return [(moves[at], float(rated[at].clip(0, 1))) for at in order]

    def reason(self, view: View, move: Move, voice: Voice) -> str:
        assert isinstance(view, BootyView)
        search, number = _search(view), view.moves().index(move)
        ending = max(search.endings_of(number, THOROUGH.each), key=search.answered)
        opening = ""
        if isinstance(move, Play):
            opening = _cards(
                search, move, search.plans.last_play(number, ending.plan), ending, voice
            )
        if search.ends_game(ending):
            result = {0: "loses", 1: "ties", 2: "wins"}[round(2 * search.answered(ending))]
            return f"{opening}That {result} the game."
        risk, hope = search.outlook(ending)
        outlook = f"{voice.whose(1 - search.seat)} chance to plunder is {_percent(risk)}"
        if hope >= NOTABLE:
            outlook += (
                f", and {voice.whose(search.seat)} chance to plunder next is {_percent(hope)}"
            )
        if isinstance(move, Play):
            guard = Square(*ending.pirate)
            verb = "leave the pirate on" if guard == view.table.pirate else "move the pirate to"
            return f"{opening}Then {verb} {guard}, and {outlook}."
        return f"Then {outlook}."


@lru_cache(maxsize=2)
def _search(view: BootyView) -> Search:
    """Advice and the reasons for it share their work."""
    return Search(engine_for(view.game), view)


def _cards(search: Search, move: Play, last: Play, ending: Ending, voice: Voice) -> str:
    """What the rest of the turn's cards do, as a sentence and a space, or nothing."""
    view = search.view
    taken = view.game.board.runs(moved(moved(view.table.coins, move.square), last.square))
    won = int(search.plans.booties[ending.plan]) - view.table.booty[search.seat]
    plunder = f"{counted(len(taken), 'coin')}, and {voice.whom(1 - search.seat)} must bury {won}"
    if view.plays_left == 1:
        return f"It plunders {plunder}. " if taken else ""
    column = last.square.column
    start = Square(column, moved(view.table.coins, move.square)[column])
    follow = f"Follow it with a {spoken(NAMES[last.card])}, from {start} to {last.square}"
    return f"{follow}: that plunders {plunder}. " if taken else f"{follow}. "


def _percent(chance: float) -> str:
    """Only what is certain is rounded to 0% or 100%."""
    certain = min(chance, 1 - chance) < 1e-4
    return f"{chance if certain else min(max(chance, 0.01), 0.99):.0%}"


def judge(game: Game) -> Judge:
    return BootyJudge(game)
