"""The two expansions on paper, to lay beside the real box: their boards, and player aids."""

from markupsafe import Markup
from msgspec import Struct

from alehouse.drawing import macro
from alehouse.drawing.kit import Block, Kit, KitMaker, Piece, Sheet
from alehouse.games.race.expansions import dice_master, market, wording
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.game import Race
from alehouse.games.race.map import TRANSPORTS
from alehouse.games.race.text import words
from alehouse.language import _, listing

ART = "alehouse.games.race.board"
"""The pieces are drawn as on the screen."""
BOARD = 180, 160
AID = 90, 120
LONGEST_RIDE = 6
"""The TU up to which the aid lists fares."""


class DiceRow(Struct, frozen=True):
    """One colour of dice."""

    colour: str
    count: int
    way: str
    """As the art's signs know it."""

    @property
    def label(self) -> str:
        return words.way(self.way)

    @property
    def purpose(self) -> str:
        dice = wording.dice_of(self.colour, self.count)
        return _("{dice} for trips {by}", dice=dice, by=words.by(self.way))


class Facts(Struct, frozen=True):
    """What the templates print, taken from the rules' own code."""

    game: Race
    rows: list[DiceRow]
    fares: dict[int, list[int]]
    """By level, for 1 TU and up."""
    examples: list[tuple[tuple[Die, ...], dice_master.Benefit]]
    """A handful for each exchange."""
    colours: dict[str, str]
    """What each is called."""
    held_points: int = dice_master.HELD_POINTS


class RaceKitMaker(KitMaker):
    game: Race

    def make(self) -> Kit:
        game = self.game
        facts, rules = _facts(game), game.rules
        sides = [_art("fares", facts)] + [_art("exchanges", facts)] * rules.dice_master
        aids = Block([Piece(AID[0], AID[1], *sides)] * game.player_counts[-1], across=2)
        sheets = [Sheet(_("Player aids"), _("Cut out one for each player."), [aids])]
        if rules.market:
            making = _("Cut it out. Mark each price with a beer's block.")
            sheets.append(Sheet(_("Beers Market board"), making, [_board("market_board", facts)]))
        if rules.dice_master:
            making = _("Cut it out. A space takes a die of up to 20 mm.")
            sheets.append(Sheet(_("Dice Master board"), making, [_board("dice_board", facts)]))
        text = macro(__name__, "rules-sheet.html", "rules")(facts)
        return Kit(ART, _art("emblem"), text, _needs(game), sheets)


def _needs(game: Race) -> str:
    if not game.rules.dice_master:
        return _("You need the game's own box.")
    sets = []
    for kind in game.dice_master.kinds:
        faces = " ".join(Die(kind.colour, face).shows for face in kind.faces)
        sets.append(f"{wording.dice_of(kind.colour, kind.count)} ({faces})")
    return _(
        "You need the game's own box, and the dice of its Dice edition. "
        "If you lack those, we play with {dice}.",
        dice=listing(sets),
    )


def _board(name: str, facts: Facts) -> Block:
    return Block([Piece(*BOARD, _art(name, facts))])


def _art(name: str, *values: object) -> Markup:
    return macro(__name__, "print.html", name)(*values)


def _facts(game: Race) -> Facts:
    master = game.dice_master
    hitch = "taxi" if game.rules.taxi_only else "hitch"
    ways = {"bicycle": "bike", "public_transport": "train"}
    kinds = sorted(master.kinds, key=lambda kind: TRANSPORTS.index(kind.transport))
    rows = [DiceRow(kind.colour, kind.count, ways.get(kind.transport, hitch)) for kind in kinds]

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
    colours = {colour: words.colour(colour) for colour in market.COLOURS}
    return Facts(game, rows, fares, examples, colours)
