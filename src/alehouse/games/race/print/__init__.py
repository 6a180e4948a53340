"""The two expansions on paper, to lay beside the real box: their boards, and player aids."""

from markupsafe import Markup
from msgspec import Struct

from alehouse.drawing import macro, templates
from alehouse.drawing.kit import Block, Kit, KitMaker, Piece, Sheet
from alehouse.games.race.expansions import dice_master, market
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.game import Race
from alehouse.games.race.map import TRANSPORTS
from alehouse.language import listing

ART = "alehouse.games.race.board"
"""The pieces are drawn as on the screen."""
BOARD = 180, 160
AID = 90, 120
LONGEST_RIDE = 6
"""The TU up to which the aid lists fares."""

templates(__name__).globals["art"] = templates(ART).get_template("art.html").module


class DiceRow(Struct, frozen=True):
    """One colour of dice."""

    colour: str
    count: int
    way: str
    """As the art's signs know it."""
    by: str
    """As a sentence has it."""


class Facts(Struct, frozen=True):
    """What the templates print, taken from the rules' own code."""

    game: Race
    rows: list[DiceRow]
    fares: dict[int, list[int]]
    """By level, for 1 TU and up."""
    examples: list[tuple[tuple[Die, ...], dice_master.Benefit]]
    """A handful for each exchange."""
    held_points: int = dice_master.HELD_POINTS


class RaceKitMaker(KitMaker):
    game: Race

    def make(self) -> Kit:
        game = self.game
        facts, rules = _facts(game), game.rules
        sides = [_art("fares", facts)] + [_art("exchanges", facts)] * rules.dice_master
        aids = Block([Piece(AID[0], AID[1], *sides)] * game.player_counts[-1], across=2)
        sheets = [Sheet("Player aids", "Cut out one for each player.", [aids])]
        for wanted, title, name, making in (
            (rules.market, "Beers Market", "market_board", "Mark each price with a beer's block."),
            (rules.dice_master, "Dice Master", "dice_board", "A space takes a die of up to 20 mm."),
        ):
            if wanted:
                board = Block([Piece(*BOARD, _art(name, facts))])
                sheets.append(Sheet(f"{title} board", f"Cut it out. {making}", [board]))
        needs = "You need the game's own box" + (_dice_needed(game) if rules.dice_master else ".")
        text = macro(__name__, "rules-sheet.html", "rules")(facts)
        return Kit(ART, _art("emblem"), text, needs, sheets)


def _dice_needed(game: Race) -> str:
    sets = (
        f"{kind.count} {kind.colour} ({' '.join(str(face or 'X') for face in kind.faces)})"
        for kind in game.dice_master.kinds
    )
    return f", and the dice of its Dice edition. If you lack those, we play with {listing(sets)}."


def _art(name: str, *values: object) -> Markup:
    return macro(__name__, "print.html", name)(*values)


def _facts(game: Race) -> Facts:
    master = game.dice_master
    hitch = ("taxi", "taxi") if game.rules.taxi_only else ("hitch", "hitchhiking")
    ways = {"bicycle": ("bike", "bicycle"), "public_transport": ("train", "public transport")}
    kinds = sorted(master.kinds, key=lambda kind: TRANSPORTS.index(kind.transport))
    rows = [DiceRow(kind.colour, kind.count, *ways.get(kind.transport, hitch)) for kind in kinds]

    levels = range(market.CHEAPEST, market.SATURATED)
    fares = {
        level: [level * time for time in range(1, LONGEST_RIDE + 1)]
        for level in (levels if game.rules.market else [game.numbers.bribe_beers])
    }
    first, second, black = Die(rows[0].colour, 1), Die(rows[1].colour, 2), dice_master.BLACK_THREE
    twin = Die(second.colour, first.face) if master.identical == "value" else first
    examples = [
        ((first,), dice_master.ONE_DIE),
        ((first, second), dice_master.TWO_DIFFERENT),
        ((first, twin), dice_master.TWO_IDENTICAL),
        ((first, second, black), dice_master.ONE_OF_EACH),
    ]
    return Facts(game, rows, fares, examples)
