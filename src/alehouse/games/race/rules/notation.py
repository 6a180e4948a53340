"""Reads a move as it is written, or as a person would type it."""

import re

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Move
from alehouse.core.sheets import fold
from alehouse.core.text import quoted
from alehouse.games.race.expansions.dice_master import Dice, Die
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import GRAND_PLACE, Map
from alehouse.games.race.rules import beers
from alehouse.games.race.rules import moves as m
from alehouse.language import N_, _, listing

_PLAIN: dict[str, Move] = {
    str(move): move
    for move in (m.TASTE, m.BUY, m.EAT, m.REST, m.END, m.PASS, m.ON_TIME, m.LATE, m.LIFT, m.NO_LIFT)
} | {"eat cheese": m.EAT, "end day": m.END, "sleep": m.END, "no": m.PASS}
_WAYS: dict[str, m.Way] = {way: way for way in m.TRANSPORT}
_WAYS |= {"bicycle": "bike", "cycle": "bike", "bus": "train", "hitchhike": "hitch"}
_FORMS = {
    "toast": "toast 2 red",
    "spend": "spend red:4",
    "exchange": "exchange red:4 yellow:2",
    "take": "take red:4",
    "roll": "roll red:4",
    "pay": "pay 2 brown",
    "gain": "gain 1 red 1 yellow",
    "lower": "lower red",
    "drink": "drink red",
    "market": "market black red",
    "deal": "deal 7",
    "first": "first 2",
}
_USUAL = ("bike 12", "train 12", "hitch 12", "taste", "buy", "rest", "end")
_NO_MOVE = N_("{given} is not a move: write one like {example}")
_NO_MOVE_WITH_A_SEAT = {
    "toast": N_("{given} is not a move: write one like {example}, for a toast with player 2"),
    "first": N_("{given} is not a move: write one like {example}, for player 2"),
}


def parse(notation: str, board: Map) -> Move:
    if notation in _PLAIN:
        return _PLAIN[notation]
    # Words, numbers and dice, however they are spaced.
    words = re.findall(r"[a-z]+ ?: ?\w+|[^\W\d]+|-?\d+|[^\s,]", notation)
    verb, *rest = [word.replace(" ", "") for word in words] or [""]
    match verb, rest:
        case _ if verb in _WAYS:
            return m.Go(_WAYS[verb], read_place(notation.partition(verb)[2].strip(), board))
        case "toast", [player, colour] if _number(player):
            return m.Toast(_number(player) - 1, _colour(colour))
        case "spend", [_, *_]:
            return m.Spend(_dice(rest))
        case "exchange", [_, *_]:
            return m.Exchange(_dice(rest))
        case "take", [die]:
            return m.Take(Die.parse(die))
        case "roll", [die]:
            return m.Roll(Die.parse(die))
        case "pay", [*_, last] if not _number(last):
            return m.Pay(_beers(rest))
        case "gain", [*_, last] if not _number(last):
            return m.Gain(_beers(rest))
        case "lower", [colour]:
            return m.Lower(_colour(colour))
        case "drink", [colour]:
            return m.Drink(_colour(colour))
        case "market", [_, _]:
            first, second = sorted(map(_colour, rest), key=COLOURS.index)
            return m.OpenMarket((first, second))
        case "deal", [card] if _number(card):
            return m.Deal(_number(card) - 1)
        case "first", [player] if _number(player):
            return m.First(_number(player) - 1)
    message = _NO_MOVE_WITH_A_SEAT.get(verb, _NO_MOVE)
    example = _FORMS.get(verb) or listing(_USUAL, "or")
    raise IllegalMove(_(message, given=quoted(notation), example=example))


def _number(word: str) -> int:
    """0 for what is not a number."""
    return int(word) if word.isdecimal() and len(word) < 5 else 0


def read_place(text: str, board: Map) -> int:
    """A place by its number, or by enough of its name to tell it from the others."""
    text = text.removeprefix("to ")
    if text in ("0", "home"):
        return GRAND_PLACE
    if _number(text) in board.by_number and _number(text):
        return _number(text)
    if text.lstrip("+-").isdecimal():
        raise _no_place(text)
    if not (wanted := fold(text)):
        raise IllegalMove(
            _("say where to, by a place's number or name, as in {trip}", trip="bike 12")
        )
    named = [place for place in board.places if fold(place.name) == wanted]
    found = named or [place for place in board.places if wanted in fold(place.name)]
    if not found:
        raise _no_place(text)
    if len(found) > 1:
        some = listing((f"{place.name} ({place.number})" for place in found[:4]), "or")
        raise IllegalMove(
            _("{given} could be {places}: give its number", given=quoted(text), places=some)
        )
    return found[0].number


def _no_place(text: str) -> IllegalMove:
    return IllegalMove(_("there is no place {given} on the map", given=quoted(text)))


def _colour(word: str) -> str:
    colour = "yellow" if word in ("blond", "blonde") else word
    if colour not in COLOURS:
        known = listing(COLOURS, "or")
        raise IllegalMove(
            _("{given} is not a colour of beer: {colours}", given=quoted(word), colours=known)
        )
    return colour


def _dice(words: list[str]) -> Dice:
    return tuple(sorted(map(Die.parse, words)))


def _beers(words: list[str]) -> beers.Beers:
    """`2 red 1 brown`; a colour without a count is one beer."""
    total = beers.NONE
    for before, word in zip(["", *words], words, strict=False):
        if _number(before) or not _number(word):
            total = beers.plus(total, beers.of(_colour(word), _number(before) or 1))
    return total
