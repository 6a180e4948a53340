"""A built site in Chromium beside native Python, in one run: its size, its start, and a move.

A start runs from a navigation, with the worker ended, to a drawn board. Its peer is the same app
in a fresh native process, with no browser. A move and its board are timed twice: the app alone,
in Pyodide and natively; and as a page waits for them, from the worker and from a local server.
Needs Node, Chromium and the `test` extra.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import pocket_work

from alehouse.pocket.site.build import build

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.browser import Visitor, launch
from support.pocket import STARTING, end_the_worker, hosting, in_python, install
from support.server import Command

GAMES = ["buccaneers", "booty", "race"]
FETCH = """async ([root, method, path, kind, body]) => {
    const headers = { "content-type": kind, "x-requested-with": "form" }, start = performance.now();
    const text = await (await fetch(root + path, { method, headers, body: body || null })).text();
    return [JSON.parse(text || "null"), (performance.now() - start) / 1000];
}"""


class Threadless(asyncio.SelectorEventLoop):
    def run_in_executor(self, executor, function, *args):
        async def in_place():
            return function(*args)

        return self.create_task(in_place())


def natively(count):
    """With its files in memory and with no threads, as in Pyodide. Both make it faster."""
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with (
        tempfile.TemporaryDirectory(dir=memory) as folder,
        patch.object(tempfile, "tempdir", folder),
        asyncio.Runner(loop_factory=Threadless) as runner,
    ):
        return json.loads(runner.run(pocket_work.in_python(GAMES, count)))


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def native_start(name, folder):
    code = f"import asyncio, pocket_work; asyncio.run(pocket_work.start({name!r}, {folder!r}))"
    options = {"cwd": Path(__file__).parent, "env": os.environ | {"ALEHOUSE_CACHE": folder}}
    return timed(lambda: subprocess.run([sys.executable, "-c", code], check=True, **options))


def cold(anna, url, selector):
    def work():
        anna.page.goto(url, wait_until="commit")
        anna.page.wait_for_selector(selector, timeout=STARTING)

    anna.page.wait_for_timeout(2000)  # in which the worker draws the home page ahead
    anna.page.goto("about:blank")
    end_the_worker(anna)
    return timed(work)


def starts(anna, host, folder, rounds):
    for name in GAMES:
        anna.open(host, f"{host.url}games/{name}")
        anna.press("Play now")
        anna.wait()
        table, ours, theirs = anna.page.url, [], []
        native_start(name, folder)
        for _ in range(rounds):
            ours.append(cold(anna, table, "#board[data-state]"))
            theirs.append(native_start(name, folder))
        report(f"start, {name}", ours, theirs)
    home = median(cold(anna, host.url, ".offers") for _ in range(rounds))
    print(f"home page of a start: {home * 1000:.0f} ms")


def from_a_page(page, root, name, count):
    work, reply = pocket_work.moves(name, count), None
    try:
        while True:
            reply = page.evaluate(FETCH, [root.rstrip("/"), *work.send(reply)])
    except StopIteration as end:
        return end.value


def report(what, ours, theirs):
    ours, theirs = median(ours), median(theirs)
    print(f"{what}: {ours * 1000:.1f} ms against {theirs * 1000:.1f}, {ours / theirs:.1f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--moves", type=int, default=30)
    given = parser.parse_args()
    native = natively(given.moves)
    with tempfile.TemporaryDirectory() as folder, launch() as browser:
        size = build(site := Path(folder, "site"))
        print(f"{size.before_playing / 1e6:.2f} MB before playing, {size.whole / 1e6:.2f} in all")
        with hosting(site) as host:
            anna = install(Visitor(browser), host)
            call = f"await in_python({GAMES}, {given.moves})"
            for name, ours in json.loads(in_python(anna, host, pocket_work, call)).items():
                report(f"move, app alone, {name}", ours, native[name])
            starts(anna, host, folder, given.starts)
            with Command(Path(folder, "data"), "serve", "--limit=uploads=0,tables=0") as server:
                ben = Visitor(browser)
                ben.page.goto(server.url)
                for name in GAMES:
                    for _round in ("to warm up", "to count"):
                        ours = from_a_page(anna.page, host.url, name, given.moves)
                        theirs = from_a_page(ben.page, server.url, name, given.moves)
                    report(f"move, from a page, {name}", ours, theirs)


if __name__ == "__main__":
    main()
