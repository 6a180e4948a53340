"""Beer Buccaneers in other languages."""

import io
from random import Random

import pytest
from rich.console import Console
from support import pdf
from support.buccaneers import played, position
from support.languages import english_in, read_out

import alehouse
from alehouse.bots.judge import Judge
from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.match import draw as by_chance
from alehouse.drawing.board import Board, Scene
from alehouse.drawing.kit import KitMaker
from alehouse.drawing.position import PositionForm
from alehouse.drawing.terminal import Terminal
from alehouse.language import PSEUDO, speaking

quick_card = pdf.quick_card

NAMES = ("Anna", "Ben", "Eva")
BOOTS = "green:boot blue:boot red:boot"
HOUSE = {"target": 3, "head_start": "0,1,2", "shields_score": False, "raid_collapses": True}


def steps_of(game, seed, most=120):
    state, rng = game.start(), Random(seed)
    while state.actor is not None and most:
        step = state.step(rng.choice(state.moves()) if state.moves() else by_chance(state, rng))
        state, most = step.after, most - 1
        yield step


def printed(*renderables):
    console = Console(file=io.StringIO(), width=80)
    console.print(*renderables)
    return console.file.getvalue().splitlines()


@pytest.mark.parametrize(("players", "rules"), [(2, {"target": 4}), (3, HOUSE)])
def test_no_english_is_left_in_a_game(players, rules):
    game = alehouse.load("buccaneers", players, rules)
    board, terminal, steps = Board.of(game), Terminal.of(game), [*steps_of(game, 1)]
    with speaking(PSEUDO):
        voice, markup = Voice.here(NAMES, 0), {board.still()}
        texts = [each.label for each in board.luck(steps, 0) + board.tally(steps[0].after.view(0))]
        for number, step in enumerate(steps):
            view, events = step.after.view(0), step.told(0, voice)
            markup |= {*board.draw(Scene(view, voice, events, view.moves())).parts.values()}
            texts += [event.text for event in events]
            if view.moves():
                texts += [game.prompt(view), *(game.describe(view, m, voice) for m in view.moves())]
            if number % 10 == 1:
                texts += printed(terminal.draw(view, voice))
        assert not english_in(texts + read_out(*markup), NAMES)


def test_no_english_is_left_in_the_coachs_reasons():
    game = alehouse.load("buccaneers")
    raiding = played(position((0, 3), (7, 2)), BOOTS)
    states = [raiding, *(step.after for step in steps_of(game, 2, 60) if step.after.moves())]
    with speaking(PSEUDO):
        judge, voice = Judge.of(game), Voice.here(NAMES, 0)
        reasons = [judge.reason(s.view(s.seat), move, voice) for s in states for move in s.moves()]
        assert not english_in(reasons, NAMES)


@pytest.mark.usefixtures("quick_card")
def test_no_english_is_left_in_the_kit_or_the_form_for_a_position():
    game = alehouse.load("buccaneers", 3, {"head_start": "0,1,2"})
    with speaking(PSEUDO):
        kit, form = KitMaker.of(game).make(), PositionForm.of(game)
        art = {p.front for sheet in kit.sheets for block in sheet.blocks for p in block.pieces}
        texts = [kit.needs, *(text for sheet in kit.sheets for text in (sheet.title, sheet.making))]
        entered = form.blank().edited({"roll": BOOTS.split()})
        assert not english_in(texts + read_out(kit.rules, *art, form.draw(entered)))


@pytest.mark.parametrize(
    ("language", "dice", "said"),
    [
        (
            "nl",
            "red:jug red:shield blue:boot",
            "een blauwe laars, een rode kruik en een rood schild",
        ),
        ("nl", "red:shield red:shield black:skull", "twee rode schilden en een zwarte doodskop"),
        ("fr", "green:boot green:boot green:jug", "un pichet vert et deux bottes vertes"),
        ("fr", "blue:jug blue:jug black:boot", "deux pichets bleus et une botte noire"),
    ],
)
def test_a_colour_agrees_with_its_face(language, dice, said):
    drawn = position().play("draw " + " ".join(die.partition(":")[0] for die in dice.split()))
    step = drawn.step(drawn.read(f"roll {dice}"))
    with speaking(language):
        assert step.told(0, Voice.here(NAMES, 0))[0].text.endswith(f" {said}.")


@pytest.mark.parametrize(
    ("reader", "victim", "said"),
    [
        (0, 1, "Tu as abattu un rempart de Ben."),
        (1, 1, "Anna a abattu un de tes remparts."),
        (1, 2, "Anna a abattu le dernier rempart d’Eva."),
    ],
)
def test_a_raid_is_told_to_each_reader_in_french(reader, victim, said):
    state = played(position((0, 3), (0, 3), (0, 1)), BOOTS)
    step = state.step(state.read(f"raid {victim}"))
    with speaking("fr"):
        assert step.told(reader, Voice.here(NAMES, reader))[0].text.endswith(said)


def test_a_refusal_keeps_the_notation_that_must_be_typed():
    state = played(position(), BOOTS)
    with speaking("nl"), pytest.raises(InputError, match="drie laarzen: speel raid 1 of spare"):
        state.play("stop")


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("nl", ["3 punten heeft", "met 1 punt en de derde met 2.", "| 2 rode,", "is 51%"]),
        (
            "fr",
            ["atteindre 3 points gagne", "| 2 rouges,", "| 1 noir,", "soit 51\u00a0% de risque"],
        ),
    ],
)
def test_the_guide_follows_the_house_rules(language, said):
    with speaking(language):
        guide = alehouse.load("buccaneers", 3, HOUSE).how_to_play()
    assert [words for words in said if words not in guide] == []


def test_dice_with_long_names_are_of_one_size_in_a_terminal():
    state = played(position(), "green:jug blue:shield black:boot")
    with speaking("fr"):
        lines = printed(Terminal.of(state.game).draw(state.view(0), Voice.here(NAMES, 0)))
    assert any(line.count("╰") == 3 for line in lines)
    assert any(all(face in line for face in ("pichet", "bouclier", "botte")) for line in lines)
