"""Seeded nonsense for every reader. Each may refuse it, but only with an InputError or a 4xx."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from support.server import client_of, serve, sit_down

import alehouse
from alehouse import InputError, Record
from alehouse.core.match import Match
from alehouse.games.race.map import export_map, parse_map

ODD_TEXT = [
    *("", " ", "0", "-1", "99", "9" * 30, "9" * 5000, "1e999", "nan", "inf", "²", "٣", "ß", "İ"),
    *("\0", "\n", "\ud800", "\u202e", '"', ",", ";", "[", "]", "=", "#", "{}", "true", "<b>"),
]
ODD_VALUES = [*ODD_TEXT, None, True, 0, -1, 3, 10**30, 0.5, 1e308, float("nan"), [], [[]], {}]


def garbled(text, rng):
    """With a few of its words and signs replaced, repeated or dropped."""
    pieces = re.findall(r"(?s)\w+|.", text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        at = rng.randrange(len(pieces))
        pieces[at] = rng.choice([rng.choice(ODD_TEXT), rng.choice(pieces), pieces[at] * 2, ""])
    return "".join(pieces)


def bent(value, rng):
    """A copy of a JSON value in which one part, at any depth, is wrong or missing."""
    if not (isinstance(value, dict | list) and value) or rng.random() < 0.08:
        plausible = isinstance(value, str) and value and rng.random() < 0.5
        return garbled(value, rng) if plausible else rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = bent(copy[key], rng)
    return copy


def record_of(name, moves):
    game = alehouse.load(name)
    match = Match(game).run([alehouse.bot("random", game, 1)] * game.players, Random(1), moves)
    sitting = [{"seat": 0, "player": "human", "from_move": 0}]
    return Record.of(match, played_by=sitting, ended={"how": "resigned", "seat": 1})


def plays(game, rng):
    """What a reader lets through must be fit to play."""
    match = Match(game).run([alehouse.bot("random", game, 1)] * game.players, rng, 100)
    return match.state.view(0).to_json()


@pytest.mark.parametrize("name", alehouse.game_names())
def test_notation(name):
    rng, steps = Random(1), list(record_of(name, 400).steps())
    for _ in range(3000):
        step = rng.choice(steps)
        text = garbled(str(rng.choice([step, rng.choice(steps)]).move), rng)
        with suppress(alehouse.IllegalMove):
            move = step.before.read(text)
            assert move in (step.before.moves() or dict(step.before.chances()))


@pytest.mark.parametrize("name", alehouse.game_names())
def test_records(name):
    rng, text = Random(1), record_of(name, 30).dumps()
    document, outcomes = json.loads(text), set()
    for n in range(150):
        wrong = document | {"rules": bent(document["rules"], rng)} if n % 2 else bent(document, rng)
        try:
            record = Record.parse(json.dumps(wrong) if n % 3 else garbled(text, rng))
        except InputError:
            outcomes.add("refused")
        else:
            assert Record.parse(record.dumps()) == record
            outcomes.add("read")
    assert outcomes == {"refused", "read"}


def test_maps(tmp_path):
    paths, rng, read = export_map(alehouse.load("race").map, tmp_path), Random(1), 0
    files = {path.name: path.read_bytes() for path in paths}
    for _ in range(120):
        name = rng.choice(sorted(files))
        wrong = garbled(files[name].decode(), rng).encode(errors="surrogatepass")
        try:
            board = parse_map(files | {name: wrong})
        except InputError:
            continue
        read += bool(plays(alehouse.load("race", rules={"map": board}), rng))
    assert 0 < read < 120


def test_odd_values_reach_each_database_without_a_500(tmp_path, database):
    with serve(tmp_path, database=database) as server, client_of(server.url) as client:
        url, (anna, _) = sit_down(client)
        lobby = client.post("/api/tables", json={"game": "pig", "seats": ["human"] * 4}).json()
        client.post(f"{url}/moves", json={"ply": 0, "move": "roll"}, headers=anna)
        for odd in ("\0", "a\0b", "\ud800", "🍺", 2**31, 2**70, -(2**70)):
            for path, body in [
                (f"/api/tables/{lobby['id']}/seats", {"name": odd, "key": odd}),
                (f"{url}/moves", {"ply": odd, "move": "roll"}),
                (f"{url}/moves", {"ply": 0, "move": odd}),
                (f"{url}/handover", {"seat": odd}),
            ]:
                headers = anna | {"content-type": "application/json"}
                assert (
                    client.post(path, content=json.dumps(body), headers=headers).status_code < 500
                )


def test_schemathesis_finds_no_500_and_no_answer_that_the_openapi_lacks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # it keeps notes in the current folder
    monkeypatch.setenv("no_proxy", "*")
    with serve(tmp_path, seed=1) as server, client_of(server.url) as client:
        schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
        names = "not_a_server_error", "status_code_conformance", "response_schema_conformance"
        checks = [getattr(schemathesis.checks, name) for name in names]
        for operation in (found.ok() for found in schema.get_all_operations()):
            url, (anna, _) = sit_down(client, hints=False)
            cases = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

            @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=HealthCheck)
            @given(case=st.one_of(cases), seated=st.booleans())
            def ask(table_id, token, case, seated):
                if seated and case.path_parameters:  # or it would never get past a 404
                    case.path_parameters["id"] = table_id
                    case.headers.update(token)
                case.call_and_validate(base_url=server.url, checks=checks, timeout=120)

            ask(url.rpartition("/")[2], anna)
