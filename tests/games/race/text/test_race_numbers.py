"""Every number in a prompt, a label or a hint is what playing on by the rules gives.

Each claim below is a pattern, and a check of the numbers in it. A number that no pattern covers
fails the test, so new wording needs its check.
"""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import accumulate
from random import Random

import pytest
from msgspec.structs import replace
from support.race import ODD_MAP, play, scene

import alehouse
from alehouse import Match, Voice
from alehouse.games.race.bots import ways
from alehouse.games.race.coach import forecast
from alehouse.games.race.coach.judge import RaceJudge
from alehouse.games.race.expansions.dice_master import BLACK_THREE
from alehouse.games.race.expansions.market import COLOURS, Market
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.play import PlayableState
from alehouse.games.race.rules.state import Cards, Racer, Stage

VOICE = Voice(["Ann", "Bo", "Cas"])
COLOUR, DIE = f"(?:{'|'.join(COLOURS)})", r"a (\w+) (\d+|X)"
DICE = r"(a \w+ \w+(?:(?:,| and) a \w+ \w+)*)"
UNLUCKY = (m.LATE, m.NO_LIFT)


class End:
    """One way for an action to end: the steps taken, their odds, the events and the state."""

    def __init__(self, state, steps, chance, events):
        self.state, self.steps, self.chance, self.events = state, steps, chance, events

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def one(self, kind):
        return self.of(kind)[0]


def ends(state, move, steps=(), chance=1, events=()):
    log = list(events)
    after, steps = state._apply(move, log), (*steps, move)
    if not (after.trip or after.exchanging):
        return [End(after, steps, chance, log)]
    moves = after.moves()
    if after.stage is Stage.PAY and after.trip.owed:
        moves = moves[-1:]  # a bribe's mixes are legion, and all cost the same
    onward = after.chances() or [(step, 1) for step in moves]
    return [end for step, p in onward for end in ends(after, step, steps, chance * p, log)]


def dice_in(text):
    return [f"{colour}:{face.lower()}" for colour, face in re.findall(DIE, text)]


def beers_in(text):
    return {colour: int(count) for count, colour in re.findall(rf"(\d+) ({COLOUR})", text)}


def alone(state, seat, racer):
    """A seat to act as this racer, with nobody else up and no dice or open cards about."""
    game = state.game
    racers = tuple(racer if n == seat else Racer(asleep=True) for n in range(game.players))
    cards = Cards(final=game.decks[3][: game.final_cards])
    market = state.market and Market.opening("black", "red")
    return PlayableState(game, seat, Stage.ACT, racers, cards, None, market, state.day, seat)


def least_risk(state, seat):
    """Of being late, by trying every trip, rest and cheese with the rules themselves."""
    if state.actor is None:
        return float(not scoring.got_home(state, seat))
    was = state.racers[seat]
    racer = Racer(was.place, was.time, alcohol=was.alcohol, cheeses=min(was.cheeses, was.alcohol))
    bare = alone(state, 0, racer)
    return least_risk(bare._apply(m.END, []), 0) if was.asleep else _least_risk(bare)


@cache
def _least_risk(state):
    nearest = ways.towards(state.game, 0, "lucky")[state.racer.place].time
    if nearest > sum(ways.days_left(state, 0)):
        return 1
    useful, least = [m.END, *[m.EAT, m.REST] * bool(state.racer.alcohol)], 1
    for move in reversed(state.moves()):
        if least and (isinstance(move, m.Go) or move in useful):
            risk = sum(end.chance * least_risk(end.state, 0) for end in ends(state, move))
            least = min(least, risk)
    return least


