"""Runs in Pyodide while a site is built, and does there all that a phone would do at each launch.

It goes through the app, and compiles the modules that this imported. The others stay as source,
which is smaller.
"""

import json
import marshal
import re
import sys
from collections.abc import Collection
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from random import Random
from zipfile import ZipFile, ZipInfo

import alehouse
from alehouse.bots.cache import cache_folder
from alehouse.bots.opponents import Opponents
from alehouse.core.match import draw
from alehouse.drawing import templates
from alehouse.drawing.markup import compiled
from alehouse.pocket.gateway import Gateway
from alehouse.pocket.launch import BLANK, COMPILED
from alehouse.pocket.mirror import Fault

SITE = "https://alehouse.invalid"
ONLY_TO_MIGRATE = re.compile(r"alembic|mako|sqlalchemy\.dialects\.(?!sqlite|_)")
UNUSED = re.compile(
    r"(_pyrepl|_py(io|datetime|decimal)|[bp]db|dbm|doctest|(ftp|imap|pop|smtp|plist)lib|mailbox"
    r"|multiprocessing|optparse|pydoc|tarfile|unittest|wsgiref|xml|http/(server|cookiejar))"
    r"|encodings/(?!__init__|aliases|ascii|idna|punycode|latin_1|utf|mac_roman|cp(437|850|125))"
)
"""Of the standard library. The encodings that stay are those that people's files come in."""


class _Scratch:
    first = b""

    async def read(self) -> bytes:
        return b""

    async def write(self, count: int, changed: list[tuple[int, bytes]]) -> Fault:
        self.first = self.first or b"".join(block for _number, block in changed)
        return ""


async def rehearse(root: str) -> None:
    library, disk = Path(root, "lib"), _Scratch()
    gateway = await Gateway(SITE, "/tmp", disk, lambda news: None).open()
    await _go_through(gateway)
    (cache_folder() / BLANK).write_bytes(disk.first)
    for folder in library.glob("alehouse/**/templates"):
        environment = templates(".".join(folder.parent.relative_to(library).parts))
        for name in environment.list_templates():
            environment.get_template(name)
    compiled.write(cache_folder() / COMPILED)
    used = {
        getattr(module, "__file__", None)
        for name, module in list(sys.modules.items())
        if not ONLY_TO_MIGRATE.match(name)
    }
    _compile_library(library, used)
    _compile_standard_library(Path(root, "python_stdlib.zip"), used)


async def _go_through(gateway: Gateway) -> None:
    async def ask(method: str, path: str) -> str:
        form = [("content-type", "application/x-www-form-urlencoded"), ("accept-language", "nl")]
        answer = await gateway.answer(method, SITE + path, form, b"")
        if answer.status >= 400:
            raise RuntimeError(f"{path} failed: {json.loads(answer.body)['message']}")
        return dict(answer.headers).get("location", "")

    for path in ("/", "/device", "/device/games.zip", "/puzzles"):
        await ask("GET", path)
    for name in alehouse.game_names():
        table = await ask("POST", f"/games/{name}/play")
        for path in (table, f"{table}/updates", f"/games/{name}", f"/games/{name}/new"):
            await ask("GET", path)
        if Opponents.of(game := alehouse.load(name)).portable():
            state = game.start()
            while state.actor is alehouse.CHANCE:
                state = state.play(draw(state, Random(0)))
            alehouse.advise(game, state.view(state.actor))  # which leaves its tables in the cache


def _bytecode(source: bytes, path: str, optimize: int = 2) -> bytes:
    """As a `.pyc` file that is taken without a look at its source."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def _compile_library(library: Path, used: Collection[str | None]) -> None:
    """Ours keep their source, from which house rules take their help. AnyIO reads its own too."""
    for path in library.rglob("*.py"):
        if path.is_relative_to(library / "alehouse") or path.match("anyio/__init__.py"):
            (beside := Path(cache_from_source(path))).parent.mkdir(exist_ok=True)
            beside.write_bytes(_bytecode(path.read_bytes(), str(path), optimize=0))
        elif str(path) in used:
            path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), str(path)))
            path.unlink()


def _compile_standard_library(target: Path, used: Collection[str | None]) -> None:
    """Uncompressed, since the site gzips it as a whole."""
    given = Path(json.__file__).parents[1]
    with ZipFile(given) as sources, ZipFile(target, "w") as made:
        for name in sources.namelist():
            if (path := f"{given}/{name}") in used:
                made.writestr(ZipInfo(f"{name}c"), _bytecode(sources.read(name), path))
            elif not UNUSED.match(name):
                made.writestr(ZipInfo(name), sources.read(name))
