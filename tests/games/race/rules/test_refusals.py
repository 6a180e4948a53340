"""The moves that are listed are those for which no rule has a refusal."""

from random import Random

import pytest
from support.race import ODD_MAP, village

import alehouse
from alehouse.core.match import draw
from alehouse.games.race.research.encoding import RaceEncoding


@pytest.mark.parametrize(
    "rules",
    [
        {"map": village(), "rolled_black": True},
        {"map": village(), "market": False},
        {"map": ODD_MAP, "taxi_only": True},
    ],
)
def test_a_move_is_listed_or_else_refused_with_a_reason_of_the_rules(rules):
    game, rng = alehouse.load("race", 3, rules | {"days": [24, 16]}), Random(1)
    every, state = RaceEncoding(game).actions(), game.start()
    while state.actor is not None:
        legal = state.moves()
        for move in [*legal, *rng.sample(every, 60)] if legal else ():
            if move in legal:
                assert state.read(move) == move
            else:
                with pytest.raises(alehouse.IllegalMove) as refusal:
                    state.read(move)
                assert "can't be played now" not in str(refusal.value)
        eager = [move for move in legal if str(move) != "end"]
        state = state.play(rng.choice(eager or legal) if legal else draw(state, rng))
