import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alehouse.core.errors import InputError
from alehouse.core.sheets import Row, read_sheet, write_sheet
from alehouse.language import speaking

COLUMNS = {"beer_name": ("beer",), "price": (), "note": ()}


def read(text, max_rows=10):
    return read_sheet(text, "beers.csv", COLUMNS, optional=["note"], max_rows=max_rows)


def cell(text):
    return Row("beers.csv", 7, {"it": text})


@pytest.mark.parametrize(
    "text",
    [
        "beer_name,price\nKriek,2.5\nBière,3",
        "beer_name,price\r\nKriek,2.5\r\nBière,3\r\n",
        "beer_name;price\nKriek;2,5\nBière;3\n",
        "beer_name\tprice\nKriek\t2,5\nBière\t3\n",
        'beer_name,price\nKriek,"2,5"\nBie\u0300re,3\n',
        "sep=;\nBeer Name;PRICE\nKriek;2,5\nBière;3\n",
        'My 7" list; of beers, and more\n\n"beer" , price\n Kriek , 2.5 \n,\n\n"Bière" ,3\n',
        '"An open quote\nbeer,price\nKriek,2.5\nBière,3\n',
        ",price,stock,beer\n,2.5,9,Kriek\n,,only a remark,\n,3,9,Bière,,\n",
        "beer,price,note\nKriek,2.5\nbeer,price,note\nBière,3",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    rows = [(row.text("beer_name"), row.decimal("price")) for row in read(text)]
    assert rows == [("Kriek", 2.5), ("Bière", 3)]


def test_lines_count_titles_gaps_and_breaks_inside_cells():
    assert [row.line for row in read('Title\nbeer,price\n\n"A\nB",1\nC,2\n')] == [4, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "beers.csv: there is no header row with the columns beer_name, price"),
        ("Title\nbeer;cost\n", "line 2: the header has no column for price"),
        ("beer,price,Beer name\n", "line 1: two columns both give beer_name"),
        ("beer,price\nKriek,2,5\n", "line 2: this row has 3 cells, but the header has 2"),
        ('beer,price\nA,1\n"B,2\nC,3\n', "line 3: a quote opens here and is never closed"),
        ("beer,price\nA,1\nB", "line 3: the file is cut off"),
        ("beer,price\n" + "A,1\n" * 11, "line 12: there are more than 10 rows"),
        ("beer,price" + "\n" * 20_001, "larger than the limit of 20,000 lines"),
        ("," * 1_000_001, "larger than the limit"),
        ("beer,price\n" + "A" * 200_000, "line 2: this can't be read as CSV"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_sheet_is_refused_with_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("text", ["3", "03", "+3", "3.0", "3,00", "'3", "3E+00", "３"])
def test_whole_numbers(text):
    assert cell(text).whole("it") == 3


@pytest.mark.parametrize("text", ["", "2.5", "1.000", "1,000", "1_0", "three", "nan", "9" * 5000])
def test_what_is_not_clearly_a_whole_number_is_refused(text):
    with pytest.raises(InputError, match=r"beers.csv, line 7: it is .*a whole number"):
        cell(text).whole("it")


def test_flags():
    assert all(cell(word).flag("it") for word in ["yes", "X", "TRUE", "1", "VRAI", "Waar"])
    assert not any(cell(word).flag("it") for word in ["", "No", "FALSE", "0", "-", "ONWAAR"])
    with pytest.raises(InputError, match="it is 'maybe', but must be yes, no or empty"):
        cell("maybe").flag("it")


def test_a_refusal_carries_no_control_codes():
    with pytest.raises(InputError) as refusal:
        cell("\x1b[2J").decimal("it")
    assert "\x1b" not in str(refusal.value)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("=+-@';,\" aé", min_size=1).map(str.strip).filter(bool))
def test_text_never_becomes_a_formula_and_reads_back_the_same(name):
    text = write_sheet(["beer", "price"], [[name, -1]])
    (row,) = read(text)
    assert (row.text("beer_name"), row.whole("price")) == (name, -1)
    written, price = list(csv.reader(text.splitlines()))[1]
    assert price == "-1"
    assert not any(part.strip().startswith(tuple("=+-@")) for part in written.split(";"))


def test_yes_and_no_may_be_in_any_language():
    assert all(cell(word).flag("it") for word in ("Oui", "VRAI", "ja", "WAAR", "wahr"))
    assert not any(cell(word).flag("it") for word in ("non", "FAUX", "nee", "Neen", "ONWAAR"))
    with pytest.raises(InputError):
        cell("oui?").flag("it")


def test_a_fault_is_told_in_the_readers_language():
    with speaking("nl"), pytest.raises(InputError, match=r"regel 7: it is leeg; .* zoals 4,35"):
        cell("").decimal("it")
