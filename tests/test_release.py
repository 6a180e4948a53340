"""What programs were written against in each release still holds. It may only have grown."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import release

import alehouse

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("release-*"))


def pinned(folder, file):
    return json.loads((folder / f"{file}.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return release.surface(tmp_path_factory.mktemp("data"))


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
class TestSurface:
    def test_every_name_takes_what_it_took_and_needs_no_more(self, folder, today):
        for name, taken in pinned(folder, "surface")["names"].items():
            assert today["names"][name][: len(taken)] == taken, name
            assert all(" = " in added for added in today["names"][name][len(taken) :]), name

    @pytest.mark.parametrize("kind", ["commands", "routes", "shapes"])
    def test_nothing_is_gone(self, folder, today, kind):
        for name, had in pinned(folder, "surface")[kind].items():
            assert not set(had) - set(today[kind][name]), name


@pytest.mark.parametrize(
    "game",
    [game for folder in RELEASES for game in pinned(folder, "games")],
    ids=lambda game: f"{game['game']}-{game['players']}-{'-'.join(game['rules'])}",
)
def test_a_recorded_game_gives_the_same_events_views_and_moves(game):
    match = alehouse.Match(alehouse.load(game["game"], game["players"], game["rules"]))
    steps = [match.play(move) for move in game["moves"].split("; ")]
    assert release.digests(steps, set(game["keys"].split())) == game["digests"].split()


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_the_example_game_of_a_release_still_installs_and_plays(folder, tmp_path):
    def run(*words):
        path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
        command, environment = [sys.executable, *map(str, words)], os.environ | {"PYTHONPATH": path}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("-m", "pip", "install", "--no-deps", "--target", tmp_path, folder / "pig")
    assert str(tmp_path) in run("-c", "import alehouse_pig; print(alehouse_pig.__file__)")
    options = ["--seats", "easy,random", "--rule", "target=12", "--save", tmp_path / "pig.json"]
    assert "banked" in run("-m", "alehouse", "play", "pig", *options)
    assert json.loads(run("-m", "alehouse", "replay", tmp_path / "pig.json", "--json"))["winners"]
