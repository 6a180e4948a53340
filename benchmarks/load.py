"""Loads a real server on loopback: throughput beside a bare route, latency, memory, and long games.

It needs the extra `test`. The players run in this process, so give it two cores and nothing else.
"""

import argparse
import asyncio
import gc
import html
import random
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import urlsplit

import msgspec
import psutil
import uvloop
from websockets.asyncio.client import connect

import alehouse
from alehouse import bots
from alehouse.core.match import Match

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.postgres import Postgres
from support.server import Command, client_of

GAMES = ("buccaneers", "booty", "race")
AT_ONCE = 16
PACE = 2.0
TURN, TURNS = 2.5, 7
ENDLESS = {
    "buccaneers": {"target": 30, "green": [1, 3, 1, 1]},
    "booty": {"coins": 30, "turn_limit": 10_000},
    "race": {"days": [99] * 7},
}
UNLIMITED = "--limit", "requests=0,moves=0,tables=0,uploads=0,sockets=0"
"""All of these players are behind one address, and go much faster than people."""
_MOVE = re.compile(r'data-move="([^"]+)"')


class Shown(msgspec.Struct):
    """What a player reads of the API's answer."""

    ply: int
    actor: int | None
    moves: list[str]


class Frame(msgspec.Struct):
    parts: dict[str, str]
    actor: int | None


class Update(msgspec.Struct):
    """What a player reads of a socket's message."""

    ply: int
    frames: list[Frame]


class Client:
    """Just enough HTTP. A full client would cost more than the server does."""

    def __init__(self, url: str, languages: Sequence[str] = ("en",)) -> None:
        """Its pages are in each of the `languages` in turn."""
        self.url, self._place, self.languages = url, urlsplit(url), cycle(languages)
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = []

    async def ask(self, path: str, token: str = "", body: object = None) -> bytes:
        while self._idle and time.monotonic() - self._idle[-1][2] > 2:
            self._idle.pop()[1].close()  # before the server does
        reader, writer, *_ = (
            self._idle.pop()
            if self._idle
            else await asyncio.open_connection(self._place.hostname, self._place.port)
        )
        content = msgspec.json.encode(body) if body else b""
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: {self._place.netloc}\r\n"
            f"authorization: Bearer {token}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(content)}\r\n\r\n"
        )
        writer.write(head.encode() + content)
        answered = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", answered)
        answer = await reader.readexactly(int(length[1]) if length else 0)
        assert answered.startswith(b"HTTP/1.1 20"), answer
        self._idle.append((reader, writer, time.monotonic()))
        return answer


class Page:
    """A seat's socket, with the board that it has been sent."""

    def __init__(self, socket) -> None:
        self._socket, self._changed = socket, asyncio.Event()
        self.parts: dict[str, str] = {}
        self.ply, self.actor, self.arrived = -1, None, 0.0
        self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        while True:
            if update := msgspec.json.decode(await self._socket.recv(False), type=Update | None):
                for frame in update.frames:
                    self.parts |= frame.parts
                    self.actor = frame.actor
                self.ply, self.arrived = update.ply, time.perf_counter()
                self._changed.set()

    async def past(self, ply: int) -> None:
        async with asyncio.timeout(120):
            while self.ply <= ply:
                self._changed.clear()
                await self._changed.wait()

    async def close(self) -> None:
        self._reading.cancel()
        await self._socket.close()


class Table:
    """Two people who play at random, and start another game when one ends."""

    def __init__(self, client: Client, game: str) -> None:
        self.client, self.game = client, game
        self.pages: list[Page] = []

    async def begin(self) -> None:
        made = await self.client.ask(
            "/api/tables", body={"game": self.game, "seats": ["human"] * 2}
        )
        self.id, self.tokens = msgspec.json.decode(made)["id"], []
        await self.fill()

    async def fill(self) -> None:
        while len(self.tokens) < 2:
            # No two names alike, or the server could share between tables what it never can.
            named = {"name": f"{random.choice(ascii_uppercase)}nna {random.randrange(10**6)}"}
            joined = await self.client.ask(f"/api/tables/{self.id}/seats", body=named)
            self.tokens.append(msgspec.json.decode(joined)["token"])
        await self._api("", 0)

    async def _api(self, route: str, seat: int, body: object = None) -> None:
        answer = await self.client.ask(f"/api/tables/{self.id}{route}", self.tokens[seat], body)
        self.shown = msgspec.json.decode(answer, type=Shown)

    async def move_by_api(self) -> None:
        """With the look that the other player needs when the turn passes."""
        if self.shown.actor is None:
            await self.begin()
        if not self.shown.moves:
            await self._api("", self.shown.actor)
        move = {"ply": self.shown.ply, "move": random.choice(self.shown.moves)}
        await self._api("/moves", self.shown.actor, move)

    async def open_pages(self) -> None:
        url = f"ws{self.client.url.removeprefix('http')}/t/{self.id}/socket"
        for token in self.tokens:
            language = next(self.client.languages)
            headers = {"authorization": f"Bearer {token}", "accept-language": language}
            options = {"proxy": None, "ping_interval": None, "open_timeout": 120, "max_size": None}
            self.pages.append(Page(await connect(url, additional_headers=headers, **options)))
            await self.pages[-1].past(-1)

    async def close_pages(self) -> None:
        while self.pages:
            await self.pages.pop().close()

    async def move_by_page(self) -> float:
        """Tap a move on the board. Gives the seconds until the other player has the new one."""
        if self.pages[0].actor is None:
            await self.close_pages()
            await self.begin()
            await self.open_pages()
        seat, ply = self.pages[0].actor, self.pages[0].ply
        moves = [move for part in self.pages[seat].parts.values() for move in _MOVE.findall(part)]
        move = {"ply": ply, "move": html.unescape(random.choice(moves))}
        sent = time.perf_counter()
        await self.client.ask(f"/t/{self.id}/move", self.tokens[seat], move)
        for page in self.pages:
            await page.past(ply)
        return self.pages[1 - seat].arrived - sent


