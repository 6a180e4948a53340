"""Runs ESLint and tsc on every JavaScript file but those of js/unchecked.txt.

On its own: python3 -m scripts.check_js
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.environment import ROOT, digest

TOOLS = ROOT / "scripts" / "js"
MODULES = TOOLS / "node_modules"
NODE = (18, 18)
"""The oldest that this ESLint runs on."""
NEEDS = f"Node {NODE[0]}.{NODE[1]} or later, with npm"


def available() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"\d+", version))) >= NODE


def install() -> bool:
    """Install the tools as the lock file has them, unless that is already done."""
    stamp = MODULES / f".installed-{digest(TOOLS / 'package.json', TOOLS / 'package-lock.json')}"
    if not stamp.exists():
        npm = shutil.which("npm") or "npm"  # it is npm.cmd on Windows
        options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        if subprocess.call([npm, "ci", *options, "--loglevel=error"], cwd=TOOLS):
            return False
        stamp.touch()
    return True


def unchecked(root: Path) -> list[Path]:
    lines = (TOOLS / "unchecked.txt").read_text(encoding="utf-8").splitlines()
    return [root / line for line in lines if line and not line.startswith("#")]


def _is_unchecked(path: Path, root: Path) -> bool:
    return any(path.is_relative_to(entry) for entry in unchecked(root))


def scripts(root: Path) -> Iterator[Path]:
    """Found without git, which a downloaded copy lacks, but outside the folders that it ignores."""
    ignored = {".git/", *(ROOT / ".gitignore").read_text(encoding="utf-8").split()}
    for folder, inner, names in os.walk(root):
        if "pyvenv.cfg" in names:  # an environment, under whatever name
            inner.clear()
            continue
        inner[:] = sorted(name for name in inner if f"{name}/" not in ignored)
        for path in (Path(folder, name) for name in sorted(names)):
            if path.suffix in (".js", ".mjs", ".cjs") and not _is_unchecked(path, root):
                yield path


def _run(tool: str, *arguments: object, root: Path) -> subprocess.CompletedProcess[str]:
    command = ["node", str(MODULES / tool), *map(str, arguments)]
    return subprocess.run(
        command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def eslint(files: list[Path], root: Path) -> bool:
    options = ["--config", TOOLS / "eslint.config.js", "--max-warnings=0"]
    done = _run("eslint/bin/eslint.js", *options, *files, root=root)
    print(done.stdout, end="")
    return done.returncode == 0


def tsc(files: list[Path], root: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "tsconfig.json")
        settings = {"extends": str(TOOLS / "tsconfig.json"), "files": list(map(str, files))}
        project.write_text(json.dumps(settings), encoding="utf-8")
        done = _run("typescript/bin/tsc", "--project", project, "--pretty", "false", root=root)
    # tsc checks all that a file imports and can't be told not to, so its reports are sifted.
    reports = re.findall(r"(?m)^\S.*\n?(?:^\s.*\n?)*", done.stdout)
    ours = [report for report in reports if not _is_about_unchecked(report, root)]
    print(*ours, sep="", end="")
    died_in_silence = done.returncode != 0 and not reports
    return not ours and not died_in_silence


def _is_about_unchecked(report: str, root: Path) -> bool:
    place = re.match(r"(.+?)\(\d+,\d+\): error TS", report)
    return place is not None and _is_unchecked(root / place[1], root)


def failures(root: Path = ROOT) -> list[str]:
    """The names of the checks that fail."""
    if not install():
        return ["npm ci"]
    files = list(scripts(root))
    failed = []
    for check in (eslint, tsc) if files else ():
        print("$", check.__name__, flush=True)
        if not check(files, root):
            failed.append(check.__name__)
    return failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=ROOT, help="the project's folder")
    folder = parser.parse_args().root.resolve()
    if not available():
        sys.exit(f"The JavaScript checks need {NEEDS}.")
    failed = failures(folder)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
