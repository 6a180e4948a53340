"""The game on paper: ramparts, stickers for the dice or a table in their stead, and two aids."""

from markupsafe import Markup

from alehouse.drawing import macro
from alehouse.drawing.kit import Block, Kit, KitMaker, Piece, Sheet
from alehouse.games.buccaneers.board import PACKAGE as BOARD
from alehouse.games.buccaneers.bots.card import card
from alehouse.games.buccaneers.game import Buccaneers
from alehouse.games.buccaneers.house_rules import SIDES, Sides
from alehouse.games.buccaneers.rules.dice import ALL_DICE, Colour, Face
from alehouse.games.buccaneers.rules.island import RAMPARTS
from alehouse.games.buccaneers.text import guide
from alehouse.games.buccaneers.text.dice import colour_name, face_name, so_many
from alehouse.language import _

RAMPART = 38, 40
STICKER = 14
"""The flat of a 16 mm die."""
LOT = 20
COASTER = 93
"""A square beer mat."""


class BuccaneersKitMaker(KitMaker):
    game: Buccaneers
    needs_engine = True  # for the strategy card

    def make(self) -> Kit:
        game = self.game
        head_start = guide.head_start(_starting_scores(game))
        dice = [
            (str(colour), so_many(colour, ALL_DICE.count(colour)), game.sides[colour])
            for colour in Colour
        ]
        rules = macro(__name__, "rules-sheet.html", "rules")(game, dice, head_start)
        needs = _("You need a jug, a pencil, and nine blank 16 mm dice or three ordinary ones.")
        sheets = [_ramparts(game), _stickers(game), _ordinary_dice(game), _scores(game)]
        return Kit(BOARD, _art("emblem"), rules, needs, sheets)


def _art(name: str, *values: object) -> Markup:
    return macro(__name__, "print.html", name)(*values)


def _ramparts(game: Buccaneers) -> Sheet:
    rampart = Piece(*RAMPART, _art("rampart", True), _art("rampart", False))
    count = RAMPARTS * game.player_counts[-1]
    making = _(
        "Cut out all {count}, a row for each player. Each is a shield with a skull behind.",
        count=count,
    )
    return Sheet(_("Ramparts"), making, [Block([rampart] * count, across=RAMPARTS)])


def _stickers(game: Buccaneers) -> Sheet:
    stickers = [
        Piece(STICKER, STICKER, _art("sticker", str(colour), face))
        for colour in ALL_DICE
        for face in _faces(game.sides[colour])
    ]
    coaster = Piece(COASTER, COASTER, _art("coaster", card(game), game.rules.target))
    making = _(
        "Print on label paper, or use glue. Each row of six covers one die; the nine dice must "
        "feel alike. The strategy card fits a beer mat."
    )
    return Sheet(
        _("Stickers and strategy card"), making, [Block(stickers, SIDES), Block([coaster])]
    )


def _ordinary_dice(game: Buccaneers) -> Sheet:
    rows = [(str(colour), _faces(game.sides[colour])) for colour in Colour]
    names = {str(c): colour_name(c) for c in Colour} | {str(f): face_name(f) for f in Face}
    lots = [Piece(LOT, LOT, _art("lot", str(colour), colour_name(colour))) for colour in ALL_DICE]
    making = _("Instead of the stickers: cut out the table, and nine lots to draw from the jug.")
    blocks = [Block([Piece(180, 140, _art("dice_table", rows, names))]), Block(lots, across=3)]
    return Sheet(_("Table for ordinary dice"), making, blocks)


def _faces(sides: Sides) -> list[str]:
    """A die's six faces, in the order of an ordinary die's numbers."""
    return [str(face) for face, count in zip(Face, sides, strict=True) for _side in range(count)]


def _starting_scores(game: Buccaneers) -> tuple[int, ...]:
    """A kit is for any number of players."""
    return game.rules.starting_scores(game.player_counts[-1])


def _scores(game: Buccaneers) -> Sheet:
    sheet = Piece(186, 246, _art("scores", _starting_scores(game), game.rules.target))
    return Sheet(_("Score sheet"), _("Print as many as you like."), [Block([sheet], cut=False)])
