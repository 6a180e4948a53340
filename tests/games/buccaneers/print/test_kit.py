from collections import Counter

import pytest
from support import pdf

import alehouse
from alehouse.core.rules import parse_rules
from alehouse.games.buccaneers.bots import card

pytestmark = pytest.mark.usefixtures("quick_card")
quick_card = pdf.quick_card

PAINT = {"green": "#2f8f4a", "blue": "#2c72c4", "red": "#c8382b", "black": "#2b2830"}
HOUSE = ("target=2", "red=0,2,3,1", "shields_score=off", "raid_collapses=on")


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("alehouse.games.buccaneers.bots.solutions.cache_folder", lambda: tmp_path)


def pieces(title, *rules, back=False):
    (page,) = pdf.titled(pdf.kit("buccaneers", *rules), title, back)
    return page.pieces


def test_18_ramparts_have_a_shield_in_front_and_a_skull_behind():
    faces = faces_on_the_rules_sheet()
    for back, face in ((False, "shield"), (True, "skull")):
        ramparts = pieces("Ramparts", back=back)
        assert [(each.box.size, faces[len(each.shapes[-1].points)]) for each in ramparts] == [
            ((38, 40), face)
        ] * 18


def faces_on_the_rules_sheet():
    legend = pdf.kit("buccaneers")[0].pieces[0].filled("#2a1c12")
    names = ["jug", "shield", "boot", "skull"]
    return dict(zip((len(shape.points) for shape in legend), names, strict=True))


@pytest.mark.parametrize(
    ("rules", "red"),
    [((), "jug shield boot boot skull skull"), (HOUSE, "shield shield boot boot boot skull")],
)
def test_the_stickers_and_the_table_show_the_dice_in_force(rules, red):
    dice = {
        "green": "jug jug jug shield boot skull",
        "blue": "jug shield shield shield boot skull",
        "red": red,
        "black": "jug shield boot skull skull skull",
    }
    jug = ["green"] * 3 + ["blue"] * 3 + ["red"] * 2 + ["black"]
    faces, (*stickers, _) = faces_on_the_rules_sheet(), pieces("Stickers", *rules)
    assert {sticker.box.size for sticker in stickers} == {(14, 14)}
    assert [(each.shapes[0].fill, faces[len(each.shapes[2].points)]) for each in stickers] == [
        (PAINT[colour], face) for colour in jug for face in dice[colour].split()
    ]
    table, *lots = pieces("ordinary dice", *rules)
    assert " ".join(f"{colour} {sides}" for colour, sides in dice.items()) in table.text
    assert Counter(lot.text for lot in lots) == Counter(jug)


def test_the_strategy_card_comes_from_the_solution_for_the_rules_in_force():
    usual, housed = (pieces("strategy card", *rules)[-1] for rules in ((), HOUSE))
    assert usual.box.size == (93, 93)
    cards = [card.card(alehouse.load("buccaneers", 2, parse_rules(each))) for each in ((), HOUSE)]
    assert cards[0] != cards[1]
    for coaster, solved in zip((usual, housed), cards, strict=True):
        assert all(" ".join(row).strip() in coaster.text for row in solved.table)
        assert all(line in coaster.text for line in solved.lines)


def test_the_rules_and_the_score_sheet_follow_the_house_rules():
    usual, housed = (pdf.kit("buccaneers", *rules)[0].pieces[0].text for rules in ((), HOUSE))
    for words in ("2 points wins", "2 red 0 2 3 1", "scores no jugs", "that player's whole score"):
        assert words in housed
        assert words not in usual
    assert "first to 2 points" in pieces("Score sheet", *HOUSE)[0].text


def test_a_head_start_is_in_the_rules_and_on_the_score_sheet():
    rules = (*HOUSE, "head_start=0,1,0,1")
    said = "The second player starts with 1 point and the fourth with 1."
    assert said in pdf.kit("buccaneers", *rules)[0].pieces[0].text
    sheet = pieces("Score sheet", *rules)[0].text
    assert "Start" in sheet
    assert "0 1 0 1 0 0" in sheet
