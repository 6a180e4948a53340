"""CSV as spreadsheets really save it, and as they can safely open it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import islice

from alehouse.core.errors import InputError, located
from alehouse.core.text import misspelt, plain, quoted
from alehouse.language import ENGLISH, _, call_in, current, languages, pgettext

MAX_CHARACTERS = 1_000_000
MAX_LINES = 20_000

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50  # how far down the header may be
# The catalogues give more. There is none for German, which Belgian spreadsheets speak too.
_YES = {"yes", "y", "x", "true", "1", "ja", "j", "wahr", "✓", "✔"}
_NO = {"no", "n", "false", "0", "nein", "falsch"}
_NOTHING = {"", "-", "–", "—", "n/a", "na", "none", "null"}
_DECIMAL = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
# "1.000" is one in some countries and a thousand in others.
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# Where a formula could start. Half of Europe's spreadsheets begin a new cell after a semicolon.
_CELL_START = r"(?:^|(?<=;))"
_FORMULA = r"(?=['\s]*[=+\-@])"

Columns = Mapping[str, Collection[str]]
"""The name of each column, and other headings that mean the same."""
Spellings = Callable[[], Mapping[str, str]]
"""Gives each of our words with what the language in force writes for it, parted by commas."""


def fold(words: str) -> str:
    """The words without letter case, accents or punctuation, for comparing what people type."""
    letters = unicodedata.normalize("NFKD", words.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


@cache
def in_any_language(spellings: Spellings) -> Mapping[str, str]:
    """Our word for each folded spelling. A file may be in another language than its reader.

    This opens every catalogue, so ask only about a word that isn't known in English.
    """
    return {
        fold(spelling): word
        for language in reversed(languages())
        for word, written in call_in(language, spellings).items()
        for spelling in written.split(",")
        if fold(spelling)
    }


def _answers() -> dict[str, str]:
    return {
        "yes": pgettext("spellings, parted by commas", "yes, true"),
        "no": pgettext("spellings, parted by commas", "no, false"),
    }


@dataclass(frozen=True)
class Row:
    """The cells of one row by column name, read as a type or refused with file and line."""

    source: str
    line: int
    cells: Mapping[str, str]
    headings: Mapping[str, str] = field(default_factory=dict)
    """What the file calls its columns, where that is not English."""

    def called(self, column: str) -> str:
        return self.headings.get(column, column)

    def error(self, cause: str) -> InputError:
        return _error(self.source, self.line, cause)

    def text(self, column: str) -> str:
        return re.sub(f"{_CELL_START}'{_FORMULA}", "", self.cells.get(column, ""))

    def is_blank(self, column: str) -> bool:
        """Whether the cell is empty, or holds a dash or the like."""
        return self.text(column).casefold() in _NOTHING

    def is_number(self, column: str) -> bool:
        return bool(_DECIMAL.fullmatch(self._number(column)))

    def may_be_thousands(self, column: str) -> bool:
        return bool(_MAYBE_THOUSANDS.fullmatch(self._number(column)))

    def whole(self, column: str) -> int:
        clear = self.is_number(column) and not self.may_be_thousands(column)
        if clear and self.decimal(column).is_integer():
            return int(self.decimal(column))
        raise self.unreadable(column, _("a whole number, such as 3"))

    def decimal(self, column: str) -> float:
        """A number with a decimal point or comma. Thousands are never grouped."""
        if self.is_number(column):
            return float(self._number(column).replace(",", "."))
        raise self.unreadable(column, _("a number, such as 4.35"))

    def flag(self, column: str) -> bool:
        word = self.text(column).casefold()
        if word in _YES or word in _NO or self.is_blank(column):
            return word in _YES
        if word.isalpha() and (answer := in_any_language(_answers).get(fold(word))):
            return answer == "yes"
        raise self.unreadable(column, _("yes, no or empty"))

    def unreadable(self, column: str, wanted: str) -> InputError:
        values = {"column": self.called(column), "wanted": wanted}
        if not self.text(column):
            return self.error(_("{column} is empty, but must be {wanted}", **values))
        found = quoted(self.text(column))
        return self.error(_("{column} is {found}, but must be {wanted}", found=found, **values))

    def _number(self, column: str) -> str:
        # An apostrophe is how a spreadsheet's user keeps a number as text.
        return unicodedata.normalize("NFKC", self.text(column)).removeprefix("'").replace("−", "-")


def read_sheet(
    text: str,
    source: str,
    columns: Columns,
    *,
    optional: Collection[str] = (),
    translated: Spellings = dict,
    max_rows: int,
    spoilt: dict[int, InputError] | None = None,
) -> list[Row]:
    """The rows under the header, skipping those with nothing in any of `columns`.

    The header is the first row that, split at one of the usual separators, names every column
    that isn't `optional`. So a title or a `sep=;` line above it needs no handling of its own.
    Given `spoilt`, a row with too many cells goes there by its line, and the reading goes on.
    """
    names = _names(columns)
    required = [name for name in columns if name not in optional]
    if len(text) > MAX_CHARACTERS or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        cause = _(
            "larger than the limit of {lines:,} lines or {characters:,} characters; "
            "delete any empty rows and unused columns",
            lines=MAX_LINES,
            characters=MAX_CHARACTERS,
        )
        raise _error(source, None, cause)
    lines = io.StringIO(text, newline=None).readlines()
    separator, start, header = _find_header(lines, source, names, translated, required)
    written = dict(zip(header, _headings(lines[start - 1], separator), strict=True))
    foreign = {n: plain(cell[:60]) for n, cell in written.items() if n and fold(cell) not in names}
    names |= {fold(heading): name for name, heading in foreign.items()}
    rows: list[Row] = []
    widths: list[int] = []
    for line, cells in _split(lines, start, separator, source):
        named = {name: cell for name, cell in zip(header, cells, strict=False) if name}
        row = Row(source, line, named, foreign)
        if any(cells[len(header) :]):
            error = row.error(
                _(
                    "this row has {cells} cells, but the header has {headings}; "
                    "put quotes round a cell that holds {separator}",
                    cells=len(cells),
                    headings=len(header),
                    separator=repr(separator),
                )
            )
            if spoilt is None:
                raise error
            spoilt[line] = error
            continue
        repeats_header = all(names.get(fold(cell)) == name for name, cell in row.cells.items())
        if not any(row.cells.values()) or repeats_header:
            continue
        if len(rows) == max_rows:
            raise row.error(_("there are more than {most} rows, which is the limit", most=max_rows))
        rows.append(row)
        widths.append(len(cells))
    # Short rows are common in a typed file, but not just one, where the file stops mid-line.
    if len(rows) > 1 and widths[-1] < min(*widths[:-1], len(header)) and lines[-1][-1] != "\n":
        raise rows[-1].error(_("the file is cut off in this row; if not, add its missing cells"))
    return rows


def missing_columns(
    text: str, columns: Columns, translated: Spellings, *, wanted: Collection[str]
) -> list[str]:
    """Those of `wanted` that are not in the row which looks most like the header."""
    lines = io.StringIO(text[:MAX_CHARACTERS], newline=None).readlines()
    best: set[str] = set()
    for _line, _separator, headings in _possible_headers(lines, _names(columns), translated):
        best = max(best, columns.keys() & headings, key=len)
        if len(best) > len(columns) / 2 and best.issuperset(wanted):
            break
    return [name for name in wanted if name not in best]


def write_sheet(header: Sequence[str], rows: Iterable[Sequence[str | int | Decimal | None]]) -> str:
    """CSV text to be saved as UTF-8. Its byte-order mark makes Excel show accents properly.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `Row.text` takes off.
    """
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [re.sub(_CELL_START + _FORMULA, "'", c) if isinstance(c, str) else c for c in cells]
        for cells in (header, *rows)
    )
    return f"\ufeff{out.getvalue()}"


def _error(source: str, line: int | None, cause: str) -> InputError:
    return InputError(located(source, cause, line))


def _find_header(
    lines: list[str],
    source: str,
    names: Mapping[str, str],
    translated: Spellings,
    required: list[str],
) -> tuple[str, int, list[str | None]]:
    """The separator, the header's line, and the column that each of its cells names."""
    nearest_line, fewest_missing = 0, required
    for line, separator, headings in _possible_headers(lines, names, translated):
        header = [name if name in names.values() else None for name in headings]
        missing = [name for name in required if name not in header]
        if not missing:
            for name in filter(None, header):
                if header.count(name) > 1:
                    raise _error(source, line, _("two columns both give {column}", column=name))
            if slip := misspelt(headings, names.values()):
                cause = _(
                    "if the column {found} is {column}, call it that; if not, rename it",
                    found=quoted(slip[0]),
                    column=slip[1],
                )
                raise _error(source, line, cause)
            return separator, line, header
        if len(missing) < len(fewest_missing):
            nearest_line, fewest_missing = line, missing
    columns = ", ".join(_in_the_readers_words(fewest_missing, translated))
    if nearest_line:
        raise _error(
            source, nearest_line, _("the header has no column for {columns}", columns=columns)
        )
    raise _error(
        source, None, _("there is no header row with the columns {columns}", columns=columns)
    )


