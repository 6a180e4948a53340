"""What the tests know about Don't Touch My Booty!"""

from collections import Counter
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

import alehouse
from alehouse.games.booty.rules.cards import NAMES, PACK, minus, plus
from alehouse.games.booty.rules.events import EVENTS as EVENTS
from alehouse.games.booty.rules.grid import EMPTY, Square
from alehouse.games.booty.rules.tabletop import Tabletop

CARDS = {name: card for card, name in NAMES.items()}

_PLAIN_RULES = st.fixed_dictionaries(
    # Turn 9 brings the first reshuffle, and turn 18 the second.
    {"turn_limit": st.integers(1, 24)},
    optional={
        "rows": st.integers(6, 14),
        "columns": st.sampled_from([4, 6, 8]),
        "coins": st.integers(4, 6) | st.integers(4, 30),
        "sword": st.sampled_from(["wild", "seven"]),
        "wasted_moves": st.booleans(),
        "diagonals": st.booleans(),
    },
)


@st.composite
def _rules_with_a_board(draw):
    """Each side gets half the columns, and no coin starts as the third of a line."""
    rules = draw(_PLAIN_RULES)
    rows, columns = rules.get("rows", 9), rules.get("columns", 6)
    flags = []
    for far in draw(st.permutations([False, True] * (columns // 2))):
        side = [rows - row if far else row + 1 for row in range(rows // 2)]
        in_line = 2 * flags[-1] - flags[-2] if len(flags) > 1 else None
        flags.append(draw(st.sampled_from([row for row in side if row != in_line])))
    return rules | {"jolly_rogers": flags_on(flags)}


RULES = _PLAIN_RULES | _rules_with_a_board()


def flags_on(rows):
    return [f"{letter}{row}" for letter, row in zip("abcdefgh", rows, strict=False)]


def conserved(state):
    table = state.table
    on_board = sum(row != EMPTY for row in table.coins)
    assert on_board + sum(table.booty) == 2 * state.game.rules.coins
    assert min(table.booty) >= 0
    assert on_board == len(table.coins) or state.actor is None
    piles = [state.deck, *state.hands, table.discards, table.turned_up]
    assert sorted(card for pile in piles for card in pile) == list(PACK)
    assert all(list(pile) == sorted(pile) for pile in piles)


def twin(state, seat, rng):
    """The state in which the cards drawn unseen since the last shuffle were other ones."""
    hands, deck = list(state.hands), list(state.deck)
    drawn = {}
    for other in {0, 1} - {seat}:
        kept = minus(state.held[other], *state.table.played[other])
        drawn[other] = minus(hands[other], *kept)
        hands[other] = kept
        deck += drawn[other]
    rng.shuffle(deck)
    for other, cards in drawn.items():
        hands[other] = plus(hands[other], *(deck.pop() for _ in cards))
    return replace(state, hands=tuple(hands), deck=tuple(sorted(deck)))


def cards(text):
    return tuple(sorted(CARDS[name] for name in text.split()))


def position(picture, hand="1 2 3 4 sword", other="1 2 3 5 6", booty=(7, 7), turn=1, **rules):
    """Seat 0 to play on a board drawn with `o` for a coin, `P` the pirate and `@` both."""
    lines = [line.split() for line in reversed(picture.strip().splitlines())]
    marks = {Square(c, r): mark for r, line in enumerate(lines) for c, mark in enumerate(line)}
    coins = sorted(square for square, mark in marks.items() if mark in "o@")
    assert Counter(column for column, _ in coins) == Counter(range(len(lines[0])))
    pirate = next((square for square, mark in marks.items() if mark in "P@"), None)
    game = alehouse.load("booty", rules={"rows": len(lines), "columns": len(coins), **rules})
    table = Tabletop(tuple(row for _, row in coins), booty, pirate, "play", 0, turn)
    hands = cards(hand), cards(other)
    deck = minus(PACK, *hands[0], *hands[1])
    return replace(game.start(), actor=0, table=table, hands=hands, deck=deck)


def looks_like(state, picture):
    table, rules = state.table, state.game.rules

    def mark(square):
        return ".oP@"[(table.coins[square.column] == square.row) + 2 * (table.pirate == square)]

    drawn = [
        " ".join(mark(Square(column, row)) for column in range(rules.columns))
        for row in reversed(range(rules.rows))
    ]
    assert drawn == [line.strip() for line in picture.strip().splitlines()], "\n".join(drawn)


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def random_steps(seed, **rules):
    match = alehouse.Match(alehouse.load("booty", rules=rules))
    return list(match.steps([alehouse.bot("random", match.game, seed)] * 2, Random(seed)))
