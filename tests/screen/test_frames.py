"""The words that go with a frame."""

from random import Random

import pytest

import alehouse
from alehouse.core.match import draw
from alehouse.screen import frames
from alehouse.screen.onlooker import Onlooker
from alehouse.tables.model import Caller, Company, Seat, Table
from alehouse.tables.model.table import Change, Setup

ME, OTHER = Caller.of("me"), Caller.of("other")
ANNA = Seat("Anna", holder=ME.holder)


def present(first, caller=ME, **company):
    """The frame for now, at a game of Pig in which `first` is to move and Anna is next."""
    company = Company((first, ANNA), "host", "salt", **{"status": "playing", **company})
    table = Table(Setup("id", "pig", 1, "{}", 0), company, alehouse.load("pig").start())
    (frame,) = frames.since(Onlooker(table, caller), ())
    return frame


@pytest.mark.parametrize(
    ("seat", "prompt"),
    [
        (Seat("Best bot", "best"), "Thinking…"),
        (Seat("Best bot", "best", stand_in=True), "A medium bot stands in while it gets ready."),
        (Seat("Bob", "medium", holder=OTHER.holder), "A bot is playing for Bob."),
    ],
)
def test_it_says_who_is_really_playing(seat, prompt):
    frame = present(seat)
    assert (frame.headline, frame.prompt, frame.yours) == (f"{seat.name}'s turn", prompt, False)


def test_a_lone_move_is_forced_only_for_its_player():
    bob = Seat("Bob", holder=OTHER.holder)
    assert (present(bob, OTHER).forced, present(bob, ME).forced) == ("roll", None)


@pytest.mark.parametrize(
    ("winners", "headline"),
    [
        ((), "Unfinished"),
        ((0,), "Bob won"),
        ((1,), "You won!"),
        ((0, 1), "You and Bob shared the win"),
    ],
)
def test_the_last_frame_names_the_winners(winners, headline):
    assert present(Seat("Bob", "easy"), status="over", winners=winners).headline == headline


def test_a_shared_device_calls_the_next_player_only_under_the_cover():
    company = Company((ANNA, Seat("Bob", holder=ME.holder)), "host", "salt", "playing")
    table = Table(Setup("id", "booty", 1, "{}", 0), company, alehouse.load("booty").start())
    rng, holder, since, passes = Random(1), None, 0, 0
    while passes < 4:
        state = table.state
        move = draw(state, rng) if state.actor is alehouse.CHANCE else rng.choice(state.moves())
        table = table.after(Change((state.step(move),)), 0)
        if table.state.actor in (alehouse.CHANCE, holder):
            continue
        *before, covered = frames.since(Onlooker(table, ME, holder), table.since(since))
        assert covered.headline == f"{covered.cover.name}'s turn"
        assert covered.actor == covered.cover.seat == table.actor
        if holder is not None:
            assert {frame.actor for frame in before} <= {holder, None}
            assert before[-1].headline == f"{table.seats[holder].name}'s turn is over"
        holder, since, passes = table.actor, table.ply, passes + 1


def test_the_log_tells_of_a_resignation_where_it_happened():
    seats = (Seat("Bob", "medium", resigned=True, holder=OTHER.holder), ANNA, Seat("Cleo", "easy"))
    company = Company(seats, "host", "salt", "playing", played_by=((0, "medium", 2),))
    table = Table(Setup("id", "pig", 1, "{}", 0), company, alehouse.load("pig", 3).start())
    for move in ("roll", "die 6", "hold"):
        table = table.after(Change((table.state.step(move),)), 0)
    told = [line.text for line in Onlooker(table, ME).log()]
    assert told == ["Bob rolled 6.", "Bob resigned.", "Bob banked 6."]
