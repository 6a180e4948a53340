import importlib
import sys

import pytest

from alehouse import HouseRules, InputError
from alehouse.drawing.board import Board
from alehouse.drawing.kit import KitMaker

GAME = """
from alehouse.core.game import Game, Parts

class Darts(Game):
    name = title = "darts"
    parts = Parts({})
    start = parse = None
"""
OWN_BOARD = """
from alehouse.drawing.board import Board

class Round(Board):
    def {}(self):
        return "<svg>bull</svg>"
"""


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    def made(declared, board):
        (folder := tmp_path / "darts").mkdir()
        (folder / "__init__.py").write_text(GAME.format(declared))
        (folder / "board.py").write_text(board)
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("darts").Darts(2, HouseRules())

    yield made
    for name in ("darts", "darts.board"):
        sys.modules.pop(name, None)


def test_a_module_that_is_not_declared_is_the_games_own_business(plug_in):
    game = plug_in("", "SECTORS = 20")
    assert type(Board.of(game)) is Board
    assert "darts.board" not in sys.modules
    with pytest.raises(InputError, match="darts has no kit to print"):
        KitMaker.of(game)


def test_a_declared_part_loads_on_demand_and_keeps_the_defaults_that_it_leaves(plug_in):
    game = plug_in('board="board:Round"', OWN_BOARD.format("cover"))
    assert "darts.board" not in sys.modules
    assert Board.of(game).cover() == "<svg>bull</svg>"
    assert Board.of(game).still() == Board(game).still()


def test_a_variant_in_another_package_inherits_the_parts(plug_in):
    class Variant(type(plug_in('board="board:Round"', OWN_BOARD.format("cover")))):
        pass

    assert Board.declared(Variant).__name__ == "Round"


@pytest.mark.parametrize(
    ("board", "complaint"),
    [
        (OWN_BOARD.format("covre"), "Round.covre is no hook of a `board` part"),
        ("class Round: ...", "darts declares board:Round, which is no Board"),
    ],
)
def test_a_slip_in_a_part_is_an_error(plug_in, board, complaint):
    with pytest.raises(TypeError, match=complaint):
        Board.of(plug_in('board="board:Round"', board))
