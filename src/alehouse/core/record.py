"""The record of a game: a JSON file of its rules and its moves."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from alehouse.core.catalogue import find
from alehouse.core.errors import IllegalMove, InputError, explain, located
from alehouse.core.events import Voice
from alehouse.core.files import parse_json, read_text, write_text
from alehouse.core.game import Game, Step
from alehouse.core.match import MAX_MOVES, Match
from alehouse.core.names import with_bots_in_full
from alehouse.core.text import Name, plain, quoted
from alehouse.language import _, ngettext

FORMAT = 1
HUMAN = "human"
"""Who plays a seat that no bot does."""

_any_case = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)


class Sitting(BaseModel, frozen=True):
    """Who played a seat, from which move on."""

    seat: int = Field(ge=0)
    player: Annotated[Name, _any_case]
    """`human`, or a bot's level."""
    from_move: int = Field(default=0, ge=0)
    """How many moves had been made."""


class Ending(BaseModel, frozen=True):
    """How a game stopped before its rules ended it."""

    how: Annotated[Literal["resigned", "abandoned"], _any_case]
    seat: int | None = Field(default=None, ge=0)
    """Who resigned."""


class Record(BaseModel):
    """A game as it is saved. It may stop mid-game."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    format: int = Field(default=FORMAT, ge=1)
    game: Annotated[Name, _any_case]
    revision: int = Field(default=1, ge=1)
    players: int
    names: tuple[Name, ...] = ()
    played_by: tuple[Sitting, ...] = ()
    ended: Ending | None = None
    resigned: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """The seats that were given up while the game went on. They can't win."""
    rules: dict[str, Any] = {}
    moves: tuple[str, ...]

    @classmethod
    def of(
        cls,
        match: Match,
        names: Sequence[str] = (),
        played_by: Sequence[Sitting] = (),
        ended: Ending | None = None,
        resigned: Sequence[int] = (),
    ) -> Self:
        """The record of a match, with every house rule spelled out."""
        game, voice = match.game, Voice(names)
        return cls(
            game=game.name,
            revision=game.revision,
            players=game.players,
            names=tuple(map(voice.name, range(game.players))),
            played_by=tuple(played_by),
            ended=ended,
            resigned=tuple(resigned),
            rules=game.rules.model_dump(mode="json"),
            moves=tuple(map(str, match.moves)),
        )

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file and check all of it, moves included."""
        return cls.parse(read_text(Path(path)), str(path))

    @classmethod
    def parse(cls, text: str, source: str = "the record") -> Self:
        """Like `read`, for a record's text. `source` names it in an error."""
        document = parse_json(text, source)
        try:
            _check_readable(document)
            record = cls.model_validate(document)
            record.replay()
        except ValidationError as error:
            raise InputError(located(plain(source), explain(error))) from None
        except InputError as error:
            raise type(error)(located(plain(source), error)) from None
        return record

    def dumps(self) -> str:
        unused = {key for key in ("ended", "resigned") if not getattr(self, key)}
        document = self.model_dump(mode="json", exclude=unused)
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"

    def write(self, path: str | os.PathLike[str]) -> None:
        write_text(Path(path), self.dumps())

    def load_game(self) -> Game:
        """The game that this is a record of. A record never makes us open another file."""
        kind = find(self.game)
        rules = kind.Rules.read(self.rules, paths=False)
        game = kind.at_revision(self.revision, self.players, rules)
        if (n := len(self.names)) not in (0, game.players):
            raise InputError(
                ngettext(
                    "there is {n} name for {players} players",
                    "there are {n} names for {players} players",
                    n,
                    players=game.players,
                )
            )
        named = (entry.seat for entry in (*self.played_by, self.ended) if entry)
        for seat in (*named, *self.resigned):
            if seat is not None and seat >= game.players:
                raise InputError(
                    _(
                        "there is no seat {seat} among {players} players",
                        seat=seat,
                        players=game.players,
                    )
                )
        return game

    def steps(self) -> Iterator[Step]:
        """Each move in turn, with the states around it and what it did."""
        return self._steps(Match(self.load_game()))

    def replay(self) -> Match:
        """The match as the record leaves it, ready to play on."""
        match = Match(self.load_game())
        for _step in self._steps(match):
            pass
        return match

    def _steps(self, match: Match) -> Iterator[Step]:
        for number, move in enumerate(self.moves, 1):
            try:
                yield match.play(move)
            except IllegalMove as error:
                where = _("move {number}, {move}", number=number, move=quoted(move))
                raise IllegalMove(located(where, error)) from None

    def voice(self) -> Voice:
        """Tells the game to a spectator, in the language in force."""
        bots = {sitting.seat for sitting in self.played_by if sitting.player != HUMAN}
        return Voice.here(with_bots_in_full(self.names, bots))

    def player(self, seat: int) -> str | None:
        """Who played a seat last, if the record says."""
        sittings = [sitting.player for sitting in self.played_by if sitting.seat == seat]
        return sittings[-1] if sittings else None


def _check_readable(document: dict[str, Any]) -> None:
    version, moves = document.get("format"), document.get("moves")
    if str(version).strip().isdecimal() and str(version).strip() not in ("0", str(FORMAT)):
        raise InputError(_("format {number} needs a newer Alehouse", number=quoted(version)))
    if isinstance(moves, list) and len(moves) > MAX_MOVES:
        raise InputError(_("more moves than the limit of {most:,}", most=MAX_MOVES))