class Case:
    """A move in a state, and what comes of it."""

    def __init__(self, state, move):
        self.state, self.move, self.game = state, move, state.game
        self.seat, self.racer = state.mover, state.racer
        self.all = ends(state, move)

    @cached_property
    def plain(self):
        """The ends that spend no more dice than they must, and drink nothing more."""
        sober = [
            end for end in self.all if not any(isinstance(step, m.Drink) for step in end.steps[1:])
        ]
        return [
            end for end in sober if not any(isinstance(step, m.Spend) for step in end.steps[1:])
        ] or sober

    @cached_property
    def lucky(self):
        return min(self.plain, key=lambda end: any(step in UNLUCKY for step in end.steps))

    @property
    def trip(self):
        return self.lucky.one(e.Travelled)

    def odds(self, luck):
        return next((end.chance for end in self.plain if luck in end.steps), 0)

    def deed(self):
        return self.lucky.events[0]

    def other(self, kind):
        return Case(self.state, next(move for move in self.state.moves() if type(move) is kind))

    def time_taken(self):
        after = self.state.play(self.move)
        if after.day == self.state.day:
            return after.racers[self.seat].time - self.racer.time
        return self.state.time_left if self.lucky.one(e.Slept).why == "time" else None

    def final(self, **changes):
        """The seat's final count, by source, if it changed so and then only slept."""
        state = alone(self.state, self.seat, replace(self.racer, **changes))
        while state.actor is not None:
            state = state._apply(m.END if state.moves() else state.chances()[0][0], [])
        return scoring.breakdown(state, self.seat)

    def visit(self):
        """All that arriving adds to the final count."""
        there = self.lucky.state.racers[self.seat]
        now = self.final(visited=there.visited, bottles=there.bottles, coasters=there.coasters)
        was, sources = self.final(), ("souvenirs", "breweries", "specials", "colour_sets")
        return sum(now[source] - was[source] for source in sources)

    def average(self):
        late = [end for end in self.plain if m.LATE in end.steps]
        failed = [end for end in self.plain if m.NO_LIFT in end.steps]
        time = self.trip.time - self.trip.delay
        if late:
            return time + late[0].chance * late[0].one(e.Travelled).delay
        if failed:
            return time + failed[0].one(e.Stranded).time * failed[0].chance / self.odds(m.LIFT)
        return time

    def kept(self, count):
        """What so many dice in hand add to the final count."""
        hands = ((BLACK_THREE,) * count,) * self.game.players
        state = replace(self.state, dice=replace(self.state.dice, held=hands))
        return scoring.at_the_end(state, self.seat)["dice"]

    def longest_ride(self):
        """The longest trip that the rules let the backpack pay for."""
        backpack, market = self.lucky.state.racers[self.seat].backpack, self.state.market
        if not market:
            return sum(backpack) // self.game.numbers.bribe_beers
        held = list(zip(COLOURS, backpack, strict=True))
        return max(t for t in range(30) if any(not market.refusal(c, t, n) for c, n in held))

    def card(self, name):
        return [card.name for card in self.game.map.objectives].index(name)

    def completes(self, name, points):
        card = self.card(name)
        if card in self.state.cards.final:
            met = [
                objectives.meets(self.game, end.state.racers[self.seat], card) for end in self.plain
            ]
            return any(met) and points == self.game.numbers.objective_points[2]
        return any(e.Claimed(self.seat, card + 1, points) in end.events for end in self.plain)

    def hangover(self):
        state, log = self.lucky.state, list(self.lucky.events)
        while not (woke := [x for x in log if isinstance(x, e.Woke) and x.seat == self.seat]):
            state = state._apply(state.moves()[-1] if state.moves() else state.chances()[0][0], log)
        return woke[0].hangover

    def risks(self):
        """For each choice of dice, the risk of being late."""
        by_dice = {}
        for end in self.plain:
            spent = tuple(step for step in end.steps if isinstance(step, m.Spend))
            luck = any(step in UNLUCKY for step in end.steps)
            by_dice.setdefault(spent, {})[luck] = end.chance * least_risk(end.state, self.seat)
        return [sum(risks.values()) for risks in by_dice.values()]

    def penalty(self):
        return -self.final(place=self.game.map.places[-1].number)["late"]

    def paid(self, end):
        return sum(sum(event.beers.values()) for event in end.of(e.Paid))

    def gained(self, end):
        return end.one(e.Exchanged).beers


