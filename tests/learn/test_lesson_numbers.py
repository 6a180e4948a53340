"""Every number and square that a lesson names, in order, is what the rules make it.

A claim is given the states before and after its task. It covers the task's text, then its
explanation of a wrong move, and then those of its slips.
"""

import re

import pytest

from alehouse.core.catalogue import find, game_names, load
from alehouse.games.booty import house_rules as booty_rules
from alehouse.games.booty.board.landings import lines_up
from alehouse.games.booty.rules import cards
from alehouse.games.buccaneers.rules import dice, turn
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.race.expansions import dice_master as dm
from alehouse.games.race.expansions.market import COLOURS, SATURATED
from alehouse.games.race.map import our_map
from alehouse.games.race.rules import objectives, scoring
from alehouse.learn.lessons import laid_out, lessons_of, sequel_rules
from alehouse.tables.model import Caller

STATED = re.compile(r"\b[a-f]?\d+\b")
N = our_map().numbers
SADDLE_UP = 8


def mine(state):
    return state.islands[0]


def hers(state):
    return state.islands[1]


def most_exposed():
    return max(n for n in range(RAMPARTS + 1) if not Island(5, n).after_bust().score)


BUCCANEERS = {
    "goal": lambda b, a: [b.game.rules.target, dice.HAND, len(dice.ALL_DICE)],
    "stop": lambda b, a: [turn.SKULLS_TO_BUST, mine(a).score],
    "banked": lambda b, a: [mine(b).score],
    "risk": lambda b, a: [b.turn.skulls],
    "bust": lambda b, a: [b.last_turn.before.ramparts, mine(b).score],
    "her-bust": lambda b, a: [hers(b).ramparts],
    "raid": lambda b, a: [len(dice.only(b.roll, dice.Face.BOOT))],
    "shields": lambda b, a: [turn.SHIELDS_TO_REPAIR, b.turn.lock().shields],
    "rebuild": lambda b, a: [b.turn.lock().shields, a.last_turn.points],
    "last-rampart": lambda b, a: [hers(b).score, hers(b).ramparts, most_exposed()],
    "overrun": lambda b, a: [hers(b).score, hers(b).ramparts, b.game.rules.target - mine(b).score],
    "win": lambda b, a: [mine(b).score, b.at_stake, b.at_stake, mine(a).score],
    "end": lambda b, a: [mine(b).score],
}


def slid(after):
    """The card, start and end of the last slide."""
    last = after.table.trail.slides[-1]
    return last.card, last.start, last.end


def coin(state, column):
    return state.table.coin("abcdef".index(column))


def slide(b, a):
    card, start, end = slid(a)
    assert lines_up(b.view(0), b.game.parse(f"play {card} {end}")), "the square has a star"
    return [card, start, end, card, end]


def line_up(b, a):
    card, start, end = slid(a)
    run = len(a.table.trail.plundered)
    return [
        cards.PLAYS_A_TURN,
        card,
        run,
        end.row + 1,
        coin(b, "b"),
        coin(b, "d"),
        card,
        start,
        end,
    ]


def pirate(b, a):
    """The threat is real: were the pirate left off the board, b3 would be between two coins."""
    pinned, gap = a.table.pirate, f"b{coin(b, 'a').row + 1}"
    assert (pinned, coin(b, "a").row) == (coin(b, "b"), coin(b, "c").row)
    return [pinned, gap, pinned, gap, pinned]


def sword(b, a):
    _card, start, end = slid(a)
    assert [move.card for move in b.moves() if move.square == end] == [cards.SWORD]
    numbers = set(cards.PACK) - {cards.SWORD}
    return [min(numbers), max(numbers), start, end, end, end]


def blocked(b, a):
    plunders = {move for move in b.moves() if b.play(move).table.trail.plundered}
    assert {move.square for move in plunders} == {slid(a)[2]}
    assert {move.card for move in plunders} == set(b.hands[0])
    return slid(a)[1:]


def real_booty(b, a):
    kind = type(b.game)
    real = load(kind.name, 2, sequel_rules(kind, lessons_of(kind)[0]))
    return [real.opening.booty[0], real.rules.turn_limit]


BOOTY = {
    "slide": slide,
    "line-up": line_up,
    "plunder": lambda b, a: [booty_rules.RUN],
    "pirate": pirate,
    "rival": lambda b, a: [len(b.hands[0])],
    "sword": sword,
    "blocked": blocked,
    "sunk": lambda b, a: [b.game.grid.owed(b.table.trail.plundered)[1], b.table.booty[1]],
    "end": real_booty,
}


def me(state):
    return state.racers[0]


def took(b, a):
    return me(a).time - me(b).time


def left(state):
    return state.game.days[0] - me(state).time


def beers(state, colour, seat=0):
    return state.racers[seat].backpack[COLOURS.index(colour)]


def listed(state, trip):
    return state.game.departures[me(state).place][state.game.parse(trip)]


def projected(state):
    """The score as the board shows it, with what the final count will add."""
    return scoring.score(state, 0) + sum(scoring.at_the_end(state, 0).values())


def count(b, a):
    own, her = (scoring.breakdown(b, seat) for seat in (0, 1))
    assert sum(her.values()) - her["late"] > sum(own.values())
    return [-her["late"]]


