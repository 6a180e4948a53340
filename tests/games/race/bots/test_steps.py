"""The compiled steps of a plan, held to the rules."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from support.race import ODD_MAP, as_measured, village

import alehouse
from alehouse.core.match import draw
from alehouse.games.race.bots.best import records, steps
from alehouse.games.race.bots.best.fixed import WAYS
from alehouse.games.race.bots.best.world import World
from alehouse.games.race.rules import day, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import Stage

LOCAL = {m.TASTE: steps.taste, m.BUY: steps.buy, m.REST: steps.rest}
CASES = {
    "default": {},
    "bribes": {"market": False, "dice_master": False, "days": [16, 16]},
    "taxis": {"taxi_only": True, "black_route": "any", "days": [30]},
    "village": {"map": village(), "days": [20, 8, 20]},
    "odd": {"map": ODD_MAP, "days": [16, 16]},
    "brown": {"map": as_measured(village()), "days": [20]},
    "even": {"even_start": True, "days": [24]},
}


def positions(rules):
    """From random play that never gives up a day, without the cheese that a plan eats unasked."""
    for seed in range(2):
        state, rng = alehouse.load("race", 2, rules).start(), Random(seed)
        while state.actor is not None:
            if state.stage is Stage.ACT and (day.yet_to_set_off(state) or rng.random() < 0.5):
                yield state.with_racer(replace(state.racer, cheeses=0))
            moves = [move for move in state.moves() if move != m.END] or list(state.moves())
            moves += 5 * [move for move in moves if move in (m.TASTE, m.BUY)]
            state = state.play(rng.choice(moves) if moves else draw(state, rng))


def lucky_world(state):
    """With its guesses at luck and rivals taken out, only what the rules say remains."""
    world = World(state, state.mover, cautious=False)
    for guess in ("delay", "toll", "risk", "denial", "die"):
        world.record[guess] = 0
    world.record["unclaimed"] = world.record["unclaimed"][:, :1] > 0
    return world


def outcomes(state):
    """Every end of an action that meets with luck, spends no dice, drinks nothing, takes a die."""
    if not state.trip:
        yield state
    elif state.stage is Stage.ROAD:
        for luck in {m.LIFT, m.ON_TIME} & dict(state.chances()).keys():
            yield from outcomes(state.play(luck))
    else:
        declined = state.stage in (Stage.SPEND, Stage.DRINK)
        for move in state.moves():
            if (move == m.PASS) == declined:
                yield from outcomes(state.play(move))


def facts(plan):
    fields = ("place", "day", "time", "dice", "trail", "market", "have", "marks")
    return [plan[field].tolist() for field in fields]


def as_plan(world, state, settled=False):
    plan = np.array([world.plan(state)], records.PLAN)[0]
    if settled:
        steps.settle(world.record, plan)
    return plan


def attempts(world, state):
    """Each step that a plan may try: the legal moves that it stands for, and the step."""
    legal = state.moves()
    for move, step in LOCAL.items():
        if move != m.REST or state.racer.alcohol:
            yield [move] * (move in legal), step
    toasts = [move for move in legal if isinstance(move, m.Toast)]
    yield toasts, steps.toast
    here = world.fixed.index[state.racer.place]
    for road in world.roads[slice(*world.record["first_road"][here : here + 2])]:
        go = m.Go(WAYS[road["way"]], state.game.map.places[road["goal"]].number)
        allowed = go in legal and m.PASS in travel.spends(state, travel.plan(state, go))
        yield [go] * allowed, lambda record, plan, road=road: steps.travel(record, plan, road)


@pytest.mark.parametrize("rules", CASES.values(), ids=CASES)
def test_a_step_is_possible_when_the_rules_allow_it_and_does_what_they_do(rules):
    seen = Counter()
    for state in positions(rules):
        world = lucky_world(state)
        for moves, step in attempts(world, state):
            plan = as_plan(world, state)
            before = plan["points"]
            assert step(world.record, plan) == bool(moves)
            ends = [end for move in moves for end in outcomes(state.play(move))]
            if not ends:
                continue
            gained = plan["points"] - before
            steps.settle(world.record, plan)
            alike = [end for end in ends if facts(as_plan(world, end, True)) == facts(plan)]
            assert alike, moves
            seen[str(moves[0]).split()[0]] += 1
            if not isinstance(moves[0], m.Toast):
                due = banked(alike[0], state.mover) - banked(state, state.mover)
                assert gained == pytest.approx(due)
    assert {"taste", "buy", "rest", "bike"} <= seen.keys()
    assert seen["taxi"] or seen["bribe"]


def banked(state, seat):
    earned, end = scoring.earned(state, seat), scoring.at_the_end(state, seat)
    nights = len(state.game.days) - state.day - (state.actor is None)
    souvenirs = earned["souvenirs"] + nights * scoring.nightly(
        state.racers[seat], state.game.numbers
    )
    return earned["tastings"] + souvenirs + end["breweries"] + end["specials"]


@pytest.mark.parametrize("rules", CASES.values(), ids=CASES)
def test_a_finished_plan_scores_what_the_rules_count(rules):
    game = alehouse.load("race", 2, rules)
    for level in ("easy", "random"):
        end = alehouse.Match(game).run([alehouse.bot(level, game, 1)] * 2, Random(1)).state
        for seat in range(2):
            world = World(end, seat, cautious=False)
            world.record["cards"] = world.record["finals"]  # the open ones can't be taken any more
            assert as_plan(world, end, True)["merit"] == pytest.approx(scoring.score(end, seat))
