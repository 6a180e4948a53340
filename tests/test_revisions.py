"""A fix to a rule leaves the games that were begun before it as they were."""

import io
import pickle

import pytest
from support.tables import ANNA, BEN, HOST, Word, install, play, seat, service

import alehouse
from alehouse import Game, InputError, Match, Record, State
from alehouse.cli import main
from alehouse.core.errors import Unavailable
from alehouse.tables.model import table as model


class Drunk(State, frozen=True):
    pints: int = 0

    @property
    def winners(self):
        return (0,) if self.actor is None else ()

    def _moves(self):
        return (Word("sip"), Word("gulp"))

    def _chances(self):
        return ()

    def _apply(self, move, events):
        pints = self.pints + (self.game.gulp if move.word == "gulp" else 1)
        return Drunk(self.game, None if pints >= 6 else 1 - self.actor, pints)

    def _table(self):
        return {"pints": self.pints}


class Yard(Game):
    """Revision 1 took a gulp for two pints. With three, its games would end too soon."""

    name, title, blurb = "yard", "Yard of ale", "Empty the glass."
    revision = 2

    def __init__(self, players, rules):
        super().__init__(players, rules)
        self.gulp = 2 if self.revision == 1 else 3

    def start(self):
        return Drunk(self, 0)

    def parse(self, notation):
        return Word(notation)


@pytest.fixture
def release(monkeypatch):
    """Installs the release that has a revision, as a restart would."""

    def upgrade(revision):
        monkeypatch.setattr(Yard, "revision", revision)
        model._games.clear()

    install(monkeypatch, Yard)
    return upgrade


def two_gulps():
    match = Match(alehouse.load("yard"))
    match.play("gulp")
    match.play("gulp")
    return match


def test_a_record_replays_and_is_saved_under_its_own_revision(release):
    release(1)
    text = Record.of(two_gulps()).dumps()
    release(2)
    match = Record.parse(text).replay()
    assert (match.state.pints, match.over) == (4, False)
    assert Record.of(match).dumps() == text
    assert (two_gulps().state.pints, Record.of(two_gulps()).revision) == (6, 2)


def test_games_of_two_revisions_differ_also_in_a_worker(release):
    new = alehouse.load("yard")
    old = Yard.at_revision(1, 2, new.rules)
    assert len({old, new, Yard.at_revision(2, 2, new.rules)}) == 2
    assert [pickle.loads(pickle.dumps(game)).gulp for game in (old, new)] == [2, 3]


def test_a_resumed_game_keeps_its_revision(release, tmp_path, monkeypatch):
    release(1)
    Record.of(two_gulps()).write(file := tmp_path / "game.json")
    release(2)
    monkeypatch.setattr("sys.stdin", io.StringIO("sip\nsip\n"))
    with pytest.raises(SystemExit, match="0"):
        main(["play", "--resume", str(file), "--seats", "human,human"])
    saved = Record.read(file)
    assert (saved.revision, saved.moves) == (1, ("gulp", "gulp", "sip", "sip"))


def test_a_newer_revision_is_refused(release):
    text = Record.of(two_gulps()).dumps()
    release(1)
    with pytest.raises(InputError, match="revision 2 of the rules needs a newer Alehouse"):
        Record.parse(text)


@pytest.mark.anyio
async def test_a_stored_table_plays_on_under_its_revision_and_a_rematch_does_not(release, tmp_path):
    release(1)
    async with service(tmp_path) as tables:
        old = await seat(tables, ANNA, BEN, game="yard")
        await play(tables, old, ANNA, "gulp")
        await play(tables, old, BEN, "gulp")
    release(2)
    async with service(tmp_path) as tables:
        reopened = await tables.open_record(await tables.record(old), HOST, ["human"] * 2)
        assert (reopened.state.pints, reopened.setup.revision) == (4, 1)
        assert (await play(tables, old, ANNA, "gulp")).state.pints == 6
        new = (await tables.rematch(old, ANNA)).id
        assert (await play(tables, new, BEN, "gulp")).state.pints == 3
        assert [(await tables.record(each)).revision for each in (old, new)] == [1, 2]
    release(1)
    async with service(tmp_path) as tables:
        with pytest.raises(Unavailable, match="needs a game or release"):
            await tables.get(new)
