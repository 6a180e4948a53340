from pathlib import Path
from typing import Literal
from uuid import UUID

import pytest
from pydantic import BaseModel, Field, ValidationError
from support.languages import english_in

from alehouse import InputError, Record, load
from alehouse.core import files, names
from alehouse.core.errors import explain
from alehouse.core.text import plain
from alehouse.language import PSEUDO, speaking


class Form(BaseModel):
    x: float = Field(default=0, le=2.5)
    n: int = 0
    k: Literal["x", "k", "z"] = "x"
    t: tuple[int, ...] = Field(default=(), max_length=1)
    u: UUID | None = None


@pytest.mark.parametrize(
    ("given", "english", "dutch", "french"),
    [
        (
            {"x": 3},
            "x: should be less than or equal to 2.5 (got '3')",
            "x: mag hoogstens 2,5 zijn (er staat ‘3’)",
            "x_: doit valoir au plus 2,5 (reçu_: «_3_»)",
        ),
        (
            {"n": None, "k": None},
            "n: should be a whole number; k: should be 'x', 'k' or 'z'",
            "n: moet een geheel getal zijn; k: moet 'x', 'k' of 'z' zijn",
            "n_: doit être un nombre entier_; k_: doit être 'x', 'k' ou 'z'",
        ),
        (
            {"t": [1, 2]},
            "t: should have at most 1 item",
            "t: mag hoogstens 1 waarde hebben",
            "t_: doit compter au plus 1 valeur",
        ),
        ({"u": []}, "u: UUID input should be", "u: is niet geldig", "u_: n’est pas valable"),
    ],
)
def test_a_models_complaints_are_in_the_readers_language(given, english, dutch, french):
    with pytest.raises(ValidationError) as error:
        Form(**given)
    for language, expected in ("en", english), ("nl", dutch), ("fr", french):
        with speaking(language):
            assert explain(error.value).startswith(expected.replace("_", "\xa0"))


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: load("x"),
        lambda: load("pig", 9),
        lambda: load("pig", rules={"x": 1}),
        lambda: load("pig", rules={"target": "x"}),
        lambda: load("pig", rules={"target": True}),
        lambda: load("pig").start().play(""),
        lambda: names.clean(" "),
        lambda: names.clean("x" * 50),
        lambda: files.read_text(Path("x/x")),
        lambda: files.write_text(Path("x/x"), ""),
        lambda: files.parse_toml("x = 1\nx x", "x"),
        lambda: Record.parse("{x}", "x"),
        lambda: Record.parse("[]", "x"),
        lambda: Record.parse('{"game": "pig", "players": 2}', "x"),
        lambda: Record.parse('{"game": "pig", "players": 2, "moves": [""]}', "x"),
        lambda: Record.parse('{"game": "pig", "players": 2, "moves": [], "names": ["x"]}', "x"),
    ],
)
def test_no_english_is_left_in_an_error(attempt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = ["buccaneers", "booty", "race", "pig", *load("pig").Rules.model_fields, "x" * 50]
    with speaking(PSEUDO), pytest.raises(InputError) as strange:
        attempt()
    with pytest.raises(InputError) as english:
        attempt()
    assert not english_in([str(strange.value).removeprefix("x: moves")], typed)
    assert str(english.value).isascii()


def test_a_fault_in_toml_keeps_its_line():
    with speaking("nl"), pytest.raises(InputError, match=r"^r\.toml, regel 2: geen geldige TOML$"):
        files.parse_toml("x = 1\nx x", "r.toml")


def test_a_no_break_space_stays_in_a_sentence_but_not_in_a_name():
    assert plain("\xa0non\xa0:\n 1\u202f000 \xa0x\x07") == "non\xa0: 1\u202f000 x"
    assert names.clean("Anna\xa0B") == "Anna B"