Job = Callable[[], Awaitable[object]]


def cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def each(jobs: Sequence[Job]) -> None:
    for start in range(0, len(jobs), AT_ONCE):
        await asyncio.gather(*(job() for job in jobs[start : start + AT_ONCE]))


async def flat_out(
    jobs: Sequence[Job], seconds: float, server: psutil.Process
) -> tuple[float, ...]:
    """Jobs a second, done in turn by `AT_ONCE` clients, and the server's CPU ms for each."""
    queue, done, used, start = deque(jobs), 0, cpu(server), time.perf_counter()

    async def work() -> None:
        nonlocal done
        while time.perf_counter() - start < seconds:
            await (job := queue.popleft())()
            queue.append(job)
            done += 1

    await asyncio.gather(*(work() for _ in range(min(AT_ONCE, len(jobs)))))
    return done / (time.perf_counter() - start), (cpu(server) - used) / done * 1000


async def paced(tables: Sequence[Table], seconds: float, server: psutil.Process) -> None:
    used, start, waits = cpu(server), time.perf_counter(), []

    async def play(table: Table) -> None:
        due = random.random() * PACE
        while max(due, time.perf_counter() - start) < seconds:
            await asyncio.sleep(start + due - time.perf_counter())
            waits.append(await table.move_by_page() * 1000)
            due += PACE

    gc.disable()  # the players' own pauses would count as the server's
    await asyncio.gather(*map(play, tables))
    gc.enable()
    took, centiles = (
        time.perf_counter() - start,
        statistics.quantiles(waits, n=100, method="inclusive"),
    )
    print(
        f"{len(tables)} tables and {2 * len(tables):,} sockets at {len(waits) / took:.0f} moves a "
        f"second: median {centiles[49]:.0f} ms, p99 {centiles[98]:.0f} ms, worst "
        f"{max(waits):.0f} ms; {(cpu(server) - used) / took:.0%} of a core"
    )


def long_game(name: str, plies: int) -> Match:
    """The first random game that is long enough, or else the longest of a few."""
    game, matches = alehouse.load(name, rules=ENDLESS[name]), []
    for seed in range(5):
        players = [alehouse.bot("random", game, seed=2 * seed + seat) for seat in range(2)]
        matches.append(Match(game).run(players, random.Random(seed), plies))
        if not matches[-1].over:
            break
    return max(matches, key=lambda match: len(match.moves))


async def cost_at(client: Client, match: Match, ply: int, server: psutil.Process) -> float:
    """The server's CPU ms for a move with its boards, at tables that are played on from a ply."""
    record = alehouse.Record.of(match)
    files = {"file": ("game.json", record.model_copy(update={"moves": record.moves[:ply]}).dumps())}
    tables = [Table(client, record.game) for _ in range(6)]
    with client_of(client.url, headers={"authorization": "Bearer opener"}) as browser:
        for table in tables:
            opened = browser.post("/records", files=files, data={"then": "play"})
            table.id, table.tokens = opened.headers["location"].rpartition("/")[2], []
            await table.fill()
    await each([table.open_pages for table in tables])
    used = cpu(server)
    for _ in range(rounds := 30):
        await each([table.move_by_page for table in tables])
    used = cpu(server) - used
    await each([table.close_pages for table in tables])
    return used / (rounds * len(tables)) * 1000


def serve_bare(data: str, database: str) -> None:
    """The yardstick: FastAPI commits one row as durably as we do, on the same HTTP stack."""
    from concurrent.futures import ThreadPoolExecutor

    import sqlalchemy as sa
    import uvicorn
    from fastapi import FastAPI

    from alehouse.tables.storage.database import connect as open_database
    from alehouse.web.api.shapes import Moving
    from alehouse.web.server.network import LOOPBACK, listen
    from alehouse.web.server.settings import Settings

    engine = open_database(Settings(Path(data), database or None).database_url())
    rows = sa.Table("bare", sa.MetaData(), sa.Column("move", sa.Text))
    rows.create(engine)
    # SQLite's writers would otherwise sleep on each other's lock, which would flatter us.
    app, writers = FastAPI(), ThreadPoolExecutor(8 if database else 1)

    def commit(move: str) -> None:
        with engine.begin() as connection:
            connection.execute(rows.insert(), {"move": move})

    @app.post("/")
    async def add(body: Moving) -> None:
        await asyncio.get_running_loop().run_in_executor(writers, commit, body.move)

    listener = listen(LOOPBACK, 0)
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


