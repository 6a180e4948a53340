"""What a real server's workers cost: memory after a game of each, and hints beside a slow solve.

It needs the extra `test`, and stays on loopback.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

import alehouse
from alehouse import bots

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.server import Command, client_of, sit_down, wait_for

GAMES = ("buccaneers", "booty", "race")
SLOW = {"target": 30, "green": [1, 3, 1, 1]}
"""Rules for Buccaneers that take minutes to solve."""
UNLIMITED = "--limit", "requests=0,moves=0,hints=0"
ROUNDS, HINTS_A_ROUND = 10, 6


class Pub:
    """A server, and a client of it."""

    def __init__(self, command: Command) -> None:
        self.process, self.client = psutil.Process(command.process.pid), client_of(command.url)

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def memory(self) -> str:
        sizes = [process.memory_info().rss / 1e6 for process in self.family()]
        return f"{sum(sizes):.0f} MB ({' + '.join(f'{size:.0f}' for size in sizes)})"

    @contextmanager
    def frozen(self) -> Iterator[None]:
        family = self.family()
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def play(self, game: str, rival: str) -> Iterator[float]:
        """Play a game by the hints, and give the seconds that each took."""
        url, (seat,) = sit_down(self.client, game, players=1, bots=[rival])
        while (table := self.client.get(url, headers=seat).json())["status"] != "over":
            if not table["moves"]:
                time.sleep(0.02)
                continue
            began = time.perf_counter()
            hint = self.client.get(f"{url}/hint", headers=seat).raise_for_status().json()
            took = time.perf_counter() - began
            move = {"ply": table["ply"], "move": hint["moves"][0]["move"]}
            self.client.post(f"{url}/moves", json=move, headers=seat).raise_for_status()
            yield took

    def play_on(self, game: str) -> Iterator[float]:
        while True:
            yield from self.play(game, "random")


@contextmanager
def pub() -> Iterator[Pub]:
    with tempfile.TemporaryDirectory() as data, Command(data, "serve", *UNLIMITED) as command:
        yield Pub(command)


def memory() -> None:
    with pub() as server:
        time.sleep(5)
        print(f"Idle: {server.memory()}", flush=True)
        for game in GAMES:
            hints = len(list(server.play(game, "best")))
            print(f"After {game} against best, with {hints} hints: {server.memory()}", flush=True)


def solving() -> None:
    """Two servers take turns. The one that solves is frozen while the quiet one is timed."""
    with pub() as quiet, pub() as busy:
        url, (seat,) = sit_down(busy.client, "buccaneers", players=1, bots=["best"], rules=SLOW)

        def bot_has_moved() -> bool:
            table = busy.client.get(url, headers=seat).json()
            if table["moves"] and not table["seats"][1]["stand_in"]:
                move = {"ply": table["ply"], "move": table["moves"][0]}
                busy.client.post(f"{url}/moves", json=move, headers=seat)
            return bool(table["moves"] and table["seats"][1]["stand_in"])

        def still_solving() -> bool:
            return busy.client.get(f"{url}/hint", headers=seat).json().get("code") == "not_ready"

        # The bot, a hint and the kit all want the solution.
        wait_for(bot_has_moved)
        assert still_solving()
        busy.client.get(f"{url.replace('/api/tables', '/t')}/kit.pdf")
        print(f"Solving: {busy.memory()}", flush=True)
        for game in GAMES:
            quiet_hints, busy_hints = quiet.play_on(game), busy.play_on(game)
            usual, beside = [], []
            for _ in range(ROUNDS):
                with busy.frozen():
                    usual += (next(quiet_hints) for _ in range(HINTS_A_ROUND))
                beside += (next(busy_hints) for _ in range(HINTS_A_ROUND))
            assert still_solving(), "the solve ended too soon"
            one, other = statistics.median(usual), statistics.median(beside)
            print(
                f"A hint for {game} beside the solve: {other / one:.2f} times the usual "
                f"(medians of {len(usual)}: {other * 1000:.0f} and {one * 1000:.0f} ms)",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (memory, solving)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name in GAMES:
        bots.prepare("best", alehouse.load(name))
    for name, part in parts.items():
        if only in (None, name):
            part()
            print(f"Load average: {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
