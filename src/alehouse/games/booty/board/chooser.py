"""The set-up page's board, on which the Jolly Rogers are tapped into place one by one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple, Self

from alehouse.core.errors import InputError
from alehouse.core.rules import HouseRules
from alehouse.games.booty.house_rules import RUN, BootyRules, is_run
from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import parse_square

Typed = dict[str, str]
"""House rules as a form has them."""


class Draft(NamedTuple):
    """As much of a board as can be drawn."""

    rows: int
    columns: int
    diagonals: bool
    placed: tuple[Square, ...] | None
    """The Jolly Rogers that were typed, even beyond the last row. With None, they alternate."""

    @classmethod
    def of(cls, typed: Mapping[str, str]) -> Self:
        """A rule that can't be read is drawn as its default."""
        rules = BootyRules()
        for name in ("rows", "columns", "diagonals"):
            with suppress(InputError):
                rules = BootyRules.read({**rules.changed(), name: typed.get(name)})
        names = re.findall(r"\b[a-z][1-9][0-9]?\b", typed.get("jolly_rogers", "").lower())
        placed = sorted({flag for flag in map(parse_square, names) if flag.column < rules.columns})
        return cls(rules.rows, rules.columns, rules.diagonals, tuple(placed) or None)

    @property
    def alternating(self) -> tuple[int, ...]:
        return BootyRules.read({"rows": self.rows, "columns": self.columns}).flag_rows

    @property
    def flags(self) -> tuple[Square, ...]:
        return self.placed or _squares(self.alternating)

    def lines(self) -> list[list[Square]]:
        """The squares, from the far row to the near one."""
        return [[Square(c, row) for c in range(self.columns)] for row in range(self.rows)][::-1]

    def side(self, row: int) -> int | None:
        """The seat in whose half a row lies."""
        return None if 2 * row + 1 == self.rows else int(2 * row >= self.rows)

    def misplaced(self) -> set[Square]:
        """The Jolly Rogers on the middle row or in a run."""
        wrong = {flag for flag in self.flags if self.side(flag.row) is None}
        for first in range(len(self.flags) - RUN + 1):
            columns, rows = zip(*(three := self.flags[first : first + RUN]), strict=True)
            if is_run(rows, self.diagonals) and columns[-1] - columns[0] == RUN - 1:
                wrong.update(three)
        return wrong

    def moving(self, square: Square) -> Typed:
        """What puts a column's Jolly Roger on a square."""
        others = [flag for flag in self.flags if flag.column != square.column]
        return {"jolly_rogers": _spelled(sorted([*others, square]))}

    def resizing(self, rows: int, columns: int) -> Typed | None:
        """What gives another size, with the Jolly Rogers brought along. None if there is none."""
        size = {"rows": str(rows), "columns": str(columns)}
        if fault(size):
            return None
        if self.placed is None:
            return {**size, "jolly_rogers": ""}
        ways = [{**size, "jolly_rogers": _spelled(_squares(w))} for w in self._ways(rows, columns)]
        diagonals = {"diagonals": str(self.diagonals)}
        return next((way for way in ways if not fault(way | diagonals)), ways[0])

    def _ways(self, rows: int, columns: int) -> Iterator[Sequence[int]]:
        """The flags' rows on a board that differs in one size, with the least change first."""
        homes = dict(enumerate(self.alternating)) | dict(self.flags)
        kept = [self._from_its_edge(row, rows) for row in homes.values()]
        if columns < self.columns:
            yield from combinations(kept, columns)
        elif columns > self.columns:
            for near, far in product((0, 1), (rows - 1, rows - 2)):
                yield from ([*kept, near, far], [*kept, far, near])
        else:
            yield kept
            # Squeezing them may have made a run.
            for column, step in product(range(columns), (-1, 1)):
                yield [row + step * (at == column) for at, row in enumerate(kept)]

    def _from_its_edge(self, row: int, rows: int) -> int:
        """A row as far from its owner's edge as before, if its half has room for that."""
        deepest = rows // 2 - 1
        if self.side(row):
            return rows - 1 - min(max(self.rows - 1 - row, 0), deepest)
        return min(row, deepest)


class _Flags(HouseRules):
    """The Jolly Rogers as they were typed, before they are held to a board."""

    jolly_rogers: tuple[str, ...] | None = None


def fault(typed: Mapping[str, str]) -> str:
    """Why the rules refuse this board, if they do."""
    given = [name for name in ("rows", "columns", "diagonals") if typed.get(name, "").strip()]
    try:
        board = BootyRules.read_form({name: typed[name] for name in given})
    except InputError as error:
        return str(error)
    flags = _Flags.read({"jolly_rogers": typed.get("jolly_rogers")}).jolly_rogers
    return board.fault_among(flags) if flags else ""


def _squares(rows: Sequence[int]) -> tuple[Square, ...]:
    return tuple(Square(column, row) for column, row in enumerate(rows))


def _spelled(flags: Sequence[Square]) -> str:
    return ",".join(map(str, flags))
