"""One figure for how well someone played, and one sentence for what luck did."""

from statistics import fmean
from types import SimpleNamespace

import pytest
from support.coach import THROWN_AWAY, pig, played

from alehouse import Voice
from alehouse.coach import words
from alehouse.coach.accuracy import accuracy
from alehouse.coach.findings import Verdict
from alehouse.coach.playouts import PlayoutJudge
from alehouse.coach.review import Account, Review
from alehouse.core.record import Sitting


def verdict(chances, chosen, noise=0.01):
    rated = dict(enumerate(chances))
    return Verdict(0, rated, Verdict(0, rated, 0, noise=noise).cost_of(chosen), noise=noise)


RIGHT, WRONG = (verdict([0.6, 0.5], chosen) for chosen in (0, 1))


def test_the_scale_runs_from_moving_at_random_to_no_error_however_long_the_game():
    assert accuracy([RIGHT]) == 100
    assert accuracy([RIGHT, WRONG]) == accuracy([WRONG]) == 0
    game = [RIGHT, RIGHT, RIGHT, WRONG]
    assert accuracy(game) == pytest.approx(50) == accuracy(game * 20)


def test_moves_after_a_game_is_decided_change_nothing():
    game, decided = [RIGHT, RIGHT, RIGHT, WRONG], verdict([0.999, 0.998, 0.995], 0)
    assert accuracy(game + [decided] * 100) == accuracy(game)
    assert accuracy([decided]) is accuracy([]) is None


def test_stronger_levels_are_more_accurate():
    def mean(level):
        reviews = (Review(played("buccaneers", [level] * 2, seed), ["en"]) for seed in range(2))
        return fmean(each.accuracy for review in reviews for each in review.complete().accounts())

    assert mean("easy") + 10 < mean("medium") < mean("best") == 100


def test_a_cost_within_the_noise_is_no_error(monkeypatch):
    monkeypatch.setattr(PlayoutJudge, "noise", 0.01)
    [worst, *_] = Review(THROWN_AWAY).complete().costliest()
    monkeypatch.setattr(PlayoutJudge, "noise", worst.cost + 0.1)
    review = Review(THROWN_AWAY).complete()
    assert (review.lapses(), review.accounts()[0].error) == ([], 0)


def test_a_player_who_had_no_choice_has_none():
    review = Review(pig("roll", "die 6", "roll", "die 6", "hold")).complete()
    assert [each["accuracy"] for each in review.to_json()["players"]] == [100, None]
    assert words.about_accuracy(review)[1:] == ["Player 2 had no real choice."]
    assert [*map(words.accuracy, (None, 0, 99.9, 100))] == ["–", "0", "99", "100"]


@pytest.mark.parametrize("owner", ["human", "best"])
def test_only_the_seats_own_player_counts(owner):
    record = played("buccaneers", ["random", "best"])
    whole = Review(record, ["en"]).complete()
    until = whole.lapses()[1].at
    early = [Sitting(seat=0, player="human"), Sitting(seat=0, player="medium", from_move=until)]
    late = [Sitting(seat=0, player="medium"), Sitting(seat=0, player="best", from_move=until)]
    lent = record.model_copy(update={"played_by": early if owner == "human" else late})
    review = Review(lent, ["en"]).complete()
    own = [at for at in whole.findings if (at < until) == (owner == "human")]
    verdicts = [each for at in own if (each := whole.verdict(at)) and each.seat == 0]
    assert review.accuracy(0) == accuracy(verdicts) != whole.accuracy(0)
    assert {lapse.at for lapse in review.moments()} <= set(own)
    assert "The moves that a bot made for Anna don't count." in words.about_accuracy(review)
    assert review.accounts()[0].remainder == pytest.approx(0)


@pytest.mark.parametrize(
    ("luck", "play", "accuracies", "lent", "said"),
    [
        (0.05, 0.45, (90, 50), False, "Luck was about even."),
        (0.4, 0.1, (90, 50), False, "Luck favoured Anna, and outweighed any difference"),
        (0.2, 0.3, (90, 50), False, "Luck favoured Anna."),
        (0.3, 0.1, (90, 50), False, "Luck favoured Anna, and outweighed any difference"),
        (0.5, -0.3, (50, 90), False, "Luck favoured Anna."),
        (-0.3, 0.8, (90, 50), False, "Luck favoured Ben, but Anna made up for it by better play."),
        (-0.3, 0.8, (50, 90), False, "Luck favoured Ben."),
        (-0.3, 0.8, (90, 50), True, "Luck favoured Ben."),
        (-0.3, 1.95, (90, 50), False, "Luck seems to have favoured Ben, but the estimates"),
    ],
)
def test_no_cause_is_named_that_the_figures_do_not_bear_out(luck, play, accuracies, lent, said):
    """Anna wins from an even start, so what luck and play leave of a half is unexplained."""
    anna = Account(0, 0.5, 1, luck, others_error=play, accuracy=accuracies[0])
    ben = Account(1, 0.5, 0, -luck, error=play, accuracy=accuracies[1])
    review = SimpleNamespace(
        accounts=lambda: [anna, ben],
        shared=lambda seat: lent,
        voice=Voice(("Anna", "Ben")),
        done=True,
        steps=[...],
        first=0,
        ending="finished",
        winners_by_resignation=None,
    )
    assert words.luck(review).startswith(said)
