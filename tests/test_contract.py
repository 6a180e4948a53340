"""What every registered game promises, checked under random house rules.

tests/support/NAME.py may give a game's `RULES` (a strategy), `conserved(state)`, the `EVENTS`
that say which are silent and, if it has secrets, `twin(state, seat, rng)`. A game without one is
checked under its default rules.
"""

import importlib
import importlib.util
import io
import json
import math
import pickle
from contextlib import suppress
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st
from rich.console import Console

import alehouse
from alehouse import CHANCE, IllegalMove, Match, Record, Voice
from alehouse.bots.judge import Judge
from alehouse.bots.opponents import Opponents
from alehouse.bots.solver import Solver
from alehouse.cli.output import common
from alehouse.cli.output.guide import guide, house_rules
from alehouse.cli.playing.keyboard import read_move
from alehouse.core.catalogue import companion_of, find
from alehouse.core.match import draw
from alehouse.core.parts.encoding import Encoding
from alehouse.core.parts.measures import Measures
from alehouse.core.parts.owner import OwnersFiles
from alehouse.core.parts.strategy import Strategy
from alehouse.core.parts.themes import Themes
from alehouse.core.rules import parse_rules, spell
from alehouse.drawing.board import Board
from alehouse.drawing.kit import KitMaker
from alehouse.drawing.lessons import Course
from alehouse.drawing.position import PositionForm
from alehouse.drawing.terminal import Terminal

PARTS = (Opponents, Judge, Solver, Board, Terminal, PositionForm, KitMaker)
PARTS += (Measures, Encoding, OwnersFiles, Themes, Strategy, Course)
LONGEST = 600
NAMES = ("[/x]Anna", "[bold]Ben", "[/]", "Dirk", "Els", "Fons")
JUNK = ["", " ", "?", "\0", "\x1b[2J", "-1", "9" * 150, "²", "٣", "[/x]", ":", "é", "x" * 5000]

pytestmark = pytest.mark.parametrize("name", alehouse.game_names())


@cache
def support(name):
    if importlib.util.find_spec(f"support.{name}"):
        return importlib.import_module(f"support.{name}")
    return SimpleNamespace(RULES=st.just({}), conserved=None, EVENTS=None)


class Wanderer(alehouse.Bot):
    """Mixes random moves with sensible ones, to reach what random play seldom does."""

    def __init__(self, game, rng):
        super().__init__(game, rng)
        self.sense = rng.choice([0, 0.8]) if game.parts.bots else 0
        self.adviser = alehouse.bot("easy", game, rng.getrandbits(32))

    def decide(self, view, moves):
        sensible = self.rng.random() < self.sense
        return self.adviser.choose(view) if sensible else self.rng.choice(moves)


def in_games(count):
    """Run a test on `count` games, each given as its steps, with a generator for the test's use."""

    def decorate(check):
        @settings(max_examples=count, phases=[Phase.generate])
        @given(data=st.data())
        def test(name, data):
            players = data.draw(st.sampled_from(find(name).player_counts), label="players")
            game = alehouse.load(name, players, data.draw(support(name).RULES, label="rules"))
            rng = Random(f"{check.__name__} {data.draw(st.integers(), label='seed')}")
            steps = list(Match(game).steps([Wanderer(game, rng)] * players, rng, LONGEST))
            note(f"moves: {[str(step.move) for step in steps]}")
            check(steps, rng)

        return test

    return decorate


def states(steps):
    return [steps[0].before, *(step.after for step in steps)]


def some(items, count, rng):
    return rng.sample(list(items), min(count, len(items)))


def listed(state):
    return state.moves() or tuple(move for move, _ in state.chances())


def watchers(state):
    return (None, *range(state.game.players))


def refusal(state, move):
    with pytest.raises(IllegalMove) as error:
        state.play(move)
    return str(error.value)


def printed(renderable):
    console = Console(file=io.StringIO(), width=200, record=True)
    console.print(renderable)
    return console.export_text()


@in_games(30)
def test_someone_can_move_until_the_end_and_odds_add_up(steps, rng):
    for state in states(steps):
        assert bool(state.moves()) == (state.actor in range(state.game.players))
        assert bool(state.chances()) == (state.actor is CHANCE)
        assert bool(state.winners) == (state.actor is None)
        assert state.actor is None or listed(state)
        assert set(state.winners) <= set(range(state.game.players))
        if state.actor is CHANCE:
            odds = [probability for _, probability in state.chances()]
            assert min(odds) > 0
            assert math.fsum(odds) == pytest.approx(1)


