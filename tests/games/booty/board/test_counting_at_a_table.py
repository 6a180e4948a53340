"""Which tables show the cards that counting gives away."""

import pytest

import alehouse
from alehouse.screen.feed import Cursor, Feed
from alehouse.tables.model import Caller, mode_of, seating


@pytest.mark.parametrize(
    ("names", "settings", "shown"),
    [
        ({0: "Anna"}, {}, True),
        ({0: "Anna"}, {"counting": False}, False),
        ({0: "Anna"}, {"hints": False}, False),
        ({0: "Anna", 1: "Bram"}, {}, False),
    ],
    ids=["usual", "turned off", "no hints", "shared device"],
)
def test_the_rivals_cards_show_only_with_hints_and_a_device_each(names, settings, shown):
    game, mode, anna = alehouse.load("booty", rules={"coins": 30}), mode_of("booty"), Caller.of("a")
    seats = ["human", "human" if 1 in names else "random"]
    table = mode.open(game, seating.gather(game, seats, anna, names, **settings)).after
    while table.bot or not table.state.view(table.actor).known()[1 - table.actor]:
        move = table.state.moves()[0]
        if table.bot:
            table = table.after(mode.bot_move(table, table.ply, move, stand_in=False), 0)
        else:
            table = table.after(mode.move(table, anna, table.ply, str(move)), 0)
    feed = Feed(mode, anna, Cursor(seat=table.actor), "", invite=None)
    page = "".join(part for frame in feed.update(table, {}).frames for part in frame.parts.values())
    assert 'aria-label="Your hand"' in page
    for sign in ("booty-known", "by counting surely", "Cards not yet seen", "Nobody is peeking"):
        assert (sign in page) == shown