@contextmanager
def bare_server(data: str, database: str | None) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, __file__, "--bare", data, database or ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), psutil.Process(process.pid)
        finally:
            process.kill()


async def against(options: argparse.Namespace) -> None:
    """The CPU for a move with its two boards, here and in another checkout, in short turns."""
    async with AsyncExitStack() as stack:
        sides = []
        for environment in ({}, {"PYTHONPATH": str(options.against / "src")}):
            data = stack.enter_context(tempfile.TemporaryDirectory())
            server = stack.enter_context(Command(data, "serve", *UNLIMITED, **environment))
            sides.append((Client(server.url, options.lang), psutil.Process(server.process.pid)))
        for games in (*([game] for game in options.games), options.games):
            costs, played = [], []
            for client, process in sides:
                tables = [Table(client, game) for game in islice(cycle(games), 48)]
                await each([table.begin for table in tables])
                await each([table.open_pages for table in tables])
                played.append((tables, process))
            for _ in range(TURNS + 1):  # the first only warms the caches
                moves = [([table.move_by_page for table in ts], TURN, pid) for ts, pid in played]
                costs.append([(await flat_out(*side))[1] for side in moves])
            ours, theirs = map(statistics.median, zip(*costs[1:], strict=True))
            ratios = [here / there for here, there in costs[1:]]
            print(
                f"{', '.join(games)}: {ours:.2f} ms of CPU here and {theirs:.2f} ms there: a ratio "
                f"of {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            )
            await each([table.close_pages for tables, _ in played for table in tables])


async def measure(options: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack:
        data, seconds = stack.enter_context(tempfile.TemporaryDirectory()), options.seconds
        database = stack.enter_context(closing(Postgres())).url if options.postgres else None
        url, bare = stack.enter_context(bare_server(data, database))
        posts = [partial(Client(url).ask, "/", body={"ply": 0, "move": "roll"})] * AT_ONCE
        await each(posts)

        server = stack.enter_context(Command(data, "serve", *UNLIMITED, database=database))
        client, process = Client(server.url), psutil.Process(server.process.pid)

        async def compare(title: str, moves: Sequence[Job]) -> None:
            """In short turns, since a disk's and a shared machine's speed both wander."""
            turns = [
                (*await flat_out(posts, TURN, bare), *await flat_out(moves, TURN, process))
                for _ in range(TURNS)
            ]
            commits, bare_ms, rate, ms = map(statistics.median, zip(*turns, strict=True))
            ratios = [turn[2] / turn[0] for turn in turns]
            print(
                f"{title}: {rate:.0f} moves a second at {ms:.2f} ms of CPU, and the bare route "
                f"{commits:.0f} at {bare_ms:.2f} ms: a ratio of {statistics.median(ratios):.2f} "
                f"({min(ratios):.2f} to {max(ratios):.2f})"
            )

        tables = [Table(client, game) for game in islice(cycle(options.games), options.tables)]
        await each([table.begin for table in tables])
        await compare("JSON API", [table.move_by_api for table in tables])
        await each([table.open_pages for table in tables])
        await compare("Two boards", [table.move_by_page for table in tables])
        await paced(tables, seconds, process)
        memory = sum(one.memory_info().rss for one in (process, *process.children()))
        print(f"Memory: {memory / 1e6:.0f} MB", flush=True)
        await each([table.close_pages for table in tables])

        for name in options.games if options.plies else ():
            match = long_game(name, options.plies + 200)
            late = len(match.moves) - 200
            costs = [await cost_at(client, match, ply, process) for ply in (50, late)]
            print(f"{name}: {costs[0]:.1f} ms of CPU at ply 50, {costs[1]:.1f} ms at ply {late:,}")
        assert not server.errors(), server.errors()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=40, help="of play at a person's pace")
    parser.add_argument("--plies", type=int, default=5000, help="of a long game; 0 for none")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--postgres", action="store_true", help="start one, and serve from it")
    parser.add_argument("--against", type=Path, help="only compare with this other checkout")
    parser.add_argument("--lang", nargs="+", default=["en"], help="of its pages, with --against")
    parser.add_argument("--bare", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.bare:
        serve_bare(*given.bare)
    else:
        with suppress(psutil.Error, AttributeError):  # a socket is an open file
            _, most = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)
            psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (most, most))
        for name in GAMES:  # or each server would begin by compiling
            bots.prepare("best", alehouse.load(name))
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that our servers end too
        uvloop.run(against(given) if given.against else measure(given))
