"""Which boards, booties and cards a player can have before them, and why the others can't occur.

`plays` is the number of cards still to be played in the turn.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import ceil

from alehouse.core.errors import InputError
from alehouse.games.booty.game import Booty
from alehouse.games.booty.house_rules import RUN
from alehouse.games.booty.rules.cards import HAND, NAMES, PACK, PLAYS_A_TURN, SWORD, Cards, minus
from alehouse.games.booty.rules.grid import Coins, Grid, Square, moved
from alehouse.games.booty.rules.tabletop import Tabletop
from alehouse.language import _, listing, ngettext

MOST_DISCARDS = len(PACK) - 2 * HAND - 1
"""As a turn starts. Cards leave the deck in twos, so it then always has an odd number."""


def check_squares(grid: Grid, coins: tuple[Square, ...], pirate: Square | None) -> None:
    for square in (*coins, pirate):
        if square and square not in grid:
            where = {"square": square, "corner": grid.squares()[-1]}
            raise InputError(
                _("a coin is on {square}, but the board ends at {corner}", **where)
                if square in coins
                else _("the pirate is on {square}, but the board ends at {corner}", **where)
            )
    for column, number in Counter(coin.column for coin in coins).items():
        if number > 1:
            crowd = listing(coin for coin in coins if coin.column == column)
            raise InputError(
                _("a column has one coin, so they can't be on {squares}", squares=crowd)
            )


def check_booty(game: Booty, booty: tuple[int, ...]) -> None:
    total = sum(game.opening.booty)
    if len(booty) != game.players:
        raise InputError(_("there are two booties: yours and your rival's"))
    if sum(booty) != total:
        raise InputError(
            _(
                "with {count} coins on the board the booties add up to {total}, not {given}",
                count=game.grid.columns,
                total=total,
                given=sum(booty),
            )
        )


def check_cards(hand: Cards, known: Cards, discards: Cards, plays: int, all_counted: bool) -> None:
    for card in NAMES:
        if (given := (hand + known + discards).count(card)) > PACK.count(card):
            raise InputError(_too_many(card, given))
    if len(known) > HAND:
        raise InputError(
            _("your rival holds {size} cards, not {given}", size=HAND, given=len(known))
        )
    earlier = len(discards) - (PLAYS_A_TURN - plays)
    if earlier > MOST_DISCARDS:
        raise InputError(
            _("{given} discards are too many: the deck would have run out", given=len(discards))
        )
    if all_counted and earlier % 2:
        raise InputError(
            _("cards are played in twos, so the discards are an odd number now")
            if plays == 1
            else _("cards are played in twos, so the discards are an even number now")
        )


def _too_many(card: int, given: int) -> str:
    counts = {"most": PACK.count(card), "given": given}
    if card == SWORD:
        return _("the pack has only {most} sword arms, and here are {given}", **counts)
    return _(
        "the pack has only {most} cards numbered {card}, and here are {given}", card=card, **counts
    )


def check_runs(grid: Grid, table: Tabletop, plays: int, held: Cards) -> None:
    """A turn leaves no run but one that burying made, and a first card moves just one coin."""
    if plays != 1:
        if run := _overlooked(grid, table.coins):
            raise InputError(
                _("the run on {squares} would have been plundered", squares=listing(run))
            )
        return
    earlier = list(_before_a_card(grid, table, set(table.discards or minus(PACK, *held))))
    if not earlier:
        raise InputError(_("none of the discards could have been this turn's first card"))
    if all(_overlooked(grid, coins) for coins in earlier):
        run = _overlooked(grid, table.coins) or _overlooked(grid, earlier[0])
        raise InputError(
            _(
                "one card can't have lined up {squares}: a run was there before",
                squares=listing(run),
            )
        )


def check_turn(game: Booty, table: Tabletop, plays: int) -> None:
    limit = game.rules.turn_limit
    if limit and table.turn > limit:
        raise InputError(
            _(
                "the game ends with turn {limit}, and this is turn {turn} or later",
                limit=limit,
                turn=table.turn,
            )
        )
    if table.turn == limit and not plays:
        raise InputError(_("the last turn ends before the pirate moves"))
    if reason := _too_early(game, table, plays, table.turn):
        raise InputError(reason)


def earliest_turn(game: Booty, table: Tabletop, plays: int) -> int:
    return next(turn for turn in count(1) if not _too_early(game, table, plays, turn))


def _too_early(game: Booty, table: Tabletop, plays: int, turn: int) -> str:
    """Why there can't yet have been time for all this, if so."""
    grid, start = game.grid, game.opening
    if table.pirate and turn == 1:
        return _("the pirate stays off the board until the first turn's cards are played")
    stride = max(grid.numbers(SWORD))
    pairs = zip(table.coins, start.coins, strict=True)
    needed = sum(ceil(abs(row - home) / stride) for row, home in pairs)
    if needed > (played := turn * PLAYS_A_TURN - plays):
        return ngettext(
            "it takes {n} card or more to move the coins there, "
            "and on turn {turn} the count of cards played is {played}",
            "it takes {n} cards or more to move the coins there, "
            "and on turn {turn} the count of cards played is {played}",
            needed,
            turn=turn,
            played=played,
        )
    if (turn, plays) == (1, 1) and not needed and not grid.wasted_moves:
        return _("the first card of the game must have moved a coin")
    plunders = {table.mover: (turn - 1) // 2 + (not plays), 1 - table.mover: turn // 2}
    for seat, most in plunders.items():
        # At best a plunder takes every column, and half of them are the rival's to refill.
        if table.booty[seat] - start.booty[seat] > most * grid.columns // 2:
            growth = {"booty": table.booty[seat], "turn": turn}
            if seat == table.mover:
                return _("your booty can't have grown to {booty} by turn {turn}", **growth)
            return _("your rival's booty can't have grown to {booty} by turn {turn}", **growth)
    opening = table.discards if (turn, plays) == (1, PLAYS_A_TURN) else ()
    if opening and sum(opening.count(card) % 2 for card in NAMES) != game.players:
        return _(
            "the first turn's discards are the two cards that settled who starts, and any ties"
        )
    return ""


def _overlooked(grid: Grid, coins: Coins) -> tuple[Square, ...]:
    """The coins in runs that no burying explains. It refills three neighbouring columns or more."""
    home = [flag.row == row for flag, row in zip(grid.jolly_rogers, coins, strict=True)]
    threes = [range(first, first + RUN) for first in range(grid.columns - RUN + 1)]
    for three in threes:
        if all(home[column] for column in three):
            for column in three:
                # Far off the board, where it lines up with nothing.
                coins = moved(coins, Square(column, (column + 2) * grid.rows))
    return grid.runs(coins)


def _before_a_card(grid: Grid, table: Tabletop, cards: set[int]) -> Iterator[Coins]:
    """Where the coins can have been before one of these cards was played."""
    for square in grid.squares():
        pirate, end = table.pirate_row(square.column), table.coins[square.column]
        if any(end in grid.landings(card, square.row, pirate) for card in cards):
            yield moved(table.coins, square)
