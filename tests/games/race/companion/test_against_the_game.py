"""Whole races are entered into the companion, which must keep the same market, dice and sets."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace
from support.race import EVENTS, village

import alehouse
from alehouse.core.match import draw
from alehouse.games.race.companion import Companion
from alehouse.games.race.companion.rules import entries
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import scoring

# A small map, so that the route of the black dice is often travelled.
HOUSE_RULES = [
    {},
    {"rolled_black": True, "identical": "colour"},
    {"taxi_only": True, "identical": "both"},
    {"market": False},
    {"dice_master": False, "three_beers": True},
]


def dice(names):
    return tuple(sorted(map(Die.parse, names)))


def entered(action, game):
    """What the players would tap for all that happened in one action, or one roll."""
    did = {type(happened): happened for happened in action}
    taken = Die.parse(did[e.Took].die) if e.Took in did else None
    if priced := did.get(e.Priced):
        yield entries.Draw()
        yield entries.Opening(*(colour for colour, level in priced.market.items() if level == 3))
    if rolled := did.get(e.Rolled):
        yield entries.Roll(Die.parse(rolled.die))
    if traded := did.get(e.Exchanged) or did.get(e.Cashed):
        yield entries.Exchange(traded.seat, dice(traded.dice))
    if e.Stranded in did and taken:
        yield entries.NoLift(did[e.Stranded].seat)
    went = did.get(e.Travelled)
    if went and (game.rules.dice_master or went.way == "taxi"):
        way = "hitch" if went.way == "bribe" else went.way
        listed = game.departures[went.start][m.Go(went.way, went.to)]
        named = {went.start, went.to} == {15, 28}
        trip = entries.TripEntry(went.seat, way, listed, named, dice(went.dice), taken=taken)
        if moved := did.get(e.Traded):
            fare = did[e.Paid].beers[moved.raised]
            trip = replace(trip, fare=fare, paid=moved.raised, lowered=moved.lowered)
        yield trip


def choose(state, rng):
    """At random, but eager for what the expansions have a say in, and slow to spend dice."""
    moves = state.moves()
    sets = [move for move in moves if isinstance(move, m.Exchange) and len(move.dice) == 3]
    keen = {m.Go: 6, m.Take: 20, m.Exchange: 0.3, m.Spend: 0.5}
    plain = {m.BUY: 30, m.END: 0.01}
    weights = [plain.get(move, keen.get(type(move), 1)) for move in moves]
    return sets[0] if sets else rng.choices(moves, weights)[0]


def follow(rules, seed):
    """Plays a race beside a companion, and counts the kinds of entry that were made."""
    game, rng = alehouse.load("race", 2, rules | {"map": village(), "days": [90, 90]}), Random(seed)
    beside = Companion(2, Companion.Rules.read(rules | {"real_dice": True})).start()
    state, action, made = game.start(), [], Counter()
    while state.actor is not None:
        step = state.step(choose(state, rng) if state.moves() else draw(state, rng))
        state, action = step.after, [*action, *map(EVENTS.read, step.events)]
        if state.trip:  # the companion takes a trip as one entry
            continue
        for entry in entered(action, game):
            beside = beside.play(str(entry))
            made[type(entry).__name__] += 1
        made.update(happened.kind() for happened in action)
        action, pieces = [], beside.pieces
        assert pieces.levels == (state.market.levels if state.market else ())
        if state.dice:
            assert pieces.pool.to_json() == state.dice.to_json()
            assert sorted(pieces.pool.unrolled) == sorted(state.dice.unrolled)
            for seat in range(2):
                points = scoring.earned(state, seat) | scoring.at_the_end(state, seat)
                assert pieces.points(seat) == points["dice_sets"] + points["dice"]
    return made


def test_the_companion_keeps_step_with_whole_races():
    made = sum((follow(rules, seed) for rules in HOUSE_RULES for seed in range(4)), Counter())
    entry_kinds = {"Opening", "Roll", "TripEntry", "NoLift", "Exchange"}
    assert entry_kinds | {"traded", "took", "cashed", "exchanged"} <= made.keys()


@pytest.mark.parametrize(
    ("target", "wrong", "failure"),
    [
        ("Pieces.points", lambda pieces, seat: pieces.pool.points(seat), AssertionError),
        ("_pay", lambda pieces, trip, time: pieces.levels, AssertionError),
        ("Pieces.earned", lambda pieces, trip: None, alehouse.IllegalMove),
    ],
)
def test_a_companion_that_strays_is_caught(monkeypatch, target, wrong, failure):
    monkeypatch.setattr(f"alehouse.games.race.companion.rules.pieces.{target}", wrong)
    with pytest.raises(failure):
        test_the_companion_keeps_step_with_whole_races()
