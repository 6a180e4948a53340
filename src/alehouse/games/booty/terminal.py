"""The board, the menu of moves and what a person may type, for a terminal."""

import re
from string import ascii_lowercase

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alehouse.core.errors import IllegalMove
from alehouse.core.events import Voice
from alehouse.core.text import counted, listing
from alehouse.games.booty.cards import NAMES, SWORD, Cards, names
from alehouse.games.booty.grid import Square, owner
from alehouse.games.booty.moves import Pirate, Play, parse_square
from alehouse.games.booty.view import BootyView
from alehouse.games.booty.words import describe, plunder_by

SEAT_COLOURS = ("cyan", "magenta")
FLAGS = ("▲", "▼")
"""Each seat's Jolly Rogers point away from its side of the board."""
COIN, GOLD, PIRATE = "●", "bold yellow", "bold red"
LONGEST_NAME = 13
LONGEST_HEAP = 12
MOST_PLUNDERS = 4


def draw(view: BootyView, voice: Voice) -> RenderableType:
    both = Table.grid(padding=(0, 2))
    both.add_column(no_wrap=True)
    both.add_column(max_width=74 - 4 * view.game.board.columns)
    both.add_row(_board(view), Group(*_panel(view, voice)))
    key = Text.assemble(
        (COIN, GOLD),
        (" coin  ", "dim"),
        ("P", PIRATE),
        (" pirate  ", "dim"),
        ("[", PIRATE),
        (COIN, GOLD),
        ("]", PIRATE),
        (f" under the pirate  ○ just left  {''.join(FLAGS)} Jolly Rogers", "dim"),
    )
    return Group(both, Padding.indent(key, 3))


def _board(view: BootyView) -> Text:
    board = view.game.board
    letters = Text("     " + "   ".join(ascii_lowercase[: board.columns]), "bold")

    def edge(seat: int, left: str, right: str) -> Text:
        # The flags stand in the frame as well, where no coin can cover them.
        line = Text(f"   {left}")
        for column in range(board.columns):
            flag = (FLAGS[seat], SEAT_COLOURS[seat]) if owner(column) == seat else "─"
            line += Text.assemble("──" if column else "─", flag, "─")
        return line + right

    lines = [edge(1, "╭", "╮")]
    for row in reversed(range(board.rows)):
        cells = Text(" ").join(_cell(view, Square(at, row)) for at in range(board.columns))
        lines.append(Text.assemble((f"{row + 1:>2} ", "bold"), "│", cells, "│"))
    return Text("\n").join([*lines, edge(0, "╰", "╯"), letters])


def _cell(view: BootyView, square: Square) -> Text:
    table = view.table
    if table.coins[square.column] == square.row:
        left, right = "[]" if square == table.pirate else "  "
        return Text.assemble((left, PIRATE), (COIN, GOLD), (right, PIRATE))
    if square == table.pirate:
        return Text(" P ", PIRATE)
    if table.trail and any(slide.start == square for slide in table.trail.slides):
        return Text(" ○ ", "dim")
    if square == view.game.board.jolly_roger(square.column):
        return Text(f" {FLAGS[owner(square.column)]} ", SEAT_COLOURS[owner(square.column)])
    return Text(" · ", "dim")


def _panel(view: BootyView, voice: Voice) -> list[Text]:
    table, known = view.table, view.known()
    clock = f"Turn {table.turn}" if table.turn else "Dealing"
    if view.turns_left is not None and view.actor is not None:
        clock += ", the last" if view.turns_left == 1 else f", {view.turns_left} turns left"
    discards = " ".join(
        name if (count := table.discards.count(card)) == 1 else f"{name}×{count}"
        for card, name in NAMES.items()
        if card in table.discards
    )
    return [
        *_seat(view, voice, 1, known[1]),
        Text(clock, "bold"),
        Text(f"Deck: {counted(view.deck_size, 'card')}"),
        Text(f"Discards: {discards or 'none'}"),
        _last_turn(view, voice),
        Text(),
        *_seat(view, voice, 0, known[0]),
    ]


def _last_turn(view: BootyView, voice: Voice) -> Text:
    """A turn fills the screen, so what the rival just did has scrolled away."""
    trail = view.table.trail
    if not trail or trail.seat == view.seat:
        return Text()
    name = Text(voice.who(trail.seat))
    name.truncate(LONGEST_NAME, overflow="ellipsis")
    slides = ", ".join(f"{slide.start}→{slide.end}" for slide in trail.slides)
    taken = f", plundered {len(trail.plundered)}" if trail.plundered else ""
    return Text.assemble(name, f": {slides}{taken}", style=SEAT_COLOURS[trail.seat])


def _seat(view: BootyView, voice: Voice, seat: int, known: Cards) -> list[Text]:
    """A seat's booty, and as much of its hand as the viewer knows."""
    name, booty = Text(voice.who(seat), f"bold {SEAT_COLOURS[seat]}"), view.table.booty[seat]
    name.truncate(LONGEST_NAME, overflow="ellipsis")
    heap = COIN * min(booty, LONGEST_HEAP) + "…" * (booty > LONGEST_HEAP)
    hand = Text("  ")
    for card in names(known):
        hand.append(f"[{card}]", "bold" if seat == view.seat else "").append(" " * (len(card) == 1))
    hand.append("[?] " * (view.hand_sizes[seat] - len(known)), "dim")
    flag = (f"{FLAGS[seat]} ", SEAT_COLOURS[seat])
    note = Text("  worked out by counting cards" if known and seat != view.seat else "", "dim")
    return [Text.assemble(flag, name, f"  booty {booty} ", (heap, GOLD)), hand, note]


