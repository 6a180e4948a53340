import codecs
import os
import stat

import pytest

from alehouse import InputError
from alehouse.core import files

TEXT = 'name = "Zoë’s café"\nrows = 8\n'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1252"),
        TEXT.encode("mac_roman"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
    ],
)
def test_text_reads_the_same_however_it_was_saved(data):
    assert files.decode(data, "f") == TEXT


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_one_accent_tells_excel_on_windows_from_excel_on_a_mac(encoding):
    names = "Fantôme Liège Écaussinnes Café Léon Zoë Château Voilà Forêt Curaçao Moût Maïs Cœur"
    for name in f"{names} d’Orval l’eau “Anker” FANTÔME Köln Brüssel Bräu Straße Málaga".split():
        text = f"number,name\n7,{name}\n"
        assert files.decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("text", ["Duvel™", "Laško", "Žatec", "McÉwan", "5 €", "Sõmeru", "Tromsø"])
def test_what_could_be_either_is_read_as_from_windows(text):
    assert files.decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize("data", [b"PK\3\4\0\0", TEXT.encode("utf-16")[:-1], b"a\x81b"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match=r"^f: not a text file"):
        files.decode(data, "f")


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.json: no such file"):
        files.read_text(tmp_path / "gone.json")
    with pytest.raises(InputError, match="is a directory"):
        files.read_text(tmp_path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(b" " * files.MAX_BYTES)
    assert len(files.read_text(path)) == files.MAX_BYTES
    path.write_bytes(b" " * (files.MAX_BYTES + 1))
    with pytest.raises(InputError, match="limit of 8 MB"):
        files.read_text(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "f: the file is empty"),
        ("[1]", "f: expected a JSON object"),
        ('{"a":\n["ro', "f, line 2: the file is cut off"),
        ('{"a":\n[1,\n', "f, line 2: the file is cut off"),
        ('{"a":\n\noops, "b": 1}', "f, line 3: not valid JSON"),
        ('{"a": tr', "f, line 1: the file is cut off"),
        ('{"a": 1,}', "f, line 1: not valid JSON"),
        ("hello", "f, line 1: not valid JSON"),
        ('{"a": 1, "A ": 2}', "'a' is given twice"),
        ('{"a": ' + "9" * 5000 + "}", "a number is too long"),
        ('{"a": ' + "[" * 30 + "]" * 30 + "}", "limit of 20 levels"),
        ("[" * 200_000, "limit of 20 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        files.parse_json(text, "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\nb =\n", "line 2"),
        ("a = 1\nfaces = 1,2,2\n", r"line 2.*as in faces = \[1,2,2\]"),
        ("a = 1\nA = 2\n", "given twice"),
        ("a" + ".a" * 5000 + " = 1", "limit of 20 levels"),
        ("a = " + "[" * 5000, "limit of 20 levels"),
        ("#" * 500_001, "limit of 500 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_toml_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=f"^f.*{cause}"):
        files.parse_toml(text, "f")


def test_keys_and_booleans_are_read_in_any_case_and_spacing():
    assert files.parse_toml('Market =\xa0FALSE\nName = "True"', "f") == {
        "market": False,
        "name": "True",
    }


@pytest.mark.parametrize("trouble", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch, trouble):
    def fail(descriptor):
        raise trouble

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((InputError, KeyboardInterrupt)):
        files.write_text(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.write_text("old")
    path.chmod(0o600)
    link.symlink_to(path)
    files.write_text(link, "new")
    assert link.is_symlink()
    assert path.read_text() == "new"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # chmod would not stop root
    with pytest.raises(InputError, match="read-only"):
        files.write_text(path, "new")
    assert path.read_text() == "old"
