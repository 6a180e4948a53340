from collections import Counter
from random import Random

import pytest

import alehouse
from alehouse import CHANCE, Event, IllegalMove, InputError, Match, Voice
from alehouse.core.match import draw, shares


@pytest.fixture
def game():
    return alehouse.load("buccaneers", rules={"target": 3})


def bots(game):
    return [alehouse.bot("random", game, seat) for seat in range(game.players)]


def test_the_same_seeds_make_the_same_game(game):
    one, same, other = (Match(game).run(bots(game), Random(seed)) for seed in (1, 1, 2))
    assert one.moves == same.moves != other.moves
    assert sum(shares(one.state)) == 1


def test_a_match_stops_at_its_limit_unfinished(game):
    match = Match(game).run(bots(game), Random(1), limit=3)
    assert (len(match.moves), match.over, shares(match.state)) == (3, False, (0, 0))


def test_a_match_waits_at_an_empty_seat(game):
    assert Match(game).run([bots(game)[0], None], Random(1)).state.actor == 1


def test_an_illegal_move_changes_nothing(game):
    match = Match(game)
    with pytest.raises(IllegalMove):
        match.play("stop")
    assert (match.state, match.moves) == (game.start(), [])


def test_every_seat_needs_an_entry(game):
    with pytest.raises(InputError, match="for 2 seats"):
        Match(game).run([None], Random(1))


def test_chance_is_drawn_by_its_odds(game):
    state, rng = game.start(), Random(1)
    drawn = Counter(draw(state, rng) for _ in range(10_000))
    for move, probability in state.chances():
        assert drawn[move] / 10_000 == pytest.approx(probability, abs=0.015)


@pytest.mark.parametrize("seat", [2, -1, CHANCE, "0"])
def test_there_is_no_view_for_what_is_not_a_seat(game, seat):
    with pytest.raises(InputError, match="seats are 0 to 1"):
        game.start().view(seat)


def test_a_secret_is_seen_only_by_its_seat():
    event = Event("drew", 0, {"left": 9}, {"card": 4})
    assert event.seen_by(0) == Event("drew", 0, {"left": 9, "card": 4})
    assert event.seen_by(1) == event.seen_by(None) == Event("drew", 0, {"left": 9})


def test_a_voice_says_you_to_its_listener():
    voice = Voice(["Anna", "Ben"], you=1)
    assert [voice.who(1), voice.whom(1), voice.whose(1)] == ["You", "you", "your"]
    assert [voice.who(0), voice.whose(0), voice.who(2)] == ["Anna", "Anna's", "Player 3"]
