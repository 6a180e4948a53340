"""Every number that a player is shown is what playing the rules gives, over whole games.

A claim is a pattern, and what its numbers must be. A number that no claim covers fails the test.
"""

import html
import re
from collections import Counter
from functools import cached_property
from random import Random

import pytest
from support.buccaneers import played, position

import alehouse
from alehouse.bots.judge import Judge
from alehouse.core.events import Voice
from alehouse.drawing.board import Board, Scene
from alehouse.games.buccaneers.board import buttons, captions
from alehouse.games.buccaneers.rules.dice import JUG, SHIELD, SKULL, count, without
from alehouse.games.buccaneers.rules.moves import AGAIN, Lock, Raid, Roll

NAMES = ("Al", "Bo", "Cy", "Di")
WORDS = {"no": 0, "nothing": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER = rf"([<>]?\d+(?:\.\d)?|{'|'.join(WORDS)})"
ANY_NUMBER = r"\d|\b(nothing|no (points|risk)|one|two|three|four|five)\b"
RULEBOOK = (
    "three boots",
    "all three (of .+? )?ramparts",
    "three shields (would raise|rebuilt)",
    "one repair won't",
    "a raid costs nothing",
    "has nothing better",
)
"""Numbers that are the same at every table."""

# Few kinds of face are quick to solve. These bring many shields, raids and empty jugs.
SHIELDS = {"green": [3, 3, 0, 0], "blue": [0, 4, 2, 0], "red": [0, 0, 4, 2], "black": [0, 0, 3, 3]}
TABLES = {
    "usual": (2, {}, 5),
    "head start": (4, {"head_start": [0, 7, 3, 5]}, 3),
    "harsh": (2, {"target": 4, "shields_score": False, "raid_collapses": True}, 8),
    "shields": (3, {"target": 6, "head_start": [1, 2], "raid_collapses": True, **SHIELDS}, 8),
}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))


def agrees(said, true):
    """A float may be rounded as far as it is written."""
    if said[0] in "<>":
        return true < float(said[1:]) if said[0] == "<" else true > float(said[1:])
    number = WORDS[said] if said in WORDS else float(said)
    return abs(number - true) <= (0.05 if "." in said else 0.5) + 1e-6


def check(text, claims, met):
    """In a pattern `#` is a number, and `@` a player, whose seat is passed to the claim."""
    rest = text
    for pattern, claim in claims.items():
        regex = pattern.replace("#", rf"(?<!\w){NUMBER}").replace(
            "@", f"(?P<who>{'|'.join(NAMES)})"
        )
        while found := re.search(regex, rest, re.IGNORECASE):
            who = found.groupdict().get("who")
            said = [group.lower() for group in found.groups() if group != who]
            true = claim(NAMES.index(who)) if who else claim()
            true = true if isinstance(true, tuple) else (true,)
            holds = all(map(agrees, said, true)) and len(said) == len(true) if said else all(true)
            assert holds, f"{text!r} says {found[0]!r}, but the rules give {true}"
            met[pattern] += 1
            rest = rest.replace(found[0], "…", 1)
    rest = re.sub("|".join(RULEBOOK), "…", rest, flags=re.IGNORECASE)
    assert not re.search(ANY_NUMBER, rest, re.IGNORECASE), f"nothing checks {rest!r} in {text!r}"


def next_rolls(state, chance=1.0):
    """Each roll that chance can make from here: the state before it, the roll, and its odds."""
    for move, odds in state.chances():
        if isinstance(move, Roll):
            yield state, move, chance * odds
        else:
            yield from next_rolls(state.play(move), chance * odds)


class Gamble:
    """What comes of rolling again."""

    def __init__(self, state, move):
        self.after = state.play(move)
        self.rolls = list(next_rolls(self.after))
        skulls = self.after.turn.skulls
        self.busts = [roll for roll in self.rolls if skulls + count(roll[1].dice, SKULL) >= 3]
        self.risk = sum(odds for *_, odds in self.busts)

    def average(self, face):
        return sum(count(roll.dice, face) * odds for _, roll, odds in self.rolls)

    @cached_property
    def bust(self):
        before, roll, _ = self.busts[0]
        return before.play(roll)


