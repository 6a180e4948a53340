import io
from random import Random

import pytest
from rich.console import Console
from support.languages import english_in
from support.race import scene

import alehouse
from alehouse import Match, Voice
from alehouse.cli.playing.keyboard import read_move
from alehouse.games.race.terminal import RaceTerminal, cells
from alehouse.language import PSEUDO, speaking

NAMES = ("Anna", "Ben", "Cas", "Dirk")
HOUSES = [{"days": [12], "rolled_black": True}, {"days": [8, 8], "market": False}]


def shown(drawing):
    console = Console(file=io.StringIO(), width=120)
    console.print(drawing)
    return console.file.getvalue().splitlines()


def screens(game, language):
    """Some turns of a game and its end, and each look once."""
    terminal, voice = RaceTerminal(game), Voice(NAMES, 0, language)
    steps = list(Match(game).steps([alehouse.bot("random", game, 1)] * 4, Random(1)))
    views = [step.before.view(step.before.actor) for step in steps if step.before.moves()]
    with speaking(language):
        for view in views[::4]:
            yield shown(terminal.draw(view, voice)) + shown(terminal.menu(view, voice))
        yield shown(terminal.draw(steps[-1].after.view(0), voice))
        for look in terminal.looks:
            yield shown(look.show(views[-1], voice, "1, 2"))


@pytest.mark.parametrize("rules", HOUSES)
def test_no_english_is_left(rules):
    game = alehouse.load("race", 4, rules)
    places = [place.name for place in game.map.places]
    cut = {cells.short(name, width).plain for name in places for width in range(8, 31)}
    words = {word for name in (*places, *cut) for word in name.split()}  # a line may break in one
    lines = [line for screen in screens(game, PSEUDO) for line in screen]
    assert not english_in(lines, [*NAMES, *words, *game.ways])


@pytest.mark.parametrize("language", ["nl", "fr"])
def test_all_fits_the_screen(language):
    for screen in screens(alehouse.load("race", 4, HOUSES[0]), language):
        assert max(map(len, screen)) <= 80


@pytest.mark.parametrize(
    ("language", "carried"),
    [("nl", "1 geel 2 rode, 2 kazen"), ("fr", "1 jaune 2 rouges, 2 fromages")],
)
def test_colours_agree_with_the_beers(language, carried):
    state = scene(backpack={"yellow": 1, "red": 2}, cheeses=2)
    with speaking(language):
        lines = shown(RaceTerminal(state.game).draw(state.view(0), Voice(NAMES, 0, language)))
    assert carried in "".join(lines)


@pytest.mark.parametrize(
    ("language", "trips", "answers"),
    [
        ("nl", ["fiets 1"], ["j", "rood", "nee"]),
        ("fr", ["vélo 1", "velo mill"], ["oui", "rouge", "non"]),
    ],
)
def test_ways_colours_and_answers_are_typed_as_they_are_shown(language, trips, answers):
    start = scene(backpack={"red": 1})
    aboard = start.play("train 1").play("on time")
    with speaking(language):
        assert {str(read_move(start, start.view(0), typed)) for typed in trips} == {"bike 1"}
        moves = [str(read_move(aboard, aboard.view(0), typed)) for typed in answers]
    assert moves == ["drink red", "drink red", "pass"]