def menu(view: BootyView, voice: Voice) -> RenderableType:
    lines = _pirate_menu(view) if view.table.phase == "pirate" else _card_menu(view)
    return Padding.indent(Group(*lines), 2)


def _card_menu(view: BootyView) -> list[RenderableType]:
    """A row for each coin and a column for each card, then the plays that plunder."""
    plays = [(n, move) for n, move in enumerate(view.moves(), 1) if isinstance(move, Play)]
    cards = list(dict.fromkeys(view.hand))
    grid = Table(box=None, padding=(0, 1, 0, 0), header_style="bold")
    for heading in ("coin", *(f"  [{name}]" for name in names(cards))):
        grid.add_column(Text(heading))
    for column, row in enumerate(view.table.coins):
        of_coin = [(n, play) for n, play in plays if play.square.column == column]
        cells = [_choices([(n, p) for n, p in of_coin if p.card == card]) for card in cards]
        coin = Square(column, row)
        grid.add_row(Text(str(coin), GOLD), *(cells if of_coin else [Text("stuck", "dim")]))
    plunders = [(n, play) for n, play in plays if plunder_by(view, play)]
    plunders.sort(key=lambda numbered: -plunder_by(view, numbered[1]))
    example = plays[0][1]
    hint = f"Type a card and a square ({NAMES[example.card]} {example.square}), "
    return [
        grid,
        *(_numbered(n, describe(view, play), GOLD) for n, play in plunders[:MOST_PLUNDERS]),
        Text(f"{hint}just the square, or the move's number.", "dim"),
    ]


def _choices(plays: list[tuple[int, Play]]) -> Text:
    if len(plays) > 2:
        (first, lowest), (last, highest) = plays[0], plays[-1]
        return _numbered(f"{first:>2}-{last}", f"{lowest.square}…{highest.square}")
    return Text(" ").join(_numbered(number, str(play.square)) for number, play in plays)


def _numbered(number: int | str, label: str, style: str = "cyan") -> Text:
    return Text.assemble((f"{number:>2}:", "dim"), (label, style))


def _pirate_menu(view: BootyView) -> list[RenderableType]:
    moves, coins = view.moves(), view.table.coins
    on_coins = [
        _numbered(number, str(move.square))
        for number, move in enumerate(moves, 1)
        if isinstance(move, Pirate) and move.square and coins[move.square.column] == move.square.row
    ]
    return [
        _numbered(1, "stay") + f"  {describe(view, moves[0])}",
        Text(" ").join(on_coins) + "  Hold a coin still",
        Text("Or type any other square, such as c5, to block its column there.", "dim"),
    ]


def shorthand(view: BootyView, typed: str) -> str:
    """`4 c5`, `c5 4`, `s c5`, `c2 c5` or `c5` for a card; `c5` or `stay` for the pirate."""
    pirate = view.table.phase == "pirate"
    words = re.findall(
        r"sword(?: arm)?|s(?=[a-h][0-9])|[a-h][0-9]+|[a-z]+|[0-9]+|\S", typed.lower()
    )
    if words in (["stay"], ["pass"], ["leave"]) or (pirate and words == ["s"]):
        return "pirate stay"
    words = [word for word in words if word not in ("play", "to", "-", ",")]
    squares = [word for word in words if re.fullmatch(r"[a-h][0-9]+", word)]
    cards = [NAMES[SWORD] if word in ("s", "sword arm") else word for word in words]
    cards = [word for word in cards if word not in squares]
    if not squares or len(squares) > 2 or len(cards) > 1 or cards == ["pirate"]:
        return typed
    end = parse_square(squares[-1])
    if pirate and len(words) == 1:
        return "pirate stay" if end == view.table.pirate else f"pirate {end}"
    if len(squares) == 2 and end in view.game.board:
        coin = Square(end.column, view.table.coins[end.column])
        if squares[0] != str(coin):
            raise IllegalMove(f"a coin keeps to its column: only the one on {coin} can go to {end}")
    return f"play {cards[0] if cards else NAMES[_card_for(view, end)]} {end}"


def _card_for(view: BootyView, end: Square) -> int:
    """The card that is meant by a square alone. A sword arm is spent only if nothing else does."""
    if view.table.phase != "play" or end not in view.game.board:
        return view.hand[0]  # The rules will say what is wrong.
    coin = Square(end.column, view.table.coins[end.column])
    cards = [move.card for move in view.moves() if isinstance(move, Play) and move.square == end]
    if len(numbers := [card for card in cards if card != SWORD]) > 1:
        ways = listing((f"'{card} {end}'" for card in numbers), "or")
        raise IllegalMove(f"more than one of your cards reaches {end}: type {ways}")
    if not cards and coin not in (view.table.pirate, end):
        raise IllegalMove(f"none of your cards takes the coin on {coin} to {end}")
    return (cards or view.hand)[0]
