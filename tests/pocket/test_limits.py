"""A pocket offers all that it can do, and nothing that needs a server."""

import inspect
import json
import re
import sys
from html import unescape

import pytest
from fastapi.routing import iter_route_contexts
from support.coach import played
from support.languages import english_in, read_out
from support.pocket import Disk, in_process

from alehouse.core.catalogue import find
from alehouse.language.catalogues import PSEUDO
from alehouse.learn.lessons import lessons_of
from alehouse.pocket.site import build
from alehouse.web.http.wording import own_names

pytestmark = pytest.mark.anyio

GAMES = ("buccaneers", "booty", "race")
SERVERS_OWN = r'data-action="(invite|share|give-back)"|invitation|turn_days|ask-lab|/me\b|kit\.pdf'


@pytest.fixture
async def pocket(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)  # as a site leaves it out
    async with in_process(tmp_path, Disk()) as client:
        yield client


async def shown(pocket, answer):
    """A table's page, and all that its feed puts into it."""
    assert answer.status_code == 200, answer.text
    update = (await pocket.get(f"{answer.url}/updates")).json()
    return answer.text + "".join(update["page"].values())


async def finished(pocket, game, rules):
    record = played(game, ["random", "random"], **rules)
    replay = await pocket.post("/records", files={"file": record.dumps()})
    return await shown(pocket, await pocket.get(str(replay.url).removesuffix("/replay")))


async def test_no_page_has_a_dead_link_or_button(pocket):
    pages = [await shown(pocket, await pocket.post("/games/race/companion"))]
    short = [{}, {"turn_limit": 4}, {"days": [8]}]
    for game, rules in zip(GAMES, short, strict=True):
        lesson = lessons_of(find(game))[0].id
        for path in ("play", f"lessons/{lesson}", "puzzles", "puzzles/daily"):
            pages.append(await shown(pocket, await pocket.post(f"/games/{game}/{path}")))
        lobby = await pocket.post(f"/games/{game}/new", data={"seat": ["me", "human"]})
        pages += [await shown(pocket, lobby), await finished(pocket, game, rules)]
    pages.append((await pocket.get("/")).text)
    posts = {
        route.path_regex
        for route in iter_route_contexts(pocket.app.routes)
        if route.methods
        if "POST" in route.methods
    }
    seen = set()
    while pages:
        page = pages.pop()
        assert not re.findall(SERVERS_OWN, page)
        for path in re.findall(r'(?:"post" |form)action="/ale(/[^"?]*)', page):
            assert any(pattern.match(path) for pattern in posts), path
        for path in set(map(unescape, re.findall(r'\bhref="/ale(/[^"#]*)', page))) - seen:
            seen.add(path)
            if not re.match("/static/|/manifest", path):
                answer = (await pocket.get(path)).raise_for_status()
                pages += [answer.text] if "html" in answer.headers["content-type"] else []
    assert {"/device", "/games/buccaneers/position", "/games/race/files.zip"} <= seen
    assert sum(path.endswith("/review") for path in seen) == 1


async def test_the_ladder_and_the_coach_go_as_far_as_runs_without_a_server(pocket):
    for game in GAMES:
        form = (await pocket.get(f"/games/{game}/new")).text
        table = await shown(pocket, await pocket.post(f"/games/{game}/play"))
        assert 'value="medium"' in form
        assert ('value="best"' in form) == ('id="table-ask"' in table) == (game == "buccaneers")


async def test_house_rules_that_would_need_solving_get_no_best_bot_and_no_hints(pocket):
    form = {"name": "Anna", "seat": ["me", "best"], "rule-target": "7", "hints": "on"}
    refused = await pocket.post("/games/buccaneers/new", data=form)
    assert refused.status_code == 422
    assert "a level above medium needs a server" in refused.text
    assert 'value="Anna"' in refused.text

    opened = await pocket.post("/games/buccaneers/new", data=form | {"seat": ["me", "medium"]})
    assert 'id="table-ask"' not in await shown(pocket, opened)
    position = {"rule-target": "17", "roll": "green:jug,green:jug,red:skull"}
    asked = await pocket.get("/games/buccaneers/position/hint", params=position)
    assert "needs a server" in asked.json()["message"]


async def test_a_servers_game_against_best_is_played_on_against_medium(pocket):
    record = played("booty", ["easy", "easy"], limit=20).model_dump(mode="json")
    record["played_by"][1]["player"] = "best"
    sent = {"files": {"file": json.dumps(record)}, "data": {"then": "play"}}
    table = await shown(pocket, await pocket.post("/records", **sent))
    assert "Medium bot" in table
    assert "Best bot" not in table


async def test_no_route_needs_a_thread(pocket):
    routes = iter_route_contexts(pocket.app.routes)
    waiting = [route.dependant for route in routes if hasattr(route, "dependant")]
    assert len(waiting) > 40
    while waiting:
        each = waiting.pop()
        assert inspect.iscoroutinefunction(each.call) or inspect.isasyncgenfunction(each.call)
        waiting += each.dependencies


async def test_the_worker_knows_how_every_path_begins(pocket):
    paths = {route.path for route in iter_route_contexts(pocket.app.routes)}
    assert {path.split("/")[1] for path in paths} == set(build.SECTIONS)


@pytest.mark.parametrize("root", ["", "/games", "/games/race", "/t", "/a%20b/%C3%A9"])
async def test_it_runs_under_any_path(tmp_path, root):
    async with in_process(tmp_path, Disk(), address=f"https://pub.test{root}") as pocket:
        table = await pocket.post("/games/race/play")
        assert f'data-base="{root}/t/' in await shown(pocket, table)


async def test_its_own_page_leaves_no_english(pocket):
    page = await pocket.get("/device", headers={"accept-language": PSEUDO})
    assert not english_in(read_out(page.text), [*own_names().values(), "Pig"])
