"""`alehouse site`: what it writes, and what it says when it can't."""

import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from alehouse.cli import main
from alehouse.core.errors import InputError
from alehouse.pocket.site import fetching
from alehouse.pocket.site.build import build
from alehouse.pocket.site.staging import files_in

ROOT = Path(__file__).parents[2]


def refusal(capsys, out):
    with pytest.raises(SystemExit):
        main(["site", "--out", str(out)])
    return capsys.readouterr().err


def pretend(folder, name, code):
    """A program that does no more than some Python."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!{sys.executable}\n{code}")
    (folder / name).chmod(0o755)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """A machine that has fetched nothing yet, and has only the programs in this folder."""
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


def test_what_is_missing_is_named(programs, tmp_path, capsys):
    assert "needs Node 18 or later" in refusal(capsys, out := tmp_path / "out")
    pretend(programs, "node", "print('v16.20.1')")
    assert "this machine has v16.20.1" in refusal(capsys, out)
    pretend(programs, "node", "print('v22.1.0')")
    assert "needs npm" in refusal(capsys, out)
    pretend(programs, "npm", "raise SystemExit('npm error code ENOTFOUND')")
    assert "needs the network once: npm error code ENOTFOUND" in refusal(capsys, out)
    assert not out.exists()


def test_what_is_not_the_pinned_file_is_not_used(programs, tmp_path):
    pretend(programs, "npm", "open('pyodide.tgz', 'w').write('something else')")
    with pytest.raises(InputError, match="isn't what is pinned"):
        fetching.pyodide(tmp_path / "kept")
    assert not files_in(tmp_path / "kept")


def test_somebody_elses_site_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("Our pub")
    assert "holds another site's index.html" in refusal(capsys, tmp_path)
    assert "is a file" in refusal(capsys, tmp_path / "index.html")
    assert files_in(tmp_path) == {"index.html": b"Our pub"}


def test_building_again_replaces_only_the_earlier_version(site, tmp_path):
    out = shutil.copytree(site, tmp_path / "out")
    (folder,) = out.glob("version-*")
    folder.rename(out / "version-older")
    (out / "CNAME").write_text("pub.test")
    size = build(out)
    assert files_in(out) == files_in(site) | {"CNAME": b"pub.test"}
    assert size.before_playing <= 13e6 < size.whole


def test_a_site_names_neither_another_host_nor_the_machine_that_built_it(site):
    ours = {n: body for n, body in files_in(site).items() if re.search(r"\.(html|js|css)$", n)}
    for name, body in ours.items():
        assert str(ROOT).encode() not in body
        assert "pyodide." in name or not re.search(rb"https?://", body), name


def test_the_pinned_libraries_are_versions_that_alehouse_takes():
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+) --hash", fetching.WHEELS.read_text()))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [each for each in map(Requirement, project["dependencies"]) if each.name in pins]
    assert len(wanted) > 8
    assert not [each for each in wanted if pins[each.name] not in each.specifier]
