"""Nothing is left in English, and Dutch and French come out right where they are tricky."""

from io import StringIO

import pytest
from rich.console import Console
from support.booty import position, random_steps
from support.languages import english_in, read_out
from support.position import entered

import alehouse
from alehouse import IllegalMove, Voice
from alehouse.core.errors import InputError
from alehouse.drawing.board import Scene
from alehouse.games.booty import Booty
from alehouse.games.booty.board import BootyBoard
from alehouse.games.booty.board.chooser import fault
from alehouse.games.booty.board.position import BootyPositionForm
from alehouse.games.booty.coach import BootyJudge
from alehouse.games.booty.print import BootyKitMaker
from alehouse.games.booty.terminal import BootyTerminal
from alehouse.language import PSEUDO, speaking

NAMES = ("Bram", "Anna")
RULES = {"rows": 6, "coins": 4, "diagonals": True, "wasted_moves": True, "turn_limit": 10}
ALMOST = """
    . o . o . o
    . . . . . .
    o . o . . .
    . . . . . .
    . . . . . .
    . . . . o .
"""


def printed(*drawings):
    console = Console(file=StringIO(), width=200)
    console.print(*drawings)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_a_game_leaves_no_english_on_the_board_or_in_the_log():
    texts = set()
    for step in random_steps(3, **RULES):
        seat = step.after.table.mover
        view, voice = step.after.view(seat), Voice(NAMES, seat, PSEUDO)
        events, moves = step.told(seat, voice), view.moves()
        scene = Scene(view, voice, events, moves, marked=moves[0] if moves else None)
        for language in ("en", PSEUDO):  # what is remembered in one must not show in the other
            with speaking(language):
                parts = BootyBoard(view.game).draw(scene).parts
        texts.update(read_out(*parts.values()), (event.text for event in events))
    assert not english_in(texts, NAMES)


def test_the_forms_and_the_kit_leave_no_english():
    game = alehouse.load("booty", rules=RULES)
    form = BootyPositionForm(game)
    with speaking(PSEUDO):
        kit = BootyKitMaker(game).make()
        texts = read_out(
            form.draw(form.blank().edited({"hand": "1,sword", "played": "2", "pirate": "c3"})),
            BootyBoard.chooser({}),
            BootyBoard.chooser({"jolly_rogers": "a1,b1,c1,d9,e9,f9"}),
            kit.rules,
        )
    texts += [kit.needs, *(text for sheet in kit.sheets for text in (sheet.title, sheet.making))]
    assert not english_in(texts)


@pytest.mark.parametrize("language", [PSEUDO, "nl", "fr"])
def test_the_terminal_is_translated_and_fits(language):
    for step in random_steps(3, **RULES)[::3]:
        view = step.after.view(step.after.table.mover)
        terminal, voice = BootyTerminal(view.game), Voice(NAMES, view.seat, language)
        with speaking(language):
            lines = printed(terminal.draw(view, voice))
            lines += printed(terminal.menu(view, voice)) if view.acting else []
        if language == PSEUDO:
            assert not english_in(lines, [*NAMES, "stay"])
        else:
            assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(("language", "typed"), [("nl", "sabel b4"), ("fr", "b4 sabre")])
def test_a_sword_arm_is_typed_as_it_is_shown(language, typed):
    view = position(ALMOST).view(0)
    with speaking(language):
        assert BootyTerminal(view.game).shorthand(view, typed) == "play sword b4"


@pytest.mark.parametrize(
    ("language", "you", "told"),
    [
        ("nl", 0, "Je begroef 2 munten op a1 en c1 en hield er 8 over."),
        ("nl", 0, "Anna begroef 1 munt op b6 en hield er 6 over."),
        ("fr", 0, "Tu as déplacé b6 en b4 avec un sabre."),
        ("fr", 1, "Bram a pillé 3 pièces\xa0: a4, b4 et c4\xa0!"),
        ("fr", 1, "Tu as enterré 1 pièce en b6, et il t’en reste 6."),
    ],
)
def test_a_plunder_is_told(language, you, told):
    step = (state := position(ALMOST).play("play 1 e2")).step(state.read("play sword b4"))
    assert told in [event.text for event in step.told(you, Voice(NAMES, you, language))]


def test_the_coach_elides_before_a_name_and_spaces_a_percentage():
    state = position(ALMOST, jolly_rogers="a1,b2,c1,d6,e5,f6").play("play 1 e2")
    move, voice = state.read("play 2 b4"), Voice(NAMES, 0, "fr")
    reason = BootyJudge(state.game).reason(state.view(0), move, voice)
    assert "aucune n’est dans les colonnes d’Anna." in reason
    assert "\xa0% de chances" in reason


def test_refusals_are_in_the_readers_language():
    with speaking("nl"):
        with pytest.raises(IllegalMove, match="je hebt geen 6: je hebt 1, 2, 3, 4 en sabel"):
            position(ALMOST).play("play 6 a6")
        with pytest.raises(InputError, match="tik nog 1 kaart aan"):
            entered("booty", "hand=1,2,3,4")


def test_the_chooser_gives_a_fault_without_the_rules_title():
    flags = {"jolly_rogers": "a1,b9,c1,d9,e1"}
    with speaking("fr"):
        assert fault(flags) == "la colonne f n’en a pas, et il lui en faut exactement un"
        with pytest.raises(InputError, match=f"Drapeaux pirates.*{fault(flags)}"):
            Booty.Rules.read_form(flags)


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("nl", "Jij begraaft 2 munten, op a1 en c1,"),
        ("fr", "Tu as 1 pièce de plus"),
    ],
)
def test_the_guide_follows_the_house_rules(language, example):
    with speaking(language):
        usual, changed = (alehouse.load("booty", rules=r).how_to_play() for r in ({}, RULES))
    assert usual.startswith(f"# {Booty.title}")
    assert example in usual
    assert "`turn_limit`" in changed
    assert "`turn_limit`" not in usual
