"""Uses each library once, through the Alehouse that this Python has installed.

It needs nothing else, so it is the way to try a system that the tests can't run on:
python scripts/smoke.py
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

import alehouse

ALEHOUSE = [sys.executable, "-m", "alehouse"]
GAMES = {"buccaneers": "target=10", "booty": "turn_limit=6", "race": "days=8"}


def run(words: str) -> str:
    print("alehouse", words, flush=True)
    done = subprocess.run(
        [*ALEHOUSE, *words.split()], capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def commands() -> None:
    assert "replay" in run("--help")
    assert "--share" in run("serve --help")
    for game, rule in GAMES.items():
        run(f"play {game} --seats best,easy --rule {rule} --seed 1 --save {game}.json")
        assert json.loads(run(f"replay {game}.json --json"))["winners"]
        assert "Ruling" in run(f"rules {game}")
        run(f"print {game} --out {game}.pdf")
        assert Path(f"{game}.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads(run("review buccaneers.json --json"))["players"]
    run("lab buccaneers --seats easy,easy --games 20 --vary target=2,3 --workers 2 --out lab.html")
    assert "<svg" in Path("lab.html").read_text("utf-8")


class Browser:
    """It keeps its cookies and its `headers`. A refusal raises."""

    def __init__(self, url: str) -> None:
        self.url, self.headers = url, {}
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(self, path: str, body: bytes | None = None, kind: str = "application/json"):
        request = Request(self.url + path, body, self.headers | {"content-type": kind})
        return self._opener.open(request, timeout=600)

    def json(self, path: str, **body: object):
        return json.load(self.ask(path, json.dumps(body).encode() if body else None))


def server() -> None:
    print("alehouse serve", flush=True)
    command = [*ALEHOUSE, "serve", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            browser = Browser(re.findall(r"(http\S+)/", process.stdout.readline())[0])
            pages(browser)
            for game in GAMES:
                table(Browser(browser.url), game)
            run("backup copy.db --data data")
        finally:
            process.terminate()
    run("restore copy.db --data restored")


def pages(browser: Browser) -> None:
    for path in ("/", "/games/race", "/games/booty/new", "/games/buccaneers/position"):
        assert b"Alehouse" in browser.ask(path).read()
    assert browser.json("/openapi.json")["paths"]
    assert browser.ask("/static/js/table.js").headers.get_content_type() == "text/javascript"
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    upload = head + Path("booty.json").read_bytes() + b"\r\n--x--\r\n"
    opened = browser.ask("/records", upload, "multipart/form-data; boundary=x")
    assert opened.url.endswith("/replay")


def table(browser: Browser, game: str) -> None:
    """Sit down against `best`, hear from the socket, take a hint and move."""
    name = browser.json("/api/tables", game=game, seats=["human", "best"])["id"]
    token = browser.json(f"/api/tables/{name}/seats", name="Zoë")["token"]
    browser.headers["authorization"] = f"Bearer {token}"
    address = f"ws{browser.url.removeprefix('http')}/t/{name}/socket"
    with connect(address, additional_headers=browser.headers, proxy=None) as socket:
        assert any(json.loads(socket.recv(600)) for _ in range(9))
    seen = until(lambda: browser.json(f"/api/tables/{name}"), "moves")
    until(lambda: browser.json(f"/t/{name}/hint?ply={seen['ply']}"), "panel")
    browser.json(f"/api/tables/{name}/moves", move=seen["moves"][0], ply=seen["ply"])


def until(ask, key: str) -> dict:
    for _ in range(1200):
        if (answer := ask()).get(key):
            return answer
        time.sleep(0.5)
    raise TimeoutError(f"no {key} came")


def extras() -> None:
    if find_spec("pettingzoo"):
        print("pettingzoo", flush=True)
        env = alehouse.pettingzoo_env(alehouse.load("booty"))
        env.reset(seed=1)
        env.step(env.last()[0]["action_mask"].argmax())
    if find_spec("pyspiel"):
        print("open_spiel", flush=True)
        import pyspiel

        alehouse.register_openspiel()
        pyspiel.random_sim_test(pyspiel.load_game("alehouse_buccaneers"), 1, True, False)
    if find_spec("distributed"):
        from distributed import LocalCluster

        with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
            run(f"lab booty --seats easy,easy --games 4 --scheduler {cluster.scheduler_address}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        os.environ["ALEHOUSE_CACHE"] = str(Path(folder, "cache"))
        os.environ.pop("ALEHOUSE_DATABASE", None)
        commands()
        server()
        extras()
    print("It all works.")