class Decision:
    """What is true as a player chooses, found by playing each move."""

    def __init__(self, state):
        self.state, self.seat, self.island = state, state.seat, state.island
        self.judge, self.target = Judge.of(state.game), state.game.rules.target
        self.rated = dict(self.judge.advise(state.view(state.seat)))
        locks = [move for move in self.rated if isinstance(move, Lock)]
        self.stops = {m: state.play(m).islands[self.seat] for m in locks if not m.again}
        self.ways = [move for move in locks if move.again]
        self._gambles = {}

    def gamble(self, move):
        if move not in self._gambles:
            self._gambles[move] = Gamble(self.state, move)
        return self._gambles[move]

    def banks(self, stop):
        return self.stops[stop].score - self.island.score

    def to_free(self, leave=()):
        """The fewest shields, and the fewest other dice, that any way to roll again also leaves."""
        more = [without(way.leave, leave) for way in self.ways if not without(leave, way.leave)]
        shields = min(count(dice, SHIELD) for dice in more)
        return shields, min(map(len, more)) - shields

    def of_freeing(self, leave=()):
        def only(kind):
            assert not self.to_free(leave)[1 - kind]
            return self.to_free(leave)[kind]

        return {
            "# shields? and # more di": lambda: self.to_free(leave),
            "(?<=shields: stop, or )leave #": lambda: only(0),
            "(?<=dice: stop, or )leave #": lambda: only(1),
            "tap # shield": lambda: only(0),
            "tap # di": lambda: only(1),
            "^# shields": lambda: self.state.play("stop").last_turn.dice.shields,
            "too few dice are left": lambda: not self.ways,
            "end(?:s)? your turn": lambda: not self.ways,
            "# more skull is a bust": lambda: 3 - self.state.turn.skulls,
        }

    def of_raid(self, move):
        before, after = self.state.islands[move.seat], self.state.play(move).islands[move.seat]
        return {
            r"\(# points?, # of # ramparts": lambda: (before.score, before.ramparts, 3),
            "wip(?:es|ing) out (?:\\w+'s )?# point": lambda: before.score - after.score,
            "# points? # bust from": lambda: (after.score, max(after.ramparts, 1)),
            "with # ramparts? to guard # point": lambda: (after.ramparts, after.score),
            "last rampart": lambda: not after.ramparts,
        }

    def of_lock(self, move):
        """A reason for or against stopping speaks of the best way to roll, and the reverse."""
        island, best_way = self.island, next(iter(self.ways), None)
        way, stop = (move, next(iter(self.stops))) if move.again else (best_way, move)
        best_stop, at_stake = next(iter(self.stops)), max(map(self.banks, self.stops))
        better, worse = (way, AGAIN) if way == best_way else (best_way, way)

        def gamble():
            return self.gamble(way)

        def bust():
            return gamble().bust.islands[self.seat]

        def both(read):
            return read(self.gamble(better)), read(self.gamble(worse))

        def kept(gamble):
            return gamble.after.turn.jugs

        def odds():
            risk, rivals = gamble().risk, gamble().bust.islands
            order = rivals[self.seat + 1 :] + rivals[: self.seat]
            if self.judge.exact:
                lost = self.judge.standing(gamble().bust)[self.seat]
            else:
                lost = self.judge._engine.between_turns(bust(), order)
            held = (self.rated[way] - risk * lost) / (1 - risk)
            return 100 * held, 100 * lost, 100 * self.rated[best_stop]

        return {
            r"banks? #(?: points?)?": lambda: self.banks(stop),
            "(?<!would )rais(?:e|es|ing) # rampart": lambda: (
                self.stops[stop].ramparts - island.ramparts
            ),
            "to win\\.?$": lambda: self.state.play(stop).winners == (self.seat,),
            "throwing away # jug": lambda: self.banks(best_stop) - self.banks(stop),
            "under 1% to bust": lambda: 0 < gamble().risk < 0.01,
            "#% to bust": lambda: 100 * gamble().risk,
            "no risk|can't be a bust|can't bust": lambda: not gamble().risk,
            "bust is certain": lambda: len(gamble().busts) == len(gamble().rolls),
            "cost # jugs? and # rampart": lambda: (at_stake, island.ramparts - bust().ramparts),
            "cost # rampart but # points": lambda: (island.ramparts - bust().ramparts, at_stake),
            "cost # jugs? and # banked": lambda: (at_stake, island.score - bust().score),
            "cost # banked": lambda: at_stake + island.score - bust().score,
            "cost #(?: jugs?)? while putting all # ": lambda: (
                at_stake + island.score - bust().score,
                bust().ramparts,
            ),
            "# points? (?:is|are) at stake": lambda: at_stake + island.score - bust().score,
            "# more points? would win it for @": lambda seat: (
                self.target - self.state.islands[seat].score
            ),
            "# points behind": lambda: (
                max(each.score for each in self.state.islands) - self.stops[best_stop].score
            ),
            "# more jugs? would win": lambda: self.target - island.score - at_stake,
            "# more shield would raise": lambda: (
                3 - gamble().after.turn.shields if island.ramparts < 3 else 0
            ),
            "roll brings # jugs": lambda: gamble().average(JUG),
            "keeps # more jug": lambda: kept(self.gamble(better)) - kept(self.gamble(worse)),
            "more jugs, # a roll against #": lambda: both(lambda each: each.average(JUG)),
            "fewer skulls, # a roll against #": lambda: both(lambda each: each.average(SKULL)),
            "#% if the roll holds and #% if not, against #%": odds,
        }

    def of_move(self, move, leaving):
        """`leaving` is the move whose dice the text may name."""
        if isinstance(move, Raid):
            return self.of_raid(move)
        if not isinstance(move, Lock):
            return {}
        dice = Counter(leaving.leave).items()
        left = {f"# {die.colour} {die.face}": lambda n=number: n for die, number in dice}
        return self.of_lock(move) | left | self.of_freeing(move.leave)


