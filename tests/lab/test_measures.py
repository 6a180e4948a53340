import json
from collections import Counter
from operator import add

import pytest
from support.lab import job_of, run_job

import alehouse
from alehouse.core.parts.measures import NOTHING, Played
from alehouse.games.buccaneers.bots import solver
from alehouse.games.buccaneers.rules.island import Island
from alehouse.lab.measures import Comebacks, LeadChanges
from alehouse.lab.play import play, seating


def steps_of(job):
    """The job's games once more, by the public loop alone."""
    for number in range(job.games):
        seats, rng = seating(job.entrants, number, job.seed)
        bots = [alehouse.bot(entrant.level, job.game, seed) for entrant, seed in seats]
        yield list(alehouse.Match(job.game).steps(bots, rng))


def values(job):
    (variant,) = run_job(job).variants
    return {"/".join(filter(None, figure.key)): figure.value for figure in variant.figures}


def near(value):
    return pytest.approx(value, abs=1e-5)


def test_best_against_best_holds_the_solvers_value():
    job = job_of("buccaneers", "best,best", 200, skill=False)
    first = run_job(job).variants[0].figure("seat_wins", "Seat 1")
    exact = solver.solution(job.game).chance(Island(), Island())
    assert first.low < exact < first.high < first.low + 0.14


def test_buccaneers_figures_are_those_of_a_plain_count():
    job = job_of("buccaneers", "easy,random,random", 12)
    games, found = list(steps_of(job)), values(job)
    steps = [step for game in games for step in game]
    kinds = Counter(event.kind for step in steps for event in step.events)
    turns = kinds["bust"] + kinds["banked"]
    choices = [count for step in steps if (count := len(step.before.moves())) > 1]
    winners = [game[-1].after.winners[0] for game in games]
    assert found["turns"] == near(turns / 12)
    assert found["busts"] == near(kinds["bust"] / turns)
    assert found["raids"] == near(kinds["raided"] / 12)
    assert found["collapses"] == near(kinds["collapsed"] / 12)
    assert found["decisions"] == near(len(choices) / turns)
    assert found["choices"] == near(sum(choices) / len(choices))
    assert found["seat_wins/Seat 3"] == near(winners.count(2) / 12)
    assert found["bot_wins/easy"] == near(sum(w == n % 3 for n, w in enumerate(winners)) / 12)
    assert found["bot_wins/easy"] + 2 * found["bot_wins/random"] == near(1)


def test_booty_figures_are_those_of_a_plain_count():
    job = job_of("booty", "easy,random", 4, rules={"turn_limit": 20}, skill=False)
    games, found = list(steps_of(job)), values(job)
    turns = sum(game[-1].after.table.turn for game in games)
    events = [event for game in games for step in game for event in step.events]
    pins = [event.facts["on_coin"] for event in events if event.kind == "pirate_moved"]
    assert found["turns"] == near(turns / 4)
    assert found["plunders"] == near(sum(event.kind == "plundered" for event in events) / turns)
    assert found["pirate_blocks"] == near(sum(pins) / len(pins))


def test_the_races_parts_add_up():
    job = job_of("race", "easy,easy", 4, rules={"days": [24]}, skill=False)
    found = values(job)

    def total(measure):
        return sum(value for key, value in found.items() if key.startswith(f"{measure}/"))

    scores = [sum(game[-1].after.view(None).to_json()["scores"]) for game in steps_of(job)]
    assert total("points") == near(found["score"]) == near(sum(scores) / 8)
    assert total("transports") == near(1)
    assert total("market_levels") == near(10)


def test_a_measure_of_an_expansion_that_is_off_is_left_out():
    job = job_of("race", "easy,easy", 2, "dice_master=false", rules={"days": [16]}, skill=False)
    on, off = run_job(job).variants
    assert on.figure("dice_taken")
    assert not off.figure("dice_taken")


@pytest.mark.parametrize(
    ("leaders", "changes", "comeback"),
    [
        ([0, 0, 0], 0, (False, 1)),
        ([0, None, 0], 0, NOTHING),
        ([0, 1, 1], 2, (True, 1)),
        ([1, None, 0, 0, 1], 3, (False, 1)),
        ([], 0, NOTHING),
    ],
)
def test_leads_in_a_game_that_seat_0_won(leaders, changes, comeback):
    state = alehouse.load("buccaneers", rules={"target": 1}).start()
    for move in ("draw green green green", "roll green:jug green:jug green:jug", "stop"):
        state = state.play(move)
    played = Played(state, ("a", "b"), leaders=leaders)
    assert LeadChanges().read(played) == (changes, 1)
    assert Comebacks().read(played) == comeback


def test_skill_is_measured_against_the_level_below():
    skill = run_job(job_of("buccaneers", "easy,easy", 160)).variants[0].figure("skill")
    assert (skill.title, skill.games) == ("Wins for one easy bot against random", 40)
    assert skill.low > 0.5


def test_a_game_at_the_move_limit_is_unfinished_and_still_counted():
    (variant,) = run_job(job_of("buccaneers", "easy,easy", 30, move_limit=50)).variants
    assert 0 < variant.unfinished < variant.games == 30
    ends = [f.value for f in variant.figures if f.measure in ("seat_wins", "unfinished")]
    assert sum(ends) == near(1)


def test_variants_share_their_streams():
    """Three beers is what a purchase gives anyway, so these two are the same games."""
    job = job_of("race", "random,random", 6, "three_beers=true", rules={"days": [16]})
    changes = [figure.change for figure in run_job(job).variants[1].figures]
    assert {(change.value, change.verdict) for change in changes} == {(0, "noise")}


def test_batches_merge_alike_in_any_order():
    job = job_of("booty", "random,random", 9, "rows=7", rules={"turn_limit": 10})
    late, early = play(job, range(2, 9)), play(job, range(2))
    assert tuple(map(add, late, early)) == play(job, range(9))


@pytest.mark.parametrize("name", alehouse.game_names())
def test_any_game_can_be_measured_even_once(name):
    found = run_job(job_of(name, "random,random", 1, move_limit=500))
    assert found.variants[0].figure("turns").low is None
    assert json.dumps(found.to_json(), allow_nan=False)
