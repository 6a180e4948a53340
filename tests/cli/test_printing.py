from pathlib import Path

import pytest
from support import pdf


def test_print_writes_the_kit_for_the_paper_and_the_house_rules(run):
    result = run("print booty --out kit.pdf --paper Letter --rule rows=12")
    assert (result.code, result.out) == (0, "")
    assert "kit.pdf" in result.err
    pages = pdf.read(Path("kit.pdf").read_bytes())
    assert pages[0].box.size == (215.9, 279.4)
    assert len(pdf.titled(pages, "Board, part")) == 2


def test_the_kit_is_on_a4_in_a_file_named_for_its_game_and_is_the_same_each_time(run):
    assert run("print race").code == run("print race --out again.pdf").code == 0
    kit = Path("race-kit.pdf").read_bytes()
    assert pdf.read(kit)[0].box.size == (210, 297)
    assert kit == Path("again.pdf").read_bytes()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("print", "name a game to print: try"),
        ("print pig", "Pig has no kit to print"),
        ("print booty --paper a3", "unknown paper 'a3': choose a4 or letter"),
        ("print booty --rule rows=99", "rows"),
        ("print race --out nowhere/kit.pdf", "can't write nowhere/kit.pdf"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, command, cause):
    result = run(command)
    assert result.code == 1
    assert cause in result.err
    assert not list(Path().glob("*.pdf"))
