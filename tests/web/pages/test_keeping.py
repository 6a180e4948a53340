"""The set-up pages remember the box: the companion's last set-up, named ones, and maps."""

import html
import io
import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from support.server import client_of

from alehouse.core.archives import zipped
from alehouse.core.errors import Conflict
from alehouse.players.boxes import storage
from alehouse.workers.kits import KitJobs
from alehouse.workers.lab import LabJobs

COMPANION, NEW, FILES = (f"/games/race/{page}" for page in ("companion", "new", "files"))
SEATS = {"seat": ["me", "human"]}


@pytest.fixture
def owner(server):
    with client_of(server.url, headers={"x-requested-with": "form"}) as client:
        client.get("/")
        yield client


def downloaded(client, own=""):
    with ZipFile(io.BytesIO(client.get(f"{FILES}.zip", params={"own": own}).content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(client, name="Ghent", place="Our Local"):
    return {
        file: data.replace(b"Tilquin", place.encode()).replace(b'"Belgium"', f'"{name}"'.encode())
        for file, data in downloaded(client).items()
    }


def broken(files):
    return files | {"routes.csv": files["routes.csv"] + b"1,Atlantis,2\n2,Narnia,2\n"}


def upload(client, files):
    return client.post(FILES, files=[("rule-map", item) for item in files.items()])


def places(rules):
    return [place["name"] for place in rules["map"]["places"]]


def rules_behind(client, answer):
    return client.get(answer.json()["go"].replace("/t/", "/api/tables/")).json()["rules"]


def setups(page):
    found = re.findall(r'data-setup="([^"]*)"[^>]*>([^<]*)', page)
    return {html.unescape(name): json.loads(html.unescape(values)) for values, name in found}


def test_the_companion_opens_as_it_was_last_used(owner, client):
    form = {"players": 3, "name": ["Anna", "", "Cas", "Unused"], "rule-bike_faces": "2 2 9"}
    owner.post(COMPANION, data=form | {"rule-real_dice": "true"})
    assert owner.post(COMPANION, data={"rule-bike_faces": "0"}).status_code == 422
    page = owner.get(COMPANION).text
    assert re.findall(r'name="name" value="([^"]*)"', page) == ["Anna", "", "Cas", ""]
    assert all(part in page for part in ('value="2,2,9"', 'value="3" checked'))
    assert re.search(r'id="rule-real_dice"[^>]* checked', page)
    assert not setups(page)
    assert "2,2,9" not in client.get(COMPANION).text


def test_a_set_up_is_kept_replaced_and_forgotten(owner):
    new, name = "/games/buccaneers/new", '<b>"Pub"</b>'
    form = {"setup-name": name, "players": 2, "seat": ["easy", "human", "me"], "hints": "on"}
    for target in ("20", "25"):
        answer = owner.post(f"{new}/keep", data=form | {"rule-target": target}).json()
    assert "<b>&" not in answer["parts"]["setups-list"]
    ((kept, values),) = setups(owner.get(new).text).items()
    assert setups(answer["parts"]["setups-choice"]) == {name: values}
    assert (kept, values["rule-target"], values["seat"][:2]) == (name, ["25"], ["easy", "me"])
    assert (values["hints"], values["shuffle"]) == (["on"], [])
    owner.post(f"{new}/forget", data={"setup": name})
    assert not setups(owner.get(new).text)


@pytest.mark.parametrize("page", [NEW, COMPANION])
@pytest.mark.parametrize(
    ("form", "field"),
    [
        ({"setup-name": " \u200b"}, "setup-name"),
        ({"setup-name": "x" * 41}, "setup-name"),
        ({"setup-name": "Pub", "rule-identical": "no"}, "rule-identical"),
    ],
)
def test_a_set_up_that_will_not_do_is_not_kept(owner, page, form, field):
    assert owner.post(f"{page}/keep", data=form).json()["field"] == field
    assert not setups(owner.get(page).text)


def test_a_map_is_kept_replaced_downloaded_and_forgotten(owner, client):
    first = upload(owner, {"mine.zip": zipped(edited(owner, "Liège/2", "Old Inn"))}).json()
    assert (first["names"], first["chosen"]) == (["Liège/2"], "Liège/2")
    second = upload(owner, files := edited(owner, "Liège/2")).json()
    assert second["names"] == ["Liège/2"]
    assert "in place of" in second["said"]
    assert "in place of" not in upload(owner, files).json()["said"]
    assert downloaded(owner, "Liège/2") == files
    shown = owner.get(f"{FILES}/preview", params={"own": "Liège/2"}).json()["show"]
    assert all(part in shown for part in ("<svg", "Our Local", "Liège/2: "))
    form = SEATS | {"own-files": "Liège/2"}
    table = owner.post(NEW, data=form)
    assert client.post(NEW, data=form).status_code == 422
    assert owner.post(f"{FILES}/forget", data={"own": "Liège/2"}).json()["names"] == []
    assert owner.post(NEW, data=form).json()["field"] == "own-files"
    assert "Our Local" in places(rules_behind(owner, table))


def test_every_fault_is_listed_and_the_kept_map_stays(owner):
    upload(owner, files := edited(owner))
    faults = upload(owner, broken(files)).json()["faults"]
    assert ["Atlantis" in faults[0], "Narnia" in faults[1]] == [True, True]
    assert upload(owner, {"map.zip": b"PK\x03\x04 and no more"}).json()["faults"]
    assert downloaded(owner, "Ghent") == files


def test_a_full_box_says_so_and_the_files_can_still_be_played(owner, monkeypatch):
    monkeypatch.setitem(storage.MOST, "files", 0)
    assert "at most 0 uploads" in upload(owner, edited(owner)).json()["message"]
    files = [("rule-map", item) for item in edited(owner).items()]
    assert "Our Local" in places(rules_behind(owner, owner.post(NEW, data=SEATS, files=files)))
    refused = owner.post(f"{NEW}/keep", data={"setup-name": "Pub"}, files=files)
    assert "not kept yet" in refused.json()["message"]


def test_kits_and_the_lab_get_the_chosen_map(owner, monkeypatch):
    asked = []

    async def collect(_jobs, order):
        asked.append(order.game)

    async def results(_jobs, _usual, chosen):
        asked.append(chosen)
        raise Conflict("enough", "no bots need to play")

    monkeypatch.setattr(KitJobs, "collect", collect)
    monkeypatch.setattr(LabJobs, "results", results)
    upload(owner, edited(owner))
    for address in ("kit.pdf", "effects"):
        owner.post(f"/games/race/{address}", data={"own-files": "Ghent"})
    assert [game.rules.map.name for game in asked] == ["Ghent", "Ghent"]


def test_the_map_that_was_last_played_on_is_named_and_chosen_again(owner):
    upload(owner, edited(owner))
    for chosen in ("Ghent", ""):
        form = {"seat": ["me", "human"], "own-files": chosen}
        lobby = owner.get(owner.post(NEW, data=form).json()["go"] + "/updates").text
        assert ("Ghent" in lobby) == bool(chosen)
        assert bool(re.search('"Ghent"[^>]* selected', owner.get(NEW).text)) == bool(chosen)


def test_a_game_without_files_has_no_such_pages(owner):
    assert owner.get("/games/booty/files.zip").status_code == 404
    assert 'type="file"' not in owner.get("/games/booty/new").text


def test_an_owner_mends_a_map_and_keeps_it_in_a_set_up(server, visit, owner):
    def choose(files):
        archive = {"name": "map.zip", "mimeType": "application/zip", "buffer": zipped(files)}
        page.locator("#rule-map").set_input_files(archive)

    anna = visit().open(server, server.url + NEW)
    page = anna.page
    anna.expect_error("422")
    page.locator("#own > summary").click()
    choose(broken(edited(owner)))
    expect(page.locator("#files-said li")).to_contain_text(["Atlantis", "Narnia"])
    anna.press("Open the table")
    expect(page.get_by_role("alert")).to_contain_text("press again to go on without them")
    choose(edited(owner))
    expect(page.locator("#files-preview figcaption")).to_contain_text("Ghent")
    page.get_by_label("Seat 2").select_option("easy")
    page.locator(".rules > summary").click()
    page.locator("#rule-days").fill("20, 30")
    page.locator("#keeping > summary").click()
    page.locator("#setup-name").fill("Pub")
    page.keyboard.press("Enter")
    expect(page.locator("[data-setup]")).to_have_attribute("aria-pressed", "true")

    page.goto(server.url + NEW)
    anna.press("Pub")
    expect(page.get_by_label("Seat 2")).to_have_value("easy")
    expect(page.locator("#rules-in-force")).to_contain_text("20,30")
    expect(page.locator("#files-preview figcaption")).to_contain_text("Ghent")
    page.locator("#forget-files summary").press("Enter")
    page.locator("#forget-files button").press("Enter")
    expect(page.locator("#own-files")).to_be_hidden()
    page.locator("[data-setup]").press("Enter")
    expect(page.locator("#setup-lacks")).to_contain_text("“Ghent” is no longer kept")
