"""Each theme is true of its puzzles, by what the real rules and the engine make of them."""

import pytest
from support import booty

import alehouse
from alehouse.core.parts.themes import Themes
from alehouse.games.booty import Booty
from alehouse.games.booty.bots.best.search import PlanEnd, Search, engine_for
from alehouse.games.booty.puzzles.prospects import Prospects
from alehouse.learn.puzzles import shipped

TWO_PAIRS = """
    o o . . . .
    . . . . . .
    . . o . . .
    . . . . . .
    . . . . . o
    . . . o . .
    . . . . o .
"""


def missed(state, better, played):
    view, voice = state.view(0), alehouse.Voice(["Anna", "Ben"], 0)
    themes, better, played = Themes.of(state.game), state.read(better), state.read(played)
    return themes.theme_of(view, better, played).id, themes.explain(view, (better,), played, voice)


def test_a_plunder_that_needs_the_edge_is_stopping_short():
    flags = booty.flags_on([5, 6, 5, 3, 2, 3])
    state = booty.position(TWO_PAIRS, hand="6 6 6 6 5", jolly_rogers=flags)
    theme, reason = missed(state, "play 5 c7", "play 6 a1")
    assert theme == "stop-short"
    assert "The edge stops the 5 early, on c7." in reason
    assert "The turn plunders a7, b7 and c7, and Ben must bury 3 coins." in reason


@pytest.mark.parametrize("theme", ["plunder", "stop-short", "richer"])
def test_every_solution_of_a_plunder_costs_the_rival_coins(theme):
    for puzzle in [each for each in shipped(Booty) if each.theme == theme][::3]:
        state = puzzle.state()
        rival = 1 - state.actor
        for line in puzzle.lines:
            after = booty.after(state, *line)
            assert after.table.booty[rival] < state.table.booty[rival] or after.winners


def test_the_risk_in_a_reason_is_the_engines():
    for puzzle in [each for each in shipped(Booty) if each.theme == "guard"][::3]:
        state = puzzle.state()
        view = state.view(state.actor)
        for move in (puzzle.answers[0], puzzle.tempting):
            prospect = Prospects(view).after(state.read(move))
            risk, _hope = Search(engine_for(state.game), view).outlook(
                PlanEnd(0, tuple(prospect.pirate))
            )
            assert prospect.risk == pytest.approx(risk, abs=0.001)
