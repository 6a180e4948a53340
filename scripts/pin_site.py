"""Pins the wheels that `alehouse site` ships, each at its newest version that Pyodide can run."""

import hashlib
import re
import sys
import tempfile
from pathlib import Path

from alehouse.pocket.site.fetching import PLATFORM, WHEELS, run

# Pydantic takes just one version of its core, so see that the two agree: the site's tests do.
names = re.findall(r"(?m)^([\w.-]+)", WHEELS.read_text(encoding="utf-8"))
lines = ["# What a pocket imports, and all that those need. scripts/pin_site.py moves the pins.\n"]
with tempfile.TemporaryDirectory() as folder:
    for name in sorted(names):
        platform = PLATFORM if name == "markupsafe" else PLATFORM[:-1]
        run(
            f"fetch {name}",
            [sys.executable, "-m", "pip", "download", *platform, name],
            Path(folder),
        )
        (wheel,) = Path(folder).iterdir()
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lines.append(f"{name}=={wheel.name.split('-')[1]} --hash=sha256:{digest}\n")
        wheel.unlink()
WHEELS.write_text("".join(lines), encoding="utf-8")