@in_games(15)
def test_every_listed_move_plays_and_survives_its_notation(steps, rng):
    for state in some(states(steps), 40, rng):
        moves = listed(state)
        assert len({str(move) for move in moves}) == len(moves)
        for move in moves:
            assert state.read(str(move)) == move
            assert state.play(move) == state.play(str(move))
            assert state.read(" " + str(move).upper().replace(" ", " \t ") + "\n") == move


@in_games(15)
def test_a_move_that_is_not_listed_is_refused_with_a_reason(steps, rng):
    known = list(dict.fromkeys(m for state in some(states(steps), 60, rng) for m in listed(state)))
    for state in [*some(states(steps), 30, rng), steps[-1].after]:
        for move in some(known, 40, rng):
            if move not in listed(state):
                assert refusal(state, move)
                assert refusal(state, str(move))


@in_games(10)
def test_junk_is_refused(steps, rng):
    words = sorted({word for step in steps for word in str(step.move).split()})
    for state in some(states(steps), 15, rng):
        for junk in [*JUNK, None, 3, b"roll"]:
            assert refusal(state, junk).isprintable()
        for _ in range(40):  # near misses: a legal move with a word added, dropped or changed
            parts = str(rng.choice(listed(state) or words)).split()
            at = rng.randrange(len(parts) + 1)
            parts[at : at + rng.randrange(2)] = [rng.choice(rng.choice([words, JUNK]))]
            with suppress(IllegalMove):
                assert state.read(" ".join(parts)) in listed(state)
            if isinstance(state.actor, int):
                with suppress(IllegalMove):
                    view = state.view(state.actor)
                    assert read_move(state, view, " ".join(parts)) in view.moves()


@in_games(15)
def test_a_record_replays_to_the_same_state(steps, rng):
    match = Match(steps[0].before.game)
    for step in steps[: rng.choice([len(steps), rng.randrange(len(steps))])]:
        match.play(step.move)
    again = Record.parse(Record.of(match).dumps()).replay()
    assert again.state == match.state
    assert again.moves == match.moves


@in_games(10)
def test_old_states_do_not_change(steps, rng):
    def portrait(state):
        views = [state.view(seat).to_json() for seat in watchers(state)]
        return repr(state), hash(state), listed(state), json.dumps(views)

    before = {at: portrait(steps[at].before) for at in some(range(len(steps)), 20, rng)}
    for at in before:
        state = steps[at].before
        for move in some(listed(state), 10, rng):
            state.step(move).told(None)
        spoil(state.view(None).to_json())
    assert {at: portrait(steps[at].before) for at in before} == before
    with pytest.raises(AttributeError):
        steps[0].before.actor = None


