"""The puzzles in a game's package, and the form in which they are kept there."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from alehouse.core.game import Game
from alehouse.core.parts.themes import Theme, Themes
from alehouse.learn.puzzles.puzzle import Puzzle

SEPARATOR = ","


class _Position(Struct, array_like=True):
    at: int
    theme: str
    difficulty: int
    chance: float
    cost: float
    tempting: str
    lines: list[str]


class _Source(Struct):
    """A game's moves are kept once, for all the puzzles that come from it."""

    players: int
    revision: int
    rules: dict[str, Any]
    moves: str
    puzzles: list[_Position]


def themes_of(kind: type[Game]) -> dict[str, Theme]:
    """A game's themes by id. It is empty for a game that names none."""
    part = Themes.declared(kind)
    return {theme.id: theme for theme in part.themes} if part else {}


@cache
def shipped(kind: type[Game]) -> tuple[Puzzle, ...]:
    """A game's puzzles from easy to hard, if it has any."""
    part = Themes.declared(kind)
    text = part.shipped() if part else b""
    return _in_order(_unpack(kind.name, text), part) if part and text else ()


def _in_order(puzzles: Iterable[Puzzle], part: type[Themes]) -> tuple[Puzzle, ...]:
    """Within a difficulty the basic rules come first, and the themes take turns in their order."""
    turns, themes = Counter[tuple[int, bool, str]](), [theme.id for theme in part.themes]

    def place(puzzle: Puzzle) -> tuple[int, bool, int, int]:
        later = part.needs_expansion(puzzle.theme, puzzle.lines[0])
        turns[cell := (puzzle.difficulty, later, puzzle.theme)] += 1
        rank = themes.index(puzzle.theme) if puzzle.theme in themes else len(themes)
        return puzzle.difficulty, later, turns[cell], rank

    return tuple(sorted(sorted(puzzles, key=lambda puzzle: puzzle.id), key=place))


def _unpack(game: str, text: bytes) -> list[Puzzle]:
    puzzles = []
    for source in msgspec.json.decode(text, type=list[_Source]):
        moves = tuple(source.moves.split(SEPARATOR))
        puzzles += [
            Puzzle(
                game,
                source.players,
                source.rules,
                moves[: each.at],
                tuple(tuple(line.split(SEPARATOR)) for line in each.lines),
                each.tempting,
                each.theme,
                each.chance,
                each.cost,
                each.difficulty,
                source.revision,
            )
            for each in source.puzzles
        ]
    return puzzles


def pack(puzzles: Iterable[Puzzle]) -> bytes:
    """What `shipped` reads, with a line for each game that the puzzles come from."""
    sources: list[_Source] = []
    for puzzle in sorted(puzzles, key=lambda puzzle: (-len(puzzle.moves), puzzle.id)):
        new = _Source(
            puzzle.players, puzzle.revision, puzzle.rules, SEPARATOR.join(puzzle.moves), []
        )
        source = next((known for known in sources if _continues(known, new)), new)
        if source is new:
            sources.append(new)
        lines = [SEPARATOR.join(line) for line in puzzle.lines]
        figures = puzzle.difficulty, round(puzzle.chance, 3), round(puzzle.cost, 3)
        source.puzzles.append(
            _Position(len(puzzle.moves), puzzle.theme, *figures, puzzle.tempting, lines)
        )
    return b"[\n" + b",\n".join(map(msgspec.json.encode, sources)) + b"\n]\n"


def _continues(longer: _Source, shorter: _Source) -> bool:
    alike = all(getattr(longer, x) == getattr(shorter, x) for x in ("players", "revision", "rules"))
    return alike and longer.moves.startswith(shorter.moves + SEPARATOR)
