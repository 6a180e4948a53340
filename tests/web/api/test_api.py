from random import Random

import httpx
import pytest
from support.server import bearer, refusal, serve, sit_down

import alehouse
from alehouse.web.api.shapes import TableState


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        serve(tmp_path_factory.mktemp("data"), seed=1, patience=0) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        yield client


@pytest.mark.parametrize("name", alehouse.game_names())
def test_every_game_is_played_and_recorded_as_the_library_has_it(client, name):
    url, seats = sit_down(client, name)
    table, rng, seen = client.get(url).json(), Random(1), []
    assert (table["you"], table["moves"], table["status"]) == (None, [], "playing")
    while table["status"] == "playing" and len(seen) < 25:
        headers = seats[table["actor"]]
        seen.append(table := client.get(url, headers=headers).json())
        body = {"ply": table["ply"], "move": rng.choice(table["moves"])}
        table = client.post(f"{url}/moves", json=body, headers=headers).json()
        assert TableState(**table).model_dump() == table
    assert client.get(f"{url}/record").is_success != (
        alehouse.load(name).secrets and table["status"] == "playing"
    )
    client.post(f"{url}/resign", headers=seats[0])
    steps = list(alehouse.Record.parse(client.get(f"{url}/record").text).steps())
    for shown in seen:
        view = steps[shown["ply"]].before.view(shown["you"])
        assert (shown["view"], shown["moves"]) == (view.to_json(), list(map(str, view.moves())))
    assert not client.cookies


def test_the_same_key_gives_the_same_seat_and_token(client):
    def join(table, **body):
        return client.post(f"/api/tables/{table['id']}/seats", json={"name": "Anna", **body})

    body = {"game": "pig", "seats": ["human", "easy"]}
    one, two = (client.post("/api/tables", json=body).json() for _ in range(2))
    assert join(one, key="k").json() == join(one, key="k").json() != join(two, key="k").json()
    assert refusal(join(one, key="other")) == refusal(join(one)) == (409, "table_full")


def test_moves_are_refused_with_the_promised_statuses(client):
    url, (anna, ben) = sit_down(client)

    def move(headers, ply=0, move="roll"):
        return client.post(f"{url}/moves", json={"ply": ply, "move": move}, headers=headers)

    assert refusal(move({})) == (401, "no_token")
    assert refusal(move(bearer("guess"))) == (403, "not_seated")
    assert refusal(move(ben)) == (403, "not_your_turn")
    assert refusal(move(anna, ply=10**30)) == refusal(move(anna, ply=-1)) == (409, "stale_ply")
    assert refusal(move(anna, move="fly")) == (422, "illegal_move")
    assert move(anna, move="fly").json()["message"] == "in Pig you can roll or hold"
    assert move(anna).json() == move(anna).json() == client.get(url, headers=anna).json()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "send a JSON object"),
        (b'{"game": "pig"}', "seats: is missing"),
        (b'{"game": "\\ud800", "seats": []}', "game"),
        (b'{"game": "pig", "seats": ["human", 3]}', "seats.1"),
        (b'{"game": "pig", "seats": ["human", "human"], "rules": {"target": NaN}}', "target"),
        (b'{"game": "race", "seats": ["human", "human"], "rules": {"map": "a"}}', "not a path"),
    ],
)
def test_a_bad_body_is_explained(client, body, cause):
    answer = client.post("/api/tables", content=body, headers={"content-type": "application/json"})
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["message"]


def test_unknown_things_are_json_under_api_even_for_a_browser(client):
    html = {"accept": "text/html"}
    assert refusal(client.get("/api/tables/%00", headers=html)) == (404, "no_table")
    assert refusal(client.get("/api/nothing", headers=html)) == (404, "not_found")
    assert refusal(client.delete("/api/tables")) == (405, "wrong_method")


