from collections import Counter
from random import Random

import pytest

import alehouse
from alehouse import InputError, Match, bots


@pytest.mark.parametrize("name", alehouse.game_names())
def test_a_ladder_has_the_named_levels_in_order_and_at_most_ten(name):
    ladder = alehouse.ladder(alehouse.load(name))
    assert [level for level in ladder if level in alehouse.LEVELS] == ["easy", "medium", "best"]
    assert len(set(ladder)) == len(ladder) <= 10
    assert (len(ladder) > 3) == (name != "pig")


def test_a_level_in_between_makes_only_its_neighbours_moves_and_more_of_the_better_ones():
    game, rng = alehouse.load("buccaneers"), Random(1)
    medium, agreed = alehouse.bot("medium", game), Counter()
    steps = [s for _ in range(20) for s in Match(game).steps([medium] * 2, rng)]
    for state in (step.before for step in steps if len(step.before.moves()) > 1):
        view, seed = state.view(state.actor), rng.getrandbits(32)
        for level in ("easy", "level2", "level3"):
            move = alehouse.bot(level, game, seed).choose(view)
            agreed[level] += move == medium.choose(view)
            # A beginner locks all that it can, so any other lock is the better level's.
            assert "leave" not in str(move) or move == medium.choose(view)
    assert agreed["easy"] < agreed["level2"] < agreed["level3"]


def test_only_the_levels_above_medium_wait_for_the_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))
    ladder = alehouse.ladder(game := alehouse.load("race"))
    ready = tuple(level for level in ladder if bots.ready(level, game))
    assert ready == ladder[: ladder.index("medium") + 1]


def test_a_level_that_a_game_lacks_is_refused_with_those_that_it_has():
    with pytest.raises(InputError, match="medium or best; in between: level2, level3"):
        alehouse.bot("level7", alehouse.load("buccaneers"))
    with pytest.raises(InputError, match=r"what alehouse\.load"):
        alehouse.ladder("race")
