"""The words that go with a frame."""

from random import Random

import pytest
from support.server import scripted

import alehouse
from alehouse.core.match import draw
from alehouse.screen import frames
from alehouse.screen.feed import Cursor, Feed
from alehouse.screen.onlooker import Onlooker
from alehouse.tables.model import Caller, Company, Seat, Table, Terms, mode_of, play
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
    ("seat", "headline", "prompt"),
    [
        (Seat("Best bot", "best"), "Best bot's turn", "Thinking…"),
        (
            Seat("Best bot", "best", stand_in=True),
            "Best bot's turn",
            "A medium bot stands in while it gets ready.",
        ),
        (Seat("Bob", "medium", holder=OTHER.holder), "A bot plays for Bob", "Thinking…"),
    ],
)
def test_it_says_who_is_really_playing(seat, headline, prompt):
    frame = present(seat)
    assert (frame.headline, frame.prompt, frame.yours) == (headline, prompt, False)


def test_a_lone_move_is_forced_only_for_its_player():
    bob = Seat("Bob", holder=OTHER.holder)
    assert (present(bob, OTHER).forced, present(bob, ME).forced) == ("roll", None)


@pytest.mark.parametrize(
    ("ending", "headline"),
    [
        ({"ended": "abandoned"}, "Unfinished"),
        ({}, "Nobody won"),
        ({"winners": (0,)}, "Bob won"),
        ({"winners": (1,)}, "You won!"),
        ({"winners": (0, 1)}, "You and Bob shared the win"),
    ],
)
def test_the_last_frame_names_the_winners(ending, headline):
    assert present(Seat("Bob", "easy"), status="over", **ending).headline == headline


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


def test_the_log_and_the_frames_tell_what_befell_a_seat_where_it_happened():
    seats = (Seat("Bob", holder=OTHER.holder), ANNA, Seat("Cleo", "easy"))
    game, mode = alehouse.load("pig", 3), mode_of("pig", terms=Terms(scripted(["die 6"] * 2)))
    table = mode.open(game, Company(seats, "host", "salt")).after
    feed = Feed(mode, ME, Cursor(), "", invite=None)
    feed.update(table, {})
    for decide in (
        lambda table: play.hand_over(table, ME, 0, 0, paced=False),
        lambda table: mode.bot_move(table, 0, "roll", stand_in=False),
        lambda table: play.reclaim(table, OTHER, 0),
        lambda table: play.hand_over(table, OTHER, 0, 60, paced=False),
        lambda table: play.resign(table, OTHER, 0),
        lambda table: mode.bot_move(table, 2, "hold", stand_in=False),
    ):
        table = table.after(decide(table), 0)
    told = [
        "A bot took over for Bob.",
        "Bob rolled 6.",
        "Bob took over from the bot.",
        "A bot took over for Bob.",
        "Bob resigned.",
        "Bob banked 6.",
    ]
    assert [line.text for line in Onlooker(table, ME).log()] == told
    assert [line.text for frame in feed.update(table, {}).frames for line in frame.lines] == told
