"""Writes a site: a first page, the worker, and a folder of files that only this version has."""

import json
import shutil
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from alehouse.core.errors import InputError
from alehouse.drawing import templates
from alehouse.language import languages, speaking
from alehouse.pocket.site import parts
from alehouse.pocket.site.staging import PACKAGE, Files, files_in, without
from alehouse.web.http.manifest import manifest
from alehouse.web.http.wording import tag

STATIC = PACKAGE / "web" / "static"
_BEFORE_THE_WORKER = ("alehouse.css", "favicon", "fonts/", "icon", "pocket/")
"""The static files that the first page and a phone's home screen fetch from the host."""
SECTIONS = ["", "device", "games", "language", "puzzles", "records", "share", "shelves", "t"]
"""How the app's paths begin. The worker leaves others to the host, which may have more there."""
_MARK = b'<meta name="generator" content="Alehouse">'
_WORKER = """\
import {{ build }} from "./{folder}/build.js";
import {{ serve }} from "./{folder}/serve.js";

serve(build);
"""
_BUILD = """\
import {{ loadPyodide }} from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const lockFileContents = {lock};

export const build = {{
  ...{facts},
  home: new URL("..", import.meta.url).href,
  folder: new URL(".", import.meta.url).href,
  loadPyodide: (options) => loadPyodide({{ createPyodideModule, lockFileContents, ...options }}),
}};
"""
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It holds Python, which is under the Python Software
Foundation's licence: https://docs.python.org/3/license.html."""


class Size(NamedTuple):
    """In gzipped bytes."""

    whole: int
    before_playing: int


def build(out: Path, say: Callable[[str], object] = lambda line: None) -> Size:
    """An earlier version in `out` is replaced, and whatever else it holds is left there."""
    _check_free(out)
    files = _site(python := parts.python(say))
    earlier = set(out.glob("version-*"))
    # The worker comes last, so that a site that is being served is never half of a version.
    parts.write(out, dict(sorted(files.items(), key=lambda file: file[0] == "worker.js")))
    for folder in earlier - {(out / name).parent for name in files}:
        if (folder / "build.js").exists():
            shutil.rmtree(folder)
    sizes = (len(b if name.endswith(".part") else parts.squeezed(b)) for name, b in files.items())
    return Size(whole := sum(sizes), whole - (python / "parts" / parts.LAST).stat().st_size)


def _check_free(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file: name a folder")
    first = out / "index.html"
    if not (first.is_file() and _MARK in first.read_bytes()):
        for name in ("index.html", "worker.js", "manifest.webmanifest", "static"):
            if (out / name).exists():
                raise InputError(f"{out} holds another site's {name}: name a folder of its own")


def _site(python: Path) -> Files:
    made, static = files_in(python), files_in(STATIC)
    shell = {"index.html": _first_page(), "manifest.webmanifest": manifest("./")}
    pages = shell | {f"static/{name}": body for name, body in static.items()}
    pages["static/licences.txt"] = _our_licences() + made.pop("licences")
    large = {name.removeprefix("parts/"): made.pop(name) for name in [*made] if "/" in name}
    large["static"] = parts.squeezed(parts.bundle(pages))
    lock = made.pop("pyodide-lock.json").decode()
    own = made | without(files_in(PACKAGE / "pocket" / "worker"), ["types.js"])
    version = parts.checksum(parts.bundle(own | large))[:12]
    described = {}
    for name, body in large.items():
        digest = parts.checksum(body)
        own[file := f"{digest[:16]}.part"] = body
        last = name == parts.LAST
        described[name] = {"file": file, "size": len(body), "sha256": digest, "last": last}
    facts = {"version": version, "parts": described, "sections": [*SECTIONS, "static", *shell]}
    own["build.js"] = _BUILD.format(lock=lock, facts=json.dumps(facts)).encode()
    folder = f"version-{version}"
    return {
        **{f"{folder}/{name}": body for name, body in own.items()},
        **{f"static/{n}": body for n, body in static.items() if n.startswith(_BEFORE_THE_WORKER)},
        **shell,
        "worker.js": _WORKER.format(folder=folder).encode(),
    }


def _first_page() -> bytes:
    """It has every language, as nothing can yet choose one for it."""
    words = {}
    for language in languages():
        with speaking(language):
            template = templates("alehouse.web").get_template("pocket/start_words.html")
            words[tag(language)] = template.render()
    page = templates("alehouse.web").get_template("pocket/start.html")
    return page.render(words=words).encode()


def _our_licences() -> bytes:
    shipped = distribution("alehouse").files or ()
    texts = [file.read_text("utf-8") for file in shipped if file.name in ("LICENSE", "CREDITS.md")]
    return "\n\n".join([*texts, _PYODIDE]).encode()
