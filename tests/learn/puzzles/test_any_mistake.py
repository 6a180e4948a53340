"""A player's mistake can be any move, in any decision and under any house rules."""

from random import Random

import pytest

import alehouse
from alehouse.core.parts.themes import Themes


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [
        ("buccaneers", 3, {"target": 6, "raid_collapses": True, "shields_score": False}),
        ("booty", 2, {"turn_limit": 4, "diagonals": True, "wasted_moves": True}),
        ("booty", 2, {"turn_limit": 3, "columns": 4, "sword": "seven"}),
        ("race", 3, {"days": [12, 12]}),
        ("race", 2, {"days": [16], "market": False, "dice_master": False}),
    ],
)
def test_it_has_a_theme_and_a_reason(name, players, rules):
    game, rng = alehouse.load(name, players, rules), Random(1)
    themes, bots = Themes.of(game), [alehouse.bot("easy", game, 1)] * players
    decisions = [
        s.before for s in alehouse.Match(game).steps(bots, rng) if len(s.before.moves()) > 1
    ]
    assert decisions
    for state in decisions:
        view, (better, played) = state.view(state.actor), rng.sample(state.moves(), 2)
        assert themes.theme_of(view, better, played) in themes.themes
        assert themes.explain(view, (better,), played, alehouse.Voice(you=state.actor))
