#!/usr/bin/env python3
"""Sets up all that the checks need, then runs lint, types and tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.environment import PYTHON, ROOT, install

# Debian's packages that some suites need, each with a way to tell that it is there.
SYSTEM = {
    "chromium": lambda: shutil.which("chromium") or shutil.which("google-chrome"),
    "nginx-light": lambda: shutil.which("nginx") or Path("/usr/sbin/nginx").exists(),
    "postgresql": lambda: (
        shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    ),
}
STATIC_CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def install_system_packages() -> None:
    missing = [package for package, present in SYSTEM.items() if not present()]
    if not missing:
        return
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        print(f"Not installed: {', '.join(missing)}. Pytest will name the suites that it skips.")
        return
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


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start hundreds of interpreters
    install(".[test,cluster,postgres,research]", "examples/pig")
    install_system_packages()
    commands = [*STATIC_CHECKS, ["pytest", "-q", "--numprocesses=auto", *sys.argv[1:]]]
    failed = [command[0] for command in commands if not passes(*command)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
