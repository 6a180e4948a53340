"""The engine's estimates as a judge of positions and moves."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from alehouse.bots.judge import Advice, Judge
from alehouse.core.events import Voice
from alehouse.core.game import Move, State, View
from alehouse.core.match import shares
from alehouse.games.booty.bots.best.hands import odds, tally
from alehouse.games.booty.bots.best.search import PLAY, Effort, PlanEnd, Search, engine_for
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, NAMES
from alehouse.games.booty.rules.grid import Square, moved
from alehouse.games.booty.rules.moves import Draw, Play
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.nouns import a_card, coins
from alehouse.language import _, speaking

QUICK = Effort(answered=80, each=2)
THOROUGH = Effort(answered=2 * PLAY.answered, pursued=2 * PLAY.pursued, each=16)
NOTABLE = 0.15
"""A smaller chance of a gain of one's own isn't mentioned."""


class BootyJudge(Judge):
    game: Booty
    noise = 0.02  # in about 1 decision in 100, QUICK puts the move that `best` plays further behind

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
        sentences: list[str] = []
        with speaking(voice.language):
            if isinstance(move, Play):
                sentences += _cards(view, move, search.plans.last_play(number, ending.plan), voice)
            return " ".join([*sentences, *_outlook(search, ending, voice)])


@lru_cache(maxsize=2)
def _search(view: BootyView) -> Search:
    """Advice and the reasons for it share their work."""
    return Search(engine_for(view.game), view)


def _cards(view: BootyView, move: Play, last: Play, voice: Voice) -> Iterator[str]:
    """What the rest of the turn's cards do, if that is worth a sentence."""
    grid, rival, end = view.game.grid, 1 - view.table.mover, last.square
    halfway = moved(view.table.coins, move.square)
    if view.plays_left > 1:
        card, start = a_card(NAMES[last.card]), Square(end.column, halfway[end.column])
        yield _("Follow it with {card}, from {start} to {end}.", card=card, start=start, end=end)
    taken = grid.runs(moved(halfway, end))
    if owed := grid.owed(taken)[rival]:
        yield voice.say(
            rival,
            "It plunders {coins}, and you must bury {owed}.",
            "It plunders {coins}, and {name} must bury {owed}.",
            coins=coins(len(taken)),
            owed=owed,
        )
    elif taken:
        yield voice.say(
            rival,
            "It plunders {coins} but gains nothing, as none is in your columns.",
            "It plunders {coins} but gains nothing, as none is in {name}'s columns.",
            coins=coins(len(taken)),
        )


def _outlook(search: Search, ending: PlanEnd, voice: Voice) -> Iterator[str]:
    """How things stand once the turn is over."""
    if search.ends_game(ending):
        results = _("That loses the game."), _("That ties the game."), _("That wins the game.")
        yield results[round(2 * search.answered(ending))]
        return
    (risk, hope), guard = search.outlook(ending), Square(*ending.pirate)
    if search.view.plays_left and guard == search.view.table.pirate:
        yield _("Then leave the pirate on {square}.", square=guard)
    elif search.view.plays_left:
        yield _("Then move the pirate to {square}.", square=guard)
    yield voice.say(
        1 - search.seat,
        "After that, your chance to gain a coin is {chance:.0%}.",
        "After that, {name}'s chance to gain a coin is {chance:.0%}.",
        chance=_told(risk),
    )
    if hope >= NOTABLE:
        yield voice.say(
            search.seat,
            "Your chance to gain one next is about {chance:.0%}.",
            "{name}'s chance to gain one next is about {chance:.0%}.",
            chance=_told(hope),
        )


def _told(chance: float) -> float:
    """Only what is certain is rounded to 0% or 100%. The rarest hand is one in 26,334."""
    certain = min(chance, 1 - chance) < 2e-5
    return float(chance if certain else min(max(chance, 0.01), 0.99))
