"""Why a move is refused, from only the table and the mover's own hand."""

from alehouse.core.game import Move
from alehouse.core.text import listing, quoted
from alehouse.games.booty.cards import NAMES, Cards, names, spoken
from alehouse.games.booty.grid import Board, Square
from alehouse.games.booty.moves import Draw, Pirate, Play
from alehouse.games.booty.table import Table


def why_not(move: Move, board: Board, table: Table, hand: Cards) -> str:
    match move, table.phase:
        case Draw(), "play" | "pirate":
            return "no card is due: you draw after the pirate's move"
        case Draw(card), _:
            return f"there is no {spoken(NAMES[card])} left in the deck"
        case Play(), "pirate":
            return "you have played both cards: move the pirate or leave him ('pirate stay')"
        case Pirate(), "play":
            return "play two cards before you move the pirate"
        case Play() | Pirate(), "deal" | "turn_up" | "draw":
            return "a card must come off the deck first"
        case Play(_, square) | Pirate(square), _ if square and square not in board:
            corner = Square(board.columns - 1, board.rows - 1)
            return f"{square} is off the board, which runs from a1 to {corner}"
        case Pirate(square), _:
            return f"the pirate is already on {square}: to leave him there, play 'pirate stay'"
        case Play(card, _), _ if card not in hand:
            return f"you have no {spoken(NAMES[card])}: you hold {listing(names(hand))}"
        case Play(card, square), _:
            return _why_not_there(card, square, board, table)
    return f"{quoted(move)} is a move of another game"


def _why_not_there(card: int, end: Square, board: Board, table: Table) -> str:
    coin, pirate_row = Square(end.column, table.coins[end.column]), table.pirate_row(end.column)
    if coin == table.pirate:
        return f"the coin on {coin} is under the pirate"
    stops = [Square(coin.column, row) for row in board.landings(card, coin.row, pirate_row)]
    if not stops:
        return f"the coin on {coin} is wedged between the pirate and the edge"
    reach = f"a {spoken(NAMES[card])} takes the coin on {coin} to {listing(stops, 'or')}"
    if end == coin:
        return f"a card must shift its coin: {reach}"
    if pirate_row is not None and min(coin.row, end.row) <= pirate_row <= max(coin.row, end.row):
        return f"the pirate on {table.pirate} is in the way: {reach}"
    return f"{reach}, not {end}"
