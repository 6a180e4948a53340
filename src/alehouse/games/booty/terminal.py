"""The board, the menu of moves and what a person may type, for a terminal."""

import re

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alehouse.core.errors import IllegalMove
from alehouse.core.events import Voice
from alehouse.core.game import View
from alehouse.drawing.terminal import Terminal
from alehouse.games.booty.rules.cards import NAMES, SWORD, Cards, names
from alehouse.games.booty.rules.grid import Square, squares_of
from alehouse.games.booty.rules.moves import Pirate, Play, parse_square
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.haul import hauls
from alehouse.games.booty.text.nouns import brief
from alehouse.games.booty.text.prompts import describe
from alehouse.language import N_, _, listing, ngettext, pgettext

SEAT_COLOURS = ("cyan", "magenta")
FLAGS = ("▲", "▼")
"""Each seat's Jolly Rogers point away from its side of the board."""
COIN, GOLD, PIRATE = "●", "bold yellow", "bold red"
LONGEST_NAME = 13
LONGEST_HEAP = 12
MOST_PLUNDERS = 3
MENU_WIDTH = 78


class BootyTerminal(Terminal):
    shorter = N_(
        "`4 c5`, `c5 4`, `s c5`, `c2 c5` or `c5` for a card; `c5` or `stay` for the pirate."
    )

    def draw(self, view: View, voice: Voice) -> RenderableType:
        assert isinstance(view, BootyView)
        both = Table.grid(padding=(0, 2))
        both.add_column(no_wrap=True)
        both.add_column(max_width=74 - 4 * view.game.grid.columns)
        both.add_row(_board(view), Group(*_panel(view, voice, self.counting)))
        return Group(both, Padding.indent(_key(), 3))

    def menu(self, view: View, voice: Voice) -> RenderableType:
        assert isinstance(view, BootyView)
        lines = _pirate_menu(view) if view.table.phase == "pirate" else _card_menu(view)
        return Padding.indent(Constrain(Group(*lines), MENU_WIDTH), 2)

    def shorthand(self, view: View, typed: str) -> str:
        assert isinstance(view, BootyView)
        pirate = view.table.phase == "pirate"
        words = re.findall(
            r"sword(?: arm)?|s(?=[a-h][0-9])|[a-h][0-9]+|[a-z]+|[0-9]+|\S", typed.lower()
        )
        if words in (["stay"], ["pass"], ["leave"]) or (pirate and words == ["s"]):
            return "pirate stay"
        words = [word for word in words if word not in ("play", "to", "-", ",")]
        squares = [word for word in words if re.fullmatch(r"[a-h][0-9]+", word)]
        swords = "s", "sword arm", brief(NAMES[SWORD])
        cards = [NAMES[SWORD] if word in swords else word for word in words]
        cards = [word for word in cards if word not in squares]
        if not squares or len(squares) > 2 or len(cards) > 1 or cards == ["pirate"]:
            return typed
        end = parse_square(squares[-1])
        if pirate and len(words) == 1:
            return "pirate stay" if end == view.table.pirate else f"pirate {end}"
        if len(squares) == 2 and end in view.game.grid:
            coin = view.table.coin(end.column)
            if squares[0] != str(coin):
                raise IllegalMove(
                    _(
                        "a coin keeps to its column: only the one on {coin} can go to {end}",
                        coin=coin,
                        end=end,
                    )
                )
        return f"play {cards[0] if cards else NAMES[_card_for(view, end)]} {end}"


def _key() -> Text:
    signs = [
        (Text(COIN, GOLD), pgettext("key", "coin")),
        (Text("P", PIRATE), pgettext("key", "pirate")),
        (Text.assemble(("[", PIRATE), (COIN, GOLD), ("]", PIRATE)), _("under the pirate")),
        (Text("○", "dim"), _("just left")),
        (Text("".join(FLAGS), "dim"), _("Jolly Rogers")),
    ]
    return Text("  ").join(Text.assemble(sign, (f" {meaning}", "dim")) for sign, meaning in signs)


