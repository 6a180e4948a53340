"""Setting up and checking: JavaScript's checks can fail, and Pig stays with the tests."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
TOOLS = ROOT / "scripts" / "js"
STATIC = Path("src/alehouse/web/static")

CLEAN = """
import { address } from "./http.js";
import "./morph.js";

/** @param {string} path */
export function show(path) {
  document.title = address(path).href;
}
"""


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def check(tmp_path):
    """Checks a project that has the old scripts and one new one."""

    def run(name, source):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
        done = python("-m", "scripts.check_js", tmp_path)
        if "need Node" in done.stderr:
            pytest.skip(done.stderr.strip())
        return done

    for old in unchecked():
        (tmp_path / old).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if old.endswith("/") else shutil.copy)(ROOT / old, tmp_path / old)
    return run


def unchecked():
    return [line for line in (TOOLS / "unchecked.txt").read_text().splitlines() if line[0] != "#"]


def test_a_clean_script_passes_though_it_imports_old_ones(check):
    done = check(STATIC / "js" / "new.js", CLEAN)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("$ eslint\n$ tsc\n")


def test_a_lint_error_is_caught_in_any_folder(check):
    done = check("some where/else.mjs", "export var loose = 1;\n")
    assert done.returncode == 1
    assert done.stderr.endswith("Failed: eslint\n")
    assert "no-var" in done.stdout


def test_a_type_error_is_caught_and_no_old_script_is_blamed(check):
    done = check(STATIC / "js" / "new.js", CLEAN.replace(".href", ""))
    assert done.returncode == 1
    assert done.stderr.endswith("Failed: tsc\n")
    (report,) = (line for line in done.stdout.splitlines() if "error" in line)
    assert "new.js(7,3): error TS2322" in report


def test_the_lock_file_pins_each_tool_and_names_no_registry():
    packages = json.loads((TOOLS / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert all("integrity" in each and "resolved" not in each for each in packages.values())


def test_a_process_that_a_test_starts_has_pig():
    assert python("-m", "alehouse", "rules", "pig").returncode == 0


@pytest.mark.parametrize(("editable", "removals"), [(True, 1), (False, 0)])
def test_only_a_pig_that_the_checks_left_is_removed_and_only_once(
    editable, removals, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(ROOT)
    from scripts import environment

    commands = []
    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "_succeeds", lambda *words, **_: not commands.append(words))
    origin = tmp_path / "lib/python3.11/site-packages/alehouse_pig-1.0.0.dist-info/direct_url.json"
    origin.parent.mkdir(parents=True)
    origin.write_text(json.dumps({"dir_info": {"editable": True} if editable else {}}))
    environment.install(".")
    environment.install(".")
    assert sum("uninstall" in command for command in commands) == removals


@pytest.mark.parametrize(
    ("online", "advice"), [(False, "Check the network"), (True, "not made for this Python")]
)
def test_a_failed_set_up_blames_the_network_only_if_it_is_down(
    online, advice, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(ROOT)
    from scripts import environment

    def succeeds(*words, **_):
        return online if "download" in words else "install" not in words

    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "_succeeds", succeeds)
    with pytest.raises(SystemExit, match=advice):
        environment.install(".")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_is_kept_to_a_numba_that_has_wheels(machine, allowed):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    wanted = [each for each in map(Requirement, listed) if each.name == "numba"]
    ranges = [each.specifier for each in wanted if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in versions for versions in ranges)
    assert all("0.63.0" in versions for versions in ranges) is allowed
