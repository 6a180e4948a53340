#!/usr/bin/env python3
"""Sets up all that the checks need, then runs lint, types and tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts import check_js
from scripts.environment import PYTHON, ROOT, TEST_CACHE, install, install_test_games

# Debian's packages that some checks need, each with a way to tell that it is there.
SYSTEM = {
    "chromium-headless-shell": lambda: shutil.which("chromium-headless-shell"),
    "iproute2": lambda: shutil.which("ip"),
    "nginx-light": lambda: shutil.which("nginx") or Path("/usr/sbin/nginx").exists(),
    "nodejs": lambda: shutil.which("node"),
    "npm": lambda: shutil.which("npm"),
    "postgresql": lambda: (
        shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    ),
    "webkit2gtk-driver": lambda: shutil.which("WebKitWebDriver"),
    "xvfb": lambda: shutil.which("Xvfb"),
}
STATIC_CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
ENGINES = """import alehouse as a, alehouse.bots
for name in a.game_names(): a.bots.prepare("best", a.load(name))"""
SITE = "from alehouse.pocket.site import parts; parts.python()"


def install_system_packages() -> None:
    missing = [package for package, present in SYSTEM.items() if not present()]
    if not missing:
        return
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        print(f"Not installed: {', '.join(missing)}. Each check that is skipped will be named.")
        return
    print(f"Installing Debian's {', '.join(missing)}.", flush=True)
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in (["update"], ["install", "--yes", "--no-install-recommends", *missing]):
        done = subprocess.run(
            ["apt-get", "-qq", *command], env=unattended, stdout=subprocess.DEVNULL
        )
        if done.returncode:
            sys.exit(f"apt-get could not install {', '.join(missing)}.")


def passes(tool: str, *arguments: str) -> bool:
    print("$", tool, *arguments, flush=True)
    return subprocess.call([str(PYTHON.with_name(tool)), *arguments], cwd=ROOT) == 0


def fill_the_cache(code: str, stderr: int | None = None) -> None:
    """Once, and not in every test that comes to need it at the same time."""
    cache = {"ALEHOUSE_CACHE": str(TEST_CACHE)} | os.environ
    subprocess.run([PYTHON, "-c", code], env=cache, check=False, stderr=stderr)


def javascript_failures() -> list[str]:
    if check_js.available():
        return check_js.failures()
    print(f"SKIPPED eslint and tsc: they need {check_js.NEEDS}.", flush=True)
    return ["eslint and tsc (CI allows no skip)"] if os.environ.get("CI") else []


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start hundreds of interpreters
    with ThreadPoolExecutor() as meanwhile:
        system = meanwhile.submit(install_system_packages)
        install(".[test,alerts,cluster,postgres,research]")
        install_test_games()
        meanwhile.submit(fill_the_cache, ENGINES)
        meanwhile.submit(fill_the_cache, SITE, subprocess.DEVNULL)  # its tests tell of a failure
        failed = [command[0] for command in STATIC_CHECKS if not passes(*command)]
        system.result()
        failed += javascript_failures()
    workers = (os.cpu_count() or 1) + 1  # since a browser's test spends some of its time waiting
    if not passes("pytest", "-q", f"--numprocesses={workers}", "--dist=worksteal", *sys.argv[1:]):
        failed.append("pytest")
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
