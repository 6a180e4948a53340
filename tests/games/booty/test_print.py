from collections import Counter

import pytest
from support import pdf

from alehouse.core.rules import spell
from alehouse.games.booty import Booty

FLAGS = ("#1c1410", "#173a5e")
TWO_EUROS = 25.75


def cards(*rules, back=False):
    pages = pdf.titled(pdf.kit("booty", *rules), "Cards", back)
    return [piece for page in pages for piece in page.pieces]


def value(card):
    return card.words[0][2]


def test_there_are_27_cards_that_look_alike_from_behind():
    fronts, backs = cards(), cards(back=True)
    assert sorted(Counter(card.look for card in fronts).values()) == [3, 4, 4, 4, 4, 4, 4]
    assert [value(card) for card in fronts[:24]] == sorted("123456" * 4)
    assert [value(card)[::2] for card in fronts[24:]] == ["16"] * 3
    assert len(backs) == 27
    assert len({card.look for card in backs}) == 1
    assert {card.box.size for card in fronts + backs} == {(57, 80)}


def test_a_sword_arm_can_be_a_seven():
    assert [value(card) for card in cards("sword=seven")[24:]] == ["7"] * 3


@pytest.mark.parametrize(("rules", "coins"), [((), 20), (("coins=2", "columns=4"), 4)])
def test_there_are_coins_for_both_and_one_pirate(rules, coins):
    (page,) = pdf.titled(pdf.kit("booty", *rules), "Coins and the pirate")
    assert Counter(piece.box.size for piece in page.pieces) == {(23, 23): coins, (84, 22): 1}


@pytest.mark.parametrize(
    ("rules", "columns", "rows", "parts", "first", "second"),
    [
        ((), 6, 9, 1, "a1 c1 e1", "b9 d9 f9"),
        (("rows=6", "columns=4"), 4, 6, 1, "a1 c1", "b6 d6"),
        (("rows=11",), 6, 11, 2, "a1 c1 e1", "b11 d11 f11"),
        (("rows=7", "jolly_rogers=a2,b3,c6,d1,e5,f6"), 6, 7, 1, "a2 b3 d1", "c6 e5 f6"),
        (("columns=8",), 8, 9, 2, "a1 c1 e1 g1", "b9 d9 f9 h9"),
        (("rows=14", "columns=8", "coins=30"), 8, 14, 4, "a1 c1 e1 g1", "b14 d14 f14 h14"),
    ],
)
def test_the_board_follows_the_house_rules(rules, columns, rows, parts, first, second):
    pages = pdf.titled(pdf.kit("booty", *rules), "Board")
    assert len(pages) == parts
    seen, flags, joins = [], ([], []), Counter()
    for (part,) in (page.pieces for page in pages):
        # Each part draws the whole grid, and shows those squares that lie within its edges.
        grid = [shape.box for shape in part.shapes if shape.box.size == (27, 27)]
        left, bottom = min(box.left for box in grid), max(box.bottom for box in grid)
        for box in (box for box in grid if part.box.holds(*box.centre)):
            assert min(box.size) > TWO_EUROS
            assert part.box.holds(box.left + 0.01, box.top + 0.01)
            assert part.box.holds(box.right - 0.01, box.bottom - 0.01)
            name = "abcdefgh"[round((box.left - left) / 27)] + str(round((bottom - box.top) / 27))
            seen.append(name)
            for seat, colour in enumerate(FLAGS):
                flags[seat].extend(name for f in part.filled(colour) if box.holds(*f.box.centre))
        joins.update(text for x, y, text in part.words if text in "ABCD" and part.box.holds(x, y))
    assert sorted(seen) == sorted(f"{c}{r + 1}" for c in "abcdefgh"[:columns] for r in range(rows))
    assert [" ".join(sorted(squares)) for squares in flags] == [first, second]
    assert joins == dict.fromkeys("ABCD"[: parts if parts > 1 else 0], 2)


def test_the_rules_sheet_tells_our_boards_from_an_owners():
    peoples = [f"{name}={spell(value)}" for name, value in Booty.peoples_board().items()]
    for rules in (peoples, ["rows=9"]):
        assert "Reconstructed. The board has" in pdf.kit("booty", *rules)[0].pieces[0].text
    text = pdf.kit("booty", "jolly_rogers=a4,b3,c6,d1,e9,f6")[0].pieces[0].text
    assert "House rule. The board has" in text
    assert "on a4, b3 and d1, and the other those on c6, e9 and f6" in text


def test_the_rules_sheet_tells_every_house_rule_on_its_one_page():
    rules = "rows=14 columns=8 coins=30 sword=seven wasted_moves=on diagonals=on turn_limit=9999"
    rules += " jolly_rogers=a1,b14,c2,d14,e3,f14,g4,h14"
    usual, housed = (pdf.kit("booty", *given)[0].pieces[0].text for given in ((), rules.split()))
    for words in (
        "8 columns and 14 rows",
        "b14, d14, f14 and h14",
        "26 coins",
        "seven squares",
        "may waste a card",
        "diagonal line",
        "turn 9999",
    ):
        assert words in housed
        assert words not in usual
