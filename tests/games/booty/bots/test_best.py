"""The compiled kernel is held to the rules, under every house rule."""

from collections import Counter, defaultdict
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.booty import RULES, random_steps

import alehouse
from alehouse.games.booty.bots.best import kernel
from alehouse.games.booty.bots.best.evaluation import Stakes
from alehouse.games.booty.bots.best.hands import HANDS, KEPT, PAIRS, CardCount, odds, tally
from alehouse.games.booty.bots.best.lookups import lookups_for
from alehouse.games.booty.bots.best.plans import place
from alehouse.games.booty.bots.best.search import Effort, Search, engine_for, warm_up
from alehouse.games.booty.bots.threats import pairs_in, threats_on
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, minus, plus
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import STAY, Pirate


def turn_starts(seed, **rules):
    states = (step.after for step in random_steps(seed, **rules))
    return [state for state in states if state.moves() and state.view(state.actor).plays_left == 2]


def endings_by_the_rules(state):
    """Each first move, with every (coins, booty, kept cards) that it can lead to."""
    seat, found = state.actor, defaultdict(set)
    total = sum(state.table.booty)
    for first in state.moves():
        halfway = state.play(first)
        for second in halfway.moves():
            after = halfway.play(second)
            broke = -1 in after.table.coins
            outcome = "won" if broke else (after.table.coins, after.table.booty[seat])
            assert broke or sum(after.table.booty) == total
            found[first].add((outcome, after.hands[seat]))
    return found


def outcome(engine, coins, booty):
    return "won" if booty > engine.coins else (tuple(coins.tolist()), booty)


@settings(max_examples=20)
@given(RULES, st.integers(0, 1000))
@example({"turn_limit": 9, "rows": 14, "columns": 8, "diagonals": True}, 1)
@example({"turn_limit": 9, "rows": 6, "columns": 4, "wasted_moves": True, "sword": "seven"}, 2)
def test_the_kernel_finds_exactly_the_turns_that_the_rules_allow(rules, seed):
    state = turn_starts(seed, **rules)[-1]
    seat, table, engine = state.actor, state.table, engine_for(state.game)
    expected = endings_by_the_rules(state)

    plans = Search(engine, state.view(seat)).plans
    for number, move in enumerate(state.moves()):
        assert expected[move] == {
            (outcome(engine, plans.positions[plan], plans.booties[plan]), KEPT[plans.kept[plan]])
            for plan in plans.opened_by(number)
        }

    positions, pairs = kernel.turns(engine.lookups, np.int32(table.coins), place(table.pirate))
    booties, hand = (
        kernel.plunder(engine.lookups, positions, seat, table.booty[seat]),
        state.hands[seat],
    )
    assert set().union(*expected.values()) == {
        (outcome(engine, coins, booty), minus(hand, *pair))
        for pair in set(combinations(hand, 2))
        for coins, booty, able in zip(positions, booties, pairs, strict=True)
        if able >> PAIRS.index(pair) & 1
    }


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"diagonals": True, "sword": "seven"},
        {"wasted_moves": True, "rows": 12},
        {"rows": 8, "jolly_rogers": "a1,b3,c2,d8,e5,f7"},
    ],
)
def test_a_danger_is_a_plunder_that_the_rules_allow(rules):
    rng, seen = Random(1), Counter()
    for step in random_steps(3, turn_limit=24, coins=30, **rules):
        if (state := step.before).table.phase != "pirate":
            continue
        seat, table, column = state.actor, state.table, rng.randrange(6)
        guard = Square(column, table.coins[column])
        state = state.play(STAY if guard == table.pirate else Pirate(guard))
        while not state.moves():
            state = state.play(state.chances()[0][0])
        booties = [booty for ends in endings_by_the_rules(state).values() for (_, booty), _ in ends]
        most = max(booties) - table.booty[1 - seat]
        hand, lookups = odds(state.hands[1 - seat], tally(())), engine_for(state.game).lookups
        one, two, three = kernel.dangers(lookups, np.int32([table.coins]), seat, hand)[0, column]
        assert (one, two) == (most >= 1, most >= 2)
        # Where the columns alternate, a third coin takes more than three columns.
        assert three == (most >= 3 and "jolly_rogers" in rules)
        seen[most] += 1
    assert len(seen) > 1
    assert seen[3] or "jolly_rogers" not in rules


