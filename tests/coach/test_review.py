from random import Random

import pytest
from msgspec.structs import replace
from support.coach import THROWN_AWAY, pig, played

import alehouse
from alehouse.coach import review as reviews
from alehouse.coach import words
from alehouse.coach.findings import examine
from alehouse.coach.review import Review
from alehouse.core.match import shares
from alehouse.core.record import Ending


def exactly(value):
    return pytest.approx(value, abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_under_best_play_there_is_no_error_and_luck_explains_the_result(seed):
    review = Review(played("buccaneers", ["best", "best"], seed)).complete()
    assert review.exact
    assert review.accounts()[0].start == pytest.approx(0.5771799, abs=1e-6)
    for account, won in zip(review.accounts(), shares(review.end), strict=True):
        assert account.decisions
        assert (account.error, account.others_error) == (0, 0)
        assert account.start + account.luck == exactly(won)
    assert not review.lapses()
    assert [account.accuracy for account in review.accounts()] == [100, 100]
    assert "better play" not in words.luck(review)


def test_where_figures_are_exact_nothing_is_left_over():
    review = Review(played("buccaneers", ["random", "best"])).complete()
    anna, ben = review.accounts()
    assert anna.error > 0.1
    assert (ben.error, ben.others_error) == (0, anna.error)
    assert (anna.remainder, ben.remainder) == (exactly(0), exactly(0))
    assert "Unexplained" not in words.ledger(review)
    worst = review.costliest()[0]
    advice = alehouse.advise(review.game, review.state(worst.at).view(0))
    assert (worst.better.move, worst.better.chance) == advice[0]
    assert worst.cost == advice[0][1] - dict(advice)[review.step_from(worst.at).move]
    assert worst.cost == max(lapse.cost for lapse in review.lapses())
    assert worst.better.reason


@pytest.mark.parametrize(
    ("fall", "told"), [(-0.01, False), (0.02, False), (0.3, True), (0.9, False)]
)
def test_a_lapse_is_told_only_as_the_next_position_bears_it_out(fall, told):
    review = Review(THROWN_AWAY).complete()
    found, move = review.findings[4], review.step_from(4).move
    rated = {found.verdict.better.move: 0.95, move: 0.8}
    review.findings[4] = replace(found, verdict=replace(found.verdict, rated=rated, cost=0.15))
    accuracy, after = review.accuracy(0), 0.95 - fall
    review.findings[5] = replace(review.findings[5], chances=(after, 1 - after))
    said = [(each.cost, each.played.chance) for each in review.lapses() if each.at == 4]
    assert said == ([(exactly(fall), after)] if told else [])
    assert review.verdict(4).doubtful is not told
    assert review.accuracy(0) == accuracy


def test_a_blunder_is_found_and_forced_moves_cost_nothing():
    review = Review(THROWN_AWAY).complete()
    worst = review.costliest()[0]
    assert (worst.at, worst.seat, worst.grade, str(worst.better.move)) == (4, 0, "blunder", "hold")
    assert [at for at in review.findings if review.verdict(at)] == [2, 4, 8, 10]
    assert not review.exact
    assert "Unexplained" in words.ledger(review)
    swing = review.swings()[0]
    assert swing.text == review.told(review.step_from(swing.at)) == "Anna rolled 1. Anna lost 12."
    assert THROWN_AWAY.moves[review.to_json()["swings"][0]["move"] - 1] == "die 1"


def test_the_costliest_estimates_get_a_second_look_with_full_effort():
    review = Review(THROWN_AWAY).complete()
    advice = alehouse.advise(review.game, review.state(4).view(0))
    assert review.verdict(4).rated == dict(advice)


def test_what_one_of_many_throws_away_goes_to_the_others():
    review = Review(played("pig", ["random"] * 3, target=12)).complete()
    accounts = review.accounts()
    errors = sum(account.error for account in accounts)
    assert errors > 0
    assert sum(account.others_error for account in accounts) == exactly(errors)
    assert sum(account.remainder for account in accounts) == exactly(0)
    assert tuple(account.result for account in accounts) == shares(review.end)


def test_peoples_decisions_come_before_bots():
    review = Review(played("buccaneers", ["medium", "random"])).complete()
    seats = [lapse.seat for lapse in review.costliest()]
    assert seats == sorted(seats)
    assert max(review.lapses(), key=lambda lapse: lapse.cost).seat == 1 != seats[0]
    assert review.moments() == review.costliest()[:3]
    assert [lapse.seat for lapse in review.moments(reader=[1])] == [1, 1, 1]


def test_it_can_be_read_while_it_fills_in():
    review, seen = Review(played("buccaneers", ["easy", "easy"])), []
    for batch in review.batches():
        seen.append(review.progress)
        assert not review.done
        assert all(account.remainder == exactly(0) for account in review.accounts())
        review.take(examine(batch))
    assert review.done
    assert 0 == seen[0] < seen[1] < seen[-1] < review.progress == 1


def test_a_resignation_gives_up_what_was_left():
    stopped = Review(played("buccaneers", ["easy"] * 2, limit=20)).complete()
    ended = Ending(how="resigned", seat=1)
    resigned = Review(played("buccaneers", ["easy"] * 2, limit=20, ended=ended)).complete()
    left = stopped.accounts()[1].result
    assert 0 < left == stopped.chances()[-1][1] < 1
    assert words.summary(stopped).startswith("The game is unfinished.")
    anna, ben = resigned.accounts()
    assert (anna.result, ben.result, ben.resignation, ben.remainder) == (1, 0, -left, exactly(0))
    assert words.summary(resigned) == f"Ben resigned with a chance of {left:.1%}."


def test_a_game_without_a_move():
    review = Review(pig()).complete()
    assert len(review.chances()) == 1
    assert [account.luck for account in review.accounts()] == [0, 0]


@pytest.mark.parametrize("limit", ["MOST_STEPS", "MOST_CHOICES"])
def test_of_a_long_game_only_the_end_is_reviewed(monkeypatch, limit):
    record = played("buccaneers", ["easy"] * 2)
    whole = Review(record).complete()
    monkeypatch.setattr(reviews, limit, 5)
    review = Review(record).complete()
    choices = sum(account.decisions for account in review.accounts())
    assert (len(review.steps) if limit == "MOST_STEPS" else choices) == 5
    assert review.chances() == whole.chances()[review.first :]
    assert review.accounts()[0].remainder == exactly(0)
    assert "only its last" in words.notes(review)[-1]


@pytest.mark.parametrize("ended", [None, Ending(how="abandoned")])
def test_an_unfinished_game_gives_no_hidden_card_away(ended):
    game = alehouse.load("booty", rules={"turn_limit": 4})
    deals = [alehouse.Match(game).run([None, None], Random(seed), 6) for seed in (1, 2)]
    assert deals[0].state.view(None) == deals[1].state.view(None)
    assert deals[0].state.view(0) != deals[1].state.view(0)
    one, other = (Review(alehouse.Record.of(deal, ended=ended)).complete() for deal in deals)
    assert one.to_json() == other.to_json()
    assert list(map(one.told, one.steps)) == list(map(other.told, other.steps))

    review = Review(played("booty", ["random"] * 2, limit=15, ended=ended, turn_limit=8)).complete()
    report = review.to_json()
    assert (report["veiled"], len(report["chances"])) == (True, 16)
    assert report["decisions"] == report["players"] == report["swings"] == []


def test_a_finished_game_with_hidden_cards_is_judged():
    review = Review(played("booty", ["random"] * 2, turn_limit=2)).complete()
    assert not review.veiled
    assert all(account.decisions for account in review.accounts())
