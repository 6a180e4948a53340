"""Every number and square in the coach's reasons is held to the rules, over whole games."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

import alehouse
from alehouse.core.events import Voice
from alehouse.core.match import shares
from alehouse.games.booty.bots.best.search import Search, engine_for
from alehouse.games.booty.coach import BootyJudge
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import HAND, NAMES, PLAYS_A_TURN, plus
from alehouse.games.booty.rules.grid import Square, moved
from alehouse.games.booty.rules.moves import Play

NAMED = ("Anna", "Bo")
REASON = re.compile(
    r"(Follow it with a (?P<card>\d|sword)( arm)?, from (?P<start>\w+) to (?P<end>\w+)\. )?"
    r"(It plunders (?P<taken>\d) coins"
    r"(, and (?P<payer>\w+) must bury (?P<owed>[1-4])| but gains nothing, as [^.]+)\. )?"
    r"(That (?P<result>loses|ties|wins) the game"
    r"|(Then (?P<verb>move|leave) the pirate (to|on) (?P<guard>\w+)\. )?"
    r"After that, (?P<rival>\w+)'s chance to gain a coin is (?P<risk>\d+)%"
    r"(\. \w+'s chance to gain one next is about \d+%)?)\."
)
BOARDS = [
    {**Booty.table_rules, "coins": 6, "turn_limit": 12},
    {"turn_limit": 6},
    {
        "rows": 6,
        "columns": 4,
        "jolly_rogers": "a2,b1,c6,d4",
        "wasted_moves": True,
        "turn_limit": 20,
    },
    {
        "rows": 7,
        "columns": 8,
        "jolly_rogers": "a1,b2,c1,d7,e3,f6,g6,h5",
        "sword": "seven",
        "diagonals": True,
        "coins": 8,
        "turn_limit": 8,
    },
]


def gaining_pairs(game, coins, pirate, seat):
    """The pairs of cards with which a seat can make the other bury a coin."""

    @cache
    def plays(coins):
        by_coin = [game.plays(column, row, pirate) for column, row in enumerate(coins)]
        return [play for by_card in by_coin for card in NAMES for play in by_card[card]]

    gains = cache(lambda coins: game.grid.owed(game.grid.runs(coins))[1 - seat])
    halves = [(first.card, moved(coins, first.square)) for first in plays(coins)]
    return {
        plus((card,), second.card)
        for card, halfway in halves
        for second in plays(halfway)
        if gains(moved(halfway, second.square))
    }


@cache
def hands(sure, pool):
    return Counter(plus(sure, *rest) for rest in combinations(pool, HAND - len(sure)))


def chance_of(pairs, ways):
    able = (count for hand, count in ways.items() if not pairs.isdisjoint(combinations(hand, 2)))
    return sum(able) / ways.total()


def check(state, move):
    """Play a move and all that its reason says should follow. Returns what the reason spoke of."""
    seat, view = state.actor, state.view(state.actor)
    reason = BootyJudge(state.game).reason(view, move, Voice(NAMED))
    told = REASON.fullmatch(reason)
    assert told, reason
    step = state.step(move)
    assert bool(told["card"]) == (view.plays_left == PLAYS_A_TURN)
    if told["card"]:
        step = step.after.step(step.after.read(f"play {told['card']} {told['end']}"))
        assert step.events[0].facts["from"] == told["start"]
    facts = {(event.kind, event.seat): event.facts for event in step.events}
    assert int(told["taken"] or 0) == len(facts.get(("plundered", seat), {}).get("squares", ()))
    owed = len(facts.get(("buried", 1 - seat), {}).get("squares", ()))
    assert int(told["owed"] or 0) == facts.get(("broke", 1 - seat), {"owed": owed})["owed"]
    assert {told["payer"], told["rival"]} <= {NAMED[1 - seat], None}

    state = step.after
    if state.actor is None:
        assert told["result"] == {0: "loses", 0.5: "ties", 1: "wins"}[shares(state)[seat]]
    else:
        if isinstance(move, Play):
            state = state.play(f"pirate {told['guard'] if told['verb'] == 'move' else 'stay'}")
            assert str(state.table.pirate) == told["guard"]
        (deduction,) = view.deductions()
        pairs = gaining_pairs(state.game, state.table.coins, state.table.pirate, 1 - seat)
        risk = chance_of(pairs, hands(deduction.sure[1 - seat], deduction.pool))
        expected = 100 * (risk if risk in (0, 1) else min(max(risk, 0.01), 0.99))
        assert int(told["risk"]) == pytest.approx(expected, abs=0.505)
    return {name for name, said in told.groupdict().items() if said}


def decisions(rules, seed):
    game = alehouse.load("booty", rules=rules)
    players = [alehouse.bot(level, game, seed) for level in ("medium", "easy")]
    steps = alehouse.Match(game).steps(players, Random(seed))
    return [step for step in steps if step.before.moves()]


@pytest.mark.parametrize("rules", BOARDS)
def test_what_a_reason_says_comes_to_pass(rules):
    rng, spoken = Random(1), set()
    for step in decisions(rules, 1):
        spoken |= check(step.before, step.move)
        if rng.random() < 0.3:
            spoken |= check(step.before, rng.choice(step.before.moves()))
    assert spoken == set(REASON.groupindex)


@pytest.mark.parametrize("rules", BOARDS[::2])
def test_the_chance_of_a_gain_of_ones_own_follows_from_the_answers_expected(rules):
    views = (step.before.view(step.before.actor) for step in decisions(rules | {"coins": 12}, 2))
    views = [view for view in views if not view.plays_left and view.deck_size >= PLAYS_A_TURN]
    assert len(views) > 2
    for view in views[:3]:
        game, search = view.game, Search(engine_for(view.game), view)
        (ending,), (deduction,) = search.endings_of(0, 1), view.deductions()
        (answers, odds, _), hope = search.answer(ending), 0
        for share, coins, guard, booty in zip(odds, *answers[:3], strict=True):
            if share and booty <= sum(view.table.booty) and view.turns_left > 2:
                coins = tuple(coins.tolist())
                pairs = gaining_pairs(game, coins, Square(int(guard), coins[guard]), view.seat)
                hope += share * chance_of(pairs, hands(view.hand, deduction.pool))
        told = BootyJudge(game).reason(view, view.moves()[0], Voice(NAMED))
        said = re.search(r"about (\d+)%", told)
        assert int(said[1]) == pytest.approx(100 * hope, abs=1) if said else hope < 0.15