def check_decision(state, voice, met):
    game, view, now = state.game, state.view(state.seat), Decision(state)
    check(game.prompt(view), now.of_freeing(), met)
    for move in state.moves():
        check(game.describe(view, move, voice), now.of_move(move, move), met)
        best_way = now.ways[0] if now.ways else move
        check(now.judge.reason(view, move, voice), now.of_move(move, best_way), met)
    if state.phase != "lock":
        return
    for pair in buttons.choices(state, Scene(view, voice, moves=view.moves())):
        stop = state.read(pair.stop.move)
        locked, again = state.play(stop).last_turn.dice, Lock(True, stop.leave)
        assert (pair.jugs, pair.shields) == (locked.jugs, locked.shields)
        check(pair.stop.detail, now.of_lock(stop), met)
        claims = now.of_lock(again) if pair.again.move else now.of_freeing(stop.leave)
        check(pair.again.detail, claims, met)
        rack = {
            "# to rebuild": lambda: 3 - locked.shields if state.island.ramparts < 3 else 0,  # noqa: B023
            "# to end turn": lambda: 3 - locked.shields,  # noqa: B023
        }
        check(captions.to_rebuild(pair.shields, state.island), rack, met)
    watched = now.of_lock(state.read("stop")) | {
        "under 1% to bust": lambda: 0 < now.gamble(AGAIN).risk < 0.01,
        "#% to bust": lambda: 100 * now.gamble(AGAIN).risk,
        "no risk|can't be a bust|can't bust": lambda: not now.gamble(AGAIN).risk,
    }
    check(captions.meanwhile(state, voice), watched, met)


