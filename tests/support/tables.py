"""What tests of live tables share: callers, a service, and a game with forced moves and secrets."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from support.server import scripted

from alehouse import Game, IllegalMove, Move, State
from alehouse.core import catalogue
from alehouse.tables.model import Caller, Terms
from alehouse.tables.service import Tables
from alehouse.tables.storage.database import sqlite_in
from alehouse.tables.storage.store import Store

HOST, ANNA, BEN, CLEO = map(Caller.of, ("host", "anna", "ben", "cleo"))


@asynccontextmanager
async def service(data, chance=(), keep_days=None, **terms):
    """`data` is a folder for SQLite, or a database's URL."""
    url = sqlite_in(data) if isinstance(data, Path) else data
    async with Tables(Store(url), Terms(scripted(chance), **terms), keep_days) as tables:
        yield tables


async def seat(tables, *callers, game="pig", bots=(), **options):
    """The id of a table at which the callers sit, and then the bots."""
    table = await tables.create(game, ["human"] * len(callers) + list(bots), HOST, **options)
    for caller, name in zip(callers, ("Anna", "Ben", "Cleo"), strict=False):
        await tables.join(table.id, caller, name)
    return table.id


async def play(tables, table_id, caller, *moves):
    table = await tables.get(table_id)
    for move in moves:
        table = await tables.move(table_id, caller, table.ply, move)
    return table


async def until(tables, table_id, condition):
    async with asyncio.timeout(60):
        table = await tables.get(table_id)
        while not condition(table):
            table = await tables.changed(table_id, table.version, 1)
    return table


class Word(Move, frozen=True):
    word: str

    def __str__(self):
        return self.word


class RoundState(State, frozen=True):
    said: tuple = ()

    @property
    def winners(self):
        return ()

    def _moves(self):
        words = (("ale", "stout"), ("half", "pint"), ("pay",))[len(self.said) % 3]
        return tuple(map(Word, words))

    def _chances(self):
        return ()

    def _apply(self, move, events):
        said = (*self.said, move.word)
        return RoundState(self.game, len(said) // 3 % 2, said)

    def _table(self):
        return {"said": list(self.said)}


class Rounds(Game):
    """A turn is two choices and a forced move. It has no chance and no end."""

    name = "rounds"
    title = "Rounds"
    blurb = "Whose round is it?"
    secrets = True

    def start(self):
        return RoundState(self, 0)

    def parse(self, notation):
        if not notation.isalpha():
            raise IllegalMove("say one word")
        return Word(notation)


def install(monkeypatch, kind):
    games = {**catalogue._entry_points(), kind.name: SimpleNamespace(load=lambda: kind)}
    monkeypatch.setattr(catalogue, "_entry_points", lambda: games)


async def eventually(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found