def _names(columns: Columns) -> dict[str, str]:
    return {fold(heading): name for name, others in columns.items() for heading in (name, *others)}


def _possible_headers(
    lines: list[str], names: Mapping[str, str], translated: Spellings
) -> Iterator[tuple[int, str, list[str]]]:
    filled = ((line, text) for line, text in enumerate(lines, 1) if fold(text))
    for line, text in islice(filled, _TITLE_ROWS):
        for separator in _SEPARATORS:
            # Each line is split alone, so that a stray quote in a title can't swallow the header.
            yield line, separator, _meant(_headings(text, separator), names, translated)


def _in_the_readers_words(columns: list[str], translated: Spellings) -> list[str]:
    spellings = {} if current() == ENGLISH else translated()
    return [spellings.get(column, column).split(",")[0] for column in columns]


def _meant(cells: list[str], names: Mapping[str, str], translated: Spellings) -> list[str]:
    """Each heading as its column's name, or else folded. `nom` beside `name` is an extra column."""
    headings = [names.get(fold(cell), fold(cell)) for cell in cells]
    lacking = set(names.values()).difference(headings)
    if not lacking or set(headings) <= set(names.values()):
        return headings
    foreign = in_any_language(translated)
    return [foreign[each] if foreign.get(each) in lacking else each for each in headings]


def _headings(text: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _split(
    lines: list[str], start: int, separator: str, source: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row after line `start`, unpadded, with the line on which it begins."""
    # The extra line is read as a row of its own unless an open quote swallows it.
    rest = [*lines[start:], "\n"]
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
    line = start + 1
    try:
        for cells in reader:
            if reader.line_num == len(rest) and cells:
                raise _error(source, line, _("a quote opens here and is never closed"))
            yield line, [unicodedata.normalize("NFC", cell.strip()) for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise _error(source, line, _("this can't be read as CSV: {cause}", cause=error)) from None