def test_the_kernel_and_the_threats_follow_the_grids_jolly_rogers():
    flags = tuple(map(Square, range(4), (0, 1, 5, 4)))
    grid = replace(alehouse.load("booty", rules={"rows": 6, "columns": 4}).grid, jolly_rogers=flags)
    assert (grid.owed(flags[:3]), grid.bury((2, 2, 2, 0), flags[:3])) == ((2, 1), (0, 1, 5, 0))
    lookups, every, hand = lookups_for(grid), list(product(range(6), repeat=4)), (1, 1, 1, 1, 2)
    positions = np.int32(every)
    dangers = kernel.dangers(lookups, positions, 1, odds(hand, tally(())))
    won = kernel.plunder(lookups, positions, 0, 0)
    for at, coins in enumerate(every):
        assert tuple(positions[at]) == grid.bury(coins, grid.runs(coins))
        assert won[at] == grid.owed(grid.runs(coins))[1]
        threats = threats_on(grid).against(1, coins, Square(0, coins[0]))
        assert list(dangers[at, 0]) == [bool(pairs & pairs_in(hand)) for pairs in threats]


def test_the_rivals_hands_are_weighed_as_the_count_of_the_cards_has_them():
    states = turn_starts(2, turn_limit=22, coins=30)
    assert len(states[-1].table.shuffles) == 2
    for state in states:
        view = state.view(state.actor)
        (deduction,) = view.deductions()
        sure = deduction.sure[1 - view.seat]
        ways = Counter(plus(sure, *rest) for rest in combinations(deduction.pool, HAND - len(sure)))
        expected = [ways[hand] / ways.total() for hand in HANDS]
        assert CardCount.of(view).rival.weights / kernel.CERTAIN == pytest.approx(
            expected, abs=1e-6
        )


def test_a_next_hand_is_given_away_when_the_deck_runs_out():
    decks = set()
    for state in turn_starts(2, turn_limit=30, coins=30):
        view = state.view(state.actor)
        kept = view.hand[:3]
        real, seen = CardCount.of(view).next_hand(kept)
        assert real.weights.sum() == pytest.approx(kernel.CERTAIN, abs=len(HANDS))
        assert not any(minus(kept, *HANDS[at]) for at in real.weights.nonzero()[0])
        assert (seen is real) == (view.deck_size <= 2)
        decks.add(view.deck_size)
    assert {1, 3} <= decks


@pytest.mark.parametrize("rules", [{}, Booty.peoples_board()])
def test_a_board_on_offer_has_its_own_network_for_both_seats_alike(rules):
    game, rng = alehouse.load("booty", rules=rules), np.random.default_rng(1)
    engine, rows = engine_for(game), game.grid.rows
    assert engine.networks[0].neighbours.any()
    positions, booties = rng.integers(0, rows, (50, 6), np.int32), np.full(50, 7, np.int32)
    turned, hand = np.ascontiguousarray(rows - 1 - positions[:, ::-1]), odds((), np.full(7, 3.0))
    first = kernel.weigh(engine.lookups, positions, booties, engine.side(0, None), hand)
    second = kernel.weigh(engine.lookups, turned, booties, engine.side(1, None), hand)
    assert first == pytest.approx(second[:, ::-1])
    assert first[:, :, 0].std() > 0.01


def test_a_lead_is_worth_more_as_the_limit_nears():
    stakes, level = Stakes(14, 0.3, 60), kernel.MARGIN + 7
    by_turns = [stakes.at(turns)[0] for turns in (None, 58, 10, 0)]
    assert [chances[level] for chances in by_turns] == pytest.approx([0.5] * 4)
    leading = [chances[level + 2] for chances in by_turns]
    assert 0.5 < leading[0] < leading[1] < leading[2] < leading[3] == 1


def test_what_is_compiled_beforehand_serves_every_decision():
    warm_up()
    for step in random_steps(1, turn_limit=4, rows=6, columns=8, diagonals=True):
        if step.before.moves():
            view = step.before.view(step.before.actor)
            Search(engine_for(view.game), view).rate(Effort(2, 1, 1))
    kernels = [each for each in vars(kernel).values() if hasattr(each, "signatures")]
    assert {len(each.signatures) for each in kernels} == {1}
