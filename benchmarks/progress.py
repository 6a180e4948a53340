"""What a game's summary costs, and whether a backlog of them slows a move or a review.

It needs the extra `test`, and stays on loopback. Run it at the usual priority, or the workers'
own can't differ.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import msgspec

import alehouse
from alehouse import coach
from alehouse.learn.progress.service import LATEST
from alehouse.learn.progress.summarise import Assignment, summarise
from alehouse.tables.model import Caller
from alehouse.tables.storage.database import sqlite_in
from alehouse.tables.storage.store import Store

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.coach import played
from support.progress import finished
from support.server import Command, client_of, sit_down

GAMES = {"buccaneers": {}, "booty": {"turn_limit": 60}, "race": {}}
UNLIMITED = "--limit", "requests=0,moves=0,reviews=0"
MOVES = 200


def cost(name: str) -> alehouse.Record:
    record = played(name, ["easy", "medium"], **GAMES[name])
    coach.prepare(record.load_game())
    began = time.process_time()
    made = summarise(Assignment(record, (0,)))
    size = len(msgspec.json.encode(made.summary))
    size += len(made.lead_up.model_dump_json()) if made.lead_up else 0
    print(f"{name}: {time.process_time() - began:.1f} CPU seconds, {size / 1000:.1f} kB stored")
    return record


def moves(client: httpx.Client) -> list[float]:
    """The seconds that each took, at a table of two."""
    url, seats = sit_down(client, "booty")
    took: list[float] = []
    while len(took) < MOVES:
        for seat in seats:
            if (table := client.get(url, headers=seat).json())["status"] == "over":
                return took
            if table["moves"]:
                move, began = {"ply": table["ply"], "move": table["moves"][0]}, time.perf_counter()
                client.post(f"{url}/moves", json=move, headers=seat).raise_for_status()
                took.append(time.perf_counter() - began)
    return took


def review(client: httpx.Client, table_id: str) -> float:
    began = time.perf_counter()
    while not client.get(f"/t/{table_id}/review/report").raise_for_status().json()["done"]:
        time.sleep(0.2)
    return time.perf_counter() - began


def beside(record: alehouse.Record, backlog: bool) -> tuple[float, float]:
    """The median move and one review, on a new server."""
    with (
        tempfile.TemporaryDirectory() as data,
        Command(data, "serve", *UNLIMITED) as server,
        client_of(server.url) as client,
        client_of(server.url) as program,
    ):
        client.get("/me")
        player, store = Caller.of(*client.cookies.values()), Store(sqlite_in(Path(data)))
        ids = [finished(store, record, player) for _ in range(LATEST)]
        store.close()
        if backlog:
            client.get("/me/progress").raise_for_status()
        time.sleep(5)  # for the server to settle, and the backlog's worker to get going
        return statistics.median(moves(program)), review(client, ids[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    records = {name: cost(name) for name in GAMES}
    found: dict[bool, list[tuple[float, float]]] = {False: [], True: []}
    for backlog in (False, True) * rounds:
        found[backlog].append(beside(records["race"], backlog))
    for backlog, times in found.items():
        move, whole = map(statistics.median, zip(*times, strict=True))
        server = "with a backlog" if backlog else "quiet"
        print(f"{server}: a move takes {1000 * move:.1f} ms, and a race's review {whole:.1f} s")


if __name__ == "__main__":
    main()
