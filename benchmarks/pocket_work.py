"""The work that `pocket.py` times. It imports only Alehouse, so that it runs in a browser too."""

import json
import time
from pathlib import Path
from random import Random

import alehouse
from alehouse.pocket.launch import launch

SITE = "https://pub.test"
JSON, FILE = "application/json", "multipart/form-data; boundary=cut"
UPLOAD = (
    '--cut\r\nContent-Disposition: form-data; name="then"\r\n\r\nplay\r\n'
    '--cut\r\nContent-Disposition: form-data; name="file"; filename="game.json"\r\n\r\n'
    "{}\r\n--cut--\r\n"
)


def moves(name, count):
    """The same moves of a seeded game each time, with the board after each.

    It yields requests, is sent their answers with their seconds, and returns each move's seconds.
    """
    game, times = alehouse.load(name), []
    bots = [alehouse.bot("easy", game, seat) for seat in (0, 1)]
    whole = alehouse.Match(game).run(bots, Random(1))
    match, choices = alehouse.Match(game), []
    for move in whole.moves:
        if isinstance(match.state.actor, int):
            choices.append((alehouse.Record.of(match).dumps(), match.state.actor, str(move)))
        match.play(move)
    for record, seat, move in choices[:: max(1, len(choices) // count)][:count]:
        table = "/t/" + (yield "POST", "/records", FILE, UPLOAD.format(record))[0]["go"][-12:]
        for who in ("Anna", "Ben"):
            yield "POST", f"{table}/join", JSON, json.dumps({"name": who, "key": who})
        ply = (yield "GET", f"{table}/updates?seat={seat}", JSON, "")[0]["ply"]
        _, moving = yield "POST", f"{table}/move", JSON, json.dumps({"ply": ply, "move": move})
        update, drawing = yield "GET", f"{table}/updates?seat={seat}&since={ply}", JSON, ""
        assert update["ply"] > ply
        times.append(moving + drawing)
    return times


class Memory:
    def __init__(self, file=None):
        self.blocks = {0: Path(file).read_bytes()} if file else {}

    async def read(self):
        return b"".join(self.blocks.values())

    async def write(self, count, changed):
        self.blocks |= changed
        return ""


async def in_python(names, count):
    """Each game's times with no browser around the app, as JSON. A first round warms it up."""
    answer, found = await launch(SITE, Memory(), lambda news: None), {}
    for name in names * 2:
        work, reply = moves(name, count), None
        try:
            while True:
                method, path, kind, body = work.send(reply)
                headers = [("content-type", kind), ("x-requested-with", "form")]
                start = time.perf_counter()
                given = await answer(method, SITE + path, headers, body.encode())
                reply = json.loads(given.body or "null"), time.perf_counter() - start
        except StopIteration as end:
            found[name] = end.value
    return json.dumps(found)


async def start(name, folder):
    """Launch, and draw the table that is kept in `folder`. The first call makes that table."""
    from alehouse.drawing.markup import compiled

    stored, noted = Path(folder, f"{name}.stored"), Path(folder, f"{name}.table")
    disk = Memory(stored if stored.exists() else None)
    answer = await launch(SITE, disk, lambda news: None)
    if first := not stored.exists():
        opened = await answer("POST", f"{SITE}/games/{name}/play", [], b"")
        noted.write_text(dict(opened.headers)["location"])
        stored.write_bytes(await disk.read())
    for path in (noted.read_text(), f"{noted.read_text()}/updates"):
        assert (await answer("GET", SITE + path, [], b"")).status == 200
    if first:  # as a site's build does
        compiled.write(Path(folder, "templates"))