def _board(view: BootyView) -> Text:
    grid = view.game.grid
    letters = Text("     " + "   ".join(flag.letter for flag in grid.jolly_rogers), "bold")

    def edge(seat: int, left: str, right: str) -> Text:
        # The frame says whose each column is, since a coin may cover its flag.
        line = Text(f"   {left}")
        for column in range(grid.columns):
            flag = (FLAGS[seat], SEAT_COLOURS[seat]) if grid.owner(column) == seat else "─"
            line += Text.assemble("──" if column else "─", flag, "─")
        return line + right

    lines = [edge(1, "╭", "╮")]
    for row in reversed(range(grid.rows)):
        cells = Text(" ").join(_cell(view, Square(at, row)) for at in range(grid.columns))
        lines.append(Text.assemble((f"{row + 1:>2} ", "bold"), "│", cells, "│"))
    return Text("\n").join([*lines, edge(0, "╰", "╯"), letters])


def _cell(view: BootyView, square: Square) -> Text:
    table, grid = view.table, view.game.grid
    if table.has_coin(square):
        left, right = "[]" if square == table.pirate else "  "
        return Text.assemble((left, PIRATE), (COIN, GOLD), (right, PIRATE))
    if square == table.pirate:
        return Text(" P ", PIRATE)
    if square in grid.jolly_rogers:
        owner = grid.owner(square.column)
        return Text(f" {FLAGS[owner]} ", SEAT_COLOURS[owner])
    if table.trail and any(slide.start == square for slide in table.trail.slides):
        return Text(" ○ ", "dim")
    return Text(" · ", "dim")


def _panel(view: BootyView, voice: Voice, counting: bool) -> list[Text]:
    table, held = view.table, tuple(view.hand if seat == view.seat else () for seat in (0, 1))
    known = view.known() if counting else held
    discards = " ".join(
        brief(name) + (f"×{count}" if count > 1 else "")
        for card, name in NAMES.items()
        if (count := table.discards.count(card))
    )
    return [
        *_seat(view, voice, 1, known[1]),
        Text(_clock(view), "bold"),
        Text(ngettext("Deck: {n} card", "Deck: {n} cards", view.deck_size)),
        Text(_("Discards: {cards}", cards=discards) if discards else _("Discards: none")),
        _last_turn(view, voice),
        Text(),
        *_seat(view, voice, 0, known[0]),
    ]


def _clock(view: BootyView) -> str:
    turn, left = view.table.turn, view.turns_left
    if not turn and left:
        return ngettext("Dealing, {n} turn left", "Dealing, {n} turns left", left)
    if not turn:
        return _("Dealing")
    if not left:
        return _("Turn {turn}", turn=turn)
    if left == 1:
        return _("Turn {turn}, the last", turn=turn)
    return ngettext("Turn {turn}, {n} turn left", "Turn {turn}, {n} turns left", left, turn=turn)


def _last_turn(view: BootyView, voice: Voice) -> Text:
    """A turn fills the screen, so what the rival just did has scrolled away."""
    trail = view.table.trail
    if not trail or trail.seat == view.seat:
        return Text()
    name = Text(voice.who(trail.seat))
    name.truncate(LONGEST_NAME, overflow="ellipsis")
    slides = ", ".join(f"{slide.start}→{slide.end}" for slide in trail.slides)
    line = _("{name}: {slides}", name=name.plain, slides=slides)
    if taken := len(trail.plundered):
        line = _("{name}: {slides}, plundered {count}", name=name.plain, slides=slides, count=taken)
    return Text(line, SEAT_COLOURS[trail.seat])


def _seat(view: BootyView, voice: Voice, seat: int, known: Cards) -> list[Text]:
    """A seat's booty, its Jolly Rogers, and as much of its hand as the viewer knows."""
    name, booty = Text(voice.who(seat), f"bold {SEAT_COLOURS[seat]}"), view.table.booty[seat]
    name.truncate(LONGEST_NAME, overflow="ellipsis")
    heap = COIN * min(booty, LONGEST_HEAP) + "…" * (booty > LONGEST_HEAP)
    hand = Text("  ")
    for card in map(brief, names(known)):
        hand.append(f"[{card}]", "bold" if seat == view.seat else "").append(" " * (len(card) == 1))
    hand.append("[?] " * (view.hand_sizes[seat] - len(known)), "dim")
    flag = (f"{FLAGS[seat]} ", SEAT_COLOURS[seat])
    note = "  " + _("worked out by counting cards") if known and seat != view.seat else ""
    grid = view.game.grid
    homes = listing(home for home in grid.jolly_rogers if grid.owner(home.column) == seat)
    title = Text.assemble(flag, name, "  ", _("booty {count}", count=booty), " ", (heap, GOLD))
    flags = Text("  " + _("Jolly Rogers on {squares}", squares=homes), "dim")
    return [title, flags, hand, Text(note, "dim")]


