import asyncio
from functools import cache

import pytest
from markupsafe import Markup

import alehouse
from alehouse.core.names import shown
from alehouse.drawing import templates
from alehouse.language import (
    PSEUDO,
    _,
    by_language,
    current,
    is_singular,
    known,
    languages,
    listing,
    number,
    preferred,
    speaking,
)
from alehouse.language.pseudo import stretched

GAP = "\u00a0"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["12,345.7", "53.5%", "-3%", "a, b and c", "a or b", False]),
        ("nl", ["12.345,7", "53,5%", "-3%", "a, b en c", "a of b", False]),
        ("fr", [f"12{GAP}345,7", f"53,5{GAP}%", f"-3{GAP}%", "a, b et c", "a ou b", True]),
    ],
)
def test_numbers_and_lists_are_written_the_local_way(language, expected):
    with speaking(language):
        numbers = [number(12345.67, ",.1f"), number(0.535, ".1%"), number(-0.03, ".0%")]
        assert [*numbers, listing("abc"), listing("ab", "or"), is_singular(0)] == expected
        assert _("{chance:.1%}", chance=0.535) == expected[1]


@pytest.mark.parametrize(
    ("name", "whose"),
    [
        ("Anna", "d’Anna"),
        ("émile", "d’émile"),
        ("Ben", "de Ben"),
        ("Hans", "de Hans"),
        ("🍺", "de 🍺"),
    ],
)
def test_french_elides_before_a_vowel(name, whose):
    assert alehouse.Voice([name], language="fr").whose(0) == whose


def test_a_template_escapes_values_and_elides_past_their_tags():
    with speaking("fr"):
        template = templates("alehouse.drawing").from_string("""{{ _("{name}'s", name=name) }}""")
        assert template.render(name="<i>{n}") == "de &lt;i&gt;{n}"
        assert template.render(name=Markup("<b>Anna</b>")) == "d’<b>Anna</b>"


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("nl-BE,nl;q=0.9,en;q=0.8", "nl"),
        ("de-DE, de;q=0.9, FR-be;q=0.8, en;q=0.5", "fr"),
        ("en;q=0.3,fr;q=0.7", "fr"),
        ("fr;q=0, *", "en"),
        ("nl;q=x,;;,fr", "fr"),
        ("de", "en"),
        ("", "en"),
    ],
)
def test_a_browser_gets_the_language_that_it_likes_best(header, language):
    assert preferred(header) == language


def test_a_voice_takes_any_spelling_of_a_language_and_refuses_one_that_we_lack():
    assert {"en", "nl", "fr"} <= set(languages())
    assert [known(tag) for tag in ("NL", "fr_BE.UTF-8", "../nl", "")] == ["nl", "fr", None, None]
    assert alehouse.Voice(["Anna"], 0).language == "en"
    assert alehouse.Voice([], 0, "nl-BE").name(1) == "Speler 2"
    with pytest.raises(alehouse.InputError, match="unknown language 'xx': choose en, "):
        alehouse.Voice([], 0, "xx")


@pytest.mark.parametrize("name", ["buccaneers", "booty", "race"])
def test_a_game_follows_the_voice_and_not_its_surroundings(name):
    game = alehouse.load(name)
    state, steps = game.start(), []
    while not state.moves():
        steps.append(state.step(state.chances()[0][0]))
        state = steps[-1].after
    view, said = state.view(state.actor), {}
    for language in ("en", "nl", "fr"):
        voice = alehouse.Voice(["Anna", "Ben"], 0, language)
        for around in ("en", "fr"):
            with speaking(around):
                told = tuple(event.text for step in steps for event in step.told(0, voice))
                words = told, game.describe(view, view.moves()[0], voice)
            assert said.setdefault(language, words) == words
    assert all(len(set(each)) == 3 for each in zip(*said.values(), strict=True))


def test_a_game_without_translations_speaks_plain_english():
    step = alehouse.load("pig").start().play("roll").step("die 4")
    assert step.told(0, alehouse.Voice(["Anna"], 0, "fr")) == step.told(0)
    assert step.told(0)[0].text.startswith("You ")


def test_the_names_that_we_give_are_translated_and_stay_apart():
    stored = ("Easy bot", "Easy bot 2", "Level 3 bot", "Guest", "Gast", "Jij")
    assert shown(stored) == stored
    with speaking("nl"):
        bots = ("Makkelijke bot", "Makkelijke bot 2", "Bot niveau 3")
        assert shown(stored) == (*bots, "Gast 2", "Gast", "Jij 2")


@pytest.mark.anyio
async def test_tasks_that_run_at_once_keep_their_own_language_and_cache():
    you = by_language(cache)(lambda: _("You"))

    async def reader(language):
        with speaking(language):
            await asyncio.sleep(0)
            return you()

    assert await asyncio.gather(*map(reader, ["nl", "fr", "en"] * 2)) == ["Jij", "Toi", "You"] * 2
    assert current() == "en"


def test_the_pseudo_language_is_a_third_longer_and_leaves_an_unknown_message_alone():
    english = "Move the pirate, or leave him."
    assert len(stretched(english)) == len(english) * 4 // 3
    assert stretched("<b>Go</b> to {place}") == "<b>Göö</b> tööö {place}"
    with speaking(PSEUDO):
        assert (_("You"), _("In no catalogue")) == ("Ýöûû", "In no catalogue")
