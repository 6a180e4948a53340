"""Every number in the dock is held to what the rules then do, over whole games."""

import re
from collections import Counter
from html import unescape
from random import Random

import pytest
from msgspec.structs import replace
from support.race import ODD_MAP, village

import alehouse
from alehouse.core.events import Voice
from alehouse.core.match import draw
from alehouse.drawing.board import Scene
from alehouse.games.race.board import RaceBoard, dock
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import scoring
from alehouse.games.race.rules.state import Stage
from alehouse.games.race.text import words as race_words

TABLES = [
    (2, {}),
    (4, {"days": [24], "identical": "colour", "even_start": True, "rolled_black": True}),
    (2, {"days": [24, 16], "market": False}),
    (3, {"days": [24], "taxi_only": True, "black_route": "any"}),
    (3, {"days": [20, 20], "map": ODD_MAP, "market": False}),
    (2, {"days": [40], "map": village(buy_cheeses=2, late_penalty=9, trappist_alcohol=5)}),
]
COLOUR = f"({'|'.join(COLOURS)})"
WAYS = {f"[{race_words.way(way)}]": way for way in race_words.BY}
KEEN = {m.Take: 30, m.Toast: 9, m.Go: 2, m.Exchange: 0.2, m.Spend: 0.5}


def text(markup):
    """With each picture as its name in brackets."""
    named = r'<svg[^>]*?(?:aria-label="([^"]+)"|><use href="#[\w-]*?(\w+)").*?</svg>'
    worded = re.sub(named, lambda found: f"[{found[1] or found[2]}]", str(markup), flags=re.S)
    return unescape(re.sub("<.*?>", "", worded)).strip()


def beers_in(words):
    return Counter({colour: int(n) for n, colour in re.findall(rf"(\d+)\[{COLOUR}\]", words)})


def dice_in(words):
    return sorted(f"{c}:{face.lower()}" for c, face in re.findall(rf"{COLOUR} (\d+|X)\b", words))


class Outcome:
    """What some moves came to."""

    def __init__(self, before, moves, luck=(m.ON_TIME, m.LIFT)):
        self.before, self.after, self.events, self.odds = before, before, [], {}
        for move in moves:
            assert self.after.actor == before.mover
            self.add(move)
            while self.after.actor is alehouse.CHANCE:
                odds = dict(self.after.chances())
                self.odds |= odds
                self.add(next((lucky for lucky in luck if lucky in odds), [*odds][-1]))
        self.was, self.now = before.racer, self.after.racers[before.mover]

    def add(self, move):
        step = self.after.step(move)
        self.after = step.after
        self.events += step.events

    def of(self, kind):
        return list(kind.among(self.events))

    @property
    def paid(self):
        return sum((Counter(each.beers) for each in self.of(e.Paid)), Counter())

    @property
    def returned(self):
        return sorted(die for each in self.of(e.Returned) for die in each.dice)

    def gained(self, colour):
        return self.now.backpack[COLOURS.index(colour)] - self.was.backpack[COLOURS.index(colour)]

    def scored(self):
        kinds = (e.Tasted, e.Toasted, e.Drank, e.Cashed)
        return [each.points for kind in kinds for each in self.of(kind)]


def endings(state, moves):
    """The outcome of each way to see a trip through."""
    outcome = Outcome(state, moves)
    after = outcome.after
    if not after.trip or after.stage in (Stage.DRINK, Stage.TAKE):
        return [outcome]
    paying = after.trip.owed or after.stage is Stage.LOWER
    return [
        o for move in after.moves()[: 1 if paying else None] for o in endings(state, [*moves, move])
    ]


def trip_claims(state, tile):
    """A ticket's terms are those without dice, or else with the dice that save the least."""
    ends = [(o.of(e.Travelled)[0], o) for o in endings(state, tile.moves)]
    plain = [end for end in ends if not end[0].dice] or ends
    slowest = max(went.time - went.delay for went, _ in plain)
    usual = [o for went, o in plain if went.time - went.delay == slowest]
    fares = [o.paid for o in usual]

    def odds(luck):
        return lambda a, b: any(o.odds.get(luck) == int(a) / int(b) for o in usual)

    if len(tile.moves) == 1 and (at_once := Outcome(state, tile.moves)).paid:
        assert at_once.paid in [beers_in(text(note)) for note in tile.notes], "it pays unsaid"
    if isinstance(tile.move, m.Go) and (after := state.play(tile.move)).stage is not Stage.SPEND:
        spent = [str(die) for die in after.trip.dice] if after.trip else ends[0][0].dice
        assert dice_in(text("".join(tile.notes))) == sorted(spent), "it spends dice unsaid"
        assert not spent or dice_in(tile.caution.text) == sorted(spent)
    if tile.badge:
        offered = [o.after.trip.die for o in usual if o.after.trip]
        assert dice_in(text(tile.badge))[0] in map(str, offered)
    return {
        r"(?:takes )?(\d+) TU": lambda n: int(n) == slowest,
        r"Save (\d+) TU": lambda n: int(n) == state.trip.listed - slowest,
        r"(\d+) TU with \[dice\]": lambda n: int(n) == min(w.time - w.delay for w, _ in ends),
        r"late (\d+) in (\d+)": odds(m.LATE),
        r"works (\d+) in (\d+)": odds(m.LIFT),
        r"free": lambda: any(not o.paid and m.LATE not in o.odds for o in usual),
        r"pay (.*)": lambda fare: beers_in(fare) in fares,
        r"from (.*)": lambda fare: beers_in(fare).total() == min(f.total() for f in fares),
        r"(\d+) beers?": lambda n: any(fare.total() == int(n) for fare in fares),
        r"(?:uses )?((?:\[\w+ [\dX]+\])+)": lambda dice: dice_in(dice) == sorted(plain[0][0].dice),
    }