def test_an_evening_through_the_other_routes(client):
    made = client.post("/api/tables", json={"game": "pig", "seats": ["human"] * 3}).json()
    url = f"/api/tables/{made['id']}"
    anna, ben = (
        bearer(client.post(f"{url}/seats", json={"name": n}).json()["token"]) for n in "AB"
    )
    assert refusal(client.post(f"{url}/start", headers=anna)) == (403, "not_host")
    assert len(client.post(f"{url}/start", headers=bearer(made["host_token"])).json()["seats"]) == 2
    assert refusal(client.post(f"{url}/takeback", json={"ply": 0}, headers=anna))[1] == "too_late"
    assert client.post(f"{url}/handover", json={"seat": 0}, headers=ben).json()["seats"][0]["away"]
    assert client.post(f"{url}/reclaim", headers=anna).json()["seats"][0]["player"] == "human"
    assert client.post(f"{url}/resign", headers=anna).json()["winners"] == [1]
    next_id = client.post(f"{url}/rematch", headers=anna).json()["id"]
    assert client.get(url).json()["rematch"] == next_id
    table = client.get(f"/api/tables/{next_id}", headers=ben).json()
    assert (table["you"], [seat["wins"] for seat in table["seats"]]) == (0, [1, 0])


def test_a_seat_is_freed_by_its_token_or_the_hosts_before_play_starts(client):
    made = client.post("/api/tables", json={"game": "pig", "seats": ["human"] * 3}).json()
    url, host = f"/api/tables/{made['id']}", bearer(made["host_token"])

    def join(name):
        return bearer(client.post(f"{url}/seats", json={"name": name, "key": name}).json()["token"])

    def free(seat, headers=None):
        return client.delete(f"{url}/seats/{seat}", headers=headers)

    anna, ben = join("Anna"), join("Ben")
    for stranger in (None, bearer("guess"), ben):
        assert refusal(free(0, stranger)) == (403, "not_seated")
    assert refusal(free(3, host)) == refusal(free(-1, host)) == (404, "no_seat")
    left = free(0, anna).json()
    assert ([seat["name"] for seat in left["seats"]], left["you"]) == ([None, "Ben", None], None)
    assert free(0, host).json() == left
    assert join("Ben") == ben
    again = join("Anna")
    assert anna != again == join("Anna")
    assert refusal(free(0, anna)) == (403, "not_seated")
    assert free(1, host).is_success
    assert client.get(url, headers=ben).json()["you"] is None
    join("Cleo"), join("Dirk")
    assert refusal(free(0, again)) == refusal(free(0, host)) == (409, "started")


def test_a_rematch_can_be_without_someone(client):
    url, (anna, ben) = sit_down(client)
    client.post(f"{url}/resign", headers=ben)

    def rematch(*without):
        return client.post(f"{url}/rematch", json={"without": without}, headers=anna)

    assert refusal(rematch(2)) == (404, "no_seat")
    table = client.get(f"/api/tables/{rematch(1).json()['id']}", headers=ben).json()
    assert (table["status"], table["you"]) == ("waiting", None)
    assert [(seat["name"], seat["wins"]) for seat in table["seats"]] == [(None, 0), ("P0", 1)]


def test_openapi_has_only_the_public_routes_with_their_errors(client):
    schema = client.get("/openapi.json").json()
    assert {path for path in schema["paths"] if not path.startswith("/api/")} == {"/healthz"}
    assert "HTTPValidationError" not in schema["components"]["schemas"]
    answers = schema["paths"]["/api/tables/{id}/moves"]["post"]["responses"]
    assert {"200", "401", "403", "409", "422"} <= set(answers)
    assert client.get("/healthz").json() == {"status": "ok"}
    assert [game["name"] for game in client.get("/api/games").json()] == [*alehouse.game_names()]


def test_a_misspelt_key_is_refused_and_a_strange_one_ignored(client):
    body = {"game": "booty", "seats": ["human", "easy"]}
    slip = client.post("/api/tables", json={**body, "rule": {"rows": 8}})
    assert (slip.status_code, slip.json()["message"]) == (422, "unknown key 'rule': write rules")
    assert client.post("/api/tables", json={**body, "comment": "Friday"}).status_code == 200
