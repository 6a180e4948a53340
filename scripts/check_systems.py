"""Tries what the tests don't: old libraries, a new Python, and the wheels for Windows and Macs.

After check.py has set up .venv: .venv/bin/python -m scripts.check_systems --newest python3.15
It downloads a few hundred MB and takes some minutes. docs/systems.md has its last results.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.environment import ROOT

UV = [sys.executable, "-m", "uv", "--quiet", "--no-python-downloads"]
PROJECT = str(ROOT / "pyproject.toml")
EXTRAS = ("alerts", "cluster", "postgres", "research")
WHEELS = ("--only-binary=:all:", "--no-binary=http-ece")
"""That one, which alerts need, has no wheel, but is plain Python."""
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "Windows, Intel or AMD": ("x86_64-pc-windows-msvc", PYTHONS),
    "Windows, Arm": ("aarch64-pc-windows-msvc", ("3.12", "3.13", "3.14")),
    "Mac, Intel": ("x86_64-apple-darwin", ("3.11", "3.12", "3.13")),
    "Mac, Apple silicon": ("aarch64-apple-darwin", PYTHONS),
}
"""For each, uv's name and the Pythons that must need no compiler to play."""


def wheels_exist(platform: str, python: str, *extras: str) -> bool:
    """Whether the versions that plain pip picks, which are the newest allowed, all have wheels."""
    resolve = [*UV, "pip", "compile", "--python-platform", platform, "--python-version", python]
    wanted = [f"--extra={extra}" for extra in extras]
    picked = subprocess.run([*resolve, *wanted, PROJECT], capture_output=True)
    if picked.returncode:
        return False
    built = subprocess.run([*resolve, *WHEELS, "-"], input=picked.stdout, capture_output=True)
    return built.returncode == 0


def check_wheels() -> bool:
    complete = True
    for system, (platform, promised) in SYSTEMS.items():
        for python in PYTHONS:
            if wheels_exist(platform, python):
                lacking = [extra for extra in EXTRAS if not wheels_exist(platform, python, extra)]
                found = f"wheels, but not for {', '.join(lacking)}" if lacking else "wheels"
            elif python in promised:
                found, complete = "NO WHEELS, though they are promised", False
            else:
                found = "no wheels"
            print(f"{system}, Python {python}: {found}", flush=True)
    return complete


def works(python: str, resolution: str, extras: tuple[str, ...]) -> bool:
    """Install in a new environment, from wheels alone, and run the smoke test there."""
    subprocess.run([python, "--version"], check=True)
    with tempfile.TemporaryDirectory() as venv:
        inside = str(Path(venv, "Scripts/python.exe" if os.name == "nt" else "bin/python"))
        install = [*UV, "pip", "install", "--python", inside]
        wanted = ["--requirements", PROJECT, *(f"--extra={extra}" for extra in extras)]
        steps = (
            [*UV, "venv", "--python", python, venv],
            [*install, *WHEELS, f"--resolution={resolution}", *wanted],
            [*install, "--no-deps", "--no-cache", str(ROOT)],
            [inside, str(ROOT / "scripts" / "smoke.py")],
        )
        alone = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return all(subprocess.call(step, env=alone) == 0 for step in steps)


def interpreter(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise argparse.ArgumentTypeError(f"there is no program {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    options = {"type": interpreter, "default": sys.executable, "metavar": "PYTHON"}
    parser.add_argument("--oldest", help="for the lowest versions; best is 3.11", **options)
    parser.add_argument("--newest", help="for the newest versions", **options)
    parser.add_argument("--only", choices=["wheels", "lowest", "newest"])
    given = parser.parse_args()
    checks = {
        "wheels": check_wheels,
        "lowest": lambda: works(given.oldest, "lowest-direct", EXTRAS),
        "newest": lambda: works(given.newest, "highest", ()),
    }
    failed = []
    for name in [given.only] if given.only else checks:
        print(f"== {name}", flush=True)
        if not checks[name]():
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
