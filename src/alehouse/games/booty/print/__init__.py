"""The game on paper: its board, its cards, coins and a pirate."""

from itertools import pairwise, product
from math import ceil

from markupsafe import Markup

from alehouse.drawing.kit import HEIGHT, MARK, WIDTH, Block, Kit, KitMaker, Piece, Sheet
from alehouse.drawing.markup import macro
from alehouse.games.booty import board
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules.cards import PACK
from alehouse.games.booty.rules.grid import Grid
from alehouse.language import _, pgettext

SQUARE = 27
"""A 2 euro coin is 25.75 mm across."""
BORDER = 12
"""Beside the board, for its title and the rows' numbers."""
CARD = 57, 80
COIN = 23
PIRATE = 84, 22


class BootyKitMaker(KitMaker):
    game: Booty

    def make(self) -> Kit:
        game, coins = self.game, 2 * self.game.rules.coins
        rules = macro(__name__, "rules-sheet.html", "rules")(game)
        needs = _(
            "You need scissors or a knife. With {count} real coins it feels richer.", count=coins
        )
        sheets = [*_cards(game), _coins(coins), *_board(game.grid)]
        return Kit(board.__name__, _art("emblem"), rules, needs, sheets)


def _art(name: str, *values: object) -> Markup:
    return macro(__name__, "pieces.html", name)(*values)


def _cards(game: Booty) -> list[Sheet]:
    back = _art("card_back")
    cards = [Piece(*CARD, _art("card_front", card, game.grid.wild_sword), back) for card in PACK]
    return [
        Sheet(
            _("Cards {first}–{last}", first=first + 1, last=first + 9),
            _("Cut out the nine cards, {width} by {height} mm.", width=CARD[0], height=CARD[1]),
            [Block(cards[first : first + 9], across=3)],
        )
        for first in range(0, len(cards), 9)
    ]


def _coins(count: int) -> Sheet:
    coin = Piece(COIN, COIN, _art("coin"), _art("coin"))
    coins = Block([coin] * count, across=min(count, 5 if count <= 40 else 8))
    making = _(
        "Cut out the {count} coins as squares, and round them if you like. Fold the pirate into "
        "a tent and glue one foot over the other: he stands on a square or on a coin.",
        count=count,
    )
    return Sheet(
        _("Coins and the pirate"), making, [coins, Block([Piece(*PIRATE, _art("pirate"))])]
    )


def _board(grid: Grid) -> list[Sheet]:
    """One sheet if it fits, else equal parts that meet between squares."""
    across = _seams(grid.columns, WIDTH - 2 * MARK - 2 * BORDER)
    down = _seams(grid.rows, HEIGHT - 2 * MARK)
    whole = _art("board", grid, SQUARE, across[1:-1], down[1:-1])
    across[0], across[-1] = -BORDER, across[-1] + BORDER
    parts = [
        Piece(right - left, bottom - top, _art("part", whole, left, top))
        for (top, bottom), (left, right) in product(pairwise(down), pairwise(across))
    ]
    if len(parts) == 1:
        making = _("Use it as it is. A square is {size} mm.", size=SQUARE)
        return [Sheet(pgettext("booty", "Board"), making, [Block(parts)])]
    making = _("Cut it out, lay like letters edge to edge, and tape the join from behind.")
    return [
        Sheet(
            _("Board, part {number} of {parts}", number=number, parts=len(parts)),
            making,
            [Block([part])],
        )
        for number, part in enumerate(parts, 1)
    ]


def _seams(squares: int, room: float) -> list[int]:
    """Where the parts of one side begin and end."""
    parts = ceil(squares / (room // SQUARE))
    return [SQUARE * (squares * part // parts) for part in range(parts + 1)]
