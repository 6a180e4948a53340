#!/usr/bin/env python3
"""Runs `alehouse` from this checkout with the same arguments, setting it up first if need be."""

import os
import shlex
import shutil
import signal
import subprocess
import sys

from scripts.environment import PYTHON, install

if __name__ == "__main__":
    try:
        install(".")
    except KeyboardInterrupt:
        sys.exit("Set-up was stopped. Run this again to finish it.")
    # Advice such as how to resume a game then names a command that this user has.
    python = "python3" if os.name != "nt" else "py" if shutil.which("py") else "python"
    os.environ["ALEHOUSE_COMMAND"] = shlex.join([python, sys.argv[0]])
    command = [str(PYTHON), "-m", "alehouse", *sys.argv[1:]]
    if os.name == "nt":  # exec doesn't keep the console there
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
