"""The examples in the docs are run."""

import doctest
import re
from pathlib import Path

import pytest

import alehouse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "path", [path for path in PAGES if b">>> " in path.read_bytes()], ids=lambda path: path.name
)
def test_the_examples_on_a_page_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence is not part of an example's output.
    text = re.sub(r"(?m)^```$", "", path.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried
    assert not failed


@pytest.mark.parametrize("name", alehouse.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert hasattr(alehouse, name)
    assert re.search(rf"(`|alehouse\.){name}\b", page("api.md"))


def test_the_sample_files_can_be_read(tmp_path):
    record, rules = re.findall(r"(?s)```(?:json|toml)\n(.*?)```", page("records.md"))
    assert len(alehouse.Record.parse(record).replay().moves) == 2
    (tmp_path / "house.toml").write_text(rules)
    given = alehouse.HouseRules.from_file(tmp_path / "house.toml")
    assert alehouse.load("race", rules=given).rules.days == (24, 24)


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CREDITS.md"], ids=lambda path: path.name)
def test_every_link_within_the_project_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
