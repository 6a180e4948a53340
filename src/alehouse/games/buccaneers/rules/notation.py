"""Reading a move as it is written."""

import re
from collections.abc import Iterable

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Move
from alehouse.core.text import quoted
from alehouse.games.buccaneers.rules.dice import Colour, Dice, Die, Face
from alehouse.games.buccaneers.rules.moves import SPARE, Draw, Lock, Raid, Roll
from alehouse.language import _, listing

COLOURS = {str(colour): colour for colour in Colour}
FACES = {str(face): face for face in Face}


def parse(notation: str) -> Move:
    match tokens(notation):
        case ["draw", *colours] if colours:
            return Draw(tuple(sorted(map(_colour, colours))))
        case ["roll", *dice] if dice:
            return Roll(read_dice(dice))
        case ["raid", seat] if re.fullmatch("[0-9]{1,9}", seat):
            return Raid(int(seat))
        case ["spare"]:
            return SPARE
        case ["stop" | "again" as verb]:
            return Lock(verb == "again")
        case ["stop" | "again" as verb, "leave", *dice] if dice:
            return Lock(verb == "again", read_dice(dice))
        case ["stop" | "again" as verb, *_]:
            raise IllegalMove(
                _("write '{verb}', or name dice as in '{verb} leave blue:shield'", verb=verb)
            )
        case ["raid", *_]:
            raise IllegalMove(_("name the seat to raid by its number from 0, as in 'raid 1'"))
    raise IllegalMove(
        _(
            "{typed} is not a move: a player can 'stop' or roll 'again', "
            "and after three boots 'raid' a seat or 'spare' them all",
            typed=quoted(notation),
        )
    )


def tokens(notation: str) -> list[str]:
    """Notation word by word, forgiving commas between dice and spaces round a colon."""
    return ":".join(part.strip() for part in notation.split(":")).replace(",", " ").split()


def read_dice(dice: Iterable[str]) -> Dice:
    return tuple(sorted(map(_die, dice)))


def _die(word: str) -> Die:
    colour, colon, face = word.partition(":")
    if not colon:
        raise IllegalMove(
            _("write a die as colour:face, such as blue:shield, not {typed}", typed=quoted(word))
        )
    if face not in FACES:
        raise IllegalMove(
            _(
                "no die shows {typed}: the faces are {faces}",
                typed=quoted(face),
                faces=listing(FACES),
            )
        )
    return Die(_colour(colour), FACES[face])


def _colour(word: str) -> Colour:
    if word not in COLOURS:
        raise IllegalMove(
            _(
                "no die is {typed}: the colours are {colours}",
                typed=quoted(word),
                colours=listing(COLOURS),
            )
        )
    return COLOURS[word]