PROMPTS = {
    r"with (\d+) TU left today": lambda c, n: n == c.game.days[c.state.day] - c.racer.time,
    r"The driver wants (\d+) beer": lambda c, n: n == c.paid(c.lucky),
    rf"Take {DICE} from": lambda c, die: dice_in(die) == [c.other(m.Take).deed().die],
    rf"Which beers for {DICE}": lambda c, dice: dice_in(dice) == c.deed().dice,
}
LABELS = {
    rf": (\d+) TU by spending {DICE}": lambda c, n, dice: (
        (n, dice_in(dice)) == (c.trip.time - c.trip.delay, c.trip.dice)
    ),
    r": (\d+) TU, only with dice": lambda c, n: (
        n == c.game.departures[c.racer.place][c.move]
        and all(isinstance(end.steps[1], m.Spend) for end in c.all)
    ),
    r"^(?:Cycle|Public|Hitch|Taxi|Bribe|Keep).*?: (\d+) TU": lambda c, n: (
        not c.lucky.of(e.Travelled) or (n, []) == (c.trip.time - c.trip.delay, c.trip.dice)
    ),
    rf"^Spend {DICE}: (?:(\d+) TU|a free trip)": lambda c, dice, n: (
        (n or 0, dice_in(dice)) == (c.trip.time - c.trip.delay, c.trip.dice)
    ),
    r"late (\d+) in (\d+)": lambda c, a, b: a / b == c.odds(m.LATE),
    r"works (\d+) in (\d+)": lambda c, a, b: a / b == c.odds(m.LIFT),
    rf"earns {DICE}": lambda c, die: any(
        e.Took(c.seat, *dice_in(die)) in x.events for x in c.plain
    ),
    rf"^Buy (\d+) ({COLOUR}) beers?(?: and (\d+) cheese)?": lambda c, n, colour, cheeses: (
        c.deed() == e.Bought(c.seat, c.racer.place, colour, n, cheeses or 0)
    ),
    r": (\d+) TU": lambda c, n: c.time_taken() in (n, None),
    r"\+(\d+) point": lambda c, n: n == c.deed().points,
    r"alcohol (\d+)(, which ends your day)?": lambda c, n, out: (
        (n, bool(out)) == (c.deed().alcohol, any(x.why == "drunk" for x in c.lucky.of(e.Slept)))
    ),
    r"(\d+) TU unused": lambda c, n: n == c.game.days[c.state.day] - c.racer.time,
    r"home: −(\d+) point": lambda c, n: n == c.penalty(),
    rf"({COLOUR}) (?:goes up )?to (\d+)": lambda c, colour, n: all(
        end.one(e.Traded).market[colour] == n for end in c.all
    ),
    rf"^Take {DICE}: .* for (\d+) points": lambda c, die, n: (
        (dice_in(die), n) == ([c.deed().die], c.kept(1))
    ),
    rf"^Exchange {DICE} for (\d+) points": lambda c, dice, n: (
        c.deed() == e.Cashed(c.seat, dice_in(dice), n)
    ),
    rf"^Exchange {DICE} for (\d+) ({COLOUR})?": lambda c, dice, n, colour: all(
        end.one(e.Exchanged).dice == dice_in(dice)
        and n == (c.gained(end)[colour] if colour else sum(c.gained(end).values()))
        for end in c.all
    ),
    r"^(?:Pay|Take) (\d.*?) beer": lambda c, mix: beers_in(mix) == c.deed().beers,
    rf", (\d+ {COLOUR} beer.*)": lambda c, fares: (
        beers_in(fares) == {k: n for end in c.plain for k, n in end.one(e.Paid).beers.items()}
    ),
    r", (\d+) beer": lambda c, n: n == c.paid(c.lucky),
}
REASONS = {
    r"(?:first there:|the visit scores) (\d+) point": lambda c, n: n == c.visit(),
    r"averages ([\d.]+) TU": lambda c, n: float(n) == pytest.approx(c.average(), abs=0.051),
    r"its die is worth (\d+) point": lambda c, n: (
        n == c.kept(1) and any(end.of(e.Took) and end.of(e.Travelled) for end in c.plain)
    ),
    r"(?:is worth|leaves|each die kept scores) (\d+) point": lambda c, n: n == c.kept(1),
    r"would score (\d+)": lambda c, n: n == c.kept(len(c.move.dice)),
    r"a cheese kept scores (\d+) point": lambda c, n: n == c.final(cheeses=1)["cheeses"],
    r"^scores (\d+) point": lambda c, n: n == c.deed().points,
    r"forgoes (\d+) point": lambda c, n: n == c.other(m.Drink).deed().points,
    r"gives \w+ (\d+) point": lambda c, n: n == c.deed().their_points,
    r"alcohol (\d+) rules out": lambda c, n: (
        n == c.deed().alcohol
        and not any(
            str(move).startswith("bike")
            for move in alone(c.state, c.seat, Racer(alcohol=n)).moves()
        )
    ),
    r"(?:taxi of|bribes for) (\d+) TU": lambda c, n: n == c.longest_ride(),
    r"leaves (\d+) TU unused": lambda c, n: n == c.game.days[c.state.day] - c.racer.time,
    r"saves (\d+) TU": lambda c, n: n == c.state.trip.listed - c.trip.time + c.trip.delay,
    r"the driver wants (\d+) more": lambda c, n: n == c.paid(c.lucky) - sum(c.move.beers),
    r"leaves (.*) for later rides": lambda c, mix: (
        [beers_in(mix).get(colour, 0) for colour in COLOURS]
        == list(c.lucky.state.racers[c.seat].backpack)
    ),
    rf"the (\d+) ({COLOUR}) beers? in": lambda c, n, colour: (
        n == c.racer.backpack[COLOURS.index(colour)]
    ),
    r"“([^”]*)” \((\d+) point": lambda c, name, n: c.completes(name, n),
    r"(\d+) of (\d+) for “([^”]*)”": lambda c, have, of, name: any(
        (have, of) == objectives.progress(c.game, end.state.racers[c.seat], c.card(name))
        for end in c.plain
    ),
    r"hangover will cost (\d+) TU": lambda c, n: n == c.hangover(),
    r"not being home costs (\d+) point": lambda c, n: n == c.penalty() and 1 in c.risks(),
    r"out of reach": lambda c: pytest.approx(1) in c.risks(),
    r"getting home late (\d+)%": lambda c, n: any(abs(n - 100 * r) <= 1 for r in c.risks()),
    r"about (\d+) point": lambda c, n: n == round(forecast.losses(c.state)[c.move]),
}


