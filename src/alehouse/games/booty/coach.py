"""The engine's estimates as a judge of positions and moves."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.core.match import shares
from alehouse.core.text import counted
from alehouse.games.booty.bots.best.hands import odds, tally
from alehouse.games.booty.bots.best.search import PLAY, Effort, PlanEnd, Search, engine_for
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, NAMES
from alehouse.games.booty.rules.grid import Square, moved
from alehouse.games.booty.rules.moves import Draw, Play
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.events import spoken

QUICK = Effort(answered=80, each=2)
THOROUGH = Effort(answered=2 * PLAY.answered, pursued=2 * PLAY.pursued, each=16)
NOTABLE = 0.15
"""A smaller chance of a gain of one's own isn't mentioned."""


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
            table = table.next_turn(1 - table.mover)
        seat = table.mover
        view = replace(state, actor=seat, table=table).view(seat)
        assert isinstance(view, BootyView)
        search = Search(engine_for(self.game), view)
        plan, guard = divmod(int(search.glances.argmax()), self.game.grid.columns)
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
        sentences = []
        if isinstance(move, Play):
            sentences += _cards(view, move, search.plans.last_play(number, ending.plan), voice)
        return " ".join([*sentences, _outlook(search, ending, voice)])


@lru_cache(maxsize=2)
def _search(view: BootyView) -> Search:
    """Advice and the reasons for it share their work."""
    return Search(engine_for(view.game), view)


def _cards(view: BootyView, move: Play, last: Play, voice: Voice) -> list[str]:
    """What the rest of the turn's cards do, if that is worth a sentence."""
    grid, rival, end = view.game.grid, 1 - view.table.mover, last.square
    halfway = moved(view.table.coins, move.square)
    taken = grid.runs(moved(halfway, end))
    coins, whom, owed = counted(len(taken), "coin"), voice.whom(rival), grid.owed(taken)[rival]
    haul = f"plunders {coins}, and {whom} must bury {owed}"
    if not owed:
        haul = f"plunders {coins} but gains nothing, as none is in {voice.whose(rival)} columns"
    if view.plays_left == 1:
        return [f"It {haul}."] if taken else []
    card, start = spoken(NAMES[last.card]), Square(end.column, halfway[end.column])
    if not taken:
        return [f"Follow it with a {card}, from {start} to {end}."]
    return [f"Follow it with a {card}, from {start} to {end}: that {haul}."]


def _outlook(search: Search, ending: PlanEnd, voice: Voice) -> str:
    """How things stand once the turn is over."""
    if search.ends_game(ending):
        results = "That loses the game.", "That ties the game.", "That wins the game."
        return results[round(2 * search.answered(ending))]
    (risk, hope), guard = search.outlook(ending), Square(*ending.pirate)
    clauses = [f"{voice.whose(1 - search.seat)} chance to gain a coin is {_percent(risk)}"]
    if hope >= NOTABLE:
        own = voice.whose(search.seat)
        clauses.append(f"{own} chance to gain one next is about {_percent(hope)}")
    chances = ", and ".join(clauses)
    if not search.view.plays_left:
        return f"Then {chances}."
    if guard == search.view.table.pirate:
        return f"Then leave the pirate on {guard}, and {chances}."
    return f"Then move the pirate to {guard}, and {chances}."


def _percent(chance: float) -> str:
    """Only what is certain is rounded to 0% or 100%. The rarest hand is one in 26,334."""
    certain = min(chance, 1 - chance) < 2e-5
    return f"{chance if certain else min(max(chance, 0.01), 0.99):.0%}"