TRIP = {
    "goal": lambda b, a: [left(b)],
    "trip": lambda b, a: [took(b, a)],
    "visit": lambda b, a: [N.brewery_points, N.bottle_points],
    "taste": lambda b, a: [scoring.score(a, 0) - scoring.score(b, 0)],
    "buy": lambda b, a: [sum(me(a).backpack), N.beers_per_point, 1],
    "toast": lambda b, a: [scoring.score(a, n) - scoring.score(b, n) for n in (0, 1)],
    "alcohol": lambda b, a: [
        N.too_drunk_to_cycle,
        N.max_alcohol,
        *{N.rest_sobers, N.cheese_sobers},
    ],
    "hitch": lambda b, a: [
        *N.hitchhike_odds,
        *{sum(me(b).backpack), N.bribe_beers * listed(b, "bribe 7")},
    ],
    "train": lambda b, a: [N.failed_hitchhike_time, *N.late_odds, N.late_time],
    "drink": lambda b, a: [
        scoring.score(a, 0) - scoring.score(b, 0),
        projected(a) - projected(b),
        sum(me(b).backpack),
        sum(me(b).backpack) // N.beers_per_point,
    ],
    "objectives": lambda b, a: [
        objectives.points(b.game, SADDLE_UP),
        *reversed(objectives.progress(b.game, me(b), SADDLE_UP)),
    ],
    "late": lambda b, a: [N.late_penalty],
    "turn-back": lambda b, a: [left(b), N.bicycle_sobers_every, N.bicycle_sobers],
    "finish": lambda b, a: [left(b)],
    "count": count,
    "more": lambda b, a: [
        N.cheese_points,
        len(COLOURS),
        N.colour_set_points,
        N.objective_points[2],
    ],
    "stars": lambda b, a: [N.special_points, N.coaster_points],
    "nights": lambda b, a: [N.night_sobers],
    "end": lambda b, a: b.game.first_game_rules["days"],
}


def levels(state, *colours):
    return [state.market.level(colour) for colour in colours]


MARKET = {
    "prices": lambda b, a: [1, *levels(b, "brown", "yellow")],
    "hail": lambda b, a: [beers(b, "brown"), beers(b, "yellow"), a.trip.time],
    "pay": lambda b, a: levels(b, "yellow", "brown"),
    "lower": lambda b, a: levels(a, "brown"),
    "rival": lambda b, a: [levels(b, "red")[0] + 1, *levels(b, "red")],
    "dear": lambda b, a: [
        b.game.purchase - beers(b, "red", seat=1),
        a.trip.time,
        *levels(b, "yellow"),
        beers(b, "yellow") - beers(a, "yellow"),
    ],
    "lower-own": lambda b, a: [*{beers(b, "brown"), sum(me(b).backpack)}],
    "saturated": lambda b, a: [*{SATURATED, *levels(b, "yellow")}],
    "end": lambda b, a: [N.beers_per_point, 1],
}


def earns(b, a):
    """The trip's time, which is also the number on the die that it brings."""
    (new,) = [a.trip.die] if a.trip else set(a.held) - set(b.held)
    assert new.face == took(b, a)
    return [new.face]


DICE_MASTER = {
    "earn": lambda b, a: earns(b, a) * 4,
    "take": lambda b, a: [a.dice.points(0)],
    "left": lambda b, a: [die.face for die in b.dice.board if die == dm.Die("yellow", 2)],
    "match": earns,
    "shorten": lambda b, a: [dm.ONE_DIE.discount],
    "far": lambda b, a: [dm.TWO_DIFFERENT.discount, a.trip.listed],
    "black": earns,
    "collect": lambda b, a: [b.trip.die.face],
    "yellow": lambda b, a: earns(b, a) * 3,
    "red": lambda b, a: earns(b, a) * 3,
    "set": lambda b, a: [scoring.score(a, 0), b.dice.points(0), scoring.score(a, 0)],
    "end": lambda b, a: [dm.ONE_DIE.beers, dm.TWO_DIFFERENT.beers, dm.TWO_IDENTICAL.beers],
}

CLAIMS = {
    ("buccaneers", "basics"): BUCCANEERS,
    ("booty", "basics"): BOOTY,
    ("race", "trip"): TRIP,
    ("race", "market"): MARKET,
    ("race", "dice-master"): DICE_MASTER,
}
LESSONS = {(name, each.id): each for name in game_names() for each in lessons_of(find(name))}


@pytest.mark.parametrize(("name", "id"), LESSONS)
def test_every_number_is_true(name, id):
    lesson, claims = LESSONS[name, id], dict(CLAIMS[name, id])
    game, _company, opening = laid_out(find(name), lesson, Caller.of("anna"))
    state = game.start()
    for move in opening:
        state = state.play(move)
    for task in lesson.tasks:
        before = state
        for move, *_others in task.moves:
            state = state.play(move)
        stated = STATED.findall(" ".join([task.text, task.wrong, *task.slips.values()]))
        true = claims.pop(task.id, lambda b, a: [])(before, state)
        assert stated == list(map(str, true)), task.id
    assert not claims