def deed_claims(state, tile):
    made, first = Outcome(state, tile.moves), Outcome(state, tile.moves[:1])
    was, now, after, seat = made.was, made.now, made.after, state.mover
    overnight = after.day != state.day  # the morning resets time and alcohol
    gains = [made] if after.stage is not Stage.GAIN else []
    gains = gains or [Outcome(state, [*tile.moves, move]) for move in after.moves()]
    got = [Counter(each.beers) for gain in gains for each in gain.of(e.Exchanged)]
    moved = [o.after.market for o in endings(state, tile.moves)] if state.trip else []
    dice = {*(str(die) for die in after.exchanging), *made.returned}
    dice |= {each.die for each in made.of(e.Took)}

    def held(at):
        return scoring.at_the_end(at, seat)["dice"]

    def kept_score(n):
        return int(n) * len(after.dice.held[seat]) == held(after)

    def level(colour):
        return moved[0].level(colour)

    if not state.trip and not isinstance(tile.move, m.Exchange | m.Gain):
        words = text("".join([tile.art, *tile.notes]))
        assert all(f"[{c}]" in words for c in COLOURS if first.gained(c) < 0), "it spends unsaid"
        assert now.cheeses >= was.cheeses or "uses 1[cheese]" in words
    return {
        r"(\d+) TU": lambda n: overnight or now.time - was.time == int(n),
        r"([+−]\d+)\[mug\]": lambda n: (
            overnight or now.alcohol - was.alcohol == int(n.replace("−", "-"))
        ),
        r"\+(\d+) pts": lambda n: (
            kept_score(n) if made.of(e.Took) and not made.of(e.Cashed) else int(n) in made.scored()
        ),
        r"(\d+) if kept": lambda n: int(n) == len(dice_in(text(tile.art))) * die_points(state),
        rf"(?:\+(\d+)\[{COLOUR}\]|only)(\d*)(\[cheese\])?": lambda n, colour, count, cheese: (
            sum(now.backpack) - sum(was.backpack) == int(n or 0) == made.gained(colour or "red")
            and now.cheeses - was.cheeses == (int(count or 1) if cheese else 0)
        ),
        r"uses 1\[cheese\]": lambda: was.cheeses - now.cheeses == 1,
        rf"(?:uses 1|drink )\[{COLOUR}\]": lambda colour: first.gained(colour) == -1,
        r"no drink": lambda: not made.of(e.Drank),
        r"keep dice": lambda: not made.of(e.Exchanged) and after.stage is not Stage.LINGER,
        r"Pay (.*)": lambda fare: beers_in(fare) == made.paid,
        rf"{COLOUR} rises to (\d)( and can't pay)?": lambda colour, n, closed: (
            level(colour) == int(n) and bool(closed) == (colour not in moved[0].open_colours())
        ),
        r"(\d) to (\d)": lambda a, b: (
            (int(a), int(b)) == (state.market.level(tile.move.colour), level(tile.move.colour))
        ),
        r"you have (\d+)": lambda n: int(n) == was.backpack[COLOURS.index(tile.move.colour)],
        r"for (\d+) beers?": lambda n: {mix.total() for mix in got} == {int(n)},
        r"(?:for )?(\d+\[.*)": lambda mix: got == [beers_in(mix)],
        r"((?:\[\w+ \w+\])+)": lambda shown: set(dice_in(shown)) <= dice,
    }


def warning_claims(state, tile):
    numbers = state.game.numbers

    def made():
        return endings(state, tile.moves)[0]

    def late_by_a_delay(n):
        late = Outcome(state, tile.moves, luck=[m.LATE])
        return int(n) == numbers.late_penalty and (
            late.after.stage is Stage.SPEND or late.now.time > state.game.days[-1]
        )

    return {
        r"A delay would bring you in too late: −(\d+) points": late_by_a_delay,
        r"(?:.* in time.*: −|.*away from home: −|Being late costs )(\d+) points?": lambda n: (
            int(n) == numbers.late_penalty
        ),
        r".* (\d+) TU (?:of today )?unused": lambda n: int(n) == state.time_left,
        r"This takes your alcohol to (\d+), which ends your day": lambda n: (
            made().of(e.Slept)[0].why == "drunk" and int(n) == numbers.max_alcohol
        ),
        r"This trip spends (.*), worth (\d+) points if kept": lambda dice, n: (
            int(n) == len(dice_in(dice)) * die_points(state)
        ),
    }


