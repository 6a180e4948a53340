"""All of a table's page that isn't the game's own, in each reader's language."""

import time

import pytest
from msgspec.structs import replace
from support.languages import english_in, read_out

import alehouse
from alehouse.language import PSEUDO, speaking
from alehouse.screen import frames
from alehouse.screen.feed import Cursor, Feed
from alehouse.screen.onlooker import _NEWS, Onlooker
from alehouse.screen.panels import Invitation, lobby, panel, panels
from alehouse.screen.visitor import Visitor
from alehouse.tables.model import NOBODY, Caller, Company, Seat, Table, mode_of
from alehouse.tables.model.news import News
from alehouse.tables.model.table import Listing, Setup

ME, OTHER = Caller.of("me"), Caller.of("other")
ANNA, BEN = Seat("Anna", holder=ME.holder), Seat("Ben", holder=OTHER.holder)
BOT = Seat("Easy bot", "easy")
LINK = Invitation("http://pub.test/t/id", reachable=True, may_share=True)


def table_of(*seats, status="playing", **company):
    game = alehouse.load("pig", len(seats))
    company = Company(seats, ME.holder, "salt", status, **company)
    return Table(Setup("id", "pig", 1, "{}", 0), company, game.start())


def french(text):
    return str(text).replace("\N{NO-BREAK SPACE}", " ").replace("’", "'")


@pytest.mark.parametrize("caller", [ME, OTHER, NOBODY])
@pytest.mark.parametrize(
    "table",
    [
        table_of(ANNA, BEN, BOT, Seat(), status="waiting"),
        table_of(replace(ANNA, was="Guest"), Seat(was="Player 2"), status="waiting"),
        table_of(replace(BEN, bot="medium", given_back=2), ANNA, round=2),
        table_of(replace(BOT, stand_in=True), ANNA, replace(BEN, resigned=True)),
        table_of(ANNA, BOT, status="over", winners=(0,), round=3),
        table_of(ANNA, BEN, BOT, status="over", winners=(1, 2)),
        table_of(ANNA, replace(BEN, resigned=True), status="over", ended="abandoned"),
    ],
)
def test_the_panels_leave_no_english(table, caller):
    with speaking(PSEUDO):
        onlooker = Onlooker(table, caller)
        drawn = lobby(onlooker, LINK) if table.status == "waiting" else panels(onlooker, "", {})
        texts = read_out(*drawn.values())
        if table.status != "waiting":
            texts += [frame.headline for frame in frames.since(onlooker, ())]
    assert not english_in(texts, ["Anna", "Ben", table.game.blurb])


@pytest.mark.parametrize(
    "question",
    ["claim", "give_back", "hand_over", "invite", "namesake", "rematch", "rename", "resign"],
)
def test_the_questions_leave_no_english(question):
    about = {"name": "Anna", "other": "Anna", "names": ["Anna"], "seat": 0, "seats": [0]}
    more = {"players": 3, "alone": True, "by_host": True, "invited": LINK, "token": "", "title": ""}
    with speaking(PSEUDO):
        asked = panel(f"questions/{question}", **about, **more)
    assert not english_in(read_out(asked), ["Anna"])
    assert 'translate="no"' in asked


def test_the_seats_news_leaves_no_english():
    news = tuple(News(kind, seat=0, version=1, ply=0) for kind in _NEWS)
    table = replace(table_of(ANNA, BEN), news=news)
    with speaking(PSEUDO):
        told = [line.text for caller in (ME, OTHER) for line in Onlooker(table, caller).log()]
    assert len(set(told)) == 2 * len(_NEWS)
    assert not english_in(told, ["Anna"])


@pytest.mark.parametrize(
    ("table", "in_dutch", "in_french"),
    [
        (table_of(BEN, ANNA), "Jouw beurt", "À toi de jouer"),
        (table_of(ANNA, BEN), "Anna is aan zet", "Au tour d'Anna"),
        (table_of(BOT, BEN), "Makkelijke bot is aan zet", "Au tour de Bot facile"),
        (table_of(ANNA, BEN, status="over", winners=(1,)), "Je hebt gewonnen!", "Tu as gagné !"),
        (table_of(ANNA, BEN, status="over", winners=(0,)), "Anna wint", "Anna a gagné"),
        (
            table_of(ANNA, BEN, status="over", winners=(0, 1)),
            "Jij en Anna delen de winst",
            "Toi et Anna : victoire partagée",
        ),
    ],
)
def test_headlines(table, in_dutch, in_french):
    for language, expected in (("nl", in_dutch), ("fr", in_french)):
        with speaking(language):
            assert french(frames.since(Onlooker(table, OTHER), ())[-1].headline) == expected


def test_a_winners_name_is_escaped_and_kept_from_translation():
    table = table_of(Seat("<i>{x}"), BEN, status="over", winners=(0,))
    with speaking("fr"):
        result = panels(Onlooker(table, OTHER), "", {})["table-result"]
    assert '<bdi translate="no">&lt;i&gt;{x}</bdi> a gagné' in result


def test_french_elides_before_a_name_in_markup_and_counts_none_as_one():
    table = table_of(replace(BEN, wins=2), Seat(was="Émile"), status="waiting", round=3)
    with speaking("fr"):
        page = french(lobby(Onlooker(table, OTHER), LINK)["table-lobby"])
        seats = panels(Onlooker(table_of(ANNA, BEN, round=2), ME), "", {})["table-seats"]
    assert """La place d'<bdi translate="no">Émile</bdi> est libre""" in page
    assert "2 victoires" in page
    assert "0 victoire<" in seats


def test_a_feed_keeps_no_panel_from_another_language():
    table, feed = table_of(ANNA, BEN), Feed(mode_of("pig"), ME, Cursor(), "", invite=None)
    for language, resign in (("nl", "Opgeven"), ("fr", "Abandon")):
        with speaking(language):
            assert resign in feed.update(table, {}).page["table-actions"]


def test_a_visitors_games():
    company = table_of(replace(ANNA, name="Guest"), BEN, BOT, status="over", winners=(2,)).company
    listing = Listing("id", "pig", company, None, created=0, updated=time.time() - 7300)
    with speaking("nl"):
        (line,) = Visitor(OTHER, [listing]).lines(finished=True)
    assert (line.company, line.standing, line.when) == (
        "met Gast en Makkelijke bot",
        "Makkelijke bot wint",
        "2 uur geleden",
    )
