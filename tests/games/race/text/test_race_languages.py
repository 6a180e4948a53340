"""The race's events, prompts, refusals, reasons and guide in the reader's language."""

import re
from random import Random

import pytest
from support.languages import english_in
from support.race import ODD_MAP, play, scene, village

import alehouse
from alehouse import IllegalMove, Voice
from alehouse.core.match import draw
from alehouse.games.race.coach.judge import RaceJudge
from alehouse.games.race.research.encoding import RaceEncoding
from alehouse.games.race.rules import scoring
from alehouse.games.race.rules.events import EVENTS
from alehouse.games.race.text import events, sheet
from alehouse.language import PSEUDO, speaking

NAMES = ["Anna", "Ben", "Cas"]


def all_that_is_said(game, rng):
    """In a game of random moves, and the notation that its refusals may quote."""
    voice, judge, every = Voice(NAMES, 0, PSEUDO), RaceJudge(game), RaceEncoding(game).actions()
    state, texts, notation = game.start(), [], {"bike 12", "exchange red:4"}
    while state.actor is not None:
        legal = state.moves()
        eager = [move for move in legal if str(move) != "end"]
        move = rng.choice(eager or legal) if legal else draw(state, rng)
        if legal:
            view = state.view(state.actor)
            texts += [game.prompt(view), *(game.describe(view, each, voice) for each in legal)]
            texts.append(judge.reason(view, move, voice))
            notation |= {*map(str, legal), *(str(each).removeprefix("take ") for each in legal)}
            for wrong in (each for each in rng.sample(every, 10) if each not in legal):
                with pytest.raises(IllegalMove) as refusal:
                    state.read(wrong)
                texts.append(str(refusal.value))
                notation |= {str(wrong), *map(str, getattr(wrong, "dice", ()))}
        step = state.step(move)
        texts += [event.text for event in step.told(0, voice)]
        state = step.after
    sources = [scoring.breakdown(state, seat) for seat in range(game.players)]
    return [*texts, *(line.label for line in sheet.lines(state, sources))], notation


@pytest.mark.parametrize(
    "rules",
    [
        {"days": [10, 8], "even_start": True, "rolled_black": True},
        {"days": [16, 8], "map": ODD_MAP, "market": False},
    ],
)
def test_a_whole_game_leaves_no_english(rules):
    game = alehouse.load("race", 2, rules)
    with speaking(PSEUDO):
        texts, notation = all_that_is_said(game, Random(3))
    owners = [card.name for card in game.map.objectives if "map" in rules]
    places = [game.map.name_of(place.number) for place in game.map.places]
    assert not english_in(texts, [*NAMES, *places, *owners, *notation])


@pytest.mark.parametrize(
    ("language", "you", "told"),
    [
        ("en", 0, "You took a taxi to Abbey in 3 TU; got there first and took the bottle and"),
        ("nl", 0, "Je ging in 3 TE met de taxi naar Abbey; was er als eerste en pakte de fles"),
        ("fr", 0, "Tu as pris un taxi jusqu’à Abbey en 3 UT\xa0; tu as devancé tout le monde"),
        ("fr", 1, "Anna a pris un taxi jusqu’à Abbey en 3 UT, puis a devancé tout le monde"),
    ],
)
def test_deeds_in_a_row_agree_with_whoever_did_them(language, you, told):
    step = scene(place=2, backpack={"red": 6}).play("taxi 15").step("lower black")
    run = [EVENTS.read(event) for event in step.events[1:]]
    assert events.deeds(step.after.game, run, Voice(NAMES, you, language)).startswith(told)


@pytest.mark.parametrize(
    ("language", "you", "told"),
    [
        ("nl", 1, "Ben proostte met een rood biertje op jou"),
        ("fr", 0, "Tu as levé une bière rouge à la santé d’Anna"),
        ("fr", 1, "Ben a levé une bière rouge à ta santé"),
        ("fr", None, "Ben a levé une bière rouge à la santé d’Anna"),
    ],
)
def test_a_toast_is_told_to_each_listener(language, you, told):
    step = scene(backpack={"red": 1}).step("toast 2 red")
    assert step.told(you, Voice(["Ben", "Anna"], you, language))[0].text.startswith(told)


def test_labels_and_reasons_follow_the_voice_and_not_the_language_in_force():
    state = scene({"days": [24]}, place=1, time=22, alcohol=5)
    view, move, voice = state.view(0), state.read("train 0"), Voice(NAMES, 0, "fr")
    with speaking("nl"):
        assert state.game.describe(view, move, voice).endswith("1 UT, retard 1 fois sur 6")
        reason = RaceJudge(state.game).reason(view, move, voice)
    assert re.search(r"il faut 1,\d UT en moyenne\xa0; .* de 17\s%\.", reason)


@pytest.mark.parametrize(
    ("language", "setting", "moves", "why"),
    [
        ("nl", {}, ["toast 2 red"], "je hebt geen rood bier om mee te proosten"),
        ("fr", {}, ["toast 2 brown"], "tu n’as pas de bière brune pour trinquer"),
        ("fr", {}, ["taxi 1"], "2 noires, 3 jaunes, 2 rouges ou 3 brunes, et tu n’en as aucune"),
        ("fr", {"place": 15}, ["train 1"], "aller d’Abbey à Mill en transports en commun"),
        ("nl", {}, ["dance"], "iets als bike 12, train 12, hitch 12, taste, buy, rest of end"),
        ("nl", {"place": 1, "held": "red:1 yellow:2"}, ["bike 2", "spend yellow:2"], "een rode d"),
    ],
)
def test_a_refusal(language, setting, moves, why):
    state = play(scene(**setting), *moves[:-1])
    with speaking(language), pytest.raises(IllegalMove, match=why):
        state.play(moves[-1])


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"days": [30], "even_start": True, "market": False, "rolled_black": True},
        {"taxi_only": True, "three_beers": True, "black_route": "any", "identical": "both"},
        {"map": ODD_MAP, "identical": "colour"},
        {"map": village(), "market": False, "dice_master": False},
    ],
)
def test_each_guide_has_the_numbers_and_the_moves_of_the_english_one(rules):
    game = alehouse.load("race", 2, rules)

    def facts(language):
        with speaking(language):
            paragraphs = game.how_to_play().split("\n\n")
        return [sorted(re.findall(r"`[^`]*`|\d+", paragraph)) for paragraph in paragraphs]

    assert facts("nl") == facts("en") == facts("fr")
