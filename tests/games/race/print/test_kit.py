from collections import Counter

import pytest
from support import pdf
from support.languages import english_in, read_out

import alehouse
from alehouse.core.rules import parse_rules
from alehouse.drawing import printing
from alehouse.games.race.map import our_map
from alehouse.games.race.print import RaceKitMaker
from alehouse.language import PSEUDO, speaking

SPACES = {"#ea6b5c": "red", "#fde58a": "yellow", "#5d565b": "black"}


def piece(pages, title, back=False):
    (page,) = pdf.titled(pages, title, back)
    return page.pieces[0]


def spaces(pages):
    shapes = piece(pages, "Dice Master board").shapes
    return Counter(SPACES[shape.fill] for shape in shapes if shape.box.size == (21, 21))


def test_the_boards_have_four_scales_and_a_space_for_each_die():
    pages = pdf.kit("race")
    market = piece(pages, "Beers Market board")
    assert market.box.size == (180, 160)
    assert "Black 1 2 3 4 Yellow 1 2 3 4 Red 1 2 3 4 Brown 1 2 3 4" in market.text
    assert spaces(pages) == {"red": 5, "yellow": 4, "black": 3}
    assert "4 yellow dice (1 2 2 3 3 4)" in " ".join(piece.text for piece in pages[1].pieces)


def test_each_player_has_an_aid_with_the_fares_and_the_exchanges():
    pages = pdf.kit("race")
    assert [len(page.pieces) for page in pages[2:4]] == [4, 4]
    fares, exchanges = (piece(pages, "Player aids", back).text for back in (False, True))
    assert "Level 1 1 2 3 4 5 6 Level 2 2 4 6 8 10 12 Level 3 3 6 9 12 15 18" in fares
    for words in ("1 TU less", "2 TU less", "a free trip, or 4 beers", "15 points", "15 and 28"):
        assert words in exchanges


@pytest.mark.parametrize(
    ("rules", "boards", "said", "unsaid"),
    [
        ("market=off", ["Dice Master"], "Beers 2 4 6 8 10 12", "saturated"),
        ("dice_master=off", ["Beers Market"], "saturated", "identical"),
        ("market=off dice_master=off", [], "no taxi", "identical"),
        ("taxi_only=on", ["Beers Market", "Dice Master"], "4 beers. Dice", "can still fail"),
        (
            "rolled_black=on three_beers=on identical=both black_route=any",
            ["Beers Market", "Dice Master"],
            "shows X",
            "15 and 28",
        ),
    ],
)
def test_the_kit_follows_the_house_rules(rules, boards, said, unsaid):
    pages = pdf.kit("race", *rules.split())
    assert [b for b in ("Beers Market", "Dice Master") if pdf.titled(pages, f"{b} board")] == boards
    assert said in pages[0].pieces[0].text
    assert unsaid not in pages[0].pieces[0].text


def test_an_owners_map_changes_the_dice_and_its_name_stays_text():
    own = our_map().model_dump(mode="json")
    own["name"] = '<b>Plzeň</b> & <img src="x"/> 啤酒 '.ljust(120, "W")
    own["numbers"]["black_route"] = [3, 7]
    _, yellow, red = own["numbers"]["dice"]
    yellow.update(transport="bicycle", count=6)
    red.update(transport="public_transport", count=1)
    longest = {"rolled_black": True, "three_beers": True, "identical": "both", "days": [99] * 7}
    pages = pdf.read(printing.pdf(alehouse.load("race", rules={"map": own, **longest}), "letter"))
    assert spaces(pages) == {"red": 1, "yellow": 6, "black": 3}
    assert "Bicycle: yellow dice" in piece(pages, "Dice Master board").text
    assert "breweries 3 and 7" in piece(pages, "Player aids", back=True).text
    assert '<b>Plzen</b>&<imgsrc="x"/>??' in pages[0].pieces[0].text.replace(" ", "")


def texts(language, rules):
    """All that the race gives its kit to print."""
    with speaking(language):
        kit = RaceKitMaker(alehouse.load("race", rules=parse_rules(rules.split()))).make()
    found = [kit.needs, *read_out(kit.rules)]
    for sheet in kit.sheets:
        first = sheet.blocks[0].pieces[0]
        found += [sheet.title, sheet.making, *read_out(first.front, first.back or "")]
    return found


@pytest.mark.parametrize(
    "rules",
    [
        "rolled_black=on",
        "market=off identical=colour",
        "taxi_only=on identical=both black_route=any",
    ],
)
def test_no_english_is_left(rules):
    assert not english_in(texts(PSEUDO, rules))


def test_colours_agree_with_the_dice():
    assert "5 rode dobbelstenen om met de fiets te reizen" in " ".join(texts("nl", ""))
    assert "4 dés jaunes (1 2 2 3 3 4)" in " ".join(texts("fr", ""))