def check_step(step, ended, voice, met):
    """The log and the caption. `ended` is the step that ended the latest turn."""
    before, after, target = step.before, step.after, step.after.game.rules.target

    def change(step, seat):
        return step.after.islands[seat].score - step.before.islands[seat].score

    def showing(step, face):
        return count(step.before.turn.locked + step.move.dice, face)

    victim = step.move.seat if isinstance(step.move, Raid) else before.seat
    dice = Counter(getattr(step.move, "dice", ()) + getattr(step.move, "leave", ()))
    log = {f"# {die.colour} {die.face}": lambda n=number: n for die, number in dice.items()} | {
        "# skulls!": lambda: showing(step, SKULL),
        "spilled # jug": lambda: showing(step, JUG),
        "# of @'s ramparts": lambda seat: (
            before.islands[seat].ramparts - after.islands[seat].ramparts
        ),
        "leaving #": lambda: after.islands[victim].ramparts,
        "took # point": lambda: -change(step, victim),
        "# new ramparts": lambda: after.islands[victim].ramparts,
        "with # to bank": lambda: change(step, victim),
        "banked # points?, making #": lambda: (change(step, victim), after.islands[victim].score),
        "three shields! @ raised a rampart, making #": lambda seat: after.islands[seat].ramparts,
        "@ .*won with # point": lambda seat: after.islands[seat].score,
    }
    for event in step.told(None, voice):
        check(event.text, log, met)
    caption = log | {
        "first to # point": lambda: target,
        "# di(?:c)?e left in the jug": lambda: len(after.view(None).to_json()["jug"]),
        "# more skull is a bust": lambda: 3 - after.turn.skulls,
        "# more skull costs # banked": lambda: (
            3 - after.turn.skulls,
            after.island.score if after.island.ramparts <= 1 else 0,
        ),
        "raid cost @ # point": lambda seat: -change(step, seat),
        "#(?: points?)? for @": lambda seat: change(ended, seat),
        "# more to win": lambda: target - after.islands[ended.before.seat].score,
        "@ went bust and lost #": lambda seat: -change(ended, seat),
        "spilled # jug": lambda: showing(ended, JUG),
    }
    scene = Scene(after.view(None), voice, step.told(None, voice))
    drawn = Board.of(after.game).draw(scene).parts["bb-caption"]
    for line in re.findall(">(.+)</p>", drawn):
        check(html.unescape(line), caption, met)


@pytest.mark.parametrize("table", TABLES)
def test_every_number_in_whole_games(table):
    players, rules, games = TABLES[table]
    game, voice, met = alehouse.load("buccaneers", players, rules), Voice(NAMES), Counter()
    for seed in range(games):
        levels = ("medium", "easy")[seed % 2 :] + ("medium",) * players
        seats = [alehouse.bot(level, game, seed) for level in levels[:players]]
        match, ended = alehouse.Match(game), None
        for step in match.steps(seats, Random(seed)):
            ended = step if step.after.last_turn is not step.before.last_turn else ended
            check_step(step, ended, voice, met)
            if step.after.moves():
                check_decision(step.after, voice, met)
        assert match.over
    assert {"cost # jugs? and # rampart", "^# shields", "tap # shield", "# more to win"} <= set(met)


def test_a_jug_that_the_best_roll_would_leave_is_still_at_stake():
    state = played(position((4, 3), (3, 3)), "green:shield green:skull blue:shield", "again")
    state = played(state, "green:boot blue:boot red:skull", "again")
    state = played(state, "green:jug blue:shield blue:shield")
    view = state.view(0)
    reason = Judge.of(state.game).reason(view, state.read("stop"), Voice())
    assert reason == "Banks 1 point and avoids a bust, which would cost 1 jug and a rampart."
    assert state.game.prompt(view) == "Four shields: stop, or leave two unlocked and roll again?"
    check_decision(state, Voice(NAMES), Counter())


@pytest.mark.parametrize(
    ("roll", "prompt"),
    [
        ("red:jug red:jug black:jug", "Too few dice: stop, or leave three unlocked"),
        ("red:jug red:boot black:boot", "Too few dice: stop, or leave one unlocked"),
        ("red:jug red:shield black:boot", "too few dice: stop, or leave 1 shield and 1 more die"),
        ("red:shield red:shield black:skull", "Four shields end your turn."),
    ],
)
def test_the_last_three_dice(roll, prompt):
    state = played(position(), "green:jug green:jug green:jug", "again")
    state = played(state, "blue:jug blue:shield blue:shield", "again", roll)
    assert prompt in state.game.prompt(state.view(0))
    check_decision(state, Voice(NAMES), Counter())
