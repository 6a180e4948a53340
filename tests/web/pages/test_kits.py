import re

import pytest
from support import pdf
from support.server import client_of, refusal, serve, wait_for

from alehouse.games.race.map import export_map, our_map
from alehouse.web.server.settings import Limits
from alehouse.workers import kits


@pytest.fixture
def client(client):
    client.follow_redirects = True
    return client


def download(client, answer):
    """Ask again for as long as the server says to, as a browser does."""
    if answer.status_code == 202:
        answer = wait_for(lambda: (again := client.get(answer.url)).status_code != 202 and again)
    assert answer.headers["content-type"] == "application/pdf", answer.text
    return answer


def test_a_games_page_links_its_kit_on_both_papers(client):
    links = re.findall(r'href="([^"]*kit\.pdf[^"]*)"', client.get("/games/race").text)
    answers = [download(client, client.get(link)) for link in links]
    assert [pdf.read(each.content)[0].box.size for each in answers] == [(210, 297), (215.9, 279.4)]
    assert answers[0].headers["content-disposition"] == 'attachment; filename="race-kit-a4.pdf"'
    assert "kit.pdf" not in client.get("/games/pig").text


def test_a_tables_kit_has_its_house_rules_and_is_drawn_once(client, monkeypatch):
    body = {"game": "race", "seats": ["human"] * 2, "rules": {"market": False}}
    page = client.get(f"/t/{client.post('/api/tables', json=body).json()['id']}").text
    kit = download(client, client.get(re.findall(r'href="([^"]*kit\.pdf[^"]*)"', page)[0])).content
    assert "Bribes" in pdf.read(kit)[0].pieces[0].text
    monkeypatch.setattr(kits, "_pdf", None)
    assert client.get("/games/race/kit.pdf?rule-market=off").content == kit


def test_a_kit_is_drawn_once_for_each_language(client, monkeypatch):
    def kit(language):
        answer = client.get("/games/race/kit.pdf", headers={"accept-language": language})
        return download(client, answer).content

    english, dutch = kit("en"), kit("nl")
    assert pdf.read(english)[0].pieces[0].text != pdf.read(dutch)[0].pieces[0].text
    monkeypatch.setattr(kits, "_pdf", None)
    assert (kit("en"), kit("nl")) == (english, dutch)


def test_the_set_up_form_prints_an_uploaded_map(client, tmp_path):
    export_map(our_map(), tmp_path / "map")
    files = [
        ("rule-map", (file.name, file.read_bytes().replace(b"[15, 28]", b"[3, 7]")))
        for file in (tmp_path / "map").iterdir()
    ]
    action = re.findall(r'formaction="([^"]*kit\.pdf[^"]*)"', client.get("/games/race/new").text)[0]
    answer = download(client, client.post(action, data={"rule-taxi_only": "true"}, files=files))
    rules = pdf.read(answer.content)[0].pieces[0].text
    assert "breweries 3 and 7" in rules
    assert "Nobody hitchhikes" in rules


def test_a_slow_kit_is_waited_for_on_a_page_and_only_so_many_wait(client, monkeypatch):
    monkeypatch.setattr(kits, "PATIENCE", 0)
    monkeypatch.setattr(kits, "MOST_WAITING", 1)
    address = "/games/booty/kit.pdf?rule-rows="
    ordered = client.get(f"{address}7", follow_redirects=False)
    assert refusal(client.get(f"{address}8")) == (503, "busy")
    waiting = client.get(ordered.headers["location"])
    assert (waiting.status_code, waiting.headers["refresh"]) == (202, "1")
    assert "7 rows" in pdf.read(download(client, waiting).content)[0].pieces[0].text


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/games/booty/kit.pdf?paper=a3", 422, "choose a4 or letter"),
        ("/games/booty/kit.pdf?rule-rows=99", 422, "“Rows”"),
        ("/games/race/kit.pdf?rule-map=maps", 422, "not a path"),
        ("/games/pig/kit.pdf", 404, "no kit"),
        ("/kits/unknown", 404, "ask for it again"),
    ],
)
def test_a_refusal_names_its_cause(client, address, status, cause):
    answer = client.get(address)
    assert answer.status_code == status
    assert cause in answer.json()["message"]


def test_kits_are_limited(tmp_path):
    with serve(tmp_path, limits=Limits(kits=1)) as server, client_of(server.url) as client:
        assert [client.get("/games/pig/kit.pdf").status_code for _ in range(2)] == [404, 429]
