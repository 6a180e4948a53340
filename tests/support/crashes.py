"""Plays against real servers while they are killed, and then checks all that they had said."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random

import httpx
from support.server import Command, bearer, client_of, wait_for

import alehouse

SHORT = {"buccaneers": {"target": 2}, "booty": {"turn_limit": 8}, "race": {"days": [8]}}


@dataclass
class Game:
    """What its players were told."""

    url: str
    people: list[dict[str, str]]
    acknowledged: list[tuple[int, str]] = field(default_factory=list)
    seen: list[dict] = field(default_factory=list)


class Ordeal:
    """One server on SQLite, or two that start together on an empty PostgreSQL."""

    def __init__(self, data, database, seed=0):
        self._data, self._database, self._rng = data, database, Random(seed)
        self._last_round, self._failed = threading.Event(), threading.Event()
        self._urls = []
        self.games = []
        self.retries = 0

    @property
    def moves(self):
        return sum(len(game.acknowledged) for game in self.games)

    def run(self, kills):
        with ExitStack() as stack, client_of("") as self._client, ThreadPoolExecutor(6) as pool:

            def start():
                server = Command(self._data, "serve", database=self._database)
                return stack.enter_context(server)

            servers = [start() for _ in range(2 if self._database else 1)]
            self._urls = [server.url for server in servers]
            players = [
                pool.submit(self._play_on, name, bots, Random(self._rng.random()))
                for name in SHORT
                for bots in ([], ["random"])
            ]
            try:
                for _ in range(kills):
                    self._wait_for_play(players)
                    victim = self._rng.randrange(len(servers))
                    servers[victim].process.kill()
                    assert "Traceback" not in servers[victim].errors()
                    servers[victim] = start()
                    self._urls[victim] = servers[victim].url
                self._last_round.set()
                for player in players:
                    player.result(timeout=600)
            except BaseException:
                self._failed.set()
                raise
            for game in self.games:
                self._check(game)
        return self

    def _wait_for_play(self, players):
        enough = self.moves + self._rng.randint(5, 60)
        wait_for(lambda: self.moves >= enough or any(p.done() and p.result() for p in players))
        time.sleep(self._rng.random() / 50)

    def _ask(self, path, headers=None, body=None):
        """Sends the same request to any server until one answers, as a careful program would."""
        while not self._failed.is_set():
            url = self._rng.choice(self._urls) + path
            try:
                answer = self._client.request(
                    "POST" if body else "GET", url, json=body, headers=headers
                )
            except httpx.TransportError as error:
                self.retries += bool(body) and not isinstance(error, httpx.ConnectError)
                time.sleep(0.25)
            else:
                return answer.raise_for_status().json()
        raise InterruptedError

    def _play_on(self, name, bots, rng):
        while not self._last_round.is_set():
            seats = ["human"] * (2 - len(bots)) + bots
            made = self._ask(
                "/api/tables", body={"game": name, "seats": seats, "rules": SHORT[name]}
            )
            url = f"/api/tables/{made['id']}"
            people = [
                bearer(self._ask(f"{url}/seats", body={"name": key, "key": key})["token"])
                for key in "AB"[: 2 - len(bots)]
            ]
            self.games.append(game := Game(url, people))
            self._play(game, rng)

    def _play(self, game, rng):
        seat, table = 0, self._ask(game.url, game.people[0])
        while table["status"] != "over":
            if table["moves"]:
                game.seen.append(table)
                body = {"ply": table["ply"], "move": rng.choice(table["moves"])}
                table = self._ask(f"{game.url}/moves", game.people[seat], body)
                game.acknowledged.append((body["ply"], body["move"]))
                game.seen.append(table)
                continue
            if table["actor"] < len(game.people):
                seat = table["actor"]
            else:
                time.sleep(0.05)
            table = self._ask(game.url, game.people[seat])

    def _check(self, game):
        steps = list(alehouse.Record(**self._ask(f"{game.url}/record")).steps())
        by_hand = [
            (ply, str(step.move))
            for ply, step in enumerate(steps)
            if step.before.actor in range(len(game.people))
        ]
        assert by_hand == game.acknowledged, "a move was lost, or made twice"
        for table in game.seen:
            state = steps[table["ply"] - 1].after if table["ply"] else steps[0].before
            assert table["view"] == state.view(table["you"]).to_json(), "chance fell again"
        assert steps[-1].after.actor is None, "a game did not reach its end"