def sold_out_claims(state, go):
    listed, held = state.game.departures[state.racer.place][go], state.racer.backpack

    def fare(n, colour):
        short = held[COLOURS.index(colour)] < int(n)
        return short and int(n) == state.market.fare(colour, listed)

    return {
        r"(\d+) TU": lambda n: int(n) == listed,
        r"no time left": lambda: listed > state.time_left,
        rf"needs (\d+)\[{COLOUR}\]": fare,
        r"needs (\d+) beers?": lambda n: (
            sum(held) < int(n) == listed * state.game.numbers.bribe_beers
        ),
        r"you have (\d+)": lambda n: int(n) in (held if state.market else [sum(held)]),
    }


def die_points(state):
    return scoring.at_the_end(state, state.mover)["dice"] / len(state.held)


def hold(phrases, claims, checked):
    """Each phrase is a claim that is true, or has no number."""
    for phrase in phrases:
        for pattern, is_true in claims.items():
            if found := re.fullmatch(pattern, phrase):
                assert is_true(*found.groups()), phrase
                checked[pattern] += 1
                break
        else:
            assert not re.search(r"\d", phrase), f"nothing checks {phrase!r}"


def check_dock(state, checked):
    """Returns the moves that are said to make their player late, whatever follows."""
    scene = Scene(state.view(state.actor), Voice(("Ann", "Bo", "Cy", "Di"), 0), moves=state.moves())
    doomed = set()
    for card in dock.offered(state, scene):
        for tile in [*card.choices, *filter(None, [card.aside])]:
            parts = map(text, [tile.art, tile.title, *tile.notes])
            phrases = [phrase for part in parts for phrase in part.split(", ")]
            if tile.move:
                spends = isinstance(tile.move, m.Go) or state.stage is Stage.SPEND
                hold(phrases, (trip_claims if spends else deed_claims)(state, tile), checked)
            elif not tile.pick:
                go = m.Go(WAYS[phrases[0]], int(card.when.removeprefix("place:")))
                assert go not in state.moves()
                hold(phrases, sold_out_claims(state, go), checked)
            elif tile.look == "race-stop":
                times = {state.game.departures[state.racer.place][go] for go in tile.leads_to}
                span = {min(times), max(times)} if times else set()
                assert set(map(int, re.findall(r"\d+", tile.title))) == span
            elif tile.pick == "do:toast" or tile.look == "race-tick":
                assert not (tile.caution and tile.pick == "do:toast"), "it only opens a menu"
                for move in tile.leads_to:
                    hold(
                        phrases,
                        deed_claims(state, replace(tile, move=move, art=f"[{move.colour}]")),
                        checked,
                    )
            if tile.move and tile.caution:
                sentences = re.split(r"\.(?: |$)", tile.caution.text)
                hold(sentences, warning_claims(state, tile), checked)
                if re.search(r"can't reach .* in time:|away from home", tile.caution.text):
                    doomed.add(tile.move)
    return doomed


def check_sheet(state):
    total, *lines = RaceBoard(state.game).tally(state.view(None))
    for seat, points in enumerate(total.points):
        assert points == scoring.score(state, seat) == sum(line.points[seat] for line in lines)
        for line in filter(lambda line: line.workings[seat], lines):
            count, sign, each = line.workings[seat].split()
            worked = int(count) * int(each) if sign == "×" else int(count) // int(each)
            assert worked == line.points[seat]
            if line.label == "Breweries visited":
                assert int(count) == len(state.racers[seat].visited)
        won = {line.label for line in lines if line.points[seat]}
        cards = state.game.map.objectives
        assert {f"Objective: {cards[card].name}" for card in state.racers[seat].cards} <= won


def play_through(players, rules, seed, checked):
    state, rng, doomed = alehouse.load("race", players, rules).start(), Random(seed), set()
    while state.actor is not None:
        if state.actor is alehouse.CHANCE:
            state = state.play(draw(state, rng))
            continue
        fatal, moves = check_dock(state, checked), state.moves()
        weights = [{m.BUY: 20, m.END: 0.02}.get(move, KEEN.get(type(move), 1)) for move in moves]
        (move,) = rng.choices(moves, weights)
        doomed |= {state.actor} if move in fatal else set()
        state = state.play(move)
    assert not any(scoring.got_home(state, seat) for seat in doomed)
    check_sheet(state)


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_every_number_is_what_the_rules_then_do(players, rules):
    checked = Counter()
    for seed in range(2):
        play_through(players, rules, seed, checked)
    assert len(checked) > 15