def check(case, text, claims, seen):
    rest = text
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, rest):
            said = [int(part) if part and part.isdecimal() else part for part in found.groups()]
            assert holds(case, *said), (text, pattern, case.move, case.racer)
            seen[pattern] += 1
        rest = re.sub(pattern, lambda found: re.sub(r"\d", "#", found[0]), rest)
    assert not re.search(r"\d", rest), text


class Reckless(alehouse.Bot):
    """Gets far enough to hold dice and beer, and errs enough to be drunk and late."""

    def decide(self, view, moves):
        if self.rng.random() < 0.25:
            return self.rng.choice([move for move in moves if move != m.END] or moves)
        return alehouse.bot(self.rng.choice(["easy", "medium"]), self.game, 1).choose(view)


GAMES = [
    (3, {"even_start": True, "days": [24]}),
    (2, {"days": [24, 8], "black_route": "any", "rolled_black": True}),
    (2, {"days": [20], "taxi_only": True, "black_route": "any", "identical": "colour"}),
    (2, {"days": [16, 16], "map": ODD_MAP, "market": False}),
]


RARE = [
    ({}, {"held": "black:3 red:1 yellow:1", "place": 1}, ["exchange red:1 yellow:1"]),
    ({}, {"held": "red:2 yellow:2", "place": 2, "board": "red:4", "time": 23}, []),
    ({"days": [24]}, {"place": 1, "time": 22, "alcohol": 5}, []),
    (
        {"map": ODD_MAP, "market": False},
        {"place": 2, "backpack": dict.fromkeys(COLOURS, 5)},
        ["bribe 15"],
    ),
]
"""Scenes, and the moves to play on by, for what whole games seldom come to."""


def states():
    for seed, (players, rules) in enumerate(GAMES):
        game, rng = alehouse.load("race", players, rules), Random(seed)
        yield from (step.before for step in Match(game).steps([Reckless(game, rng)] * players, rng))
    for rules, setting, moves in RARE:
        yield from accumulate(moves, play, initial=scene(rules, **setting))


def test_every_number_in_whole_games():
    seen = Counter()
    for state in states():
        game, view = state.game, state.view(state.mover)
        for move in state.moves():
            case, reason = Case(state, move), RaceJudge(game).reason(view, move, VOICE)
            check(case, game.prompt(view), PROMPTS, seen)
            check(case, game.describe(view, move, VOICE), LABELS, seen)
            check(case, reason[0].lower() + reason[1:], REASONS, seen)
    assert [claim for claim in (*PROMPTS, *LABELS, *REASONS) if not seen[claim]] == []


def test_the_risk_of_a_trip_home_takes_in_its_own_delay():
    state = scene({"days": [24]}, place=1, time=22, alcohol=5)
    reason = RaceJudge(state.game).reason(state.view(0), state.read("train 0"), VOICE)
    assert "the risk of getting home late 17%" in reason
