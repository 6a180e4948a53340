import pytest
from support.buccaneers import played, position

import alehouse
from alehouse.core.parts.themes import Themes

RISKY = "green:jug green:jug black:skull", "again", "green:jug blue:jug red:skull"
SHIELDS = "blue:shield blue:shield green:jug", "again", "blue:shield green:boot red:boot"
ONE_JUG = ("green:jug red:boot black:boot",)
BOOTS = ("green:boot red:boot black:boot",)


@pytest.mark.parametrize(
    ("islands", "steps", "better", "worse", "theme", "said"),
    [
        ([(2, 3), (2, 3)], RISKY, "stop", "again", "bank", "Stopping leaves you on 6 points."),
        ([(5, 1), (2, 3)], RISKY, "stop", "again", "last-rampart", "4 jugs and 5 banked points"),
        ([(2, 3), (2, 3)], ONE_JUG, "again", "stop", "roll-on", "would bank only 1 point"),
        ([(2, 3), (9, 3)], RISKY, "again", "stop", "chase", "Ben needs only 1 more point"),
        ([(5, 1), (2, 3)], SHIELDS, "stop", "again leave blue:shield", "repair", "2 ramparts"),
        ([(5, 3), (2, 3)], SHIELDS, "again leave blue:shield", "stop", "leave", "end the turn"),
        ([(5, 3), (1, 3), (8, 2)], BOOTS, "raid 2", "raid 1", "raid", "With 1 point, Ben is"),
    ],
)
def test_a_mistake_is_named_and_explained(islands, steps, better, worse, theme, said):
    state = played(position(*islands), *steps)
    view, themes = state.view(0), Themes.of(state.game)
    better, worse = state.read(better), state.read(worse)
    assert themes.theme_of(view, better, worse).id == theme
    assert said in themes.explain(view, (better,), worse, alehouse.Voice(["Anna", "Ben", "Cas"], 0))
