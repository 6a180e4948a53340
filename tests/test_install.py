"""The package as a user gets it: installed outside the checkout, with only what it declares."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def plays(games, scripts, folder):
    where = run(scripts / "python", "-c", "import alehouse; print(alehouse.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(folder)
    for game in games:
        record = folder / f"{game}.json"
        record.unlink(missing_ok=True)
        options = ["--seats", "medium,easy", "--seed", 1, "--save", record]
        run(scripts / "alehouse", "play", game, *options, cwd=folder)
        report = run(scripts / "alehouse", "replay", record, "--json", cwd=folder)
        assert json.loads(report)["winners"]
        guide = run(scripts / "alehouse", "rules", game, "--lang", "nl", cwd=folder)
        assert "Interpretatie" in guide
        assert "huisregels" in guide.lower()


def test_a_wheel_and_a_git_url_both_install_and_play(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("the install test needs a git checkout, which this is not")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", ROOT, cwd=tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / SCRIPTS
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]

    run(*pip, "install", "--no-compile", *(tmp_path / "dist").glob("*.whl"), cwd=tmp_path)
    plays(["buccaneers", "booty", "race"], scripts, tmp_path)

    run(*pip, "uninstall", "--yes", "alehouse", cwd=tmp_path)
    run(*pip, "install", "--no-compile", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    plays(["booty"], scripts, tmp_path)
