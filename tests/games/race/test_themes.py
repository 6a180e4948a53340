import pytest
from support.race import scene

import alehouse
from alehouse.core.parts.themes import Themes


@pytest.mark.parametrize(
    ("racer", "better", "worse", "theme", "said"),
    [
        ({"place": 1, "time": 23}, "bike 0", "taste", "home", "sure to reach the finish"),
        ({"place": 1, "time": 20}, "taste", "bike 0", "home", "With 4 TU left, it is too soon"),
        ({"place": 2}, "train 1", "hitch 1", "transport", "by public transport"),
        ({"place": 1}, "bike 2", "bike 0", "bottle", "Going to the Grand-Place would bring"),
        ({"place": 1, "alcohol": 4}, "bike 2", "taste", "drink", "rule out the bicycle"),
        ({"place": 1}, "buy", "bike 0", "beer", "Leaving now would pass that up."),
    ],
)
def test_a_mistake_is_named_and_explained(racer, better, worse, theme, said):
    state = scene({"days": [24]}, **racer)
    view, themes = state.view(0), Themes.of(state.game)
    better, worse = state.read(better), state.read(worse)
    assert themes.theme_of(view, better, worse).id == theme
    assert said in themes.explain(view, (better,), worse, alehouse.Voice(you=0))