def _card_menu(view: BootyView) -> list[RenderableType]:
    """A row for each coin and a column for each card, then the plunders that gain most."""
    plays = [(n, move) for n, move in enumerate(view.moves(), 1) if isinstance(move, Play)]
    cards = list(dict.fromkeys(view.hand))
    menu = Table(box=None, padding=(0, 1, 0, 0), header_style="bold")
    for heading in (pgettext("key", "coin"), *(f"  [{brief(name)}]" for name in names(cards))):
        menu.add_column(Text(heading))
    stuck = Text(pgettext("coin", "stuck"), "dim")
    for coin in squares_of(view.table.coins):
        of_coin = [(n, play) for n, play in plays if play.square.column == coin.column]
        cells = [_choices([(n, p) for n, p in of_coin if p.card == card]) for card in cards]
        menu.add_row(Text(str(coin), GOLD), *(cells if of_coin else [stuck]))
    numbers = {play: number for number, play in plays}
    example = f"{brief(NAMES[plays[0][1].card])} {plays[0][1].square}"
    return [
        menu,
        *(_numbered(numbers[play], describe(view, play), GOLD) for play in _best_plunders(view)),
        Text(
            _(
                "Type a card and a square ({example}), just the square, or the move's number.",
                example=example,
            ),
            "dim",
        ),
    ]


def _best_plunders(view: BootyView) -> list[Play]:
    """One way to each of the hauls that gain most."""
    ways = {haul: play for play, haul in reversed(hauls(view, view.moves()).items())}
    best = sorted(ways, key=lambda haul: (haul.wins, haul.gain), reverse=True)
    return [ways[haul] for haul in best[:MOST_PLUNDERS]]


def _choices(plays: list[tuple[int, Play]]) -> Text:
    if len(plays) > 2:
        (first, lowest), (last, highest) = plays[0], plays[-1]
        return _numbered(f"{first:>2}-{last}", f"{lowest.square}…{highest.square}")
    return Text(" ").join(_numbered(number, str(play.square)) for number, play in plays)


def _numbered(number: int | str, label: str, style: str = "cyan") -> Text:
    return Text.assemble((f"{number:>2}:", "dim"), (label, style))


def _pirate_menu(view: BootyView) -> list[RenderableType]:
    moves = view.moves()
    on_coins = [
        _numbered(number, str(move.square))
        for number, move in enumerate(moves, 1)
        if isinstance(move, Pirate) and move.square and view.table.has_coin(move.square)
    ]
    return [
        _numbered(1, "stay") + f"  {describe(view, moves[0])}",
        Text(" ").join(on_coins) + "  " + _("Hold a coin still"),
        Text(_("Or type any other square, such as c5, to block its column there."), "dim"),
    ]


def _card_for(view: BootyView, end: Square) -> int:
    """The card that is meant by a square alone. A sword arm is spent only if nothing else does."""
    if view.table.phase != "play" or end not in view.game.grid:
        return view.hand[0]  # The rules will say what is wrong.
    coin = view.table.coin(end.column)
    cards = [move.card for move in view.moves() if isinstance(move, Play) and move.square == end]
    if len(numbers := [card for card in cards if card != SWORD]) > 1:
        ways = listing((f"'{card} {end}'" for card in numbers), "or")
        raise IllegalMove(
            _("more than one of your cards reaches {end}: type {ways}", end=end, ways=ways)
        )
    if not cards and coin not in (view.table.pirate, end):
        raise IllegalMove(
            _("none of your cards takes the coin on {coin} to {end}", coin=coin, end=end)
        )
    return (cards or view.hand)[0]
