"""The table model and the screen need no database, web framework or compiler."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys

for name in ("sqlalchemy", "alembic", "fastapi", "starlette", "uvicorn", "numba", "numpy"):
    sys.modules[name] = None

import alehouse
from alehouse.screen.feed import Cursor, Feed
from alehouse.screen.guide import guide
from alehouse.screen.panels import luck_in
from alehouse.tables.model import Caller
from alehouse.tables.model import mode_of
from alehouse.tables.model import seating

game, anna = alehouse.load(sys.argv[1], rules=eval(sys.argv[2])), Caller.of("anna")
mode, bot = mode_of(game.name), alehouse.bot("medium", game)
opening = mode.open(game, seating.gather(game, ["human", "medium"], anna, {0: "Anna"}))
table, steps = opening.after, list(opening.change.steps)
feed, board = Feed(mode, anna, Cursor(), "", invite=None), {}
while table.status == "playing":
    for frame in feed.update(table, {}).frames:
        board |= frame.parts
    move = bot.choose(table.state.view(table.actor))
    if table.bot:
        change = mode.bot_move(table, table.ply, move, stand_in=False)
    else:
        assert frame.yours and "data-move" in "".join(board.values())
        change = mode.move(table, anna, table.ply, str(move))
    table = table.after(change, 0)
    steps += change.steps
assert guide(game)
assert table.record([str(step.move) for step in steps]).replay().state == table.state
print(feed.update(table, luck_in(game, steps)).page["table-result"])
"""


@pytest.mark.parametrize(
    ("name", "rules"),
    [("buccaneers", {"target": 3}), ("booty", {"turn_limit": 6}), ("race", {"days": [12]})],
)
def test_a_game_is_played_and_drawn_to_its_end(name, rules):
    command = [sys.executable, "-X", "utf8", "-c", PROGRAM, name, repr(rules)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert not done.stderr
    assert "Rematch" in done.stdout
