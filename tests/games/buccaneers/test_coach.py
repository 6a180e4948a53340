"""The reasons that the coach gives."""

import re

import pytest
from support.buccaneers import played, position

import alehouse
from alehouse.bots.judge import Judge
from alehouse.core.events import Voice
from alehouse.games.buccaneers.bots.card import met

THREE_BOOTS = "green:boot blue:boot red:boot"
TWO_SKULLS = "green:jug red:skull red:skull"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))


@pytest.mark.parametrize(
    ("islands", "dice", "move", "words"),
    [
        (
            [(6, 1), (0, 3)],
            TWO_SKULLS,
            "again",
            "Not worth the risk: a bust would cost 1 jug and 6",
        ),
        ([(6, 1), (0, 3)], TWO_SKULLS, "stop", "avoids a bust, which would cost 1 jug and 6"),
        ([(0, 3), (9, 3)], TWO_SKULLS, "stop", "too soon: 1 more point would win it for Bo"),
        ([(0, 3), (9, 3)], TWO_SKULLS, "again", "Worth the risk: 1 more point would win it for Bo"),
        ([(9, 3), (0, 3)], TWO_SKULLS, "stop", "Banks 1 point to win."),
        ([(9, 3), (0, 3)], TWO_SKULLS, "again", "Passes up a win"),
        ([], TWO_SKULLS, "stop leave green:jug", "Banks nothing, throwing away 1 jug."),
        ([], "green:jug green:shield red:boot", "again", "Leaving a green shield is better: it"),
        ([], "blue:shield blue:shield blue:shield", "stop", "no points are at stake"),
        ([(0, 3), (7, 2)], THREE_BOOTS, "raid 1", "Leaves Bo's 7 points one bust from being lost."),
    ],
)
def test_reasons_speak_of_the_table(islands, dice, move, words):
    state = played(position(*islands), dice)
    voice = Voice(["Al", "Bo"], you=0)
    assert words in Judge.of(state.game).reason(state.view(0), state.read(move), voice)


def test_a_reason_takes_the_side_of_the_ranking():
    game, sides = alehouse.load("buccaneers"), set()
    rater = Judge.of(game)
    for state in met(game, 300):
        view = state.view(state.actor)
        (best, chance), *others = rater.advise(view)
        said = rater.reason(view, best, Voice())
        assert not re.search("Not worth|too soon|is better|throwing away", said)
        rolls = str(best).startswith("again")
        for move, less in others:
            if str(move) == ("stop" if rolls else "again") and less < chance:
                against = rater.reason(view, move, Voice())
                assert re.search(
                    "too soon|throwing" if rolls else "Not worth|Passes up|no more", against
                )
                sides.add(rolls)
    assert sides == {True, False}


def test_the_gamble_in_a_reason_is_the_judges_own():
    state = played(position((5, 3), (6, 3)), TWO_SKULLS)
    rater = Judge.of(state.game)
    rolling = state.play("again")
    while str(rolling.chances()[0][0]).startswith("draw"):
        rolling = rolling.play(rolling.chances()[0][0])
    bust = next(rolling.play(move) for move, _ in rolling.chances() if "skull" in str(move))
    said = rater.reason(state.view(0), state.read("again"), Voice())
    assert f"and {rater.standing(bust)[0]:.0%} if not" in said
