import pytest
from support.languages import read_out
from support.server import bearer, client_of, refusal

FORM = {"x-requested-with": "form", "accept": "application/json"}


def club_of(client, *names, called="The Jug"):
    """Its id, its host's headers, and each member's by their id."""
    made = client.post("/api/clubs", json={"name": called}).json()
    url = f"/api/clubs/{made['id']}/members"
    joined = [client.post(url, json={"name": name}).json() for name in names]
    return made["id"], bearer(made["host_token"]), {j["member"]: bearer(j["token"]) for j in joined}


def start(client, club, host, **order):
    return client.post(f"/api/clubs/{club}/rounds", json={"game": "pig", **order}, headers=host)


def test_a_round_by_the_api(client):
    club, host, members = club_of(client, *"ABCDE")
    dealt = start(client, club, host, table_size=2, rules={"target": 7}).json()
    assert (len(dealt["tables"]), len(dealt["byes"])) == (2, 1)
    assert refusal(start(client, club, host)) == (409, "round_in_play")
    for table in dealt["tables"]:
        url = f"/api/tables/{table['id']}"
        for seat, member in enumerate(table["members"]):
            state = client.get(url, headers=members[member]).json()
            found = state["status"], state["you"], state["hints"], state["rules"]["target"]
            assert found == ("playing", seat, False, 7)
        client.post(f"{url}/resign", headers=members[table["members"][0]]).raise_for_status()

    winners = {table["members"][1] for table in dealt["tables"]}
    evening, season = client.get(f"/api/clubs/{club}/standings").json().values()
    assert {line["member"] for line in evening[:2]} == winners
    assert [(line["played"], line["won"], line["points"]) for line in evening] == [
        *[(1, 1, 3)] * 2,
        (0, 0, 1.5),
        *[(1, 0, 0)] * 2,
    ]
    assert [(line["games"], line["rating"]) for line in season] == [
        *[(1, 1553)] * 2,
        (0, 1500),
        *[(1, 1447)] * 2,
    ]
    other = client.get(f"/api/clubs/{club}/standings", params={"game": "booty"}).json()
    assert {line["games"] for line in other["season"]} == {0}
    assert {
        frozenset(t["members"]) for t in start(client, club, host, table_size=2).json()["tables"]
    }.isdisjoint(frozenset(t["members"]) for t in dealt["tables"])


def test_a_key_gives_the_same_member_and_only_at_that_club(client):
    one, other = (f"/api/clubs/{club_of(client)[0]}/members" for _ in "12")
    first, again, elsewhere = (
        client.post(url, json={"name": "Anna", "key": "k"}).json() for url in (one, one, other)
    )
    assert first == again
    assert first["token"] != elsewhere["token"]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"game": "booty", "table_size": 3}, "has 2 players"),
        ({"table_size": 1}, "has 2 to"),
        ({"rules": {"target": -1}}, "target"),
        ({"rule": {}}, "write rules"),
        ({"odd_player": "nobody"}, "choose bye, random"),
        ({"turn_days": 2}, "turn_days"),
    ],
)
def test_a_round_that_cannot_be_says_why_and_changes_nothing(client, order, cause):
    club, host, _ = club_of(client, "A", "B")
    refused = start(client, club, host, **order)
    assert refusal(refused) == (422, "invalid")
    assert cause in refused.json()["message"]
    assert start(client, club, host).status_code == 200


def test_who_may_do_what(client):
    club, host, members = club_of(client, "A")
    (member,) = members.values()
    assert refusal(start(client, club, None)) == (401, "no_token")
    assert refusal(start(client, club, member)) == (403, "not_host")
    assert refusal(start(client, club, host)) == (409, "too_few")
    assert refusal(start(client, "nothing", host)) == (404, "no_club")
    for name in ("", " \u200b", "x" * 61):
        assert refusal(client.post("/api/clubs", json={"name": name})) == (422, "invalid")
    for page in ("members", "result", "rules/pig"):
        assert client.get(f"/c/{club}/{page}", headers=member).status_code == 403
    of_a_member = (
        f"members/{next(iter(members))}/{what}"
        for what in ("present", "host", "name", "remove", "link")
    )
    fields = {
        "on": "true",
        "place": 1,
        "name": "N",
        "key": "k",
        "game": "pig",
        "play": "pig/",
        "season": 1,
        "games": 0,
    }
    for action in (
        *("rounds", "result", "evening", "season", "name", "members", "members/everyone"),
        *("rules/pig", "games/x/end", "games/x/void", "games/x", *of_a_member),
    ):
        answer = client.post(f"/c/{club}/{action}", data=fields, headers=member | FORM)
        assert refusal(answer) == (403, "not_host"), action


def test_names_stay_text_and_no_page_has_a_hand_or_a_hash(client):
    club, host, members = club_of(client, "<i>Anna</i>", "{0} & {{ 1 }}", called="<u>Jug</u>")
    (table,) = start(client, club, host, game="booty").json()["tables"]
    for page in ("", "/screen", "/season", "/members", "/result"):
        markup = client.get(f"/c/{club}{page}", headers=host).text
        assert {"<i>Anna</i>", "{0} & {{ 1 }}", "<u>Jug</u>"} <= set(read_out(markup))
    # Whoever looks, the screen is the same, and so has nothing of any one seat's.
    screens = {
        client.get(f"/c/{club}/screen", headers=who).text.partition("<body")[2]
        for who in (host, *members.values())
    }
    assert len(screens) == 1

    with client_of(str(client.base_url)) as spectator:
        for path in ("", "/updates", "/replay", "/club/next", "/club"):
            assert club not in spectator.get(f"/t/{table['id']}{path}").text
    back = client.get(f"/t/{table['id']}/club", headers=members[table["members"][0]])
    assert back.headers["location"] == f"/c/{club}"


def test_a_page_does_not_let_a_member_join_again_from_another_browser(client):
    club, _, _ = club_of(client, "Anna")
    refused = client.post(f"/c/{club}/arrive", data={"name": "anna"}, headers=bearer("new") | FORM)
    assert refused.json()["field"] == "name"
    assert refused.json()["message"].startswith("Anna is a member already")


def test_a_clubs_house_rules_and_presets_reach_its_tables(client):
    club, host, members = club_of(client, "A", "B")

    def target(play, games):
        form = {"play": play, "table_size": 2, "season": 1, "games": games, "turn_days": "0"}
        client.post(f"/c/{club}/rounds", data=form, headers=host | FORM).raise_for_status()
        table = client.get(f"/api/clubs/{club}/standings").json()["evening"][0]["table"]
        client.post(f"/c/{club}/games/{table}/end", headers=host | FORM).raise_for_status()
        return client.get(f"/api/tables/{table}").json()["rules"]["target"]

    kept = client.post(
        f"/c/{club}/rules/buccaneers", data={"rule-target": "7"}, headers=host | FORM
    )
    assert kept.json() == {"go": f"/c/{club}"}
    assert 'value="buccaneers/+"' in client.get(f"/c/{club}", headers=host).text
    assert [target("buccaneers/+", 0), target("buccaneers/quick", 1)] == [7, 5]

    twice = {"key": "k", "game": "booty", "member": [*members][:1] * 2, "place": ["1", "2"]}
    refused = client.post(f"/c/{club}/result", data=twice, headers=host | FORM)
    assert "twice" in refused.json()["message"]