def spoil(value):
    """Empty every list and dict, as a careless caller might."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            spoil(item)
        value.clear()


@in_games(8)
def test_states_and_views_compare_by_value_hash_and_pickle(steps, rng):
    chosen = some(states(steps), 20, rng)
    things = [*chosen, *(state.view(0) for state in chosen), *(step.move for step in steps)]
    copies = pickle.loads(pickle.dumps(things))
    assert copies == things
    assert [hash(copy) for copy in copies] == [hash(thing) for thing in things]
    assert [listed(copy) for copy in copies[: len(chosen)]] == [listed(state) for state in chosen]
    assert all(step.before != step.after for step in steps)


@in_games(25)
def test_pieces_are_conserved(steps, rng):
    game = steps[0].before.game
    conserved = support(game.name).conserved
    assert conserved or not type(game).__module__.startswith("alehouse.")
    for state in states(steps) if conserved else ():
        conserved(state)


@in_games(10)
def test_a_view_is_plain_json_and_lists_moves_only_for_the_actor(steps, rng):
    for state in [*some(states(steps), 40, rng), steps[-1].after]:
        for seat in watchers(state):
            view = state.view(seat)
            assert json.loads(json.dumps(view.to_json(), allow_nan=False)) == view.to_json()
            assert view.moves() == (state.moves() if seat == state.actor else ())
            assert (view.seat, view.actor, view.winners) == (seat, state.actor, state.winners)


@in_games(15)
def test_a_state_sampled_from_a_view_gives_that_view_back(steps, rng):
    conserved = support(steps[0].before.game.name).conserved
    for state in [*some(states(steps), 30, rng), steps[-1].after]:
        for seat in watchers(state):
            sampled = state.view(seat).sample(rng)
            assert sampled.view(seat) == state.view(seat)
            assert bool(listed(sampled)) == bool(listed(state))
            if conserved:
                conserved(sampled)


@in_games(15)
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_shown(steps, rng):
    game = steps[0].before.game
    if not game.secrets:
        assert not any(event.secret for step in steps for event in step.events)
        for state in some(states(steps), 20, rng):
            assert all(state.view(seat).sample(rng) == state for seat in watchers(state))
        return
    differed = False
    for step in some(steps, 40, rng):
        for seat in range(game.players):
            twin = support(game.name).twin(step.before, seat, rng)
            differed |= twin != step.before
            check_twins(step, twin, seat, some([other.move for other in steps], 5, rng))
    assert differed


def check_twins(step, twin, seat, tries):
    state = step.before
    assert twin.view(seat) == state.view(seat)
    assert twin.view(seat).to_json() == state.view(seat).to_json()
    assert twin.view(seat).sample(Random(1)) == state.view(seat).sample(Random(1))
    if state.actor == seat:
        for move in set(tries) - set(state.moves()):
            assert refusal(twin, move) == refusal(state, move)
    for move in listed(twin) if state.actor is CHANCE else {step.move} & set(twin.moves()):
        other = twin.step(move)
        same_view = other.after.view(seat) == step.after.view(seat)
        # Only the end may lay secrets bare, and only chance's moves may look alike.
        if same_view or (move == step.move and step.after.actor is not None):
            assert other.told(seat) == step.told(seat)


@in_games(12)
def test_every_event_is_worded_for_every_seat(steps, rng):
    vocabulary = support(steps[0].before.game.name).EVENTS
    for step in steps:
        for seat in watchers(step.before):
            for event in step.told(seat, Voice(NAMES, seat)):
                assert bool(event.text) != bool(vocabulary and vocabulary.read(event).silent)
                assert event.secret is None
                assert event.text.isprintable()
                assert json.loads(json.dumps(event.to_json())) == event.to_json()
    assert any(event.text for step in steps for event in step.told(None))


@in_games(8)
def test_every_decision_has_a_prompt_and_every_move_a_label(steps, rng):
    for state in states(steps):
        if isinstance(state.actor, int):
            view, voice = state.view(state.actor), Voice(NAMES, state.actor)
            assert state.game.prompt(view)
            for number, move in enumerate(view.moves(), 1):
                assert state.game.describe(view, move, voice)
                assert read_move(state, view, str(number)) == move
            for move in some(view.moves(), 3, rng):
                assert read_move(state, view, str(move)) == move


@in_games(4)
def test_the_terminal_draws_every_kind_of_step(steps, rng):
    kinds = {(type(step.move), *(event.kind for event in step.events)): step for step in steps}
    for state in [steps[0].before, steps[-1].after, *(step.after for step in kinds.values())]:
        seat = state.actor if isinstance(state.actor, int) else rng.choice(watchers(state))
        view, voice = state.view(seat), Voice(NAMES, seat)
        drawing = printed(common.board(view, voice))
        assert drawing.strip()
        if state.game.parts.terminal:
            assert max(len(line.rstrip()) for line in drawing.splitlines()) <= 80
        if view.moves():
            assert printed(Terminal.of(state.game).menu(view, voice)).strip()


@pytest.mark.parametrize("level", alehouse.LEVELS)
def test_a_bot_takes_over_at_any_view_and_repeats_itself(name, level):
    decisions = {"random": 20, "easy": 8, "medium": 4, "best": 1}[level]

    @in_games(2 if level == "best" else 4)
    def check(steps, rng):
        game = steps[0].before.game
        choices = [state for state in states(steps) if len(state.moves()) > 1]
        views = [state.view(state.actor) for state in some(choices, decisions, rng)]
        one, other = alehouse.bot(level, game, seed=7), alehouse.bot(level, game, seed=7)
        for view in views:
            move = one.choose(view)
            assert move in view.moves()
            assert other.choose(view) == move

    check(name)


def test_a_game_under_its_default_rules_comes_to_an_end(name):
    match, rng = Match(alehouse.load(name)), Random(1)
    while not match.over and len(match.moves) < 50_000:
        state = match.state
        match.play(draw(state, rng) if state.actor is CHANCE else rng.choice(state.moves()))
    assert match.over
    assert refusal(match.state, match.moves[-1]) == "the game is over"


def test_house_rules_are_described_and_can_be_typed_as_they_are_shown(name):
    game = alehouse.load(name)
    rules = house_rules(game)
    assert all(rule["description"] for rule in rules)
    typed = [f"{r['name']}={spell(r['default'])}" for r in rules if r["accepts"] != "a path"]
    assert alehouse.load(name, rules=parse_rules(typed)) == game
    assert alehouse.load(name, rules={**game.table_rules, **game.first_game_rules}).name == name
    assert game.title in printed(guide(game))


def test_every_declared_part_loads(name):
    game = alehouse.load(name)
    kinds = {kind.kind: kind for kind in PARTS}
    assert {*kinds, "companion"} == set(vars(game.parts))
    for field, address in vars(game.parts).items():
        if address:
            assert kinds[field].of(game) if field in kinds else companion_of(type(game))
