"""The race's board in other languages."""

from random import Random

import pytest
from support.languages import english_in, read_out
from support.race import scene, village

import alehouse
from alehouse.core.events import Voice
from alehouse.core.match import draw
from alehouse.drawing.board import Scene
from alehouse.games.race.board import RaceBoard, banners
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.language import PSEUDO, speaking

NAMES = ("Anna", "<i>Ben</i>")


def markup(state, language, step=None, picks=()):
    with speaking(language):
        view, board, voice = state.view(0), RaceBoard(state.game), Voice.here(NAMES, 0)
        seen = Scene(view, voice, moves=view.moves(), events=step.told(0, voice) if step else ())
        parts = [*board.draw(seen).parts.values()]
        return parts + [part for pick in picks for part in board.detail(seen, pick).values()]


def places(game):
    with speaking(PSEUDO):
        return [name for at in game.map.places for name in (at.name, game.map.name_of(at.number))]


@pytest.mark.parametrize("rules", [{"rolled_black": True}, {"market": False, "even_start": True}])
def test_a_game_leaves_no_english_although_it_is_also_drawn_in_english(rules):
    game = alehouse.load("race", 2, {"days": [16, 8], "map": village(), **rules})
    state, rng, read = game.start(), Random(1), set()
    while state.actor is not None:
        moves = [move for move in state.moves() if move != m.END] or state.moves()
        step = state.step(rng.choice(moves) if moves else draw(state, rng))
        state = step.after
        for language in ("en", PSEUDO):
            drawn = markup(state, language, step, ["tab:score", "place:28"])
        read.update(read_out(*drawn))
    assert len(read) > 200
    assert not english_in(read, [*NAMES, *places(game)])


def test_our_map_and_its_objectives_are_kept_by_language():
    game = alehouse.load("race", 2)
    state, rng, read = game.start(), Random(1), {}
    while state.actor is alehouse.CHANCE:
        state = state.play(draw(state, rng))
    for language in ("en", "nl", "fr", PSEUDO):
        with speaking(language):
            still = RaceBoard(game).still()
        picks = [f"tab:goal-{state.cards.row[0]}"]
        read[language] = read_out(still, *markup(state, language, picks=picks))
    assert {"North Sea", "Brussels"} <= set(read["en"])
    assert {"Noordzee", "Brussel"} <= set(read["nl"])
    assert {"Mer du Nord", "Bruxelles"} <= set(read["fr"])
    # A long name is drawn on two lines.
    parts = [word for place in game.map.places for word in place.name.split()]
    assert not english_in(read[PSEUDO], [*NAMES, *places(game), *parts])


@pytest.mark.parametrize(
    ("language", "you", "said"),
    [
        ("nl", 0, "Je proostte met <i>Ben</i>"),
        ("nl", 1, "Anna proostte met jou"),
        ("fr", 0, "Tu as trinqué avec <i>Ben</i>"),
        ("fr", 1, "Anna a trinqué avec toi"),
        ("fr", None, "Anna a trinqué avec <i>Ben</i>"),
    ],
)
def test_a_banner_suits_its_reader_and_takes_no_name_for_markup(language, you, said):
    state = scene(backpack={"red": 1})
    happened = [*e.Toasted.among(state.step("toast 2 red").events)]
    with speaking(language):
        banner = banners.banner(state.game, happened, Voice.here(NAMES, you))
    assert banner.note.striptags() == said
    assert 'translate="no"' in banner.note


@pytest.mark.parametrize(("language", "rises"), [("nl", "+3 gele"), ("fr", "+3 jaunes")])
def test_the_colour_of_beers_that_are_bought_agrees_with_them(language, rises):
    step = scene(place=1).step("buy")
    assert rises in read_out(*markup(step.after, language, step))


def test_long_titles_make_four_tiles_stand_their_pictures_above_them():
    state = scene(place=1, alcohol=1)
    stacked = "race-many"
    assert stacked not in "".join(markup(state, "en"))
    assert stacked in "".join(markup(state, "fr"))
